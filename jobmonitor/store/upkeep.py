"""Copying the database, and deleting old evidence. Both are safe while crawls write."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Text, cast, delete, func, select, union

from jobmonitor.store.database import Store, driver
from jobmonitor.store.schema import evidence, runs, schema_version, sources


class Pruned(NamedTuple):
    records: int
    size: int  # In characters of JSON.


def back_up(store: Store, file: Path) -> None:
    """Copy one committed moment of a SQLite database into `file`. Raises OSError about that."""
    with store.read() as conn:
        conn.execute(select(schema_version))  # A read fixes the moment.
        try:
            with closing(sqlite3.connect(file)) as copy:
                driver(conn).backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # One file, even on a read-only disk.
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from None


def prune(store: Store, before: float, *, dry_run: bool = False) -> Pruned:
    """Delete the evidence that only runs older than `before` refer to.

    The runs stay: they are the chart, and what refuses or replays a used run id. So does each
    source's latest evidence, because its next run will share that row without writing it.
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
