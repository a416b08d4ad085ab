"""Drives one run through Scrapy: its listing pages in turn, then the details that are due.

- Each listing page gives an `InventoryItem`, and each posting that is read a `DetailItem`.
- Every request and item is counted. The run is `settled` when none is still under way.
- An exception in a spider ends that source's run, and no other.
"""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from scrapy import Request
from scrapy.exceptions import CloseSpider
from scrapy.http import Response

from jobmonitor.core.completeness.reasons import MAY_BE_A_LIMIT, Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.items import InventoryItem, InventoryRow
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.engine import faults
from jobmonitor.spiders.engine.details import DetailReader
from jobmonitor.spiders.engine.listing import Listing, PageChecks
from jobmonitor.spiders.engine.requests import REQUEST_NUMBER, to_reply, to_request
from jobmonitor.spiders.engine.run import ListedRow, SourceRun
from jobmonitor.spiders.engine.unchanged import UnchangedPage
from jobmonitor.spiders.pages import Fetch, Row
from jobmonitor.spiders.paging import Lookup
from jobmonitor.spiders.reply import Reply
from jobmonitor.spiders.sitemaps import LookedUp
from jobmonitor.spiders.tab import VISIT

DETAILS_AT_ONCE = 2

logger = logging.getLogger(__name__)


class Traversal:
    def __init__(self, spider: BoardSpider, run: SourceRun) -> None:
        self.spider, self.run = spider, run
        self.listing = Listing(spider, run)
        self.details = DetailReader(spider, self.listing.reader)
        self.checks = PageChecks(self.listing.reader)
        self.unchanged: UnchangedPage | None = None
        self.listing_is_read = False
        self.settled = asyncio.Event()
        self._numbers = count()
        self._open: dict[int, tuple[Fetch, str | None]] = {}  # A detail has its posting's key.
        self._callbacks = 0
        self._items_settled = 0

    @property
    def open_requests(self) -> int:
        return len(self._open)

    def begin(self) -> list[Request]:
        return list(self._counted(self._first()))

    def advance(self, meta: Mapping[str, Any], result: Response | BaseException) -> Iterator[Any]:
        """The items and requests that follow from one request's response, or its failure."""
        if meta.get(REQUEST_NUMBER) in self._open and not self.run.stopped:
            fetch, key = self._open.pop(meta[REQUEST_NUMBER])
            if isinstance(result, Response):
                if "cached" in result.flags:
                    self.run.add_reason("cached")
                outcome: Reply | Unreadable = to_reply(self.run, fetch, result)
            elif isinstance(result, Unreadable):
                faults.let_go(result)
                outcome = result
            else:  # Raised by a middleware that is not ours.
                outcome = Unreadable("request_lost", f"{type(result).__name__}: {result}")
            if key is not None:
                follow = self._after_detail(key, outcome)
            elif isinstance(fetch, Lookup):
                follow = self._after_lookup(fetch, outcome)
            else:
                follow = self._after_page(outcome)
            yield from self._counted(follow)

    def asked_for(self, meta: Mapping[str, Any]) -> tuple[Fetch, str | None] | None:
        """What an open request is for, with the posting's key if it is for a detail."""
        return self._open.get(meta.get(REQUEST_NUMBER, -1))

    def item_settled(self) -> None:
        """One of the run's items has left the pipelines, whatever became of it."""
        self._items_settled += 1
        self._check_settled()

    def stop(self, reason: Reason) -> None:
        self.run.stop(reason)
        self.settled.set()

    def note_exception(self, error: BaseException, prefix: str = "") -> None:
        note_exception(self.run, self.spider, error, prefix)

    def page_to_remember(self) -> dict[str, Any] | None:
        """What the next run may take a 304 to stand for. Ask once the run is judged."""
        return self.unchanged.to_remember(self.details.emitted) if self.unchanged else None

    def _check_settled(self) -> None:
        is_busy = self._open or self._callbacks
        if not is_busy and self._items_settled >= self.run.evidence.items_emitted:
            self.settled.set()

    def _counted(self, outputs: Iterator[Any]) -> Iterator[Any]:
        self._callbacks += 1
        try:
            for output in outputs:
                if not isinstance(output, Request):
                    self.run.evidence.items_emitted += 1
                yield output
        except Unreadable as error:
            self.run.note(error)
            self._open.clear()
            faults.let_go(error)
        except CloseSpider as closing:
            self.run.add_reason("crawl_stopped", closing.reason)
            raise
        except Exception as error:
            logger.exception("The spider failed on %s", self.run.source.name)
            self.note_exception(error)
            self._open.clear()
        finally:
            self._callbacks -= 1
            self._check_settled()

    def _first(self) -> Iterator[Request]:
        fetch = self.listing.first()
        # The same first body may well lead to other postings, after a lookup or in a browser.
        if fetch and (isinstance(fetch, Lookup) or VISIT in fetch.meta):
            yield self._ask(fetch)
        elif fetch:
            self.unchanged = UnchangedPage(self.run, fetch, self.listing.reader.has_details)
            yield self._ask(replace(fetch, headers={**fetch.headers, **self.unchanged.headers()}))

    def _after_page(self, reply: Reply | Unreadable) -> Iterator[Any]:
        is_first = len(self.run.evidence.pages) == 1
        try:
            if isinstance(reply, Unreadable):
                raise reply
            self.checks.check_age(reply)
            if is_first and self.unchanged and self.unchanged.repeats(reply):
                self.listing_is_read = True
                yield self._stored_inventory()
                return
            page, rows = self.listing.read(reply)
            self.checks.note(page)
        except Unreadable as error:
            yield from self._go_on(self._fallback(reply, error))
            return
        yield self._inventory_item(rows)
        if not self.run.stopped:
            yield from self._go_on(self.listing.after(page))

    def _after_lookup(self, lookup: Lookup, reply: Reply | Unreadable) -> Iterator[Any]:
        try:
            fetch = self.listing.after_lookup(lookup, reply)
        except Unreadable as error:
            raise (error if isinstance(reply, Unreadable) else self._cause(reply, error)) from None
        yield from self._go_on(fetch)

    def _go_on(self, fetch: Fetch | None) -> Iterator[Any]:
        """Ask for the walk's next page or, once it has ended, for the details."""
        if isinstance(fetch, LookedUp):
            yield from self._after_page(Reply(fetch, fetch.url, 200, b""))
            return
        if fetch:
            yield self._ask(fetch)
            return
        self.listing_is_read = True
        self.checks.sum_up()
        yield from self.details.from_rows()
        yield from self._more_details()

    def _fallback(self, reply: Reply | Unreadable, error: Unreadable) -> Fetch | None:
        try:
            self.unchanged = None
            return self.listing.instead(error)
        except Unreadable as final:
            if isinstance(reply, Unreadable):
                raise
            self.run.evidence.excerpt = self.run.secrets.redact(reply.excerpt) or None
            raise self._cause(reply, final) from None

    def _cause(self, reply: Reply, error: Unreadable) -> Unreadable:
        cause = reply.explain(error)
        if reply.status in self.spider.limit_statuses:
            return Unreadable(cause.code, cause.detail, MAY_BE_A_LIMIT)
        return cause

    def _after_detail(self, key: str, reply: Reply | Unreadable) -> Iterator[Any]:
        if item := self.details.take(key, reply):
            yield item
        yield from self._more_details()

    def _more_details(self) -> Iterator[Any]:
        while self.details.due and len(self._open) < DETAILS_AT_ONCE:
            key = self.details.due.popleft()
            try:
                found = self.details.request(key)
                yield self._ask(found, key) if isinstance(found, Fetch) else found
            except Unreadable as error:
                if item := self.details.failed(key, error):
                    yield item

    def _ask(self, fetch: Fetch, key: str | None = None) -> Request:
        number, spider = next(self._numbers), self.spider
        request = to_request(
            self.run, fetch, {REQUEST_NUMBER: number}, callback=spider.parse, errback=spider.failed
        )
        self._open[number] = (fetch, key)
        return request

    def _stored_inventory(self) -> InventoryItem:
        """For a page that is the same as last time, and so was not read."""
        run, page = self.run, self.run.evidence.pages[-1]
        rows = [_bare_row(key, run.known[key].row_hash or "") for key in run.listed]
        run.evidence.ids_emitted.update(run.listed)
        return InventoryItem(run.source.name, run.id, page.url, [*run.listed], page.total, rows)

    def _inventory_item(self, rows: list[ListedRow]) -> InventoryItem:
        run, page = self.run, self.run.evidence.pages[-1]
        item = InventoryItem(run.source.name, run.id, page.url, [], page.total)
        for listed in rows:
            if listed.key:
                row = _inventory_row(listed.key, listed)
                has_no_id = isinstance(listed.row, Row) and not listed.row.id
                name = (row["link"] or row["title"]) if has_no_id else None
                item.rows.append(row)
                item.ids.append(name or listed.key)
                run.evidence.ids_emitted.add(listed.key)
        return item


def _inventory_row(key: str, listed: ListedRow) -> InventoryRow:
    job = listed.job
    if job is None or listed.problem:
        return _bare_row(key, listed.digest)
    # A row with no link of its own has that of its listing page in `job`.
    link = None if isinstance(listed.row, Row) and not listed.row.job.url else job.url
    places = list(job.locations)
    return {"id": key, "link": link, "title": job.title, "places": places, "hash": listed.digest}


def _bare_row(key: str, digest: str) -> InventoryRow:
    return {"id": key, "link": None, "title": None, "places": [], "hash": digest}


def note_exception(
    run: SourceRun, spider: BoardSpider, error: BaseException, prefix: str = ""
) -> None:
    """Record that a spider or pipeline raised `error`, and where."""
    fault = faults.describe(error, spider)
    if not any(finding.code == "internal_error" for finding in run.evidence.findings):
        faults.show_traceback(error, run.secrets)
    run.add_reason("internal_error", prefix + fault.detail, fault.advice)
