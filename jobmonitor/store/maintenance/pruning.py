"""Keeping the database's size to what changed, however often we look.

- A run is quiet if it changed no posting and raised no alert. After three days, a stretch of
  identical quiet runs at an even pace becomes one row: its first, with `repeats` and
  `last_started_at`. A pause or a run of another kind ends the stretch, so gaps stay gaps.
- Baselines and imports are never folded. An import's id is what refuses or replays it.
- Evidence is deleted after 30 days, apart from each source's latest.

`watch` and `run` do this once a day. It is safe while crawls write.
"""

import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Text, cast, delete, func, select, union, update

from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.core.times import DAY, HOUR, MINUTE
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import evidence, outbox, runs, sources

FOLD_AFTER = 3 * DAY
EVIDENCE_KEPT = 30 * DAY

_LAST_PRUNED = "pruned_at"
_LONGEST_WAIT = 12 * HOUR  # Runs that are further apart cost little, and may have a gap between.
_QUIET = {ChangeKind.UNCHANGED.value, ChangeKind.STILL_ABSENT.value}
_MAY_DIFFER = {
    *("id", "run_id", "started_at", "finished_at", "requests", "evidence_digest"),
    *("job_id", "node", "code_version", "repeats", "last_started_at"),
}
_COMPARED = [column.name for column in runs.c if column.name not in _MAY_DIFFER]


class Pruned(NamedTuple):
    records: int
    size: int  # In characters of JSON.


def prune_if_due(store: Store, stop: threading.Event | None = None) -> None:
    now, last = store.clock(), key_values.get(store, _LAST_PRUNED)
    if last is None or not 0 <= now - last < DAY:
        fold(store, now - FOLD_AFTER, stop=stop)
        if not (stop and stop.is_set()):
            prune(store, now - EVIDENCE_KEPT)
            key_values.put(store, _LAST_PRUNED, now)


def fold(
    store: Store, before: float, *, dry_run: bool = False, stop: threading.Event | None = None
) -> int:
    """Fold the quiet runs that began before then. Returns how many rows that saves."""
    with store.read() as conn:
        old_runs = select(runs.c.source_id).where(runs.c.started_at < before)
        with_several = old_runs.group_by(runs.c.source_id).having(func.count() > 1)
        source_ids = conn.scalars(with_several).all()
        told = select(outbox.c.run_id).where(outbox.c.posting_pk.is_(None))
        alerted = set(conn.scalars(told))
    saved = 0
    for source_id in source_ids:
        if stop and stop.is_set():
            break
        with store.read() as conn:
            rows = _unfolded(conn, source_id, before)
        for stretch in _stretches(rows, alerted):
            if dry_run or _join(store, stretch):
                saved += len(stretch) - 1
    return saved


def _unfolded(conn: Connection, source_id: int, before: float) -> Sequence[Row[Any]]:
    """From the source's last folded row on, since that stretch may go on."""
    own = runs.c.source_id == source_id
    folded = select(runs.c.id).where(own, runs.c.repeats > 1).order_by(runs.c.id.desc()).limit(1)
    query = select(runs).where(own, runs.c.id >= (conn.scalar(folded) or 0)).order_by(runs.c.id)
    latest = conn.scalar(select(func.max(runs.c.id)).where(own)) or 0
    return conn.execute(query.where(runs.c.started_at < before, runs.c.id < latest)).all()


def _stretches(rows: Sequence[Row[Any]], alerted: set[str]) -> Iterator[list[Row[Any]]]:
    stretch: list[Row[Any]] = []
    count = 0  # Of the runs that the stretch stands for.
    for row in rows:
        is_quiet = _QUIET.issuperset(row.changes) and not (row.baseline or row.input_hash)
        if stretch and is_quiet and row.run_id not in alerted and _continues(stretch, count, row):
            stretch.append(row)
            count += row.repeats
            continue
        if len(stretch) > 1:
            yield stretch
        stretch, count = [row] if is_quiet else [], row.repeats
    if len(stretch) > 1:
        yield stretch


def _continues(stretch: Sequence[Row[Any]], count: int, row: Row[Any]) -> bool:
    first, last_start = stretch[0], stretch[-1].last_started_at or stretch[-1].started_at
    if any(getattr(first, name) != getattr(row, name) for name in _COMPARED):
        return False
    wait = row.started_at - last_start
    pace = (last_start - first.started_at) / (count - 1) if count > 1 else wait
    is_even = pace / 2 - MINUTE <= wait <= 2 * pace + MINUTE
    return bool(is_even and 0 <= wait <= _LONGEST_WAIT)


def _join(store: Store, stretch: Sequence[Row[Any]]) -> bool:
    """False if another process has folded these runs meanwhile."""
    first, *rest = stretch
    joined = {
        "repeats": sum(row.repeats for row in stretch),
        "requests": sum(row.requests for row in stretch),
        "last_started_at": rest[-1].last_started_at or rest[-1].started_at,
        "finished_at": rest[-1].finished_at,
    }
    as_read = update(runs).where(runs.c.id == first.id, runs.c.repeats == first.repeats)
    with store.write() as conn:
        if not conn.execute(as_read.values(joined)).rowcount:
            return False
        for batch in batches([row.id for row in rest]):
            conn.execute(delete(runs).where(runs.c.id.in_(batch)))
    return True


def prune(store: Store, before: float, *, dry_run: bool = False) -> Pruned:
    """Delete the evidence that only runs older than `before` refer to.

    Each source's latest evidence stays, because its next run will share that row without
    writing it.
    """
    needed = union(
        select(runs.c.evidence_digest).where(runs.c.started_at >= before),
        select(sources.c.evidence_digest),
    ).subquery()
    digests = select(needed).where(needed.c.evidence_digest.is_not(None))
    stale = evidence.c.digest.in_(select(evidence.c.digest).correlate(None).except_(digests))
    size = func.coalesce(func.sum(func.length(cast(evidence.c.body, Text))), 0)
    with store.read() if dry_run else store.write() as conn:
        if not (dry_run or store.is_sqlite):
            # Or a run that found its evidence already there could lose it before it commits.
            conn.exec_driver_sql(f"LOCK TABLE {evidence.name} IN EXCLUSIVE MODE")
        pruned = Pruned(*conn.execute(select(func.count(), size).where(stale)).one())
        if not dry_run:
            conn.execute(delete(evidence).where(stale))
        return pruned
