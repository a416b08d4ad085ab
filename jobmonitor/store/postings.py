"""Reading postings and their changes. A page costs the same however many are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, false, func, select

from jobmonitor.core.content import comparable
from jobmonitor.core.posting import Change, State
from jobmonitor.core.times import iso
from jobmonitor.core.words import query_words
from jobmonitor.store import search
from jobmonitor.store.database import Store
from jobmonitor.store.schema import (
    NEWS,
    NOT_ACTIVE,
    changes,
    facts,
    marks,
    postings,
    sources,
    versions,
)
from jobmonitor.store.shapes import Json, posting_json, shown_content

SHOWN_BY_DEFAULT = (State.ACTIVE, State.PENDING_DELETE, State.RESTORE_PENDING)
STATES = (*(state.value for state in State), "all")
KINDS = tuple(c.value for c in Change if c not in (Change.UNCHANGED, Change.STILL_ABSENT))
OPENINGS = (Change.ADDED.value, Change.RESTORED.value)

_FEW = 500


@dataclass(frozen=True, slots=True)
class PostingFilter:
    text: str | None = None
    source: str | None = None
    state: str | None = None  # One of STATES. None is all but `deleted`.
    since: float | None = None  # First seen at or after.
    id: str | None = None
    news_only: bool = False  # Leave out those that only a baseline brought.


@dataclass(frozen=True, slots=True)
class ChangeFilter:
    source: str | None = None
    run_id: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    posting_id: str | None = None
    news_only: bool = False  # Leave out baselines and retired postings.


class Page(NamedTuple):
    items: list[Json]
    cursor: int | None  # Where the next page starts.
    more: bool


def find_postings(store: Store, wanted: PostingFilter, limit: int | None = None) -> Iterator[Json]:
    """Postings as JSON, the latest to be added or edited first."""
    with store.read() as conn:
        query = _postings_query(store, conn, wanted).limit(limit)
        yield from map(_posting, conn.execution_options(yield_per=500).execute(query))


def page_of_postings(store: Store, wanted: PostingFilter, cursor: int | None, size: int) -> Page:
    """What `find_postings` gives, a page at a time."""
    with store.read() as conn:
        rows = conn.execute(_postings_query(store, conn, wanted, cursor).limit(size + 1)).all()
    more = len(rows) > size
    return Page(list(map(_posting, rows[:size])), rows[size - 1].position if more else None, more)


def find_changes(store: Store, wanted: ChangeFilter, limit: int | None = None) -> Iterator[Json]:
    """Changes as JSON, oldest first; with a `limit`, the latest so many."""
    query = changes_query(wanted)
    with store.read() as conn:
        if limit is None:
            rows: Any = conn.execution_options(yield_per=500).execute(query.order_by(changes.c.id))
        else:
            rows = reversed(conn.execute(query.order_by(changes.c.id.desc()).limit(limit)).all())
        yield from map(change_json, rows)


def page_of_changes(store: Store, wanted: ChangeFilter, cursor: int | None, size: int) -> Page:
    """Changes oldest first. Ids grow in commit order, so the last cursor misses no later change."""
    query = changes_query(wanted).where(changes.c.id > (cursor or 0)).order_by(changes.c.id)
    with store.read() as conn:
        rows = conn.execute(query.limit(size + 1)).all()
    shown = rows[:size]
    return Page(list(map(change_json, shown)), shown[-1].id if shown else cursor, len(rows) > size)


def id_of_source(name: Any) -> ColumnElement[Any]:
    named = sources.alias("named")
    return select(named.c.id).where(named.c.name == name).scalar_subquery()


def _unindexed(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """The same value, which no planner will read through the column's index and then sort."""
    return column + 0


def _posting(row: Row[Any]) -> Json:
    return posting_json(row.name, row._mapping, row.content, row.last_applied)


def _postings_query(
    store: Store, conn: Connection, wanted: PostingFilter, cursor: int | None = None
) -> Select[Any]:
    query = (
        select(postings, *sources.c["name", "last_applied", "watched"], versions.c.content)
        .add_columns(facts.c.body.label("facts"), *marks.c["mark", "note"])
        .add_columns(marks.c.at.label("marked_at"))
        .select_from(postings)
        .join(sources, sources.c.id == _unindexed(postings.c.source_id))
        .outerjoin(versions, versions.c.id == postings.c.version)
        .outerjoin(facts, facts.c.version == postings.c.version)
        .outerjoin(marks, marks.c.posting_pk == postings.c.pk)
        .where(*_in_state(wanted.state))
    )
    if wanted.state is None and wanted.source is None:
        query = query.where(sources.c.watched)
    position: ColumnElement[Any] = postings.c.version
    source_id: ColumnElement[Any] = postings.c.source_id
    if (wanted.text or "").strip():
        words = query_words(wanted.text or "")
        holds = search.holds_all(store, conn, words) if words else false()
        matches = select(search.index.c.rowid).where(holds)
        if wanted.source is not None and _extent(conn, matches).size == _FEW:
            # A common word: trying the source's postings is quicker than sifting every match.
            query = query.where(matches.where(search.index.c.rowid == position).exists())
        else:
            position, source_id = search.index.c.rowid, _unindexed(source_id)
            query = query.join(search.index, _unindexed(position) == postings.c.version)
            query = query.where(holds)
        if wanted.state not in (None, "all", State.ACTIVE):
            newest = select(func.max(postings.c.version)).where(*_in_state(wanted.state))
            query = query.where(position <= (conn.scalar(newest) or 0))
    elif wanted.state == State.REMEMBERED:  # These have no version yet.
        position = postings.c.pk
    if wanted.source is not None:
        query = query.where(source_id == id_of_source(wanted.source))
    if wanted.id is not None:
        query = query.where(postings.c.id == wanted.id)
    if wanted.since is not None:
        query = query.where(_unindexed(postings.c.first_seen) >= wanted.since)
    if wanted.news_only:
        opened = changes.c.change.concat("").in_(OPENINGS)
        own = changes.c.posting_pk == postings.c.pk
        query = query.where(select(changes.c.id).where(own, opened, ~changes.c.silent).exists())
    if wanted.state != State.REMEMBERED and (floors := list(_floors(conn, wanted))):
        query = query.where(false() if None in floors else position >= max(filter(None, floors)))
    if cursor is not None:
        query = query.where(position < cursor)
    return query.add_columns(position.label("position")).order_by(position.desc())


def _in_state(state: str | None) -> list[Any]:
    if state is None:
        return [postings.c.state.in_([shown.value for shown in SHOWN_BY_DEFAULT])]
    if state == "all":
        return [postings.c.state != State.REMEMBERED.value]
    return [postings.c.state == state, *([] if state == State.ACTIVE else [NOT_ACTIVE])]


def _floors(conn: Connection, wanted: PostingFilter) -> Iterator[int | None]:
    """Versions below which nothing can match; None where nothing can at all.

    A walk from the newest posting ends with a full page. These end it when few postings match.
    """
    version = select(postings.c.version)
    narrow = []
    if wanted.since is not None:
        narrow.append(version.where(postings.c.first_seen >= wanted.since))
    if wanted.news_only:
        opened = version.join(changes, changes.c.posting_pk == postings.c.pk)
        narrow.append(opened.where(NEWS, changes.c.change.in_(OPENINGS)))
    if wanted.text and wanted.state not in (None, "all", State.ACTIVE):
        narrow.append(version.where(*_in_state(wanted.state)))
    for query in narrow:
        if (extent := _extent(conn, query)).size < _FEW:
            yield extent.lowest


class _Extent(NamedTuple):
    size: int  # Counted no further than _FEW.
    lowest: int | None


def _extent(conn: Connection, versions_found: Select[Any]) -> _Extent:
    (version,) = versions_found.limit(_FEW).subquery().c
    return _Extent(*conn.execute(select(func.count(), func.min(version))).one())


_was, _became, _is_now = (versions.alias(name) for name in ("was", "became", "is_now"))
_CHANGES = (
    select(*changes.c["id", "run_id", "change", "at", "silent"], sources.c.name)
    .add_columns(postings.c.id.label("posting"), postings.c.title)
    .add_columns(_was.c.content.label("was"), _became.c.content.label("became"))
    .add_columns(_is_now.c.content["url"].as_string().label("url"))
    .select_from(changes)
    .join(sources, sources.c.id == _unindexed(changes.c.source_id))
    .join(postings, postings.c.pk == changes.c.posting_pk)
    .outerjoin(_was, _was.c.id == changes.c.before)
    .outerjoin(_became, _became.c.id == changes.c.after)
    .outerjoin(_is_now, _is_now.c.id == postings.c.version)
)


def changes_query(wanted: ChangeFilter) -> Select[Any]:
    query = _CHANGES
    if wanted.posting_id is not None:
        query = query.where(postings.c.id == wanted.posting_id)
    if wanted.source is not None:
        owner = changes if wanted.posting_id is None else postings
        query = query.where(owner.c.source_id == id_of_source(wanted.source))
    if wanted.run_id is not None:
        query = query.where(changes.c.run_id == wanted.run_id)
    if wanted.kinds:
        query = query.where(changes.c.change.in_(wanted.kinds))
    if wanted.since is not None:
        query = query.where(changes.c.at >= wanted.since)
    if wanted.news_only:
        query = query.where(changes.c.silent == false())
    return query


def change_json(row: Row[Any]) -> Json:
    """`row` comes from `changes_query`."""
    return {
        "source": row.name,
        "run_id": row.run_id,
        "id": row.posting,
        "url": row.url,
        "title": row.title,
        "change": row.change,
        "before": shown_content(row.was),
        "after": shown_content(row.became),
        "at": iso(row.at),
        "silent": row.silent,
    }


def edited_fields(change: Json) -> list[str]:
    """The business fields that differ, for a change that has both a before and an after."""
    if not (change["before"] and change["after"]):
        return []
    before, after = comparable(change["before"]), comparable(change["after"])
    return [name for name in before | after if before.get(name) != after.get(name)]
