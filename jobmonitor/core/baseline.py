"""What is news on a board that no run has yet seen whole.

Such a board has old postings that we have not met. So until it is seen whole, a posting that turns
up after the first look goes by its date:

- One that is dated after the first look is announced, even during the baseline's three runs.
- One that is dated before it is held back.
- One with no date is announced once those runs are over, unless it comes in a flood: with 200
  others, or with more than the source had.

When a source's scope changes, its last look under the old scope counts as the first look, so that
a job which opened between the two is announced.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from math import inf

from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.postings.held_back import HeldBack, is_test
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ChangeKind, StoredPosting
from jobmonitor.core.times import DAY, from_iso

_SMALLEST_FLOOD, _ALWAYS_A_FLOOD = 10, 200

Postings = Mapping[str, StoredPosting]


def after_a_look(
    profile: BoardProfile,
    was: SourceSchedule,
    known: Postings,
    verdict: Verdict,
    now: float,
    *,
    new_scope: bool,
) -> BoardProfile:
    """`profile` with its `first_look` and `seen_whole`. A window is as whole as it can be."""
    is_window = "window" in verdict.codes
    is_whole = verdict.discovery_complete or is_window
    if was.last_applied is None:
        return replace(profile, first_look=None if is_whole else now, seen_whole=None)
    if new_scope:
        return replace(profile, first_look=was.last_applied, seen_whole=now if is_whole else None)
    if profile.first_look is None and was.last_complete is None and not is_window:
        # `accept`, or an earlier release, kept no record of it.
        earliest = min((each.first_seen for each in known.values()), default=was.last_applied)
        profile = replace(profile, first_look=earliest)
    if is_whole and profile.first_look is not None and profile.seen_whole is None:
        return replace(profile, seen_whole=now)
    return profile


def flood(
    profile: BoardProfile, known: Postings, listed: Collection[str], now: float
) -> dict[str, str | None]:
    """The newcomers that only a date can make news, each with the reason."""
    if not _is_in_doubt(profile, now):
        return {}
    new = [key for key in listed if key not in known]
    is_flood = len(new) > min(max(len(known), _SMALLEST_FLOOD), _ALWAYS_A_FLOOD)
    return dict.fromkeys(new, HeldBack.ALREADY_OPEN) if is_flood else {}


def by_date(step: Step, profile: BoardProfile) -> Step:
    """`step`, announced or held back as its posting's date says."""
    if step.change is not ChangeKind.ADDED or not _is_in_doubt(profile, step.new.first_seen):
        return step
    content = step.content or {}
    try:
        posted = from_iso(content.get("posted_at") or "")
    except ValueError:
        return step
    # A date with no time of day may mean any hour of it.
    latest = posted + DAY if posted % DAY == 0 else posted
    if latest <= (profile.first_look or 0):
        return step if step.silent else step._replace(silent=True, held_back=HeldBack.ALREADY_OPEN)
    if step.held_back not in (None, HeldBack.ALREADY_OPEN) or is_test(content):
        return step
    return step._replace(new=step.new._replace(from_baseline=False), silent=False, held_back=None)


def _is_in_doubt(profile: BoardProfile, seen: float) -> bool:
    return profile.first_look is not None and profile.first_look < seen <= (
        profile.seen_whole or inf
    )
