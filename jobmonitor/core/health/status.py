"""Health answers one question: would a new job have been announced?

A look is good when the listing was read and the newest postings could be read too. A source is
healthy while its last look was good and is recent. A channel is healthy while nothing waits on it.
"""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum

from jobmonitor.core.alerts.messages import ChannelState
from jobmonitor.core.completeness.evidence import BLANK, BoardProfile
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.postings import details
from jobmonitor.core.postings.content import FIELD_WORDS
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.core.times import DAY, HOUR, MINUTE, iso

REMIND_AFTER = 7 * DAY
LONGEST_SILENT_WAIT = DAY  # A host that asks for more leaves us blind, which is told at once.
PATIENCE_WITH_A_HOST = 6 * HOUR  # One short Retry-After is not worth an alert.
ALERT_OVERDUE_AFTER = HOUR
CLOCK_SLACK = 5 * MINUTE  # Machines that share a database may differ by so much.
NEWEST_POSTINGS = 4  # If these can be read, the next new job is taken to be readable too.


class Health(StrEnum):
    """Of a source or a channel, worst first."""

    BROKEN = "broken"
    FAILING = "failing"
    OVERDUE = "overdue"
    UNKNOWN = "unknown"
    HEALTHY = "healthy"
    PAUSED = "paused"
    REMOVED = "removed"


def of_source(schedule: SourceSchedule, interval: float | None, now: float) -> Health:
    """`interval` is None for a source that we do not schedule, such as an imported one."""
    if schedule.broken_since is not None:
        return Health.BROKEN
    if schedule.unhealthy_runs:
        return Health.FAILING
    if interval is not None:
        if schedule.failing_since is not None and not _seen_lately(schedule, interval, now):
            return Health.FAILING
        if is_overdue(schedule, interval, now):
            return Health.OVERDUE
    return Health.UNKNOWN if schedule.last_applied is None else Health.HEALTHY


def is_overdue(schedule: SourceSchedule, interval: float, now: float) -> bool:
    """Whether a run is a whole interval late, or was put off by a clock that was fast."""
    if (schedule.last_run or 0) > now + CLOCK_SLACK:
        return True
    return now - (schedule.next_run or now) > max(interval, MINUTE)


def _seen_lately(schedule: SourceSchedule, interval: float, now: float) -> bool:
    return schedule.last_good is not None and now - schedule.last_good <= 2 * max(interval, MINUTE)


def of_channel(state: ChannelState, waiting_since: float | None, now: float) -> Health:
    """`waiting_since` is when its oldest unsent alert could first have left."""
    if state.failures:
        return Health.FAILING
    if waiting_since is not None and now - waiting_since > ALERT_OVERDUE_AFTER:
        return Health.OVERDUE
    return Health.UNKNOWN if state.last_sent is None else Health.HEALTHY


def why_blind(sources: Collection[Health], channels: Collection[Health]) -> str | None:
    """Why no new job at all would be announced, or None if one would."""
    lost = Health.BROKEN in sources or Health.OVERDUE in sources
    if lost and Health.HEALTHY not in sources:
        return "no source is being read"
    stuck = Health.FAILING in channels or Health.OVERDUE in channels
    if stuck and Health.HEALTHY not in channels:
        return "no channel is taking alerts"
    return None


def faults(
    verdict: Verdict, listed: Sequence[Step], now: float, resting: Collection[StoredPosting] = ()
) -> tuple[Reason, ...]:
    """What keeps a run from being a good look. A listed posting has a step or is `resting`."""
    found = tuple(reason for reason in verdict.reasons if reason.code != "window")
    if found:
        return found
    if all(step.new.is_open and step.new.tried_at is None for step in listed):
        return ()  # As in most runs, no posting has failed or is waiting to be read.
    every = [*resting, *(step.new for step in listed)]
    postings = [posting for posting in every if not posting.is_set_aside]
    if any(map(_is_known_gone, postings)) and details.are_telling(every):
        postings = [posting for posting in postings if not _is_known_gone(posting)]
    detail = _unreadable(postings, now)
    return (Reason("postings_unreadable", detail),) if detail else ()


def content_faults(profile: BoardProfile, hold: float, now: float) -> tuple[Reason, ...]:
    """What `core.review.content` has found. `hold` is how long a board may be empty."""
    found = []
    if blank := [
        FIELD_WORDS[name] for name, each in profile.fields.items() if each["state"] == BLANK
    ]:
        found.append(Reason("field_blank", ", ".join(blank)))
    if profile.emptied and now - profile.emptied["since"] >= hold:
        day = (iso(profile.emptied["since"]) or "")[:10]
        found.append(
            Reason("board_emptied", f"it had {profile.emptied['had']:,} postings until {day}")
        )
    return tuple(found)


def _is_known_gone(posting: StoredPosting) -> bool:
    """Its page is dead, and hides no opening. A newcomer's 404 may be a link that we misread."""
    is_awaited = not (posting.is_open or posting.from_baseline)
    return bool(posting.page_state) and posting.tried_at is not None and not is_awaited


def _unreadable(postings: Sequence[StoredPosting], now: float) -> str | None:
    """This goes by each posting's last try, since a run tries few and mostly those that failed."""
    failed = sum(posting.tried_at is not None for posting in postings)
    waiting = any(map(_awaits_reading, postings))
    if not (failed or waiting):
        return None
    any_read = any(posting.read_at == now for posting in postings)
    if not any_read and _are_many(failed, len(postings)):
        return f"{failed} of {len(postings)}"

    def is_unread(posting: StoredPosting) -> bool:
        if posting.tried_at is not None:
            return posting.read_at is None
        return _awaits_reading(posting) and not any_read  # The run could read no page at all.

    since = heapq.nlargest(NEWEST_POSTINGS, (posting.first_seen for posting in postings))[-1]
    newest = [posting for posting in postings if posting.first_seen >= since]
    # Postings of a baseline share one time, and must not outvote those that came after them.
    later = [posting for posting in newest if posting.first_seen > since]
    for group in (newest, later):
        unread = sum(map(is_unread, group))
        if _are_many(unread, len(group)) and (unread > 1 or len(postings) == 1):
            return f"{unread} of the {len(group)} newest"
    return None


def _awaits_reading(posting: StoredPosting) -> bool:
    return posting.state == State.REMEMBERED and not posting.is_unwanted


def _are_many(some: int, of: int) -> bool:
    """Half or more. One dead link beside a live one says nothing of the board."""
    return some > 0 and (some == of or (some > 1 and 2 * some >= of))


def after_good_look(schedule: SourceSchedule, seen_at: float) -> tuple[SourceSchedule, str | None]:
    """The new schedule, and the health alert to queue, if any. So for the two below."""
    alert = None if schedule.broken_since is None else "source_recovered"
    mended = replace(
        schedule,
        last_good=seen_at,
        unhealthy_runs=0,
        failing_since=None,
        broken_since=None,
        reminded_at=None,
    )
    return mended, alert


def after_bad_look(
    schedule: SourceSchedule, broken_after: int, now: float
) -> tuple[SourceSchedule, str | None]:
    runs = schedule.unhealthy_runs + 1
    schedule = replace(schedule, unhealthy_runs=runs, failing_since=schedule.failing_since or now)
    return _tell(schedule, now, is_broken=runs >= broken_after)


def after_empty_look(schedule: SourceSchedule, now: float) -> tuple[SourceSchedule, str | None]:
    """The board has been empty for long enough. It may only have no jobs, so this is told once."""
    if schedule.broken_since is not None:
        return replace(schedule, unhealthy_runs=schedule.unhealthy_runs + 1), None
    return after_bad_look(schedule, 1, now)


def after_stale_look(
    schedule: SourceSchedule, copied_at: float, patience: float, now: float
) -> tuple[SourceSchedule, str | None]:
    """A cache's copy was read well, and says nothing of the time since it was made."""
    schedule = replace(
        schedule, unhealthy_runs=0, last_good=max(schedule.last_good or 0, copied_at)
    )
    return after_being_kept_out(schedule, now, patience, now)


def after_being_kept_out(
    schedule: SourceSchedule, until: float, patience: float, now: float
) -> tuple[SourceSchedule, str | None]:
    """A host that asks us to wait allows few runs to count, so here it is time that counts."""
    since = schedule.failing_since or now
    too_long = now - since >= max(patience, PATIENCE_WITH_A_HOST)
    is_broken = too_long or until - now > LONGEST_SILENT_WAIT
    return _tell(replace(schedule, failing_since=since), now, is_broken=is_broken)


def _tell(
    schedule: SourceSchedule, now: float, *, is_broken: bool
) -> tuple[SourceSchedule, str | None]:
    if schedule.reminded_at is None:
        if is_broken:
            return replace(schedule, broken_since=now, reminded_at=now), "source_broken"
    elif now - schedule.reminded_at >= REMIND_AFTER:
        return replace(schedule, reminded_at=now), "source_broken"
    return schedule, None
