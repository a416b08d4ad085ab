"""A source's runs over time, without their evidence."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, select

from jobmonitor.core.reasons import Outcome
from jobmonitor.store.database import Store
from jobmonitor.store.postings import Page, id_of_source
from jobmonitor.store.schema import runs
from jobmonitor.store.shapes import run_json

_OF_SOURCE = runs.c.source_id == id_of_source(bindparam("source"))
_POINTS = (
    select(*runs.c["started_at", "outcome", "open", "reasons"])
    .where(_OF_SOURCE)
    .order_by(runs.c.id.desc())
)


class Point(NamedTuple):
    at: float
    outcome: str
    open: int
    reasons: list[dict[str, str]]


def latest_points(store: Store, names: Iterable[str], most: int) -> dict[str, list[Point]]:
    """Each source's latest runs, oldest first."""
    query = _POINTS.limit(most)
    with store.read() as conn:
        return {
            name: [Point(*row) for row in conn.execute(query, {"source": name}).all()][::-1]
            for name in names
        }


def points_since(store: Store, source: str, since: float) -> list[Point]:
    """The runs that looked since then, and the one before them, oldest first."""
    query = _POINTS.where(runs.c.outcome != Outcome.SKIPPED.value)
    points = []
    with (
        store.read() as conn,
        conn.execution_options(yield_per=500).execute(query, {"source": source}) as rows,
    ):
        for row in rows:
            points.append(Point(*row))
            if points[-1].at < since:
                break
    points.reverse()  # Runs at the same moment keep their order.
    return sorted(points, key=lambda point: point.at)


def page_of_runs(store: Store, source: str, cursor: int | None, size: int) -> Page:
    """Runs as JSON, newest first."""
    query = select(*(c for c in runs.c if c.name != "report")).where(_OF_SOURCE)
    if cursor is not None:
        query = query.where(runs.c.id < cursor)
    query = query.order_by(runs.c.id.desc()).limit(size + 1)
    with store.read() as conn:
        rows = conn.execute(query, {"source": source}).mappings().all()
    more = len(rows) > size
    items = [run_json(source, row) for row in rows[:size]]
    return Page(items, rows[size - 1]["id"] if more else None, more)
