"""Changes that a person makes by command: importing a snapshot, accepting a collapse."""

from collections import Counter
from dataclasses import asdict, replace
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.errors import UserError
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings import lifecycle
from jobmonitor.core.postings.content import Content, content_hash
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.matching.reading import Reading, read
from jobmonitor.store import leases
from jobmonitor.store.database import Store
from jobmonitor.store.leases import Lease
from jobmonitor.store.postings import writing
from jobmonitor.store.schema import postings, runs, sources
from jobmonitor.store.sources import recording


def import_run(
    store: Store, source: str, terms: RunPolicy, routing: Routing, run: JudgedRun, *, timed: bool
) -> list[Json]:
    """Apply a snapshot once and return its report. One that is not `timed` comes last of all."""
    early = _read_ahead(store, source, run)
    with store.write(durable=True) as conn:
        lease = _take(store, conn, source)
        saved = conn.execute(recording.SAVED_RUN, {"source": lease.source_id, "run": run.run_id})
        if earlier := saved.first():
            if earlier.input_hash != run.extra["input_hash"]:
                raise UserError(
                    f'The run id "{run.run_id}" was already used with other input. '
                    "Give this snapshot a new --run-id."
                )
            recording.release(conn, lease, {})
            return list(earlier.report)
        last = lease.schedule.last_applied or 0
        if timed and run.started_at < last:
            raise UserError(
                f"The snapshot is from {iso(run.started_at)}, before the last one applied "
                f"({iso(last)}). Import snapshots in the order in which they were observed."
            )
        run = replace(run, started_at=max(run.started_at, last))
        planned = plan(lease.known, lease.schedule, terms, run)
        steps = planned.steps
        stored = writing.contents(conn, [step.old.version for step in steps if step.old])
        report = [_report_line(step, stored) for step in steps if step.change]
        run = replace(run, extra={**run.extra, "report": report})
        readings = early | writing.read_steps([s for s in steps if s.new.id not in early])
        recording.record_in(store, conn, lease, routing, planned._replace(run=run), readings)
        return report


class Accepted(NamedTuple):
    closed: int
    released: int  # Missed only once so far: they close at their next miss.


def accept(store: Store, source: str, routing: Routing) -> Accepted:
    """Take the board as it now is: lift a collapse's hold, and forget how it used to look."""
    with store.write(durable=True) as conn:
        lease = _take(store, conn, source)
        now = store.clock()
        steps = lifecycle.accept(lease.known.values(), now)
        closed = sum(step.change is ChangeKind.DELETED for step in steps)
        run_id = _count_in_last_complete_run(conn, lease.source_id, closed)
        recording.apply_steps(store, conn, lease, routing, run_id, steps, {}, now)
        profile = asdict(lease.profile.accepted())
        recording.release(conn, lease, {"profile": profile, "held": 0, "open": lease.open - closed})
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


def _read_ahead(store: Store, source: str, run: JudgedRun) -> dict[str, Reading]:
    """The facts of the snapshot's new and edited postings, read before the write lock is taken."""
    hashes = select(*postings.c["id", "content_hash"]).join(sources).where(sources.c.name == source)
    with store.read() as conn:
        stored = {row.id: row.content_hash for row in conn.execute(hashes)}
    return {
        key: read(seen.content)
        for key, seen in run.seen.items()
        if seen.content and content_hash(seen.content) != stored.get(key)
    }


def _take(store: Store, conn: Connection, source: str) -> Lease:
    lease = leases.acquire_in(store, conn, source)
    if lease.token is None:
        raise UserError(
            f'"{source}" is being crawled right now. Try again when that run has ended.'
        )
    return lease


def _report_line(step: Step, stored: dict[int | None, Content]) -> Json:
    line: Json = {"id": step.new.id, "change": str(step.change)}
    if step.change in (ChangeKind.PENDING_DELETE, ChangeKind.DELETED, ChangeKind.STILL_ABSENT):
        return line | {"state": str(step.new.state)}
    if step.change is ChangeKind.FETCH_FAILED:
        return line
    before = stored.get(step.old.version) if step.old else None
    return line | {"before": before, "after": step.content or before}
