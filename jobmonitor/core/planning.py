"""From a judged run to what must be written: each posting's step, and the source's standing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from jobmonitor.core import lifecycle, standing
from jobmonitor.core.evidence import Habits
from jobmonitor.core.lifecycle import Step
from jobmonitor.core.posting import Posting, Sighting
from jobmonitor.core.standing import Standing
from jobmonitor.core.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Terms:
    """The source's settings that planning and recording need."""

    reader: str
    confirm_gap: float
    collapse_hold: float
    interval: float
    broken_after: int
    scope: str | None = None
    settings_hash: str | None = None


@dataclass(frozen=True, slots=True)
class Observation:
    """One judged run. Its texts are already free of secrets."""

    run_id: str
    started_at: float
    verdict: Verdict
    seen: Mapping[str, Sighting] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)  # New key to known id.
    evidence: dict[str, Any] | None = None
    habits: Habits = field(default_factory=Habits)
    requests: int = 0
    not_before: float = 0  # When the host lets us back.
    extra: Mapping[str, Any] = field(default_factory=dict)  # More columns of `runs`.


class Plan(NamedTuple):
    """A run with what it does to each posting, ready to be committed."""

    terms: Terms
    run: Observation
    steps: Sequence[Step] = ()


def plan(known: Mapping[str, Posting], was: Standing, terms: Terms, run: Observation) -> Plan:
    """Set what the run saw against the `known` postings. A degraded run changes none of them."""
    if not run.verdict.applies:
        return Plan(terms, run)
    if run.renames:
        new_keys = {old: new for new, old in run.renames.items()}
        known = {new_keys.get(key, key): posting for key, posting in known.items()}
    context = lifecycle.Context(
        now=run.started_at,
        previous=was.last_applied,
        complete=run.verdict.discovery_complete,
        baseline=was.in_baseline(terms.scope),
        new_scope=was.has_new_scope(terms.scope),
        reader=terms.reader,
        confirm_gap=terms.confirm_gap,
        collapse_hold=terms.collapse_hold,
    )
    return Plan(terms, run, lifecycle.advance(known, run.seen, context))


def standing_after(
    was: Standing, terms: Terms, run: Observation, jitter: float
) -> tuple[Standing, str | None]:
    """The source's new standing, and the health alert to queue, if any."""
    verdict, now, alert = run.verdict, run.started_at, None
    after = standing.after_applying(was, verdict, terms.scope, now) if verdict.applies else was
    if not standing.says_nothing_of_the_board(verdict):
        after, alert = standing.after_health(after, verdict, terms.broken_after, now)
        after = standing.after_scheduling(after, verdict, terms.interval, now, jitter)
    kept_out = not verdict.applies and run.not_before - now > standing.LONGEST_SILENT_WAIT
    if kept_out and after.broken_since is None:
        after, alert = standing.after_health(after, verdict, broken_after=1, now=now)
    if run.not_before > max(after.next_run or 0, now):
        after = replace(after, next_run=run.not_before)
    return after, alert
