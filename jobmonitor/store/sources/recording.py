"""Recording a run: its postings, changes and alerts and the run itself, or none of them.

- A run that lost its lease, or began before the last applied one, changes no posting. It is
  recorded as `superseded`.
- Several runs may share a transaction. Each is still in it whole.
- Recording the same run twice changes nothing.
- A source that could not even be tried gets a run too, so it backs off and is reported broken.
"""

import random
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.completeness import reasons
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.health import schedule
from jobmonitor.core.planning import JudgedRun, Plan, RunPolicy, SourceUpdate, source_update
from jobmonitor.core.postings import lifecycle
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.left_open import left_open
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import OPENINGS
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.routes import Event
from jobmonitor.store import leases
from jobmonitor.store.alerts import outages, queueing
from jobmonitor.store.database import Store
from jobmonitor.store.leases import RELEASED, SCHEDULE_FIELDS, UPDATE_IF_HELD, Lease
from jobmonitor.store.postings import derived, homes, marks, reposts, writing
from jobmonitor.store.schema import evidence, runs
from jobmonitor.store.shapes import run_json

_PROFILE = [field.name for field in fields(BoardProfile)]  # `asdict` would copy every value.
_INSERT_RUN = insert(runs)
SAVED_RUN = select(runs).where(
    runs.c.source_id == bindparam("source"), runs.c.run_id == bindparam("run")
)


class Matched(NamedTuple):
    """By posting id: how each change fares with the rules, and which new postings are reposts."""

    events: Mapping[str, Event]
    reposts: Mapping[str, dict[str, Any]]


class FinishedRun(NamedTuple):
    lease: Lease
    routing: Routing
    plan: Plan


def record(store: Store, lease: Lease, routing: Routing, plan: Plan) -> Json:
    return record_all(store, [FinishedRun(lease, routing, plan)])[0]


def record_all(store: Store, finished: Sequence[FinishedRun]) -> list[Json]:
    """Commit the plans and release the leases. Safe to repeat if the commit may have failed."""
    with store.read() as conn:
        new_homes = [_home(conn, each.lease, each.plan) for each in finished]
    prepared = [
        _prepare(store, *each, home) for each, home in zip(finished, new_homes, strict=True)
    ]
    with store.write() as conn:
        leases.lock(store, conn, [each.lease.name for each in finished])
        return [
            record_in(store, conn, *each, *its)
            for each, its in zip(finished, prepared, strict=True)
        ]


def _prepare(
    store: Store, lease: Lease, routing: Routing, plan: Plan, home: dict[str, Any] | None
) -> tuple[dict[str, Reading], Matched, dict[str, Any]]:
    """The slow part, before the write lock: facts, matches, and more columns of the source."""
    had_postings = lease.schedule.last_applied is not None
    if home != lease.home and had_postings:
        derived.move_home(store, lease.source_id, lease.home, home)
    readings = writing.read_steps(plan.steps, homes.home_in(home), lease.readings)
    is_window = "window" in plan.run.verdict.codes
    matched = match_steps(store, lease, routing, plan.steps, readings, is_window=is_window)
    return readings, matched, {} if had_postings else {"home": home}


def match_steps(
    store: Store,
    lease: Lease,
    routing: Routing,
    steps: Sequence[Step],
    readings: Mapping[str, Reading],
    *,
    is_window: bool = False,
) -> Matched:
    """This compares long texts, so call it outside any transaction."""
    told, now = queueing.worth_telling(steps), store.clock()
    if not told:
        return Matched({}, {})
    stored = {}
    if earlier := [step.old.version for step in told if step.old]:
        with store.read() as conn:
            stored = writing.stored_readings(conn, earlier)
    events = queueing.events_of(routing, lease.name, told, readings, stored, now)
    return Matched(events, reposts.find_reposts(store, steps, readings, now, is_window=is_window))


def _home(conn: Connection, lease: Lease, plan: Plan) -> dict[str, Any] | None:
    """The record of the source's home country, brought up to date with this run."""
    if not plan.run.verdict.applies or not lease.token:
        return lease.home
    new = [step.content for step in plan.steps if step.content]
    size = len(plan.steps) + len(plan.resting)
    return homes.current(conn, lease.source_id, lease.home, plan.terms.country, new, size)


def record_cannot_run(
    store: Store,
    routing: Routing,
    name: str,
    why: str,
    *,
    interval: float,
    broken_after: int,
    settings_hash: str,
    extra: Json | None = None,
) -> Json:
    """`why` is free of secrets. `extra` has more columns of `runs`."""
    terms = RunPolicy("", 0, 0, interval, broken_after, settings_hash=settings_hash)
    verdict = Verdict((Reason("cannot_run", why[:400]),))
    run = JudgedRun(secrets.token_hex(6), store.clock(), verdict, extra=extra or {})
    return record(store, leases.acquire(store, name), routing, Plan(terms, run))


def record_in(
    store: Store,
    conn: Connection,
    lease: Lease,
    routing: Routing,
    plan: Plan,
    readings: Mapping[str, Reading],
    matched: Matched,
    columns: Mapping[str, Any] | None = None,
) -> Json:
    was = lease.schedule
    if plan.run.verdict.applies and plan.run.started_at < (was.last_applied or 0):
        plan = _superseded(plan)
    digest = plan.run.evidence and fingerprint(plan.run.evidence)
    our_outage = outages.is_offline_for(conn, was, plan.run)
    after = source_update(was, plan, random.random(), our_outage=our_outage)
    if after.schedule.broken_since is not None and "source_busy" not in plan.run.verdict.codes:
        plan = _with_reasons(plan, map(reasons.once_it_has_lasted, plan.run.verdict.reasons))
    values = _source_values(after, plan) | {"evidence_digest": digest, **(columns or {})}
    is_ours = release(conn, lease, values)
    if not is_ours:
        saved = conn.execute(SAVED_RUN, {"source": lease.source_id, "run": plan.run.run_id}).first()
        if saved:
            return run_json(lease.name, saved._mapping)
        plan, values = _superseded(plan), {}

    run = plan.run
    apply_steps(
        store, conn, lease, routing, run.run_id, plan.steps, readings, run.started_at, matched
    )
    if is_ours:
        outages.note_run(store, conn, lease.name, was, run)
        _tell_of_health(store, conn, lease, routing, run, after)
    if digest and digest != lease.evidence_digest:
        body = {"digest": digest, "body": run.evidence}
        conn.execute(store.insert_if_new(evidence), body)
    row = run_row(lease, plan, store.clock()) | {
        "baseline": run.verdict.applies and was.in_baseline(plan.terms.scope),
        "open": values.get("open", lease.open),
        "evidence_digest": digest,
    }
    conn.execute(_INSERT_RUN, row)
    return run_json(lease.name, row) | ({"awaits_texts": True} if plan.awaits_texts else {})


def run_row(lease: Lease, plan: Plan, now: float) -> dict[str, Any]:
    run, counts = plan.run, lifecycle.count(plan.steps, len(plan.resting))
    return {
        **dict.fromkeys(("input_hash", "report", "job_id", "node", "code_version")),
        "source_id": lease.source_id,
        "run_id": run.run_id,
        "outcome": run.verdict.outcome.value,
        "baseline": False,
        "started_at": run.started_at,
        "finished_at": max(now, run.started_at),
        "listed": run.verdict.listed,
        "declared_total": run.verdict.declared_total,
        "requests": run.requests,
        "reasons": [reason.as_json() for reason in run.verdict.reasons],
        "changes": {kind: n for kind, n in counts.items() if n},
        "left_open": _left_open(plan),
        **run.extra,
    }


def _left_open(plan: Plan) -> list[Json] | None:
    """A window, such as a feed, never closes a posting, so it decides nothing about any."""
    verdict, terms = plan.run.verdict, plan.terms
    if "window" in verdict.codes:
        return None
    found = left_open(
        plan.steps,
        plan.run.seen,
        complete=verdict.discovery_complete,
        confirm_gap=terms.confirm_gap,
        collapse_hold=terms.collapse_hold,
    )
    return found or None


def release(conn: Connection, lease: Lease, values: Mapping[str, Any]) -> bool:
    """Update the source and let it go. False if the lease is not ours, or no longer."""
    held = {"source": lease.source_id, "token": lease.token}
    return bool(
        lease.token and conn.execute(UPDATE_IF_HELD, {**held, **values, **RELEASED}).rowcount
    )


def apply_steps(
    store: Store,
    conn: Connection,
    lease: Lease,
    routing: Routing,
    run_id: str,
    steps: Sequence[Step],
    readings: Mapping[str, Reading],
    now: float,
    matched: Matched,
) -> None:
    events, repeats = matched
    if written := writing.write_steps(store, conn, lease.source_id, run_id, steps, readings, now):
        reposts.mark_reposts(conn, repeats, written)
        marks.pass_on(store, conn, [step.new.pk for step in written if step.change in OPENINGS])
        queueing.queue_changes(
            conn, routing, lease.name, run_id, written, events, now, store.clock()
        )


def _tell_of_health(
    store: Store,
    conn: Connection,
    lease: Lease,
    routing: Routing,
    run: JudgedRun,
    after: SourceUpdate,
) -> None:
    was, now = lease.schedule, run.started_at
    if after.alert == "monitor_offline":
        outages.tell_once(store, conn, routing, _reasons(run, after), now)
    elif after.alert:
        health = {
            "reasons": _reasons(run, after),
            "last_complete": iso(was.last_complete),
            "last_good": iso(was.last_good),
            "since": iso(was.broken_since or after.schedule.broken_since),
            "unhealthy_runs": after.schedule.unhealthy_runs,
            "reminder": None not in (was.broken_since, after.schedule.broken_since),
        }
        queueing.queue_health(conn, routing, lease.name, run.run_id, after.alert, health, now)


def _reasons(run: JudgedRun, after: SourceUpdate) -> list[dict[str, str]]:
    """The run's own, and what was wrong with it beyond those."""
    beyond = [fault for fault in after.faults if fault.code not in run.verdict.codes]
    return [reason.as_json() for reason in (*run.verdict.reasons, *beyond)]


def _superseded(plan: Plan) -> Plan:
    """The run alone, with nothing done to any posting."""
    plan = Plan(plan.terms, plan.run)
    if schedule.says_nothing_of_the_board(plan.run.verdict):
        return plan
    return _with_reasons(plan, [Reason("superseded")])


def _with_reasons(plan: Plan, found: Iterable[Reason]) -> Plan:
    verdict = replace(plan.run.verdict, reasons=tuple(found))
    return plan._replace(run=replace(plan.run, verdict=verdict))


def _source_values(after: SourceUpdate, plan: Plan) -> dict[str, Any]:
    terms, run, steps, resting = plan
    values: dict[str, Any] = {name: getattr(after.schedule, name) for name in SCHEDULE_FIELDS}
    if "interrupted" not in run.verdict.codes:
        values["settings_hash"] = terms.settings_hash
    if not schedule.says_nothing_of_the_board(run.verdict) or run.not_before:
        values["reasons"] = _reasons(run, after)
    if run.verdict.applies:
        values["profile"] = {name: getattr(run.profile, name) for name in _PROFILE}
        values["open"] = len(resting) + sum(step.new.is_open for step in steps)
        values["held"] = sum(step.new.held for step in steps)
    return values
