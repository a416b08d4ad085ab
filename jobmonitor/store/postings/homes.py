"""A source's home country, by which its bare town names are read.

It is the source's `country`, or else is learnt from its postings. It is learnt again once their
number has doubled. When it changes, the source's postings are read again, with no alert.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from jobmonitor.core.postings.content import Content
from jobmonitor.facts import Home
from jobmonitor.store.schema import postings, sources, versions

_MOST_LEARNT_FROM = 300
_ENOUGH_POSTINGS = 20  # Until a source has had so many, each new one may change the answer.

_STORED = select(sources.c.home).where(sources.c.id == bindparam("source"))
_LATEST = (
    select(versions.c.content)
    .join(postings, postings.c.version == versions.c.id)
    .where(postings.c.source_id == bindparam("source"))
    .order_by(postings.c.pk.desc())
    .limit(_MOST_LEARNT_FROM)
)


def stored(conn: Connection, source_id: int) -> dict[str, Any] | None:
    """`country`, whether it `is_set`, and how many `postings` it was learnt from."""
    record: dict[str, Any] | None = conn.scalar(_STORED, {"source": source_id})
    return record


def home_in(record: dict[str, Any] | None) -> Home | None:
    return Home(record["country"], record["is_set"]) if record and record["country"] else None


def current(
    conn: Connection,
    source_id: int,
    record: dict[str, Any] | None,
    country: str | None,
    new: Sequence[Content],
    size: int,
) -> dict[str, Any] | None:
    """The record as it should be. `country` is the config's, and `size` counts open postings."""
    if country:
        return {"country": country, "is_set": True, "postings": 0}
    if record is None or not record["is_set"]:
        learnt_from = record["postings"] if record else 0
        if not new or (learnt_from >= _ENOUGH_POSTINGS and size < 2 * learnt_from):
            return record
    return learn(conn, source_id, new, size)


def learn(
    conn: Connection, source_id: int, new: Sequence[Content] = (), size: int = 0
) -> dict[str, Any]:
    from jobmonitor.facts.places import learn_home

    contents = [*new[:_MOST_LEARNT_FROM]]
    if len(contents) < _MOST_LEARNT_FROM:
        contents += conn.scalars(_LATEST, {"source": source_id})
    return {"country": learn_home(contents), "is_set": False, "postings": max(size, len(contents))}


def save(conn: Connection, source_id: int, record: dict[str, Any] | None) -> None:
    conn.execute(update(sources).where(sources.c.id == source_id).values(home=record))
