"""Reading postings and their changes. A page costs the same however many are stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, false, func, select

from jobmonitor.core.content import comparable
from jobmonitor.core.posting import Change, State
from jobmonitor.core.times import iso
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import Reading, restore
from jobmonitor.store.choosing import OPENINGS, Choice, PostingFilter, id_of_source, unindexed
from jobmonitor.store.database import Store
from jobmonitor.store.history import batches
from jobmonitor.store.schema import changes, facts, marks, postings, sources, versions
from jobmonitor.store.shapes import Json, posting_json, shown_content

__all__ = ["OPENINGS", "PostingFilter", "id_of_source"]

STATES = (*(state.value for state in State), "all")
KINDS = tuple(c.value for c in Change if c not in (Change.UNCHANGED, Change.STILL_ABSENT))

_FIRST_STRETCH = 64
_LONGEST_STRETCH = 100_000
_READ_AT_ONCE = 128

_BY_KEY = (
    select(postings.c.pk, sources.c.name, facts.c.body.label("facts"), facts.c.company)
    .select_from(postings)
    .outerjoin(sources, sources.c.id == postings.c.source_id)
    .outerjoin(facts, facts.c.version == postings.c.version)
    .where(postings.c.pk.in_(bindparam("pks", expanding=True)))
)
_FOR_RULES = _BY_KEY.add_columns(versions.c.content, facts.c.places).outerjoin(
    versions, versions.c.id == postings.c.version
)
_WHOLE = (
    _FOR_RULES.add_columns(*(column for column in postings.c if column.name != "pk"))
    .add_columns(*sources.c["last_applied", "watched"], *marks.c["mark", "note"])
    .add_columns(marks.c.at.label("marked_at"))
    .outerjoin(marks, marks.c.posting_pk == postings.c.pk)
)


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


class Outline(NamedTuple):
    """As much of a posting as counting needs."""

    source: str
    company: str | None
    facts: Json | None


def find_postings(store: Store, wanted: PostingFilter, limit: int | None = None) -> Iterator[Json]:
    """Postings as JSON, in the filter's order."""
    with store.read() as conn:
        yield from (_posting(row) for _, row in islice(_walk(store, conn, wanted, _WHOLE), limit))


def postings_by_key(store: Store, keys: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Json]:
    """Those of the postings with these sources and ids that are stored, in any state."""
    one = select(postings.c.pk).where(
        postings.c.source_id == id_of_source(bindparam("source")), postings.c.id == bindparam("id")
    )
    with store.read() as conn:
        pks = [conn.scalar(one, {"source": source, "id": key}) for source, key in keys]
        return {
            (row.name, row.id): _posting(row)
            for batch in batches(set(pks) - {None})
            for row in conn.execute(_WHOLE, {"pks": batch})
        }


def find_readings(store: Store, wanted: PostingFilter) -> Iterator[tuple[Json, Reading]]:
    """The same, each with what a rule looks at."""
    with store.read() as conn:
        for _, row in _walk(store, conn, wanted, _WHOLE):
            yield _posting(row), _reading(row)


def find_outlines(store: Store, wanted: PostingFilter, limit: int) -> list[Outline]:
    with store.read() as conn:
        found = _walk(store, conn, wanted, _FOR_RULES if wanted.has_rules else _BY_KEY)
        return [Outline(row.name, row.company, row.facts) for _, row in islice(found, limit)]


def page_of_postings(store: Store, wanted: PostingFilter, cursor: int | None, size: int) -> Page:
    """What `find_postings` gives, a page at a time."""
    with store.read() as conn:
        found = list(islice(_walk(store, conn, wanted, _WHOLE, cursor), size + 1))
    more = len(found) > size
    items = [_posting(row) for _, row in found[:size]]
    return Page(items, found[size - 1][0] if more else None, more)


def count_postings(store: Store, wanted: PostingFilter, most: int) -> int:
    """Counted no further than `most`."""
    with store.read() as conn:
        if wanted.has_rules:
            return sum(1 for _ in islice(_walk(store, conn, wanted, _FOR_RULES), most))
        chosen = Choice(store, conn, wanted, store.clock()).after(None).limit(most)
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


def page_of_changes(store: Store, wanted: ChangeFilter, cursor: int | None, size: int) -> Page:
    """Changes oldest first. Ids grow in commit order, so the last cursor misses no later change."""
    query = changes_query(wanted).order_by(changes.c.id)
    if cursor:
        query = query.where(changes.c.id > cursor)
    with store.read() as conn:
        rows = conn.execute(query.limit(size + 1)).all()
    shown = rows[:size]
    return Page(list(map(change_json, shown)), shown[-1].id if shown else cursor, len(rows) > size)


def _walk(
    store: Store,
    conn: Connection,
    wanted: PostingFilter,
    columns: Select[Any],
    cursor: int | None = None,
) -> Iterator[tuple[int, Row[Any]]]:
    """Each match with its cursor. Rules are decided by the code that decides alerts."""
    now = store.clock() if wanted.as_of is None else wanted.as_of
    for chosen in _stretches(conn, Choice(store, conn, wanted, now), cursor):
        for batch in batches(chosen, _READ_AT_ONCE):
            rows = {row.pk: row for row in conn.execute(columns, {"pks": [pk for pk, _ in batch]})}
            for pk, position in batch:
                row = rows[pk]
                if not wanted.has_rules or _passes_rules(wanted, row, now):
                    yield position, row


def _passes_rules(wanted: PostingFilter, row: Row[Any], now: float) -> bool:
    reading = _reading(row)
    if wanted.any_rule and not any(matches(r, row.name, reading, now) for r in wanted.any_rule):
        return False
    return all(matches(rule, row.name, reading, now) for rule in wanted.rules)


def _stretches(conn: Connection, choice: Choice, cursor: int | None) -> Iterator[Sequence[Any]]:
    """Ever longer stretches of the list, so that a page reads little and an export asks seldom."""
    size = _FIRST_STRETCH
    while True:
        chosen = conn.execute(choice.after(cursor).limit(size)).all()
        yield chosen
        if len(chosen) < size:
            return
        cursor, size = chosen[-1].position, min(16 * size, _LONGEST_STRETCH)


def _posting(row: Row[Any]) -> Json:
    return posting_json(row.name, row._mapping, row.content, row.last_applied)


def _reading(row: Row[Any]) -> Reading:
    return restore(row.content or {}, row.facts, row.places)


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


def edited_fields(change: Json) -> list[str]:
    """The business fields that differ, for a change that has both a before and an after."""
    if not (change["before"] and change["after"]):
        return []
    before, after = comparable(change["before"]), comparable(change["after"])
    return [name for name in before | after if before.get(name) != after.get(name)]
