"""What a spider's walk is built from: a base for each paging scheme, and `look_up`.

- A walk yields requests and is sent their pages. It returns an `End` only if it saw the end.
- `by_routes` tries a board's routes in turn. Only a route's first page can lead to the next.
- A lookup fetches something other than rows, such as a token. It proves nothing about the list.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.pages import Fetch, Walk
from jobmonitor.spiders.reply import BadStatus, Reply


class OnePageSpider(BoardSpider):
    """One reply holds the whole board."""

    def list_request(self, source: Source) -> Fetch:
        raise NotImplementedError(f"{type(self).__name__} needs a `list_request` method")

    def walk(self, source: Source) -> Walk:
        yield self.list_request(source)
        return End("one reply holds the whole board")


class LinkSpider(OnePageSpider):
    """Each page gives the way to the next in `Page.next`, and the last gives none."""

    def next_request(self, source: Source, following: Any) -> Fetch:
        """By default `Page.next` is a URL. Override this for a cursor."""
        return Fetch(following)

    def walk(self, source: Source) -> Walk:
        page = yield self.list_request(source)
        while page.next not in (None, ""):
            page = yield self.next_request(source, page.next)
        return End("the last page leads to no other")


class OffsetSpider(BoardSpider):
    """Pages are asked for by position, up to the declared total or else up to an empty page."""

    page_size: ClassVar[int] = 0
    """The step between offsets. With 0, each page starts where the rows before it ended."""

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        """The page that starts at `offset`, which is page `number`. Both count from 0."""
        raise NotImplementedError(f"{type(self).__name__} needs a `page_request` method")

    def walk(self, source: Source) -> Walk:
        return by_offset(partial(self.page_request, source), self.page_size)


def by_offset(page_request: Callable[[int, int], Fetch], page_size: int = 0) -> Walk:
    """The walk of `OffsetSpider`, for a spider that has something to look up first."""
    offset = number = found = 0
    total = None
    while True:
        request = page_request(offset, number)
        # Pinned rows fill slots without adding postings, so `offset` may reach the total early.
        page = yield replace(request, may_be_empty=total is None or offset >= total)
        slots = len(page.rows) + page.stubs
        total = total if page.total is None else page.total
        found += page.fresh + page.stubs
        offset += page_size or slots
        number += 1
        if not slots:
            return End("a page came back empty")
        if total is not None and found >= total:
            return End("the declared total was reached")
        if not page.fresh + page.stubs:
            if total is None:
                return Reason("page_repeated", f"page {number} held nothing new")
            if offset >= total:
                return End("every page up to the declared total was read")


def up_to(cap: int, walk: Walk, *, or_while_fresh: bool = False) -> Walk:
    """`walk`, ended before it asks past row `cap`, where a board may pass for an empty one.

    With `or_while_fresh`, for a cap that only some boards have, it ends at the first page past the
    cap that has nothing new.
    """
    fetch, rows = next(walk), 0
    while rows < cap or or_while_fresh:
        page = yield fetch if rows < cap else replace(fetch, may_be_empty=True)
        if rows >= cap and page.rows and not page.fresh and not page.stubs:
            break
        rows += len(page.rows)
        try:
            fetch = walk.send(page)
        except StopIteration as stop:
            ending: End | Reason | None = stop.value
            return ending
    return Reason("capped", f"it stops at {cap:,}")


T = TypeVar("T")

_NOT_THERE = (
    "not_found",
    "redirected",
    "host_not_allowed",
    "robots_denied",
    "bad_format",
    "container_missing",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lookup(Fetch):
    """Its reply is no listing page, so it proves nothing and `max_pages` does not count it."""

    read: Callable[[Reply], Any]
    sets_scope: bool = False


def look_up(
    fetch: Fetch, read: Callable[[Reply], T], *, sets_scope: bool = False
) -> Generator[Fetch, Any, T]:
    """In a walk, `yield from` this gives what `read` makes of the reply, or raises Unreadable.

    With `sets_scope`, the result is text that says which postings the source covers, or "" if its
    address already does. Another result starts a new baseline, and the last one stands in when
    the lookup fails.
    """
    found: T = yield Lookup(
        fetch.url,
        fetch.json,
        fetch.headers,
        meta=fetch.meta,
        tokens=fetch.tokens,
        read=read,
        sets_scope=sets_scope,
    )
    return found


def is_not_there(error: Unreadable) -> bool:
    """Whether a board does not offer what was looked up, as against failing to send it just now."""
    if isinstance(error, BadStatus) and error.status in (401, 403):
        return True
    return error.code in _NOT_THERE


def is_not_offered(error: Unreadable) -> bool:
    """A site that has moved, or that refuses us, has no other route either."""
    return is_not_there(error) and error.code not in ("redirected", "access_refused")


def calls_for_another_route(error: Unreadable) -> bool:
    """The route is not offered, or robots.txt refuses it, or it is too slow, too large or cut."""
    return is_not_offered(error) or error.code in ("timeout", "limit_exceeded", "body_cut")


def by_routes(*routes: Walk, when: Callable[[Unreadable], bool] = calls_for_another_route) -> Walk:
    """The first of `routes` that works. They must give a posting the same id.

    If none does, a route that is merely not offered does not hide why an earlier one failed.
    """
    failures: list[Unreadable] = []
    for route in routes:
        try:
            return (yield from route)
        except Unreadable as error:
            if not (when(error) or (failures and is_not_offered(error))):
                raise
            failures.append(error)
    telling = [error for error in failures if not is_not_offered(error)]
    there = [error for error in failures if error.code != "not_found"]
    raise (telling[-1:] or there or failures)[0]
