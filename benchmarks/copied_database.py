"""Make a large SQLite database cheaply, by copying each posting or board of a small one in SQL.

A copy has its own id, link and first word, and the facts, history and index entry of the original.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from jobmonitor.matching.reading import restore
from jobmonitor.store.packing import unpack
from jobmonitor.store.postings import search

KEYS = {
    "versions": ("id",),
    "facts": ("version",),
    "postings": ("pk", "version"),
    "changes": ("id", "posting_pk", "before", "after"),
}
BOARD_KEYS = KEYS | {
    "sources": ("id",),
    "market_boards": (),
    "runs": ("id", "source_id"),
    "postings": ("pk", "version", "source_id"),
    "changes": (*KEYS["changes"], "source_id"),
}
NAMES = ("name", "key", "url_key", "job_key")
OWN_VALUES = {
    ("postings", "id"): "id || '-' || n",
    ("postings", "url_key"): "url_key || '-' || n",
    ("versions", "content"): """replace(replace(content, '/jobs/', '/jobs/' || n || '-'),
        '"description":"', '"description":"u' || n || ' ')""",
}
READINGS = "SELECT id, content, body, places FROM versions JOIN facts ON version = id ORDER BY id"
INDEXES = """SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
    AND tbl_name IN ('postings', 'facts', 'changes')"""


def multiply(database: Path, copies: int) -> None:
    with closing(sqlite3.connect(database)) as conn:
        conn.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -400000;"
            "DELETE FROM outbox; DELETE FROM announced;"
            "CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)"
        )
        conn.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(copies)])
        entries = _entries(conn)
        indexes = conn.execute(INDEXES).fetchall()
        for name, _ in indexes:
            conn.execute(f"DROP INDEX {name}")
        for table in KEYS:
            _copy_rows(conn, table, copies)
        for _, definition in indexes:
            conn.execute(definition)
        conn.execute("INSERT INTO search (search) VALUES ('delete-all')")
        conn.executemany(
            "INSERT INTO search (rowid, words) VALUES (?, ?)",
            ((version * copies + n, words) for version, words in entries for n in range(copies)),
        )
        conn.execute("UPDATE sources SET open = open * ?", [copies])
        conn.execute(
            "INSERT INTO marks SELECT pk, 'saved', NULL, 0, pk FROM postings WHERE pk % 5000 = 0"
        )
        conn.commit()
        conn.execute("PRAGMA journal_mode = WAL")


def multiply_boards(database: Path, copies: int) -> None:
    """For a market. Each further set of boards is stored after the one before it."""
    with closing(sqlite3.connect(database)) as conn:
        conn.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -400000")
        entries = _entries(conn)
        step = conn.execute("SELECT max(id) FROM changes").fetchone()[0]  # No key is larger.
        last_rows = {
            table: conn.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0]
            for table in BOARD_KEYS
        }
        for copy in range(1, copies):
            for table, keys in BOARD_KEYS.items():
                columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
                values = {name: f'"{name}"' for name in columns}
                values |= {name: f'"{name}" + {copy * step}' for name in keys}
                values |= {name: f"\"{name}\" || 'x{copy}'" for name in NAMES if name in values}
                conn.execute(
                    f"INSERT INTO {table} SELECT {', '.join(values.values())} FROM {table}"
                    f" WHERE rowid <= {last_rows[table]}"
                )
            conn.executemany(
                "INSERT INTO search (rowid, words) VALUES (?, ?)",
                ((version + copy * step, words) for version, words in entries),
            )
            conn.commit()


def _entries(conn: sqlite3.Connection) -> list[tuple[int, str]]:
    return [
        (version, search._entry(restore(json.loads(content), *map(unpack, parts)), for_sqlite=True))
        for version, content, *parts in conn.execute(READINGS)
    ]


def _copy_rows(conn: sqlite3.Connection, table: str, copies: int) -> None:
    columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
    values = [
        f'"{name}" * {copies} + n'
        if name in KEYS[table]
        else OWN_VALUES.get((table, name), f'"{name}"')
        for name in columns
    ]
    conn.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM {table}")
    conn.execute(f"DELETE FROM {table}")
    conn.execute(f"INSERT INTO {table} SELECT {', '.join(values)} FROM originals CROSS JOIN copies")
    conn.execute("DROP TABLE originals")
