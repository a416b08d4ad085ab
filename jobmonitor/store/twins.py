"""Finding the stored twins of postings. `core.twins` decides; the keys here find candidates."""

from collections import defaultdict
from collections.abc import Collection
from itertools import permutations
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from jobmonitor.core.content import fingerprint
from jobmonitor.core.twins import page_of, traits_of, twin_pairs
from jobmonitor.core.urls import canonical
from jobmonitor.store.history import batches
from jobmonitor.store.schema import facts, postings, sources, versions
from jobmonitor.store.shapes import identifying

_KEYS = select(*postings.c["pk", "url_key", "job_key"])
_CHOSEN = postings.c.pk.in_(bindparam("pks", expanding=True))
_CONTENT = versions.c.id == postings.c.version
_LINKS = _KEYS.add_columns(versions.c.content["url"].as_string().label("url")).join(
    versions, _CONTENT
)
_WHOLE = (
    select(*postings.c["pk", "state"], sources.c.name, versions.c.content, facts.c.body)
    .join_from(postings, sources)
    .join(versions, _CONTENT)
    .outerjoin(facts, facts.c.version == postings.c.version)
    .where(_CHOSEN)
)


class Twin(NamedTuple):
    pk: int
    state: str
    same_source: bool


def twins_of(conn: Connection, pks: Collection[int]) -> dict[int, set[Twin]]:
    """By posting, for those that have any."""
    rows = [
        row
        for batch in batches(_candidates(conn, pks))
        for row in conn.execute(_WHOLE, {"pks": batch})
    ]
    found = [
        traits_of(
            {**row.content, **identifying(row.content), "source": row.name, "facts": row.body}
        )
        for row in rows
    ]
    twins = defaultdict(set)
    for pair in twin_pairs(found, whole=True):
        for one, other in permutations(rows[at] for at in pair):
            twins[one.pk].add(Twin(other.pk, other.state, other.name == one.name))
    return {pk: twins[pk] for pk in pks if pk in twins}


def keys_of_link(link: str) -> set[str]:
    """Format 1 keyed a posting by its canonical link, and such a key stays until it is edited."""
    return {fingerprint(page_of(link)), fingerprint(canonical(link))}


def _candidates(conn: Connection, pks: Collection[int]) -> set[int]:
    """The postings that share a key with one of these, and those with which they share it."""
    own = [
        row for batch in batches(pks) for row in conn.execute(_LINKS.where(_CHOSEN), {"pks": batch})
    ]
    pages = {key: page_of(row.url) for row in own if row.url for key in keys_of_link(row.url)}
    jobs = {row.job_key: row.job_key for row in own if row.job_key}
    sharing: dict[Any, set[int]] = defaultdict(set)
    for column, keys in ((postings.c.url_key, pages), (postings.c.job_key, jobs)):
        for batch in batches(keys):
            for pk, key in conn.execute(select(postings.c.pk, column).where(column.in_(batch))):
                sharing[keys[key]].add(pk)
    return {pk for group in sharing.values() if len(group) > 1 for pk in group}
