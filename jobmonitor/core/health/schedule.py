"""A source between runs: its baseline, its record of looks and when it is next due.

The baseline ends with the first complete run, or after three partial ones, and starts again when
the source's scope changes. Until a run is complete, `core.baseline` goes by postings' dates.

Each degraded run doubles the wait, up to six hours, or to a day if the board refused us.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from jobmonitor.core.completeness.reasons import REFUSALS, Outcome
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.times import DAY, HOUR, MINUTE

PARTIAL_RUNS_FOR_BASELINE = 3
LONGEST_BACK_OFF = 6 * HOUR
LONGEST_BACK_OFF_WHEN_REFUSED = DAY


@dataclass(frozen=True, slots=True)
class SourceSchedule:
    scope: str | None = None
    baseline_done: bool = False
    partial_runs: int = 0
    last_applied: float | None = None
    last_run: float | None = None
    last_complete: float | None = None
    next_run: float | None = None
    degraded_runs: int = 0
    unhealthy_runs: int = 0
    broken_since: float | None = None
    reminded_at: float | None = None
    last_good: float | None = None  # The last look that would have found a new job.
    failing_since: float | None = None  # The first try since then that was no such look.

    def has_new_scope(self, scope: str | None) -> bool:
        return None not in (scope, self.scope) and scope != self.scope

    def in_baseline(self, scope: str | None) -> bool:
        return not self.baseline_done or self.has_new_scope(scope)


def after_applying(
    schedule: SourceSchedule, verdict: Verdict, scope: str | None, now: float
) -> SourceSchedule:
    if schedule.has_new_scope(scope):
        schedule = replace(schedule, baseline_done=False, partial_runs=0)
    partial_runs = schedule.partial_runs + (not schedule.baseline_done)
    whole = verdict.discovery_complete or "window" in verdict.codes
    return replace(
        schedule,
        scope=scope or schedule.scope,
        baseline_done=schedule.baseline_done or whole or partial_runs >= PARTIAL_RUNS_FOR_BASELINE,
        partial_runs=partial_runs,
        last_applied=now,
        last_complete=now if verdict.discovery_complete else schedule.last_complete,
    )


def says_nothing_of_the_board(verdict: Verdict) -> bool:
    return verdict.outcome is Outcome.SKIPPED or "interrupted" in verdict.codes


def when_to_tell(on_the_brink: Iterable[tuple[float, float]], now: float) -> float:
    """When a `source_broken` is due, given the last and next run of sources one run from broken.

    An outage reaches sources one by one, as each falls due. Waiting for those that are more than
    halfway to their next run makes one message of it.
    """
    soon = [due for last, due in on_the_brink if 0 < due - now < min(now - last, HOUR)]
    return max(soon) + MINUTE if soon else now


def after_scheduling(
    schedule: SourceSchedule, verdict: Verdict, interval: float, now: float, jitter: float
) -> SourceSchedule:
    """Set the next run. `jitter` is a random number from 0 to 1.

    Jitter only shortens a healthy wait, so a cron job on the same interval never misses its turn.
    """
    failures = schedule.degraded_runs + 1 if verdict.outcome is Outcome.DEGRADED else 0
    wait = interval * (1 - 0.1 * jitter)
    if failures:
        refused = bool(verdict.codes & REFUSALS)
        longest = LONGEST_BACK_OFF_WHEN_REFUSED if refused else LONGEST_BACK_OFF
        doublings = min(failures + 1 if refused else failures - 1, 20)
        wait = max(interval, min(interval * 2**doublings, longest)) * (1 + 0.1 * jitter)
    return replace(schedule, last_run=now, next_run=now + wait, degraded_runs=failures)
