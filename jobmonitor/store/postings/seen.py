"""Up to which change the user has seen each posting.

A match or an update is unread while its change is a later one than that. Ids of changes grow in
commit order, so a run that was under way while the user looked is still news.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import changes, seen

SeenRows = Sequence[Sequence[Any]]
"""Each posting's key, with the change and the time that it had in `seen`, or None for both."""


def latest_change(conn: Connection) -> int:
    return conn.scalar(select(func.max(changes.c.id))) or 0


def note(
    store: Store, conn: Connection, pks: Collection[int], up_to: int | None = None
) -> SeenRows:
    """Note them as seen, by default as they are now. Returns what `put` needs to undo that."""
    change, now = latest_change(conn) if up_to is None else up_to, int(store.clock())
    before = rows_of(conn, pks)
    put(conn, [(pk, max(change, old or 0), now) for pk, old, _ in before])
    return before


def rows_of(conn: Connection, pks: Collection[int]) -> SeenRows:
    found: dict[int, tuple[Any, ...]] = {pk: (pk, None, None) for pk in pks}
    for batch in batches(pks):
        rows = conn.execute(select(seen).where(seen.c.posting_pk.in_(batch)))
        found.update({row.posting_pk: tuple(row) for row in rows})
    return list(found.values())


def put(conn: Connection, rows: SeenRows) -> None:
    for batch in batches(rows):
        conn.execute(delete(seen).where(seen.c.posting_pk.in_([row[0] for row in batch])))
        kept = [dict(zip(seen.c.keys(), row, strict=True)) for row in batch if row[1] is not None]
        if kept:
            conn.execute(insert(seen), kept)
