"""The search index: FTS5 on SQLite, a GIN-indexed tsvector on PostgreSQL.

`core.words` splits the text for both, so they find the same postings. An entry belongs to a
version and, like it, is never rewritten; joining on `postings.version` leaves out old ones.
Beside its words it has the labels of `matching.labels`, by which rules find it.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from sqlalchemy import Connection, TextClause, bindparam, column, select, table, text

from jobmonitor.core.money import CURRENCIES
from jobmonitor.core.postings.content import Content
from jobmonitor.core.words import index_text, index_words
from jobmonitor.matching.labels import (
    EVERYTHING,
    THIN_POSTING,
    Clause,
    Clauses,
    any_of,
    label,
    labels_of,
)
from jobmonitor.matching.reading import Reading, heading_of
from jobmonitor.store.database import Store

index = table("search", column("rowid"))

_SQLITE = [
    """CREATE VIRTUAL TABLE search USING fts5(
        words, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '+#.'")""",
    "CREATE VIRTUAL TABLE search_words USING fts5vocab(search, instance)",  # A view: no storage.
]
_POSTGRESQL = [
    "CREATE TABLE search (rowid bigint PRIMARY KEY, words tsvector NOT NULL)",
    "CREATE INDEX ix_search_words ON search USING gin (words)",
]
_MOST_WORDS = 10_000  # A tsvector holds 1 MB.
_MOST_ENDINGS = 40
_NEXT_WORD = text("SELECT term FROM search_words WHERE term >= :start LIMIT 1")


def create_index(store: Store, conn: Connection) -> None:
    for statement in _SQLITE if store.is_sqlite else _POSTGRESQL:
        conn.exec_driver_sql(statement)


def add(store: Store, conn: Connection, readings: Mapping[int, Reading]) -> None:
    """Index versions, given by id."""
    words = "?" if store.is_sqlite else "array_to_tsvector(string_to_array(%s, ' '))"
    conn.exec_driver_sql(
        f"INSERT INTO search (rowid, words) VALUES ({'?' if store.is_sqlite else '%s'}, {words})",
        [(version, _entry(each, store.is_sqlite)) for version, each in readings.items()],
    )


def remove(store: Store, conn: Connection, readings: Mapping[int, Reading]) -> None:
    """Take out entries that `add` made of these same readings. SQLite keeps no copy of them."""
    if store.is_sqlite:
        rows = [(version, _entry(each, for_sqlite=True)) for version, each in readings.items()]
        conn.exec_driver_sql(
            "INSERT INTO search (search, rowid, words) VALUES ('delete', ?, ?)", rows
        )
    else:
        conn.execute(index.delete().where(index.c.rowid.in_(readings)))


def drop_deleted(conn: Connection) -> None:
    """On SQLite, entries that were removed take up room until the index is merged."""
    conn.exec_driver_sql("INSERT INTO search (search) VALUES ('optimize')")


def clear(store: Store, conn: Connection) -> None:
    everything = "INSERT INTO search (search) VALUES ('delete-all')"
    conn.exec_driver_sql(everything if store.is_sqlite else "DELETE FROM search")


def holds(store: Store, conn: Connection, clause: Clause) -> TextClause:
    """A condition on `index`. A clause's words hold no quotes."""
    if store.is_sqlite:
        condition, query = "search MATCH :words", _for_sqlite(conn, clause)
    else:
        condition, query = "search.words @@ CAST(:words AS tsquery)", _for_postgresql(clause)
    return text(condition).bindparams(bindparam("words", query, unique=True))


def has_thin_postings(store: Store, conn: Connection) -> bool:
    found = select(index.c.rowid).where(holds(store, conn, THIN_POSTING)).limit(1)
    return conn.scalar(found) is not None


def currencies(store: Store, conn: Connection) -> Collection[str]:
    """At least those in which a posting states a yearly pay."""
    if not store.is_sqlite:
        return CURRENCIES
    prefix = label("currency", "")
    return {word.removeprefix(prefix).upper() for word in _longer_words(conn, prefix)}


def _for_sqlite(conn: Connection, clause: Clause) -> str:
    if isinstance(clause, str):
        return _any_ending(conn, clause[:-1]) if clause.endswith("*") else f'"{clause}"'
    if clause.operator == "or":
        return "(" + " OR ".join(_for_sqlite(conn, part) for part in clause.parts) + ")"
    # FTS5 has only "this NOT that".
    wanted: list[Clause] = []
    unwanted: list[Clause] = []
    for part in clause.parts if clause.operator == "and" else [clause]:
        if isinstance(part, Clauses) and part.operator == "not":
            unwanted += part.parts
        else:
            wanted.append(part)
    query = " AND ".join(_for_sqlite(conn, part) for part in wanted or [EVERYTHING])
    return f"(({query}) NOT {_for_sqlite(conn, any_of(unwanted))})" if unwanted else f"({query})"


def _for_postgresql(clause: Clause) -> str:
    if isinstance(clause, str):
        return f"'{clause[:-1]}':*" if clause.endswith("*") else f"'{clause}'"
    parts = map(_for_postgresql, clause.parts)
    joined = (" | " if clause.operator == "or" else " & ").join(parts)
    return f"!({joined})" if clause.operator == "not" else f"({joined})"


def _any_ending(conn: Connection, prefix: str) -> str:
    """FTS5 gathers all of a prefix's matches before it gives one, but streams a list of words."""
    found = [prefix, *islice(_longer_words(conn, prefix), _MOST_ENDINGS)]
    if len(found) > _MOST_ENDINGS:
        return f'"{prefix}"*'
    return "(" + " OR ".join(f'"{word}"' for word in found) + ")"


def _longer_words(conn: Connection, prefix: str) -> Iterator[str]:
    """Those in SQLite's index that begin with `prefix`."""
    word = prefix
    while (word := conn.scalar(_NEXT_WORD, {"start": word + " "}) or "").startswith(prefix):
        yield word


def _entry(reading: Reading, for_sqlite: bool) -> str:
    return " ".join([_words(reading.content, for_sqlite), *labels_of(reading)]).strip()


def _words(content: Content, for_sqlite: bool) -> str:
    heading = heading_of(content)
    whole = "\n".join([*heading, content.get("description") or ""])
    if for_sqlite and len(whole) < 2 * _MOST_WORDS:
        return index_text(whole)
    words = index_words(whole)
    if len(words) > _MOST_WORDS:
        words = index_words(" ".join(heading)).union(sorted(words)[:_MOST_WORDS])
        words.add(label("long", "description"))
    return " ".join(words)
