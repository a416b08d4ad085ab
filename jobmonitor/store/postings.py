"""Reading postings and their changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, false, select

from jobmonitor.core.posting import State
from jobmonitor.core.times import iso
from jobmonitor.core.words import query_words
from jobmonitor.store import search
from jobmonitor.store.database import Store
from jobmonitor.store.schema import changes, postings, sources, versions
from jobmonitor.store.shapes import Json, posting_json

SHOWN_BY_DEFAULT = (State.ACTIVE, State.PENDING_DELETE, State.RESTORE_PENDING)
STATES = (*(state.value for state in State), "all")


@dataclass(frozen=True, slots=True)
class PostingFilter:
    text: str | None = None
    source: str | None = None
    state: str | None = None  # One of STATES. None is all but `deleted`.
    since: float | None = None  # First seen at or after.
    id: str | None = None


def find_postings(store: Store, wanted: PostingFilter, limit: int | None = None) -> Iterator[Json]:
    """Postings as JSON, the latest to be added or edited first."""
    with store.read() as conn:
        query = _postings_query(store, wanted).limit(limit)
        for row in conn.execution_options(yield_per=500).execute(query).mappings():
            yield posting_json(row["name"], row, row["content"], row["last_applied"])


def _postings_query(store: Store, wanted: PostingFilter) -> Select[Any]:
    query = (
        select(postings, *sources.c["name", "last_applied"], versions.c.content)
        .join(sources, sources.c.id == postings.c.source_id)
        .outerjoin(versions, versions.c.id == postings.c.version)
    )
    if wanted.state == "all":
        query = query.where(postings.c.state != State.REMEMBERED.value)
    else:
        states = [wanted.state] if wanted.state else [state.value for state in SHOWN_BY_DEFAULT]
        query = query.where(postings.c.state.in_(states))
    if wanted.source is not None:
        query = query.where(sources.c.name == wanted.source)
    if wanted.id is not None:
        query = query.where(postings.c.id == wanted.id)
    if wanted.since is not None:
        query = query.where(postings.c.first_seen >= wanted.since)
    if not (wanted.text or "").strip():
        return query.order_by(postings.c.version.desc())
    words = query_words(wanted.text or "")
    query = query.join(search.index, search.index.c.rowid == postings.c.version)
    query = query.where(search.holds_all(store, words) if words else false())
    return query.order_by(search.index.c.rowid.desc())


@dataclass(frozen=True, slots=True)
class ChangeFilter:
    source: str | None = None
    run_id: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    posting_id: str | None = None
    news_only: bool = False  # Leave out baselines and retired postings.


def find_changes(store: Store, wanted: ChangeFilter, limit: int | None = None) -> Iterator[Json]:
    """Changes as JSON, oldest first; with a `limit`, the latest so many."""
    before, after, current = (versions.alias(name) for name in ("was", "became", "is_now"))
    query = (
        select(*changes.c["id", "run_id", "change", "at", "silent"], sources.c.name)
        .add_columns(postings.c.id.label("posting"), postings.c.title)
        .add_columns(before.c.content.label("was"), after.c.content.label("became"))
        .add_columns(current.c.content["url"].as_string().label("url"))
        .join(sources, sources.c.id == changes.c.source_id)
        .join(postings, postings.c.pk == changes.c.posting_pk)
        .outerjoin(before, before.c.id == changes.c.before)
        .outerjoin(after, after.c.id == changes.c.after)
        .outerjoin(current, current.c.id == postings.c.version)
    )
    for value, column in (
        (wanted.source, sources.c.name),
        (wanted.run_id, changes.c.run_id),
        (wanted.posting_id, postings.c.id),
    ):
        query = query if value is None else query.where(column == value)
    if wanted.kinds:
        query = query.where(changes.c.change.in_(wanted.kinds))
    if wanted.since is not None:
        query = query.where(changes.c.at >= wanted.since)
    if wanted.news_only:
        query = query.where(~changes.c.silent)
    with store.read() as conn:
        if limit is None:
            rows: Any = conn.execution_options(yield_per=500).execute(query.order_by(changes.c.id))
        else:
            rows = reversed(conn.execute(query.order_by(changes.c.id.desc()).limit(limit)).all())
        for row in rows:
            yield {
                "source": row.name,
                "run_id": row.run_id,
                "id": row.posting,
                "url": row.url,
                "title": row.title,
                "change": row.change,
                "before": row.was,
                "after": row.became,
                "at": iso(row.at),
                "silent": row.silent,
            }
