"""Decisions made while paging: whether a page counts, and what the end leaves in doubt.

A later page that is empty or holds nothing new is no proof of the end. A paged list with no total
is read twice when a posting seems to be missing, or when rows moved between its pages.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from jobmonitor.core.completeness.evidence import BoardProfile, End, Evidence, PageEvidence
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.posting import StoredPosting

_LARGEST_TOTAL = 10**9


class WalkProgress:
    """The ids that each walk of a listing has met so far."""

    def __init__(self) -> None:
        self.rows_slid = False  # A page's last row came again on the next: the list moved under us.
        self._met: dict[object, set[str]] = defaultdict(set)

    def add(self, pages: Sequence[PageEvidence]) -> int:
        """Take in the last of `pages`, and return how many of its ids are new to its walk."""
        page = pages[-1]
        walk = page.walk
        if walk in self._met and pages[-2].ids:
            last_before = pages[-2].ids[-1]
            self.rows_slid |= last_before in page.ids and last_before != page.ids[-1]
        met = self._met[walk]
        before = len(met)
        met.update(page.ids)
        return len(met) - before


def check_stalled(pages: Sequence[PageEvidence]) -> Reason | None:
    """What it means that the last page brought nothing new. Raises Unreadable if it was empty."""
    page = pages[-1]
    earlier = [other for other in pages[:-1] if other.walk == page.walk]
    number = len(earlier) + 1
    is_copy = page.ids and any(other.body_hash == page.body_hash for other in earlier)
    if number == 1 or (page.stubs and not is_copy):
        return None
    if not page.ids:
        raise Unreadable("page_empty", f"page {number}")
    left = (earlier[0].total or 0) - sum(other.rows + other.stubs for other in earlier)
    has_its_size = left > 0 and page.rows == min(left, earlier[0].rows + earlier[0].stubs)
    if has_its_size and all(set(other.ids) != set(page.ids) for other in earlier):
        return None  # The order may have shifted. The total will tell what that cost.
    return Reason("page_repeated", f"page {number} held nothing new")


def as_total(stated: object) -> int | None:
    """A board's stated total as a number, or None if it cannot be one."""
    if isinstance(stated, str) and stated.isascii() and stated.isdigit() and len(stated) < 10:
        return int(stated)
    return stated if type(stated) is int and 0 <= stated <= _LARGEST_TOTAL else None


def check_html_is_whole(closes_html: bool, evidence: Evidence, profile: BoardProfile) -> None:
    """Some sites never send `</html>`. From one that does, a page without it was cut short."""
    if not closes_html and (evidence.closes_html or profile.closes_html):
        raise Unreadable("body_cut", "this site's pages end in </html>, and this does not")


def most_rows_failed(page: PageEvidence, *, rows: int, failed: int, blank: int) -> bool:
    """A board that says it is empty may still show its table's heading as a blank row."""
    return 2 * failed > rows and not (page.empty and blank == rows)


def needs_second_reading(
    evidence: Evidence, end: End, unlisted: Collection[StoredPosting], *, rows_slid: bool
) -> bool:
    """With no total to count against, only a second reading shows that the pages held still."""
    pages = evidence.pages
    if evidence.findings or end.total is not None:
        return False
    if any(page.again or page.total is not None for page in pages):
        return False
    is_paged = sum(bool(page.rows) for page in pages) > 1
    return is_paged and (rows_slid or _any_open(unlisted))


def unidentified_rows(
    evidence: Evidence, profile: BoardProfile, unlisted: Collection[StoredPosting]
) -> Reason | None:
    """Rows that could not be identified may be the very postings that seem to be missing."""
    if evidence.nameless_rows:
        return Reason("row_unidentified", f"{evidence.nameless_rows} of them")
    if evidence.blank_rows > profile.blank_rows and _any_open(unlisted):
        return Reason("row_unidentified", "more rows than usual have no title or link")
    return None


def _any_open(postings: Collection[StoredPosting]) -> bool:
    return any(posting.is_open for posting in postings)
