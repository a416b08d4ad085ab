"""What the database holds on a job that the user asks about."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Row, func, or_, select

from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.posting import OPENINGS
from jobmonitor.core.shapes import Json
from jobmonitor.store.database import Store
from jobmonitor.store.postings.filters import id_of_source
from jobmonitor.store.postings.twins import url_key
from jobmonitor.store.schema import changes, evidence, outbox, postings, sources, versions


def openings_told(store: Store, source: str, posting_id: str) -> Sequence[Row[Any]]:
    """The alerts that gave the posting as news since it last opened, oldest first."""
    query = (
        select(*outbox.c["channel", "status", "sent_at", "digest_at", "last_error"])
        .join_from(postings, outbox)
        .where(postings.c.source_id == id_of_source(source), postings.c.id == posting_id)
        .where(outbox.c.opening, outbox.c.created_at >= postings.c.opened_at)
        .order_by(outbox.c.id)
    )
    with store.read() as conn:
        return conn.execute(query).all()


def opened_in_silence(store: Store, source: str, posting_id: str) -> bool:
    """Whether its latest opening was no news."""
    query = (
        select(changes.c.silent)
        .join_from(postings, changes, changes.c.posting_pk == postings.c.pk)
        .where(postings.c.source_id == id_of_source(source), postings.c.id == posting_id)
        .where(changes.c.change.in_(OPENINGS))
        .order_by(changes.c.id.desc())
    )
    with store.read() as conn:
        return bool(conn.scalar(query.limit(1)))


def has_left(store: Store, source: str, posting_id: str) -> bool:
    """Whether the source's last applied run did not list it."""
    query = select(postings.c.seen_at).where(
        postings.c.source_id == id_of_source(source), postings.c.id == posting_id
    )
    with store.read() as conn:
        return conn.scalar(query) is not None


def is_set_aside(store: Store, source: str, posting_id: str) -> bool:
    """Of a posting that has never opened: whether its page was read, and held none."""
    query = select(postings.c.row_hash).where(
        postings.c.source_id == id_of_source(source), postings.c.id == posting_id
    )
    with store.read() as conn:
        return conn.scalar(query) is not None


def once_linked_as(store: Store, link: str, keys: Collection[str]) -> list[tuple[str, str]]:
    """The source and id of each posting that had the link, or one of the keys, before a relink."""
    wanted = {url_key(link), *map(fingerprint, keys)}
    query = (
        select(sources.c.name, postings.c.id)
        .join_from(postings, sources)
        .where(or_(*map(postings.c.earlier_links.contains, wanted)))
        .order_by(postings.c.pk)
    )
    with store.read() as conn:
        return [(row.name, row.id) for row in conn.execute(query)]


def latest_links(store: Store) -> dict[str, str | None]:
    """By source, the link of the posting that it stored last."""
    latest = select(func.max(postings.c.version)).where(postings.c.source_id == sources.c.id)
    query = select(sources.c.name, versions.c.content["url"].as_string()).join_from(
        sources, versions, versions.c.id == latest.correlate(sources).scalar_subquery()
    )
    with store.read() as conn:
        return dict(conn.execute(query).all())


def last_look(store: Store, source: str) -> tuple[list[str], list[Json]]:
    """The parts of the source's links that are noise, and the rows that its last run left out."""
    query = (
        select(sources.c.profile, evidence.c.body)
        .outerjoin_from(sources, evidence, evidence.c.digest == sources.c.evidence_digest)
        .where(sources.c.name == source)
    )
    with store.read() as conn:
        profile, body = conn.execute(query).first() or (None, None)
    noise = (profile or {}).get("identity", {}).get("noise", [])
    return noise, (body or {}).get("rows", {}).get("left_out", [])
