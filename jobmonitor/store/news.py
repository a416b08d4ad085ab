"""What boards did while we watched. Baselines and retired postings are not news."""

from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, case, func, select

from jobmonitor.core.posting import Change
from jobmonitor.store.database import Store
from jobmonitor.store.postings import (
    OPENINGS,
    ChangeFilter,
    change_json,
    changes_query,
    id_of_source,
)
from jobmonitor.store.schema import NEWS, changes, postings
from jobmonitor.store.shapes import Json

LATEST_CLOSINGS = 200


class TimeToClose(NamedTuple):
    median: float | None
    postings: int  # How many it rests on.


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
        return conn.scalar(select(func.max(changes.c.id))) or 0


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
    closing = _latest(Change.DELETED.value, source).add_columns(changes.c.posting_pk)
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
        (earlier.c.change == Change.ADDED.value, postings.c.first_seen),
        else_=earlier.c.at,
    )
    query = select(last(earlier.c.at, Change.PENDING_DELETE.value) - last(opened, *OPENINGS))
    query = query.select_from(closed).join(postings, postings.c.pk == closed.c.posting_pk)
    with store.read() as conn:
        spans = [span for span in conn.scalars(query) if span is not None]
    return TimeToClose(median(spans) if spans else None, len(spans))


def _latest(kind: str, source: str | None) -> Select[Any]:
    query = select(*changes.c["id", "at"]).where(NEWS, changes.c.change == kind)
    if source is not None:
        query = query.where(changes.c.source_id == id_of_source(source))
    return query.order_by(changes.c.at.desc(), changes.c.id.desc())
