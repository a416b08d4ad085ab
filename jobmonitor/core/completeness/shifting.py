"""A list whose order shifts between requests, so that one walk meets some rows twice and misses
others.

- It is walked again only if it ended short of its total, and a row came on two different pages.
- The walks are joined. They prove the list whole once their distinct ids equal a total that no
  page has contradicted.
- Walking stops when the total changes, or when further walks find nothing new.
"""

from collections import defaultdict
from collections.abc import Sequence

from jobmonitor.core.completeness.evidence import End, PageEvidence

MOST_WALKS = 25
_FRUITLESS_WALKS = 5  # In a row. Even a shuffled list hides a row so often under 1% of the time.
_SAME_WALKS = 4  # A list that comes in one order so often is not shifting.

Pages = Sequence[PageEvidence]


def has_shifted(pages: Pages, end: End) -> bool:
    """Whether a walk met a row again, on a page that was no mere copy of an earlier one."""
    met: dict[object, set[str]] = defaultdict(set)
    copies = set()
    for page in _counted(pages, end):
        copy = (page.walk, *page.ids)
        if copy not in copies and not met[page.walk].isdisjoint(page.ids):
            return True
        copies.add(copy)
        met[page.walk].update(page.ids)
    return False


def steady_total(pages: Pages, end: End) -> int | None:
    """The board's total, unless it has none or its pages disagree."""
    totals: dict[str, set[int]] = defaultdict(set)
    for page in _counted(pages, end):
        if page.total is not None:
            totals[page.part].add(page.total)
    if any(len(stated) > 1 for stated in totals.values()):
        return None
    if end.total is not None:
        return end.total
    is_one_list = not any(page.part for page in pages)
    return min(totals[""], default=None) if is_one_list else None


def found(pages: Pages, end: End) -> int:
    """The slots that all the walks have filled. Stubs have no id, so only one walk's count."""
    stubs = sum(page.stubs for page in _counted(pages, end) if not (page.again or page.repeat))
    return len({key for page in pages for key in page.ids}) + stubs


def missing(pages: Pages, end: End) -> int | None:
    """How many postings the walks have not met. None where nothing says."""
    total = steady_total(pages, end)
    return None if total is None else total - found(pages, end)


def is_worth_another_walk(pages: Pages, end: End) -> bool:
    if (missing(pages, end) or 0) <= 0:
        return False
    orders = _orders(pages)
    if len(orders) >= MOST_WALKS or is_stuck(pages):
        return False
    earlier, latest = orders[:-_FRUITLESS_WALKS], orders[-_FRUITLESS_WALKS:]
    return not set().union(*latest) <= set().union(*earlier)


def is_in_step(pages: Pages) -> bool:
    """Whether the last walk was a copy of an earlier one, as when servers answer in turn."""
    *earlier, latest = _orders(pages)
    return latest in earlier


def is_stuck(pages: Pages) -> bool:
    """Whether the list gives the same rows twice in every walk, and so is not shifting at all."""
    orders = _orders(pages)
    return orders.count(orders[0]) == len(orders) >= _SAME_WALKS


def _orders(pages: Pages) -> list[list[str]]:
    walks: dict[int, list[str]] = defaultdict(list)
    for page in pages:
        walks[page.repeat] += page.ids
    return list(walks.values())


def _counted(pages: Pages, end: End) -> list[PageEvidence]:
    """Where the named parts cover the board, the other pages only led to them."""
    is_split = end.total is not None and any(page.part for page in pages)
    return [page for page in pages if page.part or not is_split]
