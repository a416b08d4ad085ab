"""The last good copy of each directory, and how fetching it has gone since."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from jobmonitor.config.market import board_key
from jobmonitor.core.alerts.rules import Routing
from jobmonitor.store.database import Store
from jobmonitor.store.market.boards import ListedBoard, replace_listed
from jobmonitor.store.market.health import tell
from jobmonitor.store.schema import market_directories

_COLUMNS = market_directories.c


class DirectoryState(NamedTuple):
    key: str
    name: str  # Free of secrets.
    size: int = 0  # Boards in the last good copy.
    digest: str | None = None  # Of that copy's bytes.
    ends_in_newline: bool = False
    good_at: float | None = None
    tried_at: float | None = None
    error: str | None = None  # Of the last try.
    told: bool = False


def states(store: Store) -> dict[str, DirectoryState]:
    with store.read() as conn:
        rows = conn.execute(select(*_COLUMNS[DirectoryState._fields]))
        return {row.key: DirectoryState(*row) for row in rows}


def save(
    store: Store, routing: Routing, state: DirectoryState, boards: Sequence[ListedBoard] | None
) -> None:
    """`boards` is None where the last good copy stays. A first failure is told, and its end."""
    its_row = _COLUMNS.key == state.key
    with store.write() as conn:
        store.take_turn(conn)
        conn.execute(store.insert_if_new(market_directories), state._asdict() | {"boards": []})
        was_told = conn.scalar(select(_COLUMNS.told).where(its_row))
        if bool(state.error) != was_told:
            tell(conn, routing, f"directory {state.name}", state.error, store.clock())
        values = state._asdict() | {"told": bool(state.error)}
        if boards is not None:
            values["boards"] = [list(board) for board in boards]
        conn.execute(update(market_directories).where(its_row).values(values))
        if boards is not None:
            _merge(store, conn)


def keep_only(store: Store, keys: Collection[str]) -> None:
    with store.write() as conn:
        store.take_turn(conn)
        conn.execute(delete(market_directories).where(_COLUMNS.key.not_in(keys)))
        _merge(store, conn)


def _merge(store: Store, conn: Connection) -> None:
    listed: dict[str, ListedBoard] = {}
    for rows in conn.scalars(select(_COLUMNS.boards).order_by(_COLUMNS.key)):
        for board in map(ListedBoard._make, rows):
            key = board_key(board.name)
            if first := listed.get(key):
                named = first if first.company else board
                listed[key] = named._replace(mentions=first.mentions + board.mentions)
            else:
                listed[key] = board
    replace_listed(store, conn, listed)
