"""The search index: FTS5 on SQLite, a GIN-indexed tsvector on PostgreSQL.

`core.words` splits the text for both, so they find the same postings. An entry belongs to a
version and, like it, is never rewritten; joining on `postings.version` leaves out old ones.
"""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, TextClause, column, table, text

from jobmonitor.core.content import Content, title_of
from jobmonitor.core.words import index_text, index_words
from jobmonitor.matching.reading import Reading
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
        [(version, _words(each.content, store.is_sqlite)) for version, each in readings.items()],
    )


def clear(store: Store, conn: Connection) -> None:
    everything = "INSERT INTO search (search) VALUES ('delete-all')"
    conn.exec_driver_sql(everything if store.is_sqlite else "DELETE FROM search")


def holds_all(store: Store, conn: Connection, words: Sequence[str]) -> TextClause:
    """A condition on `index`, for words from `core.words.query_words`, which hold no quotes."""
    terms = [(word.rstrip("*"), word.endswith("*")) for word in words]
    if store.is_sqlite:
        query = " AND ".join(_any_ending(conn, w) if prefix else f'"{w}"' for w, prefix in terms)
        return text("search MATCH :words").bindparams(words=query)
    query = " & ".join(f"'{word}'" + ":*" * prefix for word, prefix in terms)
    return text("search.words @@ CAST(:words AS tsquery)").bindparams(words=query)


def _any_ending(conn: Connection, prefix: str) -> str:
    """FTS5 gathers all of a prefix's matches before it gives one, but streams a list of words."""
    found = [prefix]
    while len(found) <= _MOST_ENDINGS:
        word = conn.scalar(_NEXT_WORD, {"start": found[-1] + " "})
        if not (word or "").startswith(prefix):
            return "(" + " OR ".join(f'"{word}"' for word in found) + ")"
        found.append(word)
    return f'"{prefix}"*'


def _words(content: Content, for_sqlite: bool) -> str:
    heading = [title_of(content), content.get("company") or "", *(content.get("locations") or ())]
    heading += [content.get(name) or "" for name in ("workplace", "employment_type", "department")]
    whole = "\n".join([*heading, content.get("description") or ""])
    if for_sqlite and len(whole) < 2 * _MOST_WORDS:
        return index_text(whole)
    words = index_words(whole)
    if len(words) > _MOST_WORDS:
        words = index_words(" ".join(heading)).union(sorted(words)[:_MOST_WORDS])
    return " ".join(words)
