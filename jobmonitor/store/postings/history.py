"""Questions about the past: what opened, what changed, what is missing, and how runs went.

- News is what a board did while we watched. A baseline is not news, nor is the closing of a
  posting that a config edit put out of scope.
- A posting is missing from the first complete run that lacks it, until it closes or returns.
- Runs are read without their evidence.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import median
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, and_, bindparam, case, func, select

from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.postings.posting import OPENINGS, ChangeKind, State
from jobmonitor.core.shapes import Json, ResultPage, RunPoint
from jobmonitor.matching.reading import Reading
from jobmonitor.store.database import Store
from jobmonitor.store.postings import seen
from jobmonitor.store.postings.filters import id_of_source, unindexed
from jobmonitor.store.postings.lists import ChangeFilter, change_json, changes_query
from jobmonitor.store.postings.walking import Detail, json_of, reading_of, rows_of
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import NEWS, changes, postings, runs
from jobmonitor.store.shapes import run_json

LATEST_CLOSINGS = 200

_OF_SOURCE = runs.c.source_id == id_of_source(bindparam("source"))
_POINTS = (
    select(*runs.c["started_at", "outcome", "open", "reasons", "repeats", "last_started_at"])
    .where(_OF_SOURCE)
    .order_by(runs.c.id.desc())
)


class Missing(NamedTuple):
    id: str
    title: str | None
    since: float  # Its first miss.
    held: bool  # In a collapse.
    waits_from: float | None  # None once a person has accepted the collapse.


class TimeToClose(NamedTuple):
    median: float | None
    postings: int  # How many it rests on.


def openings_of(store: Store, run_ids: Sequence[str]) -> Iterator[tuple[Json, Reading]]:
    of_run = and_(
        changes.c.source_id == runs.c.source_id,
        changes.c.change.in_(OPENINGS),
        changes.c.at == runs.c.started_at,
        changes.c.run_id == runs.c.run_id,
    )
    query = select(changes.c.posting_pk).select_from(runs.join(changes, of_run)).where(NEWS)
    with store.read() as conn:
        pks = {
            pk
            for batch in batches(run_ids)
            for pk in conn.scalars(query.where(runs.c.run_id.in_(batch)))
        }
        for row in rows_of(conn, pks, Detail.WHOLE):
            yield json_of(row), reading_of(row)


def find_missing(store: Store, source: str) -> list[Missing]:
    """Those that are missing now, the longest missing first."""
    its_misses = select(func.max(unindexed(changes.c.at))).where(
        changes.c.posting_pk == postings.c.pk,
        unindexed(changes.c.change) == ChangeKind.PENDING_DELETE.value,
    )
    query = (
        select(*postings.c["id", "title"], its_misses.scalar_subquery())
        .add_columns(*postings.c["held", "missed_at"])
        .where(postings.c.source_id == id_of_source(source))
        .where(unindexed(postings.c.state) == State.PENDING_DELETE.value)
        .order_by(unindexed(postings.c.pk))
    )
    with store.read() as conn:
        return sorted(map(Missing._make, conn.execute(query)), key=lambda each: each.since)


def left_open_by(store: Store, source: str, run_id: str, most: int) -> list[Json]:
    """The run's groups, each with its first so many `postings` as they are now."""
    query = select(runs.c.left_open).where(_OF_SOURCE, runs.c.run_id == run_id)
    with store.read() as conn:
        return [
            group
            | {"postings": list(map(json_of, rows_of(conn, group["pks"][:most], Detail.WHOLE)))}
            for group in conn.scalar(query, {"source": source}) or ()
        ]


def latest_news(
    store: Store, kinds: Sequence[str], limit: int, source: str | None = None
) -> list[Json]:
    """The latest changes of these kinds, newest first."""
    with store.read() as conn:
        # One walk a kind, because each is in order in the index and their union is not.
        found = [row for kind in kinds for row in conn.execute(_latest(kind, source).limit(limit))]
    ids = [row.id for row in sorted(found, key=lambda row: (-row.at, -row.id))[:limit]]
    whole = changes_numbered(store, ids)
    return [whole[number] for number in ids]


def latest_change(store: Store) -> int:
    """Its id, or 0."""
    with store.read() as conn:
        return seen.latest_change(conn)


def changes_of(store: Store, source: str, posting_id: str) -> Sequence[Row[Any]]:
    """All of a posting's changes without their content, oldest first."""
    query = (
        select(*changes.c["id", "change", "at", "run_id", "silent"])
        .join_from(postings, changes, changes.c.posting_pk == postings.c.pk)
        .where(postings.c.source_id == id_of_source(source), postings.c.id == posting_id)
        .order_by(changes.c.id)
    )
    with store.read() as conn:
        return conn.execute(query).all()


def changes_numbered(store: Store, ids: Sequence[int]) -> dict[int, Json]:
    with store.read() as conn:
        rows = conn.execute(changes_query(ChangeFilter()).where(changes.c.id.in_(ids)))
        return {row.id: change_json(row) for row in rows}


def time_to_close(store: Store, source: str) -> TimeToClose:
    """From opening to first miss, over the latest closings whose opening we also saw."""
    closing = _latest(ChangeKind.DELETED.value, source).add_columns(changes.c.posting_pk)
    closed = closing.limit(LATEST_CLOSINGS).subquery()
    earlier = changes.alias("earlier")

    def last(value: Any, *kinds: str) -> Any:
        return (
            select(value)
            .where(earlier.c.posting_pk == closed.c.posting_pk, earlier.c.id < closed.c.id)
            .where(earlier.c.change.in_(kinds))
            .order_by(earlier.c.id.desc())
            .limit(1)
            .correlate(closed, postings)
            .scalar_subquery()
        )

    opened = case(
        (earlier.c.silent, None),
        (earlier.c.change == ChangeKind.ADDED.value, postings.c.first_seen),
        else_=earlier.c.at,
    )
    query = select(last(earlier.c.at, ChangeKind.PENDING_DELETE.value) - last(opened, *OPENINGS))
    query = query.select_from(closed).join(postings, postings.c.pk == closed.c.posting_pk)
    with store.read() as conn:
        spans = [span for span in conn.scalars(query) if span is not None]
    return TimeToClose(median(spans) if spans else None, len(spans))


def _latest(kind: str, source: str | None) -> Select[Any]:
    query = select(*changes.c["id", "at"]).where(NEWS, changes.c.change == kind)
    if source is not None:
        query = query.where(changes.c.source_id == id_of_source(source))
    return query.order_by(changes.c.at.desc(), changes.c.id.desc())


def latest_points(store: Store, names: Iterable[str], most: int) -> dict[str, list[RunPoint]]:
    """Each source's latest runs, oldest first."""
    query = _POINTS.limit(most)
    with store.read() as conn:
        return {
            name: list(islice(_points(conn.execute(query, {"source": name}).all()), most))[::-1]
            for name in names
        }


def points_since(store: Store, source: str, since: float) -> list[RunPoint]:
    """The runs that looked since then, and the one before them, oldest first."""
    query = _POINTS.where(runs.c.outcome != Outcome.SKIPPED.value)
    points = []
    with (
        store.read() as conn,
        conn.execution_options(yield_per=500).execute(query, {"source": source}) as rows,
    ):
        for point in _points(rows):
            points.append(point)
            if points[-1].at < since:
                break
    points.reverse()  # Runs at the same moment keep their order.
    return sorted(points, key=lambda point: point.at)


def _points(rows: Iterable[Sequence[Any]]) -> Iterator[RunPoint]:
    """Newest first. A folded row gives one for each of its runs, which came at an even pace."""
    for first, outcome, open_postings, reasons, repeats, last in rows:
        pace = (last - first) / (repeats - 1) if repeats > 1 else 0
        for number in reversed(range(repeats)):
            yield RunPoint(first + number * pace, outcome, open_postings, reasons)


def page_of_runs(store: Store, source: str, cursor: int | None, size: int) -> ResultPage:
    """Runs as JSON, newest first."""
    query = select(*(c for c in runs.c if c.name not in ("report", "left_open"))).where(_OF_SOURCE)
    if cursor is not None:
        query = query.where(runs.c.id < cursor)
    query = query.order_by(runs.c.id.desc()).limit(size + 1)
    with store.read() as conn:
        rows = conn.execute(query, {"source": source}).mappings().all()
    more = len(rows) > size
    items = [run_json(source, row) for row in rows[:size]]
    return ResultPage(items, rows[size - 1]["id"] if more else None, more)
