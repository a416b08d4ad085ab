"""Finding the stored twins of postings. `core.identity.twins` decides among candidates."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import permutations
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, bindparam, select

from jobmonitor.core import titles
from jobmonitor.core.identity.twins import (
    MOST_COMPARED,
    page_of,
    traits_of,
    twin_pairs,
)
from jobmonitor.core.links import language_in
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import facts, postings, sources, versions
from jobmonitor.store.shapes import identifying

_Group = dict[int, str | None]  # The title of each posting, by its key.

_CHOSEN = postings.c.pk.in_(bindparam("pks", expanding=True))
_CONTENT = versions.c.id == postings.c.version
_LINKS = (
    select(*postings.c["pk", "title", "job_key"])
    .add_columns(versions.c.content["url"].as_string().label("url"))
    .add_columns(versions.c.content["extra", "language"].as_string().label("language"))
    .add_columns(versions.c.content["extra", "canonical"].as_string().label("canonical"))
    .join_from(postings, versions, _CONTENT)
    .where(_CHOSEN)
)
_WITH_URL_KEY, _WITH_JOB_KEY = (
    select(key, *postings.c["pk", "title"]).where(key.in_(bindparam("keys", expanding=True)))
    for key in (postings.c.url_key, postings.c.job_key)
)
_WHOLE = (
    select(*postings.c["pk", "id", "state", "opened_at"], versions.c.content, facts.c.body)
    .add_columns(*sources.c["name", "watched", "last_complete"])
    .join_from(postings, sources)
    .join(versions, _CONTENT)
    .outerjoin(facts, facts.c.version == postings.c.version)
    .where(_CHOSEN)
)


class Twin(NamedTuple):
    pk: int
    state: str
    same_source: bool
    name: str  # SOURCE:ID.
    opened_at: float | None
    checked_at: float | None  # The last run that could have missed it, if its source is watched.


def twins_of(conn: Connection, pks: Collection[int]) -> dict[int, set[Twin]]:
    """By posting, for those that have any."""
    likely, sharing = _candidates(conn, pks)
    rows = [row for batch in batches(sharing) for row in conn.execute(_WHOLE, {"pks": batch})]
    found = [
        traits_of(
            {**row.content, **identifying(row.content), "source": row.name, "facts": row.body}
        )
        for row in rows
    ]
    twins = defaultdict(set)
    for pair in twin_pairs(found, whole=True):
        for one, other in permutations(rows[at] for at in pair):
            name, same_source = f"{other.name}:{other.id}", other.name == one.name
            checked_at = other.last_complete if other.watched else None
            twin = Twin(other.pk, other.state, same_source, name, other.opened_at, checked_at)
            twins[one.pk].add(twin)
    return {pk: twins[pk] for pk in likely if pk in twins}


def url_key(link: str) -> str:
    """What `postings.url_key` holds. Links to one page share it."""
    return fingerprint(page_of(link))


def _candidates(conn: Connection, pks: Collection[int]) -> tuple[set[int], set[int]]:
    """Those of the postings that may have a twin, and all that share a key with one of those."""
    groups = _sharing_a_key(conn, pks)
    likely = {pk for group in groups for pk in _may_be_paired(group)}.intersection(pks)
    return likely, {pk for group in groups if not likely.isdisjoint(group) for pk in group}


def _sharing_a_key(conn: Connection, pks: Collection[int]) -> list[_Group]:
    """A group for each key that one of the postings shares with others."""
    own = [row for batch in batches(pks) for row in conn.execute(_LINKS, {"pks": batch})]
    pages = {url_key(row.url) for row in own if row.url}
    jobs = {row.job_key for row in own if row.job_key}
    by_page, by_job = _groups(conn, _WITH_URL_KEY, pages), _groups(conn, _WITH_JOB_KEY, jobs)
    wanted = {titles.plain(row.title) for row in own}
    by_job = {key: _worth_comparing(group, wanted) for key, group in by_job.items()}
    shared = {
        row.job_key
        for row in own
        if row.job_key in by_job and _may_be_one(row, by_job[row.job_key])
    }
    return [*by_page.values(), *(by_job[key] for key in shared)]


def _groups(conn: Connection, query: Executable, keys: Collection[str]) -> dict[str, _Group]:
    """The postings that have one of the `keys`, by key, where there are several."""
    found: dict[str, _Group] = defaultdict(dict)
    for batch in batches(keys):
        for key, pk, title in conn.execute(query, {"keys": batch}).all():
            found[key][pk] = title
    return {name: group for name, group in found.items() if len(group) > 1}


def _worth_comparing(numbered_alike: _Group, wanted: Collection[str]) -> _Group:
    """Many employers on one host number a job "1", and some sites give all their jobs one number.

    Of such a group, only the namesakes that have a `wanted` title are kept.
    """
    if len(numbered_alike) <= MOST_COMPARED:
        return numbered_alike
    namesakes = {pk: numbered_alike[pk] for pk in _may_be_paired(numbered_alike)}
    return {pk: title for pk, title in namesakes.items() if titles.plain(title) in wanted}


def _may_be_one(row: Row[Any], numbered_alike: _Group) -> bool:
    """Two postings with one number are one job only as pages of it, or under one title."""
    if row.canonical or row.language or language_in(row.url or ""):
        return True
    if len(numbered_alike) > MOST_COMPARED:
        return True
    return any(pk != row.pk and titles.same(row.title, t) for pk, t in numbered_alike.items())


def _may_be_paired(group: _Group) -> Collection[int]:
    """In a large group, twins share a title."""
    if len(group) <= MOST_COMPARED:
        return group
    plain = {pk: titles.plain(title) for pk, title in group.items()}
    counts = Counter(plain.values())
    return [pk for pk, title in plain.items() if counts[title] > 1]
