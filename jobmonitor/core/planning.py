"""From a judged run to what must be written: each posting's step, and the source's schedule.

A degraded run changes no posting. A run that our own network failed is not held against its board.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from jobmonitor.core import baseline
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.health import offline, schedule, status
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.postings import lifecycle
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ListedPosting, StoredPosting
from jobmonitor.core.times import MINUTE, span

TEXTS_AGAIN_AFTER = 30 * MINUTE  # A thin source's interval may be a week.
_FRESH_ENOUGH = 5 * MINUTE  # Many caches keep a page so long, however often it is asked for.


@dataclass(frozen=True, slots=True)
class RunPolicy:
    """The source's settings that planning and recording need."""

    reader: str
    confirm_gap: float
    collapse_hold: float
    interval: float
    broken_after: int
    scope: str | None = None
    settings_hash: str | None = None
    country: str | None = None
    thin: bool = False


@dataclass(frozen=True, slots=True)
class JudgedRun:
    """One judged run. Its texts are already free of secrets."""

    run_id: str
    started_at: float
    verdict: Verdict
    seen: Mapping[str, ListedPosting] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)  # New key to known id.
    evidence: dict[str, Any] | None = None
    profile: BoardProfile = field(default_factory=BoardProfile)
    requests: int = 0
    not_before: float = 0  # When the host lets us back.
    host: str | None = None  # Where its requests went, if it was a crawl.
    extra: Mapping[str, Any] = field(default_factory=dict)  # More columns of `runs`.
    # Listed for the first time, though they are no news. Each has a `HeldBack`, unless it is known.
    came_into_view: Mapping[str, str | None] = field(default_factory=dict)
    left_view: Collection[str] = ()  # No longer listed, though they may be open.
    translated: Collection[str] = ()  # Served in another language, which is no edit.
    copied_at: float | None = None  # When the board gave out the oldest page, if a cache kept it.

    @property
    def got_an_answer(self) -> bool:
        pages = self.evidence["pages"] if self.evidence else ()
        statuses = [page["status"] for page in pages]
        return self.host is not None and offline.got_an_answer(self.verdict, statuses)

    @property
    def silence(self) -> offline.Silence | None:
        """How a crawl came to have no answer, if the network was the cause."""
        return offline.silence_in(self.verdict) if self.host and not self.got_an_answer else None


class Plan(NamedTuple):
    """A run with what it does to each posting, ready to be committed."""

    terms: RunPolicy
    run: JudgedRun
    steps: Sequence[Step] = ()
    resting: Collection[StoredPosting] = ()  # Listed, open and unchanged, so they need no step.

    @property
    def awaits_texts(self) -> bool:
        """Whether a thin source should be read again soon, for texts that this run did not get."""
        listed = (step for step in self.steps if step.new.id in self.run.seen)
        return self.terms.thin and any(map(lifecycle.awaits_a_text, listed))


def plan(
    known: Mapping[str, StoredPosting], was: SourceSchedule, terms: RunPolicy, run: JudgedRun
) -> Plan:
    """Set what the run saw against the `known` postings. A degraded run changes none of them."""
    if not run.verdict.applies:
        return Plan(terms, run)
    if run.renames:
        new_keys = {old: new for new, old in run.renames.items()}
        known = {new_keys.get(key, key): posting for key, posting in known.items()}
    now, new_scope = run.started_at, was.has_new_scope(terms.scope)
    profile = baseline.after_a_look(run.profile, was, known, run.verdict, now, new_scope=new_scope)
    run = replace(run, profile=profile)
    context = lifecycle.Context(
        now=now,
        previous=was.last_applied,
        complete=run.verdict.discovery_complete,
        baseline=was.in_baseline(terms.scope),
        new_scope=new_scope,
        reader=terms.reader,
        confirm_gap=terms.confirm_gap,
        collapse_hold=terms.collapse_hold,
        came_into_view={**baseline.flood(profile, known, run.seen, now), **run.came_into_view},
        left_view=run.left_view,
        translated=run.translated,
    )
    resting = lifecycle.at_rest(known, run.seen)
    steps = lifecycle.advance(known, run.seen, context, resting)
    return Plan(terms, run, [baseline.by_date(step, profile) for step in steps], resting.values())


class SourceUpdate(NamedTuple):
    schedule: SourceSchedule
    faults: tuple[Reason, ...]  # Why the run was no good look.
    alert: str | None  # The health alert to queue.


def source_update(
    was: SourceSchedule, plan: Plan, jitter: float, *, our_outage: bool = False
) -> SourceUpdate:
    """What a run does to its source. `our_outage` says that our own network failed it."""
    interval, now = plan.terms.interval, plan.run.started_at
    found = _after_a_look(was, plan, jitter, our_outage)
    if not offline.may_retry_early(was, plan.run.silence):
        return found
    if offline.is_early_retry(was, interval, now):
        found = SourceUpdate(was, found.faults, None)
    if found.schedule.broken_since is not None:
        return found
    next_run = offline.next_try(found.schedule, interval, now)
    return found._replace(schedule=replace(found.schedule, next_run=next_run))


def _after_a_look(was: SourceSchedule, plan: Plan, jitter: float, our_outage: bool) -> SourceUpdate:
    terms, run, steps, resting = plan
    verdict, now, alert = run.verdict, run.started_at, None
    after = schedule.after_applying(was, verdict, terms.scope, now) if verdict.applies else was
    listed = steps[: len(run.seen) - len(resting)]
    faults = status.faults(verdict, listed, now, resting)
    if not faults and verdict.discovery_complete and run.profile.first_signs:
        faults = (Reason("paging_unread", run.profile.first_signs[0]),)
    if not faults and verdict.discovery_complete and run.profile.unread_job:
        faults = (Reason("jobs_unread", f'such as "{run.profile.unread_job}"'),)
    if verdict.applies:
        faults += status.content_faults(run.profile, terms.collapse_hold, now)
    copied_at, patience = min(run.copied_at or now, now), terms.broken_after * terms.interval
    if our_outage:
        # The board is not to blame, so it neither breaks nor backs off.
        after = replace(after, last_run=now, next_run=now + terms.interval)
        if was.unhealthy_runs + 1 >= terms.broken_after:
            return SourceUpdate(after, faults, "monitor_offline")
        return SourceUpdate(replace(after, unhealthy_runs=was.unhealthy_runs + 1), faults, None)
    if not schedule.says_nothing_of_the_board(verdict):
        if faults and faults[0].code == "board_emptied":
            after, alert = status.after_empty_look(after, now)
        elif faults:
            after, alert = status.after_bad_look(after, terms.broken_after, now)
        elif now - copied_at > 2 * max(terms.interval, _FRESH_ENOUGH):
            faults = (Reason("stale_copy", f"it is {span(now - copied_at)} old"),)
            after, alert = status.after_stale_look(after, copied_at, patience, now)
        else:
            after, alert = status.after_good_look(after, copied_at)
        after = schedule.after_scheduling(after, verdict, terms.interval, now, jitter)
        if plan.awaits_texts:
            after = replace(after, next_run=min(after.next_run or now, now + TEXTS_AGAIN_AFTER))
    if run.not_before > now and not verdict.applies and not alert:
        after, alert = status.after_being_kept_out(after, run.not_before, patience, now)
    if run.not_before > max(after.next_run or 0, now):
        after = replace(after, next_run=run.not_before)
    return SourceUpdate(after, faults, alert)
