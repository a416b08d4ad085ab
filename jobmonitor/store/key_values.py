"""Small things to remember, each a JSON value under a name."""

from typing import Any

from sqlalchemy import Connection, delete, select

from jobmonitor.store.database import Store
from jobmonitor.store.schema import key_values


def get(store: Store, key: str) -> Any:
    """The value, or None."""
    with store.read() as conn:
        return get_in(conn, key)


def put(store: Store, key: str, value: object) -> None:
    with store.write() as conn:
        put_in(store, conn, key, value)


def remove_in(conn: Connection, key: str) -> None:
    conn.execute(delete(key_values).where(key_values.c.key == key))


def get_in(conn: Connection, key: str) -> Any:
    wrapped = conn.scalar(select(key_values.c.value).where(key_values.c.key == key))
    return wrapped and wrapped[0]


def put_in(store: Store, conn: Connection, key: str, value: object) -> None:
    row = {"key": key, "value": [value]}  # In a list, or SQLite would convert a bare number.
    conn.execute(
        store.upsert(key_values).on_conflict_do_update(index_elements=["key"], set_=row), row
    )
