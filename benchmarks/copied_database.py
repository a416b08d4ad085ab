"""Make a large SQLite database cheaply, by copying each posting of a small one in SQL.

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
        entries = [
            (
                version,
                search._entry(restore(json.loads(content), *map(unpack, parts)), for_sqlite=True),
            )
            for version, content, *parts in conn.execute(READINGS)
        ]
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
