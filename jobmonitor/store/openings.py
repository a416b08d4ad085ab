"""The postings that some runs found new, for the end of `jobmonitor run`."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import and_, select

from jobmonitor.core.content import Content
from jobmonitor.core.posting import Change
from jobmonitor.store.database import Store
from jobmonitor.store.history import batches, contents
from jobmonitor.store.schema import NEWS, changes, runs, sources


def openings_of(
    store: Store, run_ids: Sequence[str], most: int
) -> tuple[int, list[tuple[str, Content]]]:
    """How many there are, and the first so many with their source's name."""
    of_run = and_(
        changes.c.source_id == runs.c.source_id,
        changes.c.change.in_([Change.ADDED.value, Change.RESTORED.value]),
        changes.c.at == runs.c.started_at,
        changes.c.run_id == runs.c.run_id,
    )
    query = (
        select(sources.c.name, changes.c.after)
        .select_from(runs.join(changes, of_run).join(sources, sources.c.id == runs.c.source_id))
        .where(NEWS)
    )
    found: list[Any] = []
    with store.read() as conn:
        for batch in batches(run_ids):
            found += sorted(conn.execute(query.where(runs.c.run_id.in_(batch))))
        stored = contents(conn, [version for _, version in found[:most]])
    return len(found), [(name, stored[version]) for name, version in found[:most]]
