"""A base for each paging scheme."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.spiders.base import BoardSpider
from jobmonitor.spiders.pages import Fetch, Walk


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
            return Reason("page_repeated", f"page {number} held nothing new")
