"""What the user did last, kept so that it can be undone.

An action's `steps` are JSON, written and read by whoever acted.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from jobmonitor.core.shapes import Json
from jobmonitor.store.database import Store
from jobmonitor.store.schema import actions

_KEPT = 100


class Action(NamedTuple):
    id: int
    at: float
    said: str  # Such as `Marked "Baker" applied.`
    steps: Json


_STANDING = select(*actions.c[Action._fields]).where(~actions.c.undone)


def next_id(conn: Connection) -> int:
    """Call this under `Store.take_turn`."""
    return (conn.scalar(select(func.max(actions.c.id))) or 0) + 1


def record(store: Store, conn: Connection, said: str, steps: dict[str, Any]) -> None:
    number = next_id(conn)
    conn.execute(insert(actions).values(id=number, at=store.clock(), said=said, steps=steps))
    conn.execute(delete(actions).where(actions.c.id <= number - _KEPT))


def record_alone(store: Store, said: str, steps: dict[str, Any]) -> None:
    """For an action that changed the config, and nothing else in the database."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        record(store, conn, said, steps)


def find(store: Store, number: int | None = None) -> Action | None:
    """That action, or the latest, unless it was undone."""
    query = _STANDING if number is None else _STANDING.where(actions.c.id == number)
    with store.read() as conn:
        row = conn.execute(query.order_by(actions.c.id.desc()).limit(1)).first()
    return Action(*row) if row else None


def set_undone(conn: Connection, number: int) -> bool:
    """False if it was undone already."""
    standing = update(actions).where(actions.c.id == number, ~actions.c.undone)
    return bool(conn.execute(standing.values(undone=True)).rowcount)
