"""Signs that a list goes on beyond what was read, and what they do to a run's verdict.

A sign is no proof: a "Load more" button may belong to the blog beside the jobs. So each is weighed
by its past. One that has just appeared, or that stands under a full page, is believed for as long
as that lasts. Any other holds closings back for `collapse_hold`, once.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from jobmonitor.core.completeness.evidence import BoardProfile, Evidence, PageEvidence
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.links import is_link, job_ids, parts_of, plain_ids
from jobmonitor.core.postings.posting import State, StoredPosting

_SHORTEST_ID = 3
_MORE_POSTINGS = "counts more postings"


@dataclass(frozen=True, slots=True)
class Signs:
    """What a page shows beside its rows. A sign's words must be the same from run to run."""

    controls: Sequence[str] = ()  # Pagers, buttons, flags and headers that lead to more.
    totals: Mapping[str, int] = field(default_factory=dict)  # Counts that no setting names.
    page_counts: Mapping[str, int] = field(default_factory=dict)
    links: Collection[str] = ()  # Shown on the page, though no row's own.
    labels: Collection[str] = ()  # Their words, or else spare headings, in lower case.
    other_jobs: Sequence[str] = ()  # The titles of rows that look like jobs, and were not read.
    error: str | None = None  # What a well-formed reply says went wrong.


def of_walk(shown: Sequence[Signs], pages: Sequence[PageEvidence]) -> list[str]:
    """The signs that are left once a walk has ended. `shown` has one entry for each page."""
    if not shown:
        return []
    first, last = shown[0], shown[-1]
    read = [page for page in pages if not page.again]
    rows = sum(page.rows + page.stubs for page in read)
    totals = {**first.totals, **last.totals}
    page_counts = {**first.page_counts, **last.page_counts}
    return [
        *last.controls,
        *(f"{name} {_MORE_POSTINGS}" for name, count in totals.items() if count > rows),
        *(f"{name} counts more pages" for name, count in page_counts.items() if count > len(read)),
    ]


def check_error(error: str | None, pages: Sequence[PageEvidence]) -> None:
    """An error in place of rows is no end of the list, unless the page before was a short one."""
    last = pages[-1]
    if not error or last.rows:
        return
    sizes = [page.rows for page in pages[:-1] if page.again == last.again]
    if not sizes or sizes[-1] == max(sizes):
        advice = "If that is how this board says that it has no more, set the source's `empty`."
        raise Unreadable("http_error", f"page {len(sizes) + 1} says {error}", advice)


def suspicion(
    unlisted: Collection[StoredPosting],
    signs: Sequence[str],
    links: Collection[str | None],
    labels: Collection[str],
) -> Reason | None:
    """A sign that missing postings have not closed: there are more pages, or links to them."""

    missed = [each for each in unlisted if each.state == State.ACTIVE and not each.out_of_scope]
    if missed and signs:
        return Reason("paging_unread", signs[0])
    # On a site that keeps the links of closed postings, a link proves nothing.
    closed = [each for each in unlisted if each.is_closed and not each.out_of_scope]
    ids = {_long_ids(link) for link in links if link and missed} - {frozenset()}

    def has_link(posting: StoredPosting) -> bool:
        return posting.id in links or (bool(ids) and _long_ids(posting.id) in ids)

    if any(map(has_link, closed)):
        return None
    linked = [each for each in missed if has_link(each) or _label(each) in labels]
    # Titles recur, so a closed posting's title counts only where nothing else explains it.
    if closed and not any(map(has_link, linked)):
        latest = _label(max(closed, key=lambda each: each.closed_at or 0))
        if latest in labels and latest not in map(_label, missed):
            return None
    return Reason("still_linked", f"{len(linked)} of them") if linked else None


def worth_heeding(signs: Sequence[str], profile: BoardProfile, *, has_total: bool) -> list[str]:
    """Less those that proved idle. Beside a total that adds up, only a new sign counts."""
    if has_total:
        return _new(signs, profile)
    return [sign for sign in signs if sign not in profile.idle_signs]


def lasting(evidence: Evidence, profile: BoardProfile, last_rows: int) -> Reason | None:
    """A sign of more pages that keeps runs partial for as long as it is there.

    It is a new sign, or one under a page that always has the same number of rows, as a page does
    that is cut off at its limit.
    """
    new = _new(evidence.signs, profile)
    if new and profile.hold_page_size in (None, last_rows):
        return Reason("paging_unread", new[0])
    found = evidence.suspicion
    if found and found.code == "paging_unread" and last_rows == profile.page_size:
        return found
    return None


def idle_after(evidence: Evidence, profile: BoardProfile) -> list[str]:
    """After a complete run: the signs under which postings have been allowed to close."""
    outlasted = evidence.suspicion is not None and evidence.suspicion.code == "paging_unread"
    return [sign for sign in evidence.signs if outlasted or sign in profile.idle_signs]


def since_the_start(evidence: Evidence, profile: BoardProfile, page_size: int) -> list[str]:
    """The signs that have always been there. No posting is missing, but some were never seen.

    A page that changes its size is not cut off, and a count may include rows that are not wanted.
    """
    if profile.first_signs is None:
        return [sign for sign in evidence.signs if not sign.endswith(_MORE_POSTINGS)]
    has_same_size = page_size == profile.page_size
    return [sign for sign in evidence.signs if has_same_size and sign in profile.first_signs]


def _long_ids(key: str) -> frozenset[str]:
    """A link keeps these when its slug or language changes. A short one may be anything's."""
    found = plain_ids(key) & job_ids(parts_of(key), None).keys() if is_link(key) else set()
    return frozenset(number for number in found if len(number) >= _SHORTEST_ID)


def _label(posting: StoredPosting) -> str:
    return (posting.title or "").casefold()


def _new(signs: Sequence[str], profile: BoardProfile) -> list[str]:
    return [] if profile.signs is None else [sign for sign in signs if sign not in profile.signs]
