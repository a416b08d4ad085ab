"""The database's format version: created, migrated or refused."""

import sqlite3
import time

from sqlalchemy import Connection, insert, inspect, select, update

from jobmonitor.core.errors import StoreError
from jobmonitor.store import schema
from jobmonitor.store.database import BUSY_TIMEOUT, Store, driver
from jobmonitor.store.maintenance import migrations
from jobmonitor.store.postings import derived, marks, search


def current_version() -> int:
    return 1 + len(migrations.STEPS)


def prepare(store: Store) -> None:
    """Make the database usable. Several machines may share PostgreSQL, so it upgrades on demand."""
    with store.read() as conn:
        found = _version(store, conn)
    if found is not None and found < current_version() and not store.is_sqlite:
        raise StoreError(
            f"The database {store.name} has format {found}, and this jobmonitor needs "
            f"{current_version()}. Stop the other nodes, then run `jobmonitor db upgrade`."
        )
    if store.is_sqlite:
        _use_wal(store)
    if found != current_version():
        _migrate(store)
    derived.refresh(store)
    marks.share_old_marks(store)


def is_empty(store: Store) -> bool:
    with store.read() as conn:
        return _version(store, conn) is None


def upgrade(store: Store) -> int | None:
    """Bring the database to the current format, with current facts. Returns the format it had."""
    found = _migrate(store)
    derived.refresh(store)
    marks.share_old_marks(store)
    return found


def _migrate(store: Store) -> int | None:
    """All steps in one transaction."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        found = _version(store, conn)
        if found is None:
            schema.create_tables(conn)
            search.create_index(store, conn)
            conn.execute(insert(schema.schema_version).values(version=current_version()))
        elif found < current_version():
            from alembic.migration import MigrationContext
            from alembic.operations import Operations

            operations = Operations(MigrationContext.configure(conn))
            for step in migrations.STEPS[found - 1 :]:
                step(operations)
            conn.execute(update(schema.schema_version).values(version=current_version()))
        return found


def _version(store: Store, conn: Connection) -> int | None:
    """None for an empty database. Refuses a newer one, and one that is not ours."""
    tables = set(inspect(conn).get_table_names())
    if not (tables if store.is_sqlite else tables & schema.metadata.tables.keys()):
        return None
    found = None
    if {schema.schema_version.name} <= tables:
        found = conn.scalar(select(schema.schema_version.c.version))
    if not isinstance(found, int) or found < 1:
        raise StoreError(
            f"The database {store.name} is not jobmonitor's, so it was left alone. "
            "Set `database` to a new one."
        )
    if found > current_version():
        raise StoreError(
            f"The database {store.name} was written by a newer jobmonitor (format {found}; this "
            f"one reads up to {current_version()}), so it was left alone. Upgrade jobmonitor."
        )
    return found


def _use_wal(store: Store) -> None:
    # SQLite does not apply its busy timeout to this switch, and first runs may start together.
    deadline = time.monotonic() + BUSY_TIMEOUT
    with store.explained(), store.engine.connect() as conn:
        while True:
            try:
                # Only a new file takes it. At 4 KB, a typical posting would have a page to itself.
                driver(conn).execute("PRAGMA page_size=8192")
                driver(conn).execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
