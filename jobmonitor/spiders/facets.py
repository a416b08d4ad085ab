"""A search that serves only so many rows, read in parts that each fit under that cap.

- A query over the cap is split by the values of one facet, and a part that is still over it by
  another.
- Each part must add up to its own total, and the distinct ids of them all to the board's. So a
  facet may count a posting twice, as places do, and a posting that it leaves out is noticed.
- What cannot be split is read as far as the cap, and the run is `capped`.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.spiders.pages import Fetch, Page, Walk

Filters: TypeAlias = dict[str, str]
"""The value that is asked for, by the name of its facet."""


@dataclass
class Search:
    """One walk of such a search. The first page of each query must have its `facets`."""

    request: Callable[[Filters, int], Fetch]  # A query's page, at an offset.
    cap: int
    # Where a page's total stops at the cap too: the board's true total, from its first page.
    true_total: Callable[[Page], int] | None = None
    page_size: int = 0  # The step between offsets, if a short page does not shorten it.
    may_split: bool = True
    _moved: bool = field(default=False, init=False)

    def walk(self, filters: Filters | None = None) -> Walk:
        filters = filters or {}
        first = yield self._ask(filters, 0, "")
        if self._is_capped(first):
            total = self.true_total(first) if self.true_total else first.total
            if not (yield from self._split(filters, first, total)):
                return Reason("capped", f"it stops at {self.cap:,}, and no facet splits the rest")
            end = End("the parts of a facet add up to the whole", total=total)
        else:
            yield from self._rest(filters, first, "")
            end = End("the declared total was reached")
        return Reason("board_moved", "more rows came than it declared") if self._moved else end

    def _is_capped(self, page: Page) -> bool:
        if self.true_total:
            return bool(page.total == self.cap)
        return page.total is not None and page.total > self.cap

    def _split(self, filters: Filters, first: Page, total: int) -> Generator[Fetch, Page, bool]:
        """Read the `total` postings of a capped query. False if only some could be reached."""
        name = self._best_facet(filters, first, total) if self.may_split else None
        counts = first.facets[name] if name else {}
        is_whole = bool(name) and sum(counts.values()) >= total
        largest_part = self.cap - 1 if self.true_total else self.cap
        for value, count in sorted(counts.items(), key=lambda pair: -pair[1]):
            narrower = filters | {str(name): value}
            # A query that only leads to smaller ones is no part, and has no total to reach.
            part = _name_of(narrower) if count <= largest_part else ""
            page = yield self._ask(narrower, 0, part)
            if not self._is_capped(page):
                yield from self._rest(narrower, page, part)
            elif part:  # The board ignores this filter.
                is_whole = False
                break
            elif not (yield from self._split(narrower, page, count)):
                is_whole = False
        if not is_whole:
            yield from self._rest(filters, first, f"top of {_name_of(filters) or 'all'}")
        return is_whole

    def _best_facet(self, filters: Filters, page: Page, total: int) -> str | None:
        """One that covers every posting, with the smallest parts, the least overlap and values."""

        def rank(name: str) -> tuple[int, ...]:
            counts = page.facets[name].values()
            covered = sum(counts)
            return max(total - covered, 0), max(self.cap - 1, *counts), covered, len(counts)

        large = (name for name, counts in page.facets.items() if sum(counts.values()) >= self.cap)
        return min((name for name in large if name not in filters), key=rank, default=None)

    def _rest(self, filters: Filters, first: Page, part: str) -> Generator[Fetch, Page, None]:
        """The pages after `first`. With no total, they are read until one has nothing new."""
        page, total = first, first.total
        end = self.cap if total is None or self._is_capped(first) else total
        slots = full_page = len(first.rows) + first.stubs
        offset = self.page_size or slots
        while slots and offset < end and (total is not None or page.fresh or page.stubs):
            # After a short page or a new total, postings may have closed meanwhile.
            may_end = total is None or slots < full_page or page.total not in (None, total)
            page = yield self._ask(filters, offset, part, may_end=may_end)
            slots = len(page.rows) + page.stubs
            offset += self.page_size or slots
        # Where later pages declare no total, this is the only trace of a posting that opened.
        self._moved |= total is not None and page.total is None and offset > total

    def _ask(self, filters: Filters, offset: int, part: str, *, may_end: bool = True) -> Fetch:
        return replace(self.request(filters, offset), part=part, may_be_empty=may_end)


def counts_of(pairs: Iterable[tuple[object, object]]) -> dict[str, int]:
    """A facet's values that have postings, from each value and its count as the board sent them."""
    return {
        str(value): count
        for value, count in pairs
        if isinstance(value, str | int) and type(count) is int and count > 0
    }


def _name_of(filters: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in filters.items())
