"""Connections, transactions, and plain words for what goes wrong with them."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

import orjson
from sqlalchemy import (
    JSON,
    Connection,
    Dialect,
    Engine,
    Table,
    TypeDecorator,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.engine import URL
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, OperationalError
from sqlalchemy.types import TypeEngine

from jobmonitor.core.errors import DatabaseGone, StoreError, UserError
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.times import Clock

BUSY_TIMEOUT = 60.0
_BUSY_TIMEOUT_MS = f"{BUSY_TIMEOUT * 1_000:.0f}"
OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
_LOG_BYTES = 8 * 1024 * 1024  # SQLite's own rule of 1,000 pages.
_HISTORY_LOCK = 0x6A6F626D  # Any number that other programs on the server do not use.

_ADVICE = (
    (("full", "no space", "disk i/o"), "Free some disk space and run this again."),
    (("locked", "busy"), "Another program is holding it; close that and run this again."),
    (
        ("malformed", "not a database", "no such table", "no such column", "corrupt"),
        "It is damaged, or is not jobmonitor's. Restore a backup, or set `database` to a new file.",
    ),
    (("readonly", "read-only", "unable to open"), "Check its path, and that you may write there."),
)


class ConnectionLost(StoreError):
    """PostgreSQL is away. A commit that met this may have gone through."""


class Busy(Exception):
    """Another connection is writing. Nothing was done."""


class Store:
    def __init__(self, location: str, clock: Clock = time.time) -> None:
        """Connects lazily and checks nothing: most callers want `open_store`."""
        self.clock = clock
        self._impatient_thread: int | None = None
        self._idle: list[Connection] = []
        self._inserts: dict[str, Any] = {}
        self._replacements: dict[str, Any] = {}
        self._location = location
        self._file: os.stat_result | None = None  # The SQLite file, as we first opened it.
        self.is_sqlite = "://" not in location
        self.engine = _sqlite(location) if self.is_sqlite else _postgresql(location)
        password = self.engine.url.password or self.engine.url.query.get("password")
        self._secrets = Secrets({str(password): "***"} if password else {})
        self.name = self._secrets.redact(location if self.is_sqlite else location.split("?")[0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self.engine.dispose()
        self._file = None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view. It blocks no writer."""
        self._check_file()
        with self.explained(), self.engine.connect() as conn:
            if self.is_sqlite:
                self._file = self._file or os.stat(self._location)
                _set_pragma(conn, "busy_timeout", _BUSY_TIMEOUT_MS)
                driver(conn).execute("BEGIN")
            else:
                conn.execution_options(isolation_level="REPEATABLE READ")
            yield conn

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[Connection]:
        """One transaction. A `durable` one, and all before it, survive a power cut."""
        self._check_file()
        with self.explained(), self._writer() as conn, conn.begin():
            if self.is_sqlite:
                _set_pragma(conn, "synchronous", "FULL" if durable else "NORMAL")
                _begin(conn, patient=self._impatient_thread != threading.get_ident())
            yield conn
        if self.is_sqlite and has_checkpoint_race():
            self._checkpoint_alone()

    def shrink(self) -> None:
        """Give a SQLite file's space back, if most of it is free. That holds up other writers."""
        with self.explained(), self.engine.connect() as conn:
            free, pages = (
                driver(conn).execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("freelist_count", "page_count")
            )
            if 2 * free > pages:
                _set_pragma(conn, "busy_timeout", _BUSY_TIMEOUT_MS)
                driver(conn).execute("VACUUM")
        self._checkpoint_alone()

    def _checkpoint_alone(self) -> None:
        """Copy a long log into the database, on one connection while another keeps writers out.

        What fails is left for the next write: ours is already committed.
        """
        with suppress(OSError, Busy, DBAPIError, sqlite3.Error):
            if os.path.getsize(f"{self._location}-wal") > _LOG_BYTES:
                with self._writer() as guard, guard.begin(), self.engine.connect() as conn:
                    _begin(guard, patient=False)
                    _set_pragma(conn, "busy_timeout", "0")
                    driver(conn).execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _writer(self) -> Iterator[Connection]:
        """On SQLite, one connection is kept between writes, since using the pool is slower."""
        try:
            conn = self._idle.pop()
        except IndexError:
            conn = self.engine.connect()
        try:
            yield conn
        except BaseException:
            conn.close()
            raise
        if self.is_sqlite and not self._idle:
            self._idle.append(conn)
        else:
            conn.close()

    def _check_file(self) -> None:
        """SQLite would carry on with a deleted file, which no other process can see."""
        if self._file is None:
            return
        with suppress(OSError):
            if os.path.samestat(self._file, os.stat(self._location)):
                return
        raise DatabaseGone(
            f"The database {self.name} was deleted or replaced while in use. Put it or a backup "
            "there and start again; with neither, the next run takes a new baseline."
        )

    @contextmanager
    def impatiently(self) -> Iterator[None]:
        """Inside this, a write on this thread raises Busy instead of waiting for SQLite's lock."""
        self._impatient_thread = threading.get_ident()
        try:
            yield
        finally:
            self._impatient_thread = None

    def take_turn(self, conn: Connection) -> None:
        """Wait until no other transaction is writing history. SQLite's writers already have."""
        if not self.is_sqlite:
            conn.execute(select(func.pg_advisory_xact_lock(_HISTORY_LOCK)))

    def lease_time(self, conn: Connection) -> float:
        """The clock that leases use: the server's, where several machines share one."""
        if self.is_sqlite:
            return self.clock()
        return float(conn.scalar(select(func.extract("epoch", func.clock_timestamp()))) or 0)

    def upsert(self, table: Table) -> Any:
        """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
        if self.is_sqlite:
            from sqlalchemy.dialects import sqlite

            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    def insert_if_new(self, table: Table) -> Any:
        if table.name not in self._inserts:
            self._inserts[table.name] = self.upsert(table).on_conflict_do_nothing()
        return self._inserts[table.name]

    def insert_or_replace(self, table: Table) -> Any:
        """An INSERT of whole rows, each of which replaces the row that has its key."""
        if table.name not in self._replacements:
            insert, key = self.upsert(table), list(table.primary_key)
            values = {c.name: insert.excluded[c.name] for c in table.c if not c.primary_key}
            self._replacements[table.name] = insert.on_conflict_do_update(
                index_elements=key, set_=values
            )
        return self._replacements[table.name]

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            advice = next(
                (text for signs, text in _ADVICE if any(sign in cause.lower() for sign in signs)),
                "Check `database`, and that it can be reached.",
            )
            cause = self._secrets.redact(cause)
            kind = ConnectionLost if not self.is_sqlite and _is_away(error) else StoreError
            raise kind(f"Cannot use the database {self.name}: {cause}. {advice}") from None


def has_checkpoint_race() -> bool:
    """Whether this SQLite can do damage when a write meets another connection's checkpoint."""
    version = sqlite3.sqlite_version_info
    mended_at = {(3, 44): 6, (3, 50): 7}.get(version[:2])
    return version < (3, 51, 3) and not (mended_at and version[2] >= mended_at)


def insert_rows(conn: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert many rows with the same keys, which include each column that has a default.

    `conn.execute` converts each value of each row, which takes longer than storing them.
    """
    names, columns = [], []
    for name in rows[0]:
        values = list(map(itemgetter(name), rows))
        if values.count(None) == len(values):  # Most of a new posting's columns.
            continue
        kind = table.c[name].type
        if isinstance(kind, (JSON, TypeDecorator)):  # The drivers take the other types as they are.
            values = list(map(_converter(kind, conn.dialect), values))
        names.append(f'"{name}"')
        columns.append(values)
    marks = ", ".join(["?" if conn.dialect.name == "sqlite" else "%s"] * len(names))
    statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({marks})"
    conn.exec_driver_sql(statement, list(zip(*columns, strict=True)))


def _converter(kind: TypeEngine[Any], dialect: Dialect) -> Callable[[Any], Any]:
    convert = kind.dialect_impl(dialect).bind_processor(dialect)
    assert convert is not None
    return convert


def driver(conn: Connection) -> sqlite3.Connection:
    connection = conn.connection.driver_connection
    assert isinstance(connection, sqlite3.Connection)
    return connection


def _set_pragma(conn: Connection, name: str, value: str) -> None:
    """A connection keeps its settings, so most transactions need not repeat them."""
    if conn.info.get(name) != value:
        driver(conn).execute(f"PRAGMA {name}={value}")
        conn.info[name] = value


def _begin(conn: Connection, *, patient: bool) -> None:
    _set_pragma(conn, "busy_timeout", _BUSY_TIMEOUT_MS if patient else "0")
    try:
        driver(conn).execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if patient or "locked" not in str(error):
            raise
        raise Busy from None


def _is_away(error: Exception) -> bool:
    """No code means no answer; classes 08 and 57P are a lost connection and a shutdown."""
    code = getattr(getattr(error, "orig", None), "sqlstate", None)
    return isinstance(error, OperationalError) and (code or "08").startswith(("08", "57P"))


def _json_options() -> dict[str, Any]:
    return {
        "json_serializer": lambda value: orjson.dumps(value).decode(),
        "json_deserializer": orjson.loads,
        "hide_parameters": True,
    }


def _sqlite(path: str) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise StoreError(
            f"This Python has SQLite {found}, and jobmonitor needs {needed} or later. Install "
            "jobmonitor with a newer Python, such as uv's, or set `database` to PostgreSQL."
        )
    with suppress(OSError):  # Connecting says what is wrong.
        os.makedirs(Path(path).parent, exist_ok=True)
    engine = create_engine(
        URL.create("sqlite", database=path),
        # With no isolation level the driver begins nothing by itself; `Store` does.
        connect_args={"timeout": BUSY_TIMEOUT, "isolation_level": None},
        max_overflow=-1,
        **_json_options(),
    )
    event.listen(engine, "connect", _set_up)
    return engine


def _set_up(raw: sqlite3.Connection, _: object) -> None:
    raw.execute("PRAGMA foreign_keys=ON")
    if has_checkpoint_race():
        # `Store` makes the checkpoints. It goes by the log's size, so the log must shrink again.
        raw.execute("PRAGMA wal_autocheckpoint=0")
        raw.execute(f"PRAGMA journal_size_limit={_LOG_BYTES}")


def _postgresql(location: str) -> Engine:
    try:
        url = make_url(location).set(drivername="postgresql+psycopg")
        return create_engine(
            url,
            connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
            pool_pre_ping=True,
            **_json_options(),
        )
    except ImportError:
        raise UserError(
            'PostgreSQL needs an extra: run pip install ".[postgres]" in jobmonitor\'s folder.'
        ) from None
    except (ArgumentError, ValueError):
        raise UserError("Write `database` as postgresql://user:password@host:5432/name.") from None
