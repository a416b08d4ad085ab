"""Changes that a person makes by command: importing a snapshot, accepting a collapse.

Each is planned and matched outside any transaction, since that compares texts. If the source has
changed by the time that it is taken, the work is done again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.errors import UserError
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings import lifecycle
from jobmonitor.core.postings.content import Content
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.store import leases
from jobmonitor.store.database import Store
from jobmonitor.store.leases import Lease
from jobmonitor.store.postings import writing
from jobmonitor.store.schema import runs
from jobmonitor.store.sources import recording


def import_run(
    store: Store, source: str, terms: RunPolicy, routing: Routing, run: JudgedRun, *, timed: bool
) -> list[Json]:
    """Apply a snapshot once and return its report. One that is not `timed` comes last of all."""
    while True:
        before = leases.peek(store, source)
        last = before.schedule.last_applied or 0
        in_turn = replace(run, started_at=max(run.started_at, last))
        planned = plan(before.known, before.schedule, terms, in_turn)
        report = _report(store, planned.steps)
        planned = planned._replace(run=replace(in_turn, extra={**run.extra, "report": report}))
        readings = writing.read_steps(planned.steps)
        matched = recording.match_steps(store, before, routing, planned.steps, readings)
        with store.write(durable=True) as conn:
            lease = _take_if_unchanged(store, conn, before)
            if lease is None:
                continue
            if (earlier := _earlier_report(conn, lease, run)) is not None:
                recording.release(conn, lease, {})
                return earlier
            if timed and run.started_at < last:
                raise UserError(
                    f"The snapshot is from {iso(run.started_at)}, before the last one applied "
                    f"({iso(last)}). Import snapshots in the order in which they were observed."
                )
            recording.record_in(store, conn, lease, routing, planned, readings, matched)
            return report


def _earlier_report(conn: Connection, lease: Lease, run: JudgedRun) -> list[Json] | None:
    """None unless the snapshot was imported before."""
    saved = conn.execute(
        recording.SAVED_RUN, {"source": lease.source_id, "run": run.run_id}
    ).first()
    if saved is None:
        return None
    if saved.input_hash != run.extra["input_hash"]:
        raise UserError(
            f'The run id "{run.run_id}" was already used with other input. '
            "Give this snapshot a new --run-id."
        )
    return list(saved.report)


class Accepted(NamedTuple):
    closed: int
    released: int  # Missed only once so far: they close at their next miss.


def accept(store: Store, source: str, routing: Routing) -> Accepted:
    """Take the board as it now is: lift a collapse's hold, and forget how it used to look."""
    while True:
        before, now = leases.peek(store, source), store.clock()
        steps = lifecycle.accept(before.known.values(), now)
        closed = sum(step.change is ChangeKind.DELETED for step in steps)
        matched = recording.match_steps(store, before, routing, steps, {})
        with store.write(durable=True) as conn:
            lease = _take_if_unchanged(store, conn, before)
            if lease is None:
                continue
            run_id = _count_in_last_complete_run(conn, lease.source_id, closed)
            recording.apply_steps(store, conn, lease, routing, run_id, steps, {}, now, matched)
            values = {"profile": asdict(lease.profile.accepted()), "held": 0}
            recording.release(conn, lease, values | {"open": lease.open - closed})
            return Accepted(closed, len(steps) - closed)


def _count_in_last_complete_run(conn: Connection, source_id: int, closed: int) -> str:
    """Accepted closings belong to the run that last missed the postings. Returns its id."""
    of_source = runs.c.source_id == source_id
    complete = select(*runs.c["id", "run_id", "changes"]).where(
        of_source, runs.c.outcome == Outcome.COMPLETE.value
    )
    run = conn.execute(complete.order_by(runs.c.id.desc()).limit(1)).first()
    if run is None or not closed:
        return ""
    counts = Counter(run.changes)
    counts.update({ChangeKind.DELETED.value: closed, ChangeKind.STILL_ABSENT.value: -closed})
    conn.execute(update(runs).where(runs.c.id == run.id).values(changes=dict(+counts)))
    since = update(runs).where(of_source, runs.c.id >= run.id)
    conn.execute(since.values(open=runs.c.open - closed))
    return str(run.run_id)


def _take_if_unchanged(store: Store, conn: Connection, before: Lease) -> Lease | None:
    lease = leases.acquire_in(store, conn, before.name)
    if lease.token is None:
        raise UserError(
            f'"{before.name}" is being crawled right now. Try again when that run has ended.'
        )
    if (lease.schedule, lease.known) == (before.schedule, before.known):
        return lease
    recording.release(conn, lease, {})
    return None


def _report(store: Store, steps: Sequence[Step]) -> list[Json]:
    with store.read() as conn:
        stored = writing.contents(conn, [step.old.version for step in steps if step.old])
    return [_report_line(step, stored) for step in steps if step.change]


def _report_line(step: Step, stored: dict[int | None, Content]) -> Json:
    line: Json = {"id": step.new.id, "change": str(step.change)}
    if step.change in (ChangeKind.PENDING_DELETE, ChangeKind.DELETED, ChangeKind.STILL_ABSENT):
        return line | {"state": str(step.new.state)}
    if step.change is ChangeKind.FETCH_FAILED:
        return line
    before = stored.get(step.old.version) if step.old else None
    return line | {"before": before, "after": step.content or before}
