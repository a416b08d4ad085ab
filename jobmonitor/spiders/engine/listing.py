"""Walks a listing, and records the evidence for each page.

- A page is recorded when it is requested, and verified only once it has been read whole.
- The walk goes on while pages bring row keys that it has not met. A repeated page or request
  ends it, and the run is not complete.
- A paged board with no total is read twice if a known posting is missing or rows have shifted.
- A list whose order shifts is filled in from its sitemap, or else walked until it adds up.
- `PageChecks` refuses a stale copy of a page, and notes signs of pages that were not read.
"""

import time
from collections import deque
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from xxhash import xxh3_64_hexdigest

from jobmonitor.core import limits
from jobmonitor.core.completeness import shifting, signs, stale_pages, verdict, walks
from jobmonitor.core.completeness.evidence import End, PageEvidence
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.signs import Signs
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.secrets import shortened
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.engine.inventory import PageRows, RowCollector
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import ListedRow, SourceRun
from jobmonitor.spiders.pages import Fetch, Page, Row, Sitemap
from jobmonitor.spiders.paging import Lookup, look_up
from jobmonitor.spiders.reply import Reply
from jobmonitor.spiders.sitemaps import LookedUp, fill_in
from jobmonitor.spiders.tab import VISIT

_SHARE_FOR_WALKS = 0.75  # Of `max_run_time`. Past that limit, a listing would count for nothing.


class Listing:
    def __init__(self, spider: BoardSpider, run: SourceRun) -> None:
        self.spider, self.run, self.evidence = spider, run, run.evidence
        self.reader = RowReader(spider, run)
        self._collector = RowCollector(self.reader)
        self._walk = spider.walk(run.source)
        self._is_second_reading = False
        self._fallback_reader = fingerprint([run.reader, "fallback"])
        self._progress = walks.WalkProgress()
        self._asked: set[str] = set()
        self._failed_routes: dict[str, Unreadable] = {}  # A later walk does not try them again.
        self._began = time.monotonic()
        self._sitemap: Sitemap | None = None
        self._first_end: End | None = None  # Set while further walks are joined to the first.
        self._repeat = 0
        self._last: Fetch | None = None
        self._postings_met = 0
        self._has_stalled = False
        self._is_in_step = False
        self._after_extra_request: Fetch | None = None

    def first(self) -> Fetch | None:
        return self._step(None)

    def after(self, page: Page) -> Fetch | None:
        """The next page to ask for, or None when the walk is over."""
        self._sitemap = self._sitemap or page.sitemap
        has_grown = len(self.run.inventory) > self._postings_met
        self._postings_met = len(self.run.inventory)
        end = self._first_end
        if end and has_grown and (shifting.missing(self.evidence.pages, end) or 0) <= 0:
            return self._conclude(end)
        return self._step(page)

    def instead(self, error: Unreadable) -> Fetch | None:
        """Let the spider fall back on another address, if the very first one failed."""
        pages = self.evidence.pages
        if self._first_end and not pages[-1].ids:
            pages.pop()  # Judge the earlier walks alone, which fell short of the total.
            return self._conclude(self._first_end)
        if len(pages) > 1 or self.run.inventory or self._last is None:
            raise error
        self._failed_routes[_request_of(self._last)] = error
        fetch = self._step(error)
        if fetch is None:
            raise error
        del pages[0]
        # Another address may word a posting differently, which is no change on the board.
        self.run.reader = self._fallback_reader
        return fetch

    def after_lookup(self, lookup: Lookup, reply: Reply | Unreadable) -> Fetch | None:
        """Hand the walk what it looked up. Raises Unreadable if it cannot go on without that."""
        if fetch := self._after_extra_request:
            self._after_extra_request = None
            return self._admit(fetch)
        try:
            if isinstance(reply, Unreadable):
                raise reply
            reply.check_status()
            found = lookup.read(reply)
        except Unreadable as error:
            if lookup.sets_scope and self.run.found_scope:
                return self._step(self.run.found_scope)
            if not self._repeat:  # Postings may lack what it would have added.
                self.run.reader = self._fallback_reader
            return self._step(error)
        if lookup.sets_scope:
            self.run.found_scope = found
        return self._step(found)

    def read(self, reply: Reply) -> tuple[Page, list[ListedRow]]:
        """The page last asked for, and its rows. Raises Unreadable unless the page counts."""
        written = self.evidence.pages[-1]
        written.status, written.body_hash = reply.status, xxh3_64_hexdigest(reply.body)
        reply.check_status()
        if reply.redirected and _is_front_page(reply.url) and not _is_front_page(reply.fetch.url):
            raise Unreadable("redirected", f"to the front page, {reply.url}")
        if isinstance(reply.fetch, LookedUp):
            page = reply.fetch.page
        else:
            page = self.spider.read_page(self.run.source, reply)
        if reply.was_read_as_html:
            walks.check_html_is_whole(reply.closes_html, self.evidence, self.run.profile)
            self.evidence.closes_html |= reply.closes_html
        stated, page.total = page.total, walks.as_total(page.total)
        if stated is not None and page.total is None:
            self.run.add_reason("total_missing", f"it is {shortened(repr(stated), 40)}")
        written.total, written.stubs = page.total, page.stubs
        were_read = bool(page.rows) and isinstance(page.rows[0], Row)
        url = self.reader.without_secrets(reply.url)
        if were_read or self.reader.needs_rows_again:
            rows = self.reader.read_all(page.rows, url)
        else:
            # This reply is the whole board. Nothing else may hold its rows, so that each is freed.
            reply.forget_json()
            raw, page.rows = deque(page.rows), [None] * len(page.rows)
            rows = self.reader.use_up(raw)
        found = PageRows(url, rows, were_read, self.reader.former_rows(reply), page.stubs)
        self._collector.add(found)
        self._verify(reply, page, found)
        return page, found.rows

    def _verify(self, reply: Reply, page: Page, found: PageRows) -> None:
        written = self.evidence.pages[-1]
        written.ids = [listed.key for listed in found.rows if listed.key]
        written.rows = len(written.ids)
        written.empty = None if written.ids else self._says_empty(page)
        self._check_rows(found, written)
        page.fresh = self._progress.add(self.evidence.pages)
        if not (page.fresh or reply.fetch.may_be_empty):
            self._has_stalled |= not page.stubs
            self.run.note(walks.check_stalled(self.evidence.pages))
        for doubt in page.doubts:
            self.run.note(doubt)
        written.verified = True

    def _check_rows(self, found: PageRows, written: PageEvidence) -> None:
        rows, blank = len(found.rows), 0
        if found.were_read:
            blank = rows - written.rows
            self.evidence.blank_rows += blank
        else:
            self.evidence.nameless_rows += rows - written.rows
        problems = [listed.problem for listed in found.rows if listed.problem]
        if walks.most_rows_failed(written, rows=rows, failed=len(problems), blank=blank):
            detail = f"{len(problems)} of {rows}; in one, {problems[0]}"
            fault = self.reader.fault
            raise Unreadable("rows_invalid", detail, fault.advice if fault else "")

    def _step(self, sent: Any) -> Fetch | None:
        if any(finding.code == "page_repeated" for finding in self.evidence.findings):
            return self._ended(None)
        try:
            if isinstance(sent, Unreadable):
                fetch = self._walk.throw(sent)
            else:
                fetch = next(self._walk) if sent is None else self._walk.send(sent)
        except StopIteration as stop:
            return self._ended(stop.value)
        except Unreadable:
            if self._first_end is None:
                raise
            return self._conclude(self._first_end)
        if failure := self._failed_routes.get(_request_of(fetch)):
            return self._step(failure)
        if self._is_in_step and not (isinstance(fetch, Lookup) or VISIT in fetch.meta):
            # Where servers take turns, an extra request moves each page to another server.
            self._is_in_step, self._after_extra_request = False, fetch
            return next(look_up(fetch, lambda _: None))
        return self._admit(replace(fetch, again=True) if self._is_second_reading else fetch)

    def _admit(self, fetch: Fetch) -> Fetch | None:
        pages, most = self.evidence.pages, self.run.source.max_pages
        request = f"{_request_of(fetch)} {fetch.again} {self._repeat}"
        if request in self._asked:
            detail = f"{shortened(fetch.url, 200)} came round again"
            return self._ended(Reason("page_repeated", detail))
        if isinstance(fetch, Lookup) and len(self._asked) < limits.PAGES:
            self._asked.add(request)
            return fetch
        reading = (fetch.again, self._repeat)
        if most and sum(p.verified and (p.again, p.repeat) == reading for p in pages) >= most:
            return self._ended(Reason("window", f"max_pages is {most}"))
        if len(self._asked) >= limits.PAGES:
            if self._first_end:
                return self._conclude(self._first_end)
            raise Unreadable("limit_exceeded", f"it has more than {limits.PAGES:,} pages")
        self._asked.add(request)
        shown = self.run.secrets.redact(fetch.url)[: limits.URL_CHARS]
        pages.append(PageEvidence(shown, fetch.part, fetch.again, repeat=self._repeat))
        self._last = fetch
        return fetch

    def _ended(self, result: End | Reason | None) -> Fetch | None:
        """A walk is over. Returns the start of another, if one is due."""
        if self._first_end is None and isinstance(result, End) and self._is_shifting(result):
            self._first_end = result
        end, pages = self._first_end, self.evidence.pages
        if end is None:
            return self._conclude(result)
        if isinstance(result, Reason) and result.code in ("capped", "board_moved"):
            self.run.note(result)
        if self._has_stalled and shifting.is_stuck(pages):
            return self._conclude(Reason("page_repeated", "in every walk, a page held nothing new"))
        if self.evidence.findings or not shifting.is_worth_another_walk(pages, end):
            return self._conclude(end)
        self._walk.close()
        if self._sitemap and not self._repeat:
            met, missing = set(self.run.inventory), shifting.missing(pages, end) or 0
            self._walk = fill_in(self._sitemap, self.spider.row_id, met, missing)
        elif self._has_time_for_a_walk():
            self._walk = self.spider.walk(self.run.source)
            self._is_in_step = shifting.is_in_step(pages)
        else:
            return self._conclude(end)
        self._repeat += 1
        return self._step(None)

    def _is_shifting(self, end: End) -> bool:
        pages = self.evidence.pages
        if len(pages) < 2 or self._is_second_reading or not self.spider.proof:
            return False
        return any(verdict.miscounts(pages, end)) and shifting.has_shifted(pages, end)

    def _has_time_for_a_walk(self) -> bool:
        walks_made = len({page.repeat for page in self.evidence.pages})
        after_another = (time.monotonic() - self._began) * (walks_made + 1) / walks_made
        return after_another < _SHARE_FOR_WALKS * self.run.source.max_run_time

    def _conclude(self, result: End | Reason | None) -> Fetch | None:
        """Record how the walk ended. Returns the start of a second reading, if one is due."""
        run, evidence = self.run, self.evidence
        self._walk.close()
        is_window = isinstance(result, Reason) and result.code == "window"
        self._collector.settle(is_window=is_window)
        unlisted = self._unlisted()
        if isinstance(result, Reason):
            run.note(result)
        elif isinstance(result, End) and self.spider.proof:
            rows_slid = self._progress.rows_slid
            if walks.needs_second_reading(evidence, result, unlisted, rows_slid=rows_slid):
                evidence.blank_rows = 0
                self._is_second_reading, self._walk = True, self.spider.walk(run.source)
                return self._step(None)
            evidence.end = result
        self._collector.sum_up()
        run.note(walks.unidentified_rows(evidence, run.profile, unlisted))
        return None

    def _unlisted(self) -> list[StoredPosting]:
        listed = {*self.run.inventory, *self.run.renames.values(), *self.run.left_view}
        return [posting for key, posting in self.run.known.items() if key not in listed]

    def _says_empty(self, page: Page) -> str | None:
        if page.total == 0 and self.spider.zero_confirms_empty:
            return "the declared total is 0"
        if page.empty or page.rows or page.stubs:
            return page.empty or None
        return self.spider.empty_reply or None


def _request_of(fetch: Fetch) -> str:
    return repr((fetch.url.partition("#")[0], fetch.json, fetch.step, fetch.part))


def _is_front_page(url: str) -> bool:
    parts = urlsplit(url)
    return parts.path in ("", "/") and not parts.query


_PAGES_REMEMBERED = 200


class PageChecks:
    def __init__(self, reader: RowReader) -> None:
        self.reader, self.run = reader, reader.run
        self._shown: list[Signs] = []
        self._titles: set[str | None] = set()

    def check_age(self, reply: Reply) -> None:
        """Raises Unreadable for an older copy of a page than the one last read."""
        run, now, kept = self.run, self.run.started_at, self.run.evidence.copies
        key = fingerprint([reply.fetch.url, reply.fetch.json, reply.fetch.step])
        last = stale_pages.PageAge(*run.profile.copies[key]) if key in run.profile.copies else None
        copy = stale_pages.copy_of(xxh3_64_hexdigest(reply.body), reply.headers, now)
        if reply.status == 304 and last:
            copy = last._replace(made_at=copy.made_at)
        elif reply.status not in (200, 203):
            return
        if last and (why := stale_pages.why_older(copy, last, now)):
            raise Unreadable("older_copy", why)
        if len(kept) < _PAGES_REMEMBERED:
            kept[key] = list(stale_pages.to_keep(copy, last, now))

    def note(self, page: Page) -> None:
        """Take in a verified page. Raises Unreadable if it is an error that only looks empty."""
        shown = page.signs
        signs.check_error(shown.error, self.run.evidence.pages)
        self._titles.update(row.job.title for row in page.rows if isinstance(row, Row))
        controls = [*shown.controls, *filter(None, [page.goes_on])]
        links = [*shown.links, *page.other_links]
        self._shown.append(replace(shown, controls=controls, links=links))

    def sum_up(self) -> None:
        """Once the walk has ended, record the signs that missing postings may still be listed."""
        run, evidence = self.run, self.run.evidence
        found = signs.of_walk(self._shown, evidence.pages)
        evidence.signs = [run.secrets.redact(sign) for sign in found]
        if run.left_view:  # The user narrowed the source, so the page's own count exceeds ours.
            run.profile = replace(run.profile, signs=None, is_narrowed=True)
        if others := [title for shown in self._shown for title in shown.other_jobs]:
            # A featured job stands beside the rows of one page, and among those of another.
            unread = (title for title in others if title not in self._titles)
            evidence.unread_job = next(map(run.secrets.redact, unread), None)
        listed = {*run.inventory, *run.renames.values(), *run.left_view}
        unlisted = [posting for key, posting in run.known.items() if key not in listed]
        if not unlisted:
            return
        has_total = any(page.total is not None for page in evidence.pages)
        links = {link for shown in self._shown for link in shown.links}
        evidence.suspicion = signs.suspicion(
            unlisted,
            signs.worth_heeding(evidence.signs, run.profile, has_total=has_total),
            {self.reader.key_of(link, run.source.url or "") for link in links},
            {label for shown in self._shown for label in shown.labels},
        )
