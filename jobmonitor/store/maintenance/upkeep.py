"""Backing up the database, and copying a history to another database.

A backup is safe while crawls write. A copy needs an empty target.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select, text

from jobmonitor.core.errors import UserError
from jobmonitor.store import leases, schema
from jobmonitor.store.database import Store, driver
from jobmonitor.store.postings import derived
from jobmonitor.store.schema import schema_version

# Not history: the format is the target's own, and a fleet's bookkeeping is made anew.
_LEFT_BEHIND = {
    *(schema.schema_version, schema.shared_settings, schema.source_settings),
    *(schema.jobs, schema.handed, schema.failing_nodes, schema.host_turns),
    schema.facts,  # Derived again in the target, with its search index.
}
_ROWS_AT_ONCE = 2_000


def back_up(store: Store, file: Path) -> None:
    """Copy one committed moment of a SQLite database into `file`. Raises OSError about that."""
    with store.read() as conn:
        conn.execute(select(schema_version))  # A read fixes the moment.
        try:
            with closing(sqlite3.connect(file)) as copy:
                driver(conn).backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # One file, even on a read-only disk.
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from None


def copy_history(source: Store, target: Store) -> dict[str, int]:
    """Copy one moment of `source` in one transaction. Returns the rows of each table."""
    tables = [table for table in schema.metadata.sorted_tables if table not in _LEFT_BEHIND]
    with source.read() as old, target.write(durable=True) as new:
        target.take_turn(new)
        for table in tables:
            if table is schema.key_values:
                new.execute(delete(table))  # Even a new database has notes of its own.
            elif new.execute(select(table).limit(1)).first():
                raise UserError(
                    f"{target.name} is not empty (it has {table.name}), so nothing was copied. "
                    "Copy into a new database."
                )
            _refuse_if_in_use(source, old, table)
        counts = {table.name: _copy_table(old, new, table) for table in tables}
        for table in tables:
            _continue_keys(source, old, target, new, table)
        derived.forget(new)
    derived.refresh(target)
    if not target.is_sqlite:
        with target.write() as new:
            new.exec_driver_sql("ANALYZE")
    return counts


def _refuse_if_in_use(store: Store, conn: Connection, table: Table) -> None:
    """What that process went on to send would be sent again from the copy."""
    if "lease_holder" in table.c:
        held = select(table.c.lease_holder, table.c.lease_until)
        now = store.lease_time(conn)
        for holder, until in conn.execute(held.where(table.c.lease_holder.is_not(None))):
            if not leases.is_free(holder, until, now):
                raise UserError(
                    f"A crawl or a sender is at work on {store.name}, so nothing was copied. "
                    "Stop `watch` and cron jobs first."
                )


def _copy_table(old: Connection, new: Connection, table: Table) -> int:
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    count = 0
    for rows in old.execute(query).mappings().partitions():
        new.execute(insert(table), [dict(row) for row in rows])
        count += len(rows)
    return count


def _continue_keys(
    source: Store, old: Connection, target: Store, new: Connection, table: Table
) -> None:
    """The next key follows the last that was ever used, which a deleted row may have had."""
    key = table.autoincrement_column
    if key is None or target.is_sqlite:
        return
    last = new.scalar(select(func.max(key))) or 0
    if source.is_sqlite:
        used = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        last = max(last, old.scalar(used, {"name": table.name}) or 0)
    if last:
        new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last)))
