"""From evidence to an outcome. A run is complete only when every proof is there:

- every page that was asked for was read, and every item passed the pipelines;
- the end of the list was seen;
- the distinct ids add up to the board's total, if it states one (see also `shifting`);
- an empty list is confirmed by the board, or allowed by the config;
- with no total, nothing suggests further pages.

Each missing proof is a `Reason`, and the worst of them sets the outcome.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from jobmonitor.core.completeness import shifting, signs
from jobmonitor.core.completeness.evidence import BoardProfile, End, Evidence, PageEvidence
from jobmonitor.core.completeness.reasons import Outcome, Reason

_WORST_FIRST = (Outcome.DEGRADED, Outcome.SKIPPED, Outcome.PARTIAL, Outcome.COMPLETE)
_SUSPICIONS = {"paging_shrank", "paging_unread", "still_linked"}


@dataclass(frozen=True, slots=True)
class Verdict:
    reasons: tuple[Reason, ...]
    listed: int = 0
    declared_total: int | None = None

    @property
    def outcome(self) -> Outcome:
        if not self.reasons:
            return Outcome.COMPLETE
        return min((reason.outcome for reason in self.reasons), key=_WORST_FIRST.index)

    @property
    def discovery_complete(self) -> bool:
        return not self.reasons

    @property
    def applies(self) -> bool:
        """Whether the postings that were read are recorded."""
        return self.outcome in (Outcome.COMPLETE, Outcome.PARTIAL)

    @property
    def codes(self) -> set[str]:
        return {reason.code for reason in self.reasons}


def judge(
    evidence: Evidence,
    profile: BoardProfile,
    *,
    now: float,
    allow_empty: bool,
    collapse_hold: float,
) -> Verdict:
    pages = evidence.pages
    listed = len(_ids(pages)) - evidence.other_pages
    total = _declared_total(evidence)
    reasons = list(evidence.findings)
    if Verdict(tuple(reasons)).applies:
        if not pages or not all(page.verified for page in pages):
            reasons.append(Reason("request_lost"))
        elif not listed and total:
            reasons.append(Reason("page_empty", f"the board declares {total}"))
        elif not listed and not (allow_empty or all(page.empty for page in pages)):
            reasons.append(Reason("empty_unconfirmed"))
        else:
            reasons += _missing_proofs(evidence)
            if not reasons:
                reasons += _suspicions(evidence, profile, now, collapse_hold)
    return Verdict(tuple(dict.fromkeys(reasons)), listed, total)


def learn(evidence: Evidence, profile: BoardProfile, verdict: Verdict, now: float) -> BoardProfile:
    """The profile to expect of the next run."""
    closes_html = profile.closes_html or evidence.closes_html
    fell_short = not verdict.discovery_complete
    profile = replace(
        profile, closes_html=closes_html, copies=evidence.copies, fell_short=fell_short
    )
    sizes = [page.rows for page in _first_walk(evidence.pages) if page.rows]
    for code in verdict.codes & _SUSPICIONS:
        if _held_since(code, profile) is None:
            return replace(profile, hold_since=now, hold_reason=code, hold_page_size=sizes[-1])
    if not verdict.discovery_complete:
        return profile
    page_size, has_total = max(sizes, default=0), verdict.declared_total is not None
    return replace(
        profile,
        page_count=len(sizes),
        page_size=page_size,
        hold_since=None,
        hold_reason=None,
        hold_page_size=None,
        signs=evidence.signs,
        unread_job=None if has_total or profile.is_narrowed else evidence.unread_job,
        first_signs=[] if has_total else signs.since_the_start(evidence, profile, page_size),
        idle_signs=signs.idle_after(evidence, profile),
        blank_rows=evidence.blank_rows,
    )


def _missing_proofs(evidence: Evidence) -> Iterator[Reason]:
    if evidence.items_staged != evidence.items_emitted:
        lost = evidence.items_emitted - evidence.items_staged
        yield Reason("item_lost", f"{lost} of {evidence.items_emitted} items")
    elif missing := evidence.ids_emitted - evidence.ids_staged:
        yield Reason("item_lost", f"{len(missing)} ids")
    if evidence.end:
        yield from miscounts(evidence.pages, evidence.end)
    elif not evidence.findings:
        yield Reason("end_not_seen")


def miscounts(pages: list[PageEvidence], end: End) -> Iterator[Reason]:
    """Where the postings that were found do not fit the board's totals."""
    if not any(page.repeat for page in pages):
        yield from _miscounts_of_parts(pages, end)
    elif (total := shifting.steady_total(pages, end)) is None:
        yield Reason("board_moved", "its total changed between walks")
    elif (found := shifting.found(pages, end)) != total:
        cause = "it lists some twice" if shifting.is_stuck(pages) else "its order keeps shifting"
        yield Reason("total_mismatch", f"{found} of {total}; {cause}")


def _miscounts_of_parts(pages: list[PageEvidence], end: End) -> Iterator[Reason]:
    parts: dict[str, list[PageEvidence]] = defaultdict(list)
    for page in pages:
        parts[page.part].append(page)
    stubs = 0
    for name, part in parts.items():
        totals = list(dict.fromkeys(page.total for page in part if page.total is not None))
        first = [page for page in part if not page.again]
        repeated = len(first) < len(part)
        part_stubs = sum(page.stubs for page in first)
        found = len(_ids(first)) + part_stubs
        allowed = end.short_by if repeated else 0
        if name or len(parts) == 1:
            stubs += part_stubs
        if not name and end.total is not None and len(parts) > 1:
            continue  # The named parts cover the board, and are counted against `end.total`.
        if len(totals) > 1:
            yield Reason("board_moved", f"its total went from {totals[0]} to {totals[-1]}")
        elif repeated and _ids(first) != _ids(page for page in part if page.again):
            yield Reason("board_moved", "a second reading found other postings")
        elif totals and (name or end.total is None) and not 0 <= totals[0] - found <= allowed:
            yield Reason("total_mismatch", f"{found} of {totals[0]}" + (name and f" in {name}"))
    if end.total is not None and len(_ids(pages)) + stubs != end.total:
        yield Reason("total_mismatch", f"{len(_ids(pages)) + stubs} of {end.total}")


def _suspicions(
    evidence: Evidence, profile: BoardProfile, now: float, hold: float
) -> Iterator[Reason]:
    """What holds closings back on a board that has no total to settle the matter."""

    def in_hold(code: str) -> bool:
        since = _held_since(code, profile)
        return (0 if since is None else now - since) < hold

    pages = [page for page in _first_walk(evidence.pages) if page.rows]
    has_total = _declared_total(evidence) is not None
    # The total of a lone page may count that page alone.
    if not pages or not profile.page_count or (has_total and len(pages) > 1):
        return
    shrank = len(pages) < profile.page_count and pages[-1].rows >= profile.page_size
    # A hold for another reason ends this one. Otherwise each would restart the other's wait.
    has_moved_on = profile.hold_reason not in (None, "paging_shrank")
    if shrank and not has_total and not has_moved_on and in_hold("paging_shrank"):
        yield Reason("paging_shrank", f"it had {profile.page_count} pages")
    elif lasting := signs.lasting(evidence, profile, pages[-1].rows):
        yield lasting
    elif evidence.suspicion and in_hold(evidence.suspicion.code):
        yield evidence.suspicion


def _held_since(code: str, profile: BoardProfile) -> float | None:
    return profile.hold_since if profile.hold_reason in (None, code) else None


def _declared_total(evidence: Evidence) -> int | None:
    if evidence.end and evidence.end.total is not None:
        return evidence.end.total
    return next((p.total for p in _first_walk(evidence.pages) if p.total is not None), None)


def _first_walk(pages: list[PageEvidence]) -> list[PageEvidence]:
    return [page for page in pages if not any(page.walk)]


def _ids(pages: Iterable[PageEvidence]) -> set[str]:
    return set().union(*(page.ids for page in pages))
