"""Postings that complete runs missed, and that stayed open until their closing was confirmed."""

from typing import NamedTuple

from sqlalchemy import select

from jobmonitor.core.posting import Change, State
from jobmonitor.store.database import Store
from jobmonitor.store.filters import id_of_source, unindexed
from jobmonitor.store.schema import changes, postings


class Missing(NamedTuple):
    id: str
    title: str | None
    since: float  # Its first miss.
    first_run: str
    closed_at: float | None
    held: bool  # In a collapse.
    waits_from: float | None  # None once a person has accepted the collapse.
    closing_run: str | None = None

    def waited_through(self, run_id: str, started_at: float) -> bool:
        """Whether that run missed it again, and left it open."""
        still_open = self.closed_at is None or self.closed_at > started_at
        return (
            still_open
            and self.since <= started_at
            and run_id not in (self.first_run, self.closing_run)
        )


def find_missing(store: Store, source: str, closed_after: float | None = None) -> list[Missing]:
    """Those that are missing now, and those that closed after a time; the longest missing first."""
    is_wanted = unindexed(postings.c.state) == State.PENDING_DELETE.value
    if closed_after is not None:
        is_wanted |= postings.c.closed_at > closed_after
    query = (
        select(*postings.c["id", "title"], *changes.c["at", "run_id"])
        .add_columns(*postings.c["closed_at", "held", "missed_at"], changes.c.change)
        .join_from(postings, changes, changes.c.posting_pk == postings.c.pk)
        .where(postings.c.source_id == id_of_source(source), is_wanted)
        .where(unindexed(changes.c.change).in_([Change.PENDING_DELETE.value, Change.DELETED.value]))
        .order_by(unindexed(changes.c.id))
    )
    latest: dict[str, Missing] = {}
    with store.read() as conn:
        for row in conn.execute(query):
            if row.change == Change.PENDING_DELETE:
                latest[row.id] = Missing(*row[:-1])
            elif row.id in latest:
                latest[row.id] = latest[row.id]._replace(closing_run=row.run_id)
    return sorted(latest.values(), key=lambda each: each.since)
