"""Keeping the database's size to what changed, however often we look.

- A run is quiet if it changed no posting and raised no alert. After three days, a stretch of
  identical quiet runs at an even pace becomes one row: its first, with `repeats` and
  `last_started_at`. A pause or a run of another kind ends the stretch, so gaps stay gaps.
  A market board has no gaps, so its pace does not count.
- A posting's page that fails run after run is no change. Folding keeps its first failure.
- Baselines and imports are never folded. An import's id is what refuses or replays it.
- Evidence is deleted after 30 days, apart from each source's latest.

`watch` and `run` do this once a day. It is safe while crawls write.
"""

import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Text, cast, delete, func, select, union, update

from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.core.times import DAY, HOUR, MINUTE
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches, reserve_keys
from jobmonitor.store.schema import changes, evidence, outbox, runs, sources

FOLD_AFTER = 3 * DAY
EVIDENCE_KEPT = 30 * DAY

_LAST_PRUNED = "pruned_at"
_LONGEST_WAIT = 12 * HOUR  # Runs that are further apart cost little, and may have a gap between.
_LOOK_BACK = 8 * DAY  # Older runs were tried before. A market board is read at least weekly.
_QUIET = {ChangeKind.UNCHANGED.value, ChangeKind.STILL_ABSENT.value, ChangeKind.FETCH_FAILED.value}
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
        since = min(last, now) - FOLD_AFTER - _LOOK_BACK if last else 0
        fold(store, now - FOLD_AFTER, since=since, stop=stop)
        if not (stop and stop.is_set()):
            prune(store, now - EVIDENCE_KEPT)
            key_values.put(store, _LAST_PRUNED, now)


def fold(
    store: Store,
    before: float,
    *,
    since: float = 0,
    dry_run: bool = False,
    stop: threading.Event | None = None,
) -> int:
    """Fold the quiet runs between those two times. Returns how many rows that saves."""
    with store.read() as conn:
        old_runs = select(runs.c.source_id).where(runs.c.started_at < before)
        with_several = old_runs.group_by(runs.c.source_id).having(func.count() > 1)
        chosen = select(*sources.c["id", "market"]).where(sources.c.id.in_(with_several))
        found = conn.execute(chosen).all()
        told = select(outbox.c.run_id).where(outbox.c.posting_pk.is_(None))
        alerted = set(conn.scalars(told))
    saved = 0
    for source_id, is_market in found:
        if stop and stop.is_set():
            break
        with store.read() as conn:
            rows = _unfolded(conn, source_id, since, before)
        for stretch in _stretches(rows, alerted, at_any_pace=is_market):
            if dry_run or _join(store, stretch):
                saved += len(stretch) - 1
    return saved


def _unfolded(conn: Connection, source_id: int, since: float, before: float) -> Sequence[Row[Any]]:
    """From the source's last folded row on, since that stretch may go on."""
    own = runs.c.source_id == source_id
    folded = select(runs.c.id).where(own, runs.c.repeats > 1).order_by(runs.c.id.desc()).limit(1)
    query = select(runs).where(own, runs.c.id >= (conn.scalar(folded) or 0)).order_by(runs.c.id)
    latest = conn.scalar(select(func.max(runs.c.id)).where(own)) or 0
    lately = func.coalesce(runs.c.last_started_at, runs.c.started_at) >= since
    return conn.execute(query.where(lately, runs.c.started_at < before, runs.c.id < latest)).all()


def _stretches(
    rows: Sequence[Row[Any]], alerted: set[str], *, at_any_pace: bool
) -> Iterator[list[Row[Any]]]:
    stretch: list[Row[Any]] = []
    count = 0  # Of the runs that the stretch stands for.
    usual = _usual_wait(rows)
    for row in rows:
        is_quiet = _QUIET.issuperset(row.changes) and not (row.baseline or row.input_hash)
        may_join = stretch and is_quiet and row.run_id not in alerted
        is_alike = may_join and all(getattr(stretch[0], n) == getattr(row, n) for n in _COMPARED)
        if is_alike and (at_any_pace or _keeps_pace(stretch, count, row, usual)):
            stretch.append(row)
            count += row.repeats
            continue
        if len(stretch) > 1:
            yield stretch
        stretch, count = [row] if is_quiet else [], row.repeats
    if len(stretch) > 1:
        yield stretch


def _usual_wait(rows: Sequence[Row[Any]]) -> float:
    waits = [b.started_at - (a.last_started_at or a.started_at) for a, b in pairwise(rows)]
    waits += [(r.last_started_at - r.started_at) / (r.repeats - 1) for r in rows if r.repeats > 1]
    return float(median_low(waits)) if waits else 0


def _keeps_pace(stretch: Sequence[Row[Any]], count: int, row: Row[Any], usual: float) -> bool:
    """A stretch of one run has no pace of its own yet, and goes by the source's `usual` wait."""
    first, last_start = stretch[0], stretch[-1].last_started_at or stretch[-1].started_at
    wait = row.started_at - last_start
    pace = (last_start - first.started_at) / (count - 1) if count > 1 else min(wait, usual)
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
        if ChangeKind.FETCH_FAILED in first.changes:
            store.take_turn(conn)
            reserve_keys(store, conn)
            repeated = delete(changes).where(
                changes.c.source_id == first.source_id,
                changes.c.change == ChangeKind.FETCH_FAILED.value,
                changes.c.at > first.started_at,
                changes.c.at <= joined["last_started_at"],
            )
            conn.execute(repeated)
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
