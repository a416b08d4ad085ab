"""Deleting what the market stored, once it is off.

- A posting stays, with its history and its board's runs, if the user marked it or wrote a note on
  it, or if an alert about it is still to be sent.
- A board that was once the user's own keeps its whole history.
- The directories stay too, so that `add NAME` can look in them.
- It works a few boards at a time, and a second call finishes what the first began.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from sqlalchemy import Connection, delete, exists, select, update

from jobmonitor.core.alerts.messages import UNSENT
from jobmonitor.core.errors import StoreError
from jobmonitor.core.market.boards import BoardSchedule
from jobmonitor.store.database import Store
from jobmonitor.store.postings import derived, search
from jobmonitor.store.postings.writing import batches, reserve_keys
from jobmonitor.store.schema import (
    changes,
    mark_history,
    market_boards,
    market_vendors,
    marks,
    metadata,
    outbox,
    postings,
    runs,
    sources,
    versions,
)

_BOARDS_AT_ONCE = 100
_IS_KEPT = (
    exists().where(marks.c.posting_pk == postings.c.pk)
    | exists().where(mark_history.c.posting_pk == postings.c.pk)
    | exists().where(outbox.c.posting_pk == postings.c.pk, outbox.c.status.in_(UNSENT))
)


def forget(store: Store) -> int:
    """Returns how many postings were deleted."""
    were_own = select(market_boards.c.name).where(market_boards.c.was_own)
    strangers = sources.c.market, ~sources.c.watched, sources.c.name.not_in(were_own)
    with store.read() as conn:
        ids = list(conn.scalars(select(sources.c.id).where(*strangers)))
    deleted = 0
    for some in batches(ids, _BOARDS_AT_ONCE):
        with store.write() as conn:
            conn.execute(select(sources.c.id).where(sources.c.id.in_(some)).with_for_update())
            store.take_turn(conn)
            reserve_keys(store, conn)
            deleted += _forget_boards(store, conn, some)
    with store.write() as conn:
        conn.execute(delete(market_vendors))
        tried = update(market_boards).where(~market_boards.c.watched, market_boards.c.due_at > 1)
        conn.execute(tried.values(**asdict(BoardSchedule(due_at=0.5)), changed=False))
    if deleted and store.is_sqlite:
        with suppress(StoreError):  # With a busy or full disk, the space is at least used again.
            with store.write() as conn:
                search.drop_deleted(conn)
            store.shrink()
    return deleted


def _forget_boards(store: Store, conn: Connection, ids: Sequence[int]) -> int:
    pks = list(conn.scalars(select(postings.c.pk).where(postings.c.source_id.in_(ids), ~_IS_KEPT)))
    for some in batches(pks):
        _forget_postings(store, conn, some)
    # If the market is turned on again, each board starts from a silent baseline. A run that is
    # under way loses its lease, and so records no posting.
    start_over = {"baseline_done": False, "partial_runs": 0, "profile": None, "open": 0, "held": 0}
    released = {"lease_token": None, "lease_holder": None, "lease_until": None}
    conn.execute(update(sources).where(sources.c.id.in_(ids)).values(**start_over, **released))
    has_postings = exists().where(postings.c.source_id == runs.c.source_id)
    conn.execute(delete(runs).where(runs.c.source_id.in_(ids), ~has_postings))
    return len(pks)


def _forget_postings(store: Store, conn: Connection, pks: Sequence[int]) -> None:
    current = set(conn.scalars(select(postings.c.version).where(postings.c.pk.in_(pks))))
    earlier = conn.execute(
        select(*changes.c["before", "after"]).where(changes.c.posting_pk.in_(pks))
    )
    all_versions = (current | {version for row in earlier for version in row}) - {None}
    derived.remove(store, conn, current - {None})
    for table in metadata.tables.values():
        if "posting_pk" in table.c:
            conn.execute(delete(table).where(table.c.posting_pk.in_(pks)))
    conn.execute(delete(postings).where(postings.c.pk.in_(pks)))
    for some in batches(all_versions):
        conn.execute(delete(versions).where(versions.c.id.in_(some)))
