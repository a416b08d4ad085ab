"""Walking a Workday site, in parts where it would stop at its cap."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeAlias

from jobmonitor.spiders import End, Fetch, Page, Reason, Walk, at, each

CAP = 2_000
PAGE_SIZE = 20

# A posting has at most one value of each, so none of these can count more than there are.
_ONE_EACH = ("jobFamilyGroup", "jobFamily", "workerSubType", "timeType")

Applied: TypeAlias = dict[str, str]
Counts: TypeAlias = dict[str, int]


@dataclass
class Walker:
    """A first page's `next` holds its facets.

    Only a query that is under the cap is a named part. The others just lead to such parts.
    """

    url: str
    may_split: bool
    moved: bool = False

    def walk(self) -> Walk:
        first = yield self._request({}, 0)
        if first.total != CAP:
            yield from self._rest({}, first)
            end = End("the declared total was reached")
        else:
            total = _true_total(_facets(first))
            if not (self.may_split and total >= CAP and (yield from self._split({}, first, total))):
                yield from self._rest({}, first)
                return Reason("capped", f"Workday stops at {CAP:,}, and no facet splits the rest")
            end = End("the parts of a facet add up to the whole", total=total)
        return Reason("board_moved", "more rows came than it declared") if self.moved else end

    def _split(self, applied: Applied, page: Page, total: int) -> Generator[Fetch, Page, bool]:
        """Read the `total` postings of a capped query by another facet. False if it cannot be."""
        facets = _facets(page)
        fitting = [n for n in facets if n not in applied and sum(facets[n].values()) == total]
        if not fitting:
            return False
        name = min(fitting, key=lambda n: (max(CAP - 1, *facets[n].values()), len(facets[n])))
        for value, count in sorted(facets[name].items(), key=lambda pair: -pair[1]):
            narrower = applied | {name: value}
            part = " ".join(f"{k}={v}" for k, v in narrower.items()) if count < CAP else ""
            first = yield self._request(narrower, 0, part, may_be_empty=True)
            if first.total != CAP:
                yield from self._rest(narrower, first, part)
            elif part or not (yield from self._split(narrower, first, count)):
                return False
        return True

    def _rest(self, applied: Applied, page: Page, part: str = "") -> Generator[Fetch, Page, None]:
        """The pages after `page`. With no total, they are read until one has nothing new."""
        total, offset = page.total, len(page.rows) + page.stubs
        may_end = total is None
        while (page.fresh or page.stubs) and offset < (CAP if total is None else total):
            page = yield self._request(applied, offset, part, may_be_empty=may_end)
            slots = len(page.rows) + page.stubs
            offset += slots
            may_end = total is None or slots < PAGE_SIZE  # A posting may have closed meanwhile.
        # Later pages declare no total, so this is the only trace of a posting opened meanwhile.
        self.moved |= total is not None and offset > total

    def _request(self, applied: Applied, offset: int, part: str = "", **more: Any) -> Fetch:
        facets = {name: [value] for name, value in applied.items()}
        query = {"appliedFacets": facets, "limit": PAGE_SIZE, "offset": offset, "searchText": ""}
        return Fetch(self.url, json=query, part=part, **more)


def _facets(page: Page) -> dict[str, Counts]:
    """Each flat facet's values that have postings. Nested ones are places, which overlap."""
    found = {}
    for facet in each(page.next):
        name, values = at(facet, "facetParameter"), at(facet, "values")
        pairs = list(zip(each(values, "id"), each(values, "count"), strict=True))
        flat = all(isinstance(key, str) and type(n) is int and n >= 0 for key, n in pairs)
        if isinstance(name, str) and flat:
            found[name] = {key: count for key, count in pairs if count}
    return found


def _true_total(facets: dict[str, Counts]) -> int:
    """The largest sum, since a facet leaves out the postings that have no value for it."""
    trusted = [facets[name] for name in _ONE_EACH if name in facets] or facets.values()
    return max((sum(counts.values()) for counts in trusted), default=0)
