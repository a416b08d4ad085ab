"""Reading postings and their changes. A page costs the same however many are stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, false, func, select

from jobmonitor.core.postings.posting import HIDDEN, State
from jobmonitor.core.shapes import Json, ResultPage
from jobmonitor.core.times import iso
from jobmonitor.core.urls import canonical
from jobmonitor.matching.reading import Reading, Spot
from jobmonitor.store.database import Store
from jobmonitor.store.postings.candidates import CandidateQuery
from jobmonitor.store.postings.filters import (
    SHOWN_BY_DEFAULT,
    PostingFilter,
    id_of_source,
    in_state,
    marked,
    unindexed,
)
from jobmonitor.store.postings.twins import url_key
from jobmonitor.store.postings.walking import (
    ChosenPlaces,
    Detail,
    json_of,
    reading_of,
    rows_of,
    walk,
    with_text_as_rule,
)
from jobmonitor.store.schema import NOT_MARKET, changes, postings, sources, versions
from jobmonitor.store.shapes import shown_content

PostingKey = tuple[str, str]
"""A posting's source and id."""


@dataclass(frozen=True, slots=True)
class ChangeFilter:
    source: str | None = None
    run_id: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    posting_id: str | None = None
    news_only: bool = False  # Leave out baselines and out-of-scope closings.


class Outline(NamedTuple):
    """As much of a posting as counting needs."""

    source: str
    company: str | None
    reading: Reading  # Without its content.
    places: list[Spot]  # Those that the search chose.


def find_postings(store: Store, wanted: PostingFilter, limit: int | None = None) -> Iterator[Json]:
    """Postings as JSON, in the filter's order."""
    with store.read() as conn:
        yield from (json_of(row) for _, row in walk(store, conn, wanted, Detail.WHOLE, limit=limit))


def pks_of(conn: Connection, keys: Iterable[PostingKey]) -> dict[PostingKey, int]:
    """Of those that are stored."""
    one = select(postings.c.pk).where(
        postings.c.source_id == id_of_source(bindparam("source")), postings.c.id == bindparam("id")
    )
    found = {key: conn.scalar(one, {"source": key[0], "id": key[1]}) for key in keys}
    return {key: pk for key, pk in found.items() if pk is not None}


def postings_by_key(store: Store, keys: Iterable[PostingKey]) -> dict[PostingKey, Json]:
    """Those of the postings with these sources and ids that are stored, in any state."""
    with store.read() as conn:
        rows = rows_of(conn, pks_of(conn, keys).values(), Detail.WHOLE)
        return {(row.name, row.id): json_of(row) for row in rows}


def with_link(store: Store, link: str) -> list[PostingKey]:
    """Each posting that has this link, however it is spelt."""
    url = versions.c.content["url"].as_string()
    query = (
        select(sources.c.name, postings.c.id, url)
        .select_from(postings)
        .join(sources)
        .join(versions)
    )
    query = query.where(postings.c.url_key == url_key(link)).order_by(postings.c.pk)
    with store.read() as conn:
        found = conn.execute(query).all()
    # Several jobs may differ only by what a key leaves out, such as an anchor.
    wanted = canonical(link, keep_fragment=True)
    exact = [row for row in found if canonical(row[2], keep_fragment=True) == wanted]
    others = [row for row in found if "#" not in wanted or "#" not in row[1]]
    return [(name, key) for name, key, _ in exact or others]


def count_listed(store: Store, name: str | None = None) -> dict[str, int]:
    """By source, the length of its open list: without hidden postings, and with returning ones.

    Without a `name`, the market's boards are left out.
    """
    source_id = unindexed(postings.c.source_id).label("source")
    by_source = select(source_id, func.count()).group_by(source_id)
    is_hidden = postings.c.pk.in_(marked((HIDDEN,)))
    hidden = by_source.where(is_hidden, unindexed(postings.c.state).in_(SHOWN_BY_DEFAULT))
    returning = by_source.where(*in_state(PostingFilter(state=State.RESTORE_PENDING.value)))
    with store.read() as conn:
        less, more = (dict(conn.execute(query).all()) for query in (hidden, returning))
        chosen = NOT_MARKET if name is None else sources.c.name == name
        rows = conn.execute(select(*sources.c["id", "name", "open"]).where(chosen))
        return {name: count - less.get(key, 0) + more.get(key, 0) for key, name, count in rows}


def find_readings(store: Store, wanted: PostingFilter) -> Iterator[tuple[Json, Reading]]:
    """The same, each with what a rule looks at."""
    with store.read() as conn:
        for _, row in walk(store, conn, wanted, Detail.WHOLE):
            yield json_of(row), reading_of(row)


def find_outlines(
    store: Store, wanted: PostingFilter, limit: int, matches: Iterable[PostingKey] | None = None
) -> list[Outline]:
    """A caller that has all the `matches` already spares the search."""
    chosen = ChosenPlaces(wanted, store.clock())
    with store.read() as conn:
        if matches is None or wanted.as_of is not None:
            rows: Iterable[Row[Any]] = (
                row for _, row in walk(store, conn, wanted, Detail.PLACES, limit=limit)
            )
        else:
            rows = rows_of(conn, pks_of(conn, matches).values(), Detail.PLACES)
        return [Outline(row.name, row.company, reading_of(row), chosen.of(row)) for row in rows]


def page_of_postings(
    store: Store, wanted: PostingFilter, cursor: int | None, size: int
) -> ResultPage:
    """What `find_postings` gives, a page at a time."""
    with store.read() as conn:
        found = list(walk(store, conn, wanted, Detail.WHOLE, cursor, size + 1))
    more = len(found) > size
    items = [json_of(row) for _, row in found[:size]]
    return ResultPage(items, found[size - 1][0] if more else None, more)


def count_postings(store: Store, wanted: PostingFilter, most: int) -> int:
    """Counted no further than `most`."""
    with store.read() as conn:
        if with_text_as_rule(wanted).has_rules:
            return sum(1 for _ in walk(store, conn, wanted, Detail.KEY, limit=most))
        chosen = CandidateQuery(store, conn, wanted, store.clock()).after(None, most)
        return conn.scalar(select(func.count()).select_from(chosen.subquery())) or 0


def find_changes(store: Store, wanted: ChangeFilter, limit: int | None = None) -> Iterator[Json]:
    """Changes as JSON, oldest first; with a `limit`, the latest so many."""
    query = changes_query(wanted)
    with store.read() as conn:
        if limit is None:
            rows: Any = conn.execution_options(yield_per=500).execute(query.order_by(changes.c.id))
        else:
            rows = reversed(conn.execute(query.order_by(changes.c.id.desc()).limit(limit)).all())
        yield from map(change_json, rows)


def page_of_changes(
    store: Store, wanted: ChangeFilter, cursor: int | None, size: int
) -> ResultPage:
    """Changes oldest first. Ids grow in commit order, so the last cursor misses no later change."""
    query = changes_query(wanted).order_by(changes.c.id)
    if cursor:
        query = query.where(changes.c.id > cursor)
    with store.read() as conn:
        rows = conn.execute(query.limit(size + 1)).all()
    shown = rows[:size]
    return ResultPage(
        list(map(change_json, shown)), shown[-1].id if shown else cursor, len(rows) > size
    )


_was, _became, _is_now = (versions.alias(name) for name in ("was", "became", "is_now"))
_CHANGES = (
    select(*changes.c["id", "run_id", "change", "at", "silent"], sources.c.name)
    .add_columns(postings.c.id.label("posting"), postings.c.title)
    .add_columns(_was.c.content.label("was"), _became.c.content.label("became"))
    .add_columns(_is_now.c.content["url"].as_string().label("url"))
    .select_from(changes)
    .join(sources, sources.c.id == unindexed(changes.c.source_id))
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
        # From the first such change on, or a walk by id would begin at the start of history.
        recent = changes.alias("recent")
        first = select(func.min(unindexed(recent.c.id))).where(recent.c.at >= wanted.since)
        query = query.where(changes.c.id >= first.scalar_subquery())
        query = query.where(unindexed(changes.c.at) >= wanted.since)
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
