"""A source's lease, which lets one process at a time crawl and record it.

- Only the holder may record, so what it loaded stays true until it commits.
- A lease lasts `LEASE_SECONDS`, and its holder renews it.
- Another process may take it once it has expired, or at once if its holder died on this machine.

Senders and Scrapyd jobs hold their leases by the same rules.
"""

import os
import secrets
import socket
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, or_, select, update

from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.health.roster import NO_CONFIG
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.core.times import HOUR
from jobmonitor.matching.reading import Reading
from jobmonitor.store.database import Store
from jobmonitor.store.postings.reposts import REPOST_WITHIN
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import postings, sources

LEASE_SECONDS = 90.0
RENEW_SECONDS = 20.0

RELEASED = {"lease_token": None, "lease_holder": None, "lease_until": None}
SCHEDULE_FIELDS = [field.name for field in fields(SourceSchedule)]

_BY_NAME = (
    select(sources).where(sources.c.name == bindparam("name")).with_for_update(key_share=True)
)
_NAMED_SOURCES = sources.c.name.in_(bindparam("names", expanding=True))
_LOCK = (
    select(sources.c.id)
    .where(_NAMED_SOURCES)
    .order_by(sources.c.id)
    .with_for_update(key_share=True)
)
_TAKE_IF_RELEASED = (
    update(sources).where(_NAMED_SOURCES, sources.c.lease_holder.is_(None)).returning(sources)
)
_KNOWN = select(*(postings.c[name] for name in StoredPosting._fields)).where(
    postings.c.source_id == bindparam("source")
)
_KNOWN_LATELY = _KNOWN.where(
    or_(postings.c.state != State.DELETED.value, postings.c.closed_at >= bindparam("since"))
)
_NAMED = _KNOWN.where(postings.c.id.in_(bindparam("ids", expanding=True)))
UPDATE_SOURCE = update(sources).where(sources.c.id == bindparam("source"))
UPDATE_IF_HELD = UPDATE_SOURCE.where(sources.c.lease_token == bindparam("token"))


@dataclass(frozen=True, slots=True)
class Lease:
    """A source as it stood when we asked for it. `token` is None if another process holds it."""

    source_id: int
    name: str
    token: str | None
    schedule: SourceSchedule
    profile: BoardProfile
    open: int
    evidence_digest: str | None
    known: dict[str, StoredPosting] = field(default_factory=dict)
    home: dict[str, Any] | None = None  # As `homes` stores it.
    # What the run has made of thin postings, by id, which recording need not make again.
    readings: dict[str, Reading] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Kept:
    """A source's postings as a crawl left them. They hold until another run is applied."""

    source_id: int
    last_applied: float
    known: dict[str, StoredPosting]

    def holds_for(self, row: Row[Any]) -> bool:
        # An import may bear the time of the run before it, but it leaves no evidence.
        same_run = row.last_applied == self.last_applied and row.evidence_digest is not None
        return bool(row.id == self.source_id and same_run)


def acquire(store: Store, name: str) -> Lease:
    with store.write() as conn:
        return acquire_in(store, conn, name)


def acquire_in(store: Store, conn: Connection, name: str) -> Lease:
    return acquire_all(store, conn, [name])[0]


def acquire_all(
    store: Store,
    conn: Connection,
    names: Sequence[str],
    kept_of: Callable[[str], Kept | None] = lambda name: None,
    *,
    lately: bool = False,
) -> list[Lease]:
    """`lately` leaves out of `known` the postings that closed long ago: see `look_up`."""
    lock(store, conn, names)
    ours = _held_from(store.lease_time(conn), secrets.token_hex(16))
    released = {row.name: row for row in conn.execute(_TAKE_IF_RELEASED, {"names": names, **ours})}
    found = []
    for name in names:
        row, token = released.pop(name, None), ours["lease_token"]
        if row is None:
            row, token = _take_over(store, conn, name)
        known = _known(store, conn, row, kept_of(name), lately) if token else {}
        schedule, profile = schedule_of(row), BoardProfile(**(row.profile or {}))
        stored = (row.open, row.evidence_digest, known, row.home)
        found.append(Lease(row.id, name, token, schedule, profile, *stored))
    return found


def lock(store: Store, conn: Connection, names: Sequence[str]) -> None:
    """Call this before writing to several sources. Locks taken in one order cannot deadlock."""
    if not store.is_sqlite and len(names) > 1:
        conn.execute(_LOCK, {"names": names})


def _known(
    store: Store, conn: Connection, source: Row[Any], kept: Kept | None, lately: bool
) -> dict[str, StoredPosting]:
    if kept and kept.holds_for(source):
        return kept.known
    wanted = {"source": source.id, "since": store.clock() - REPOST_WITHIN}
    rows = conn.execute(_KNOWN_LATELY if lately else _KNOWN, wanted).all()
    loaded = map(StoredPosting._make, rows)
    return {posting.id: posting for posting in sorted(loaded, key=attrgetter("pk"))}


def _take_over(store: Store, conn: Connection, name: str) -> tuple[Row[Any], str | None]:
    """The row of a source that is new or held, and our token unless its holder keeps it."""
    token = secrets.token_hex(16)
    row = conn.execute(_BY_NAME, {"name": name}).first()
    if row is None:
        conn.execute(store.insert_if_new(sources), {"name": name, "watched_by": NO_CONFIG})
        row = conn.execute(_BY_NAME, {"name": name}).one()
    now = store.lease_time(conn)
    if not is_free(row.lease_holder, row.lease_until, now):
        return row, None
    conn.execute(UPDATE_SOURCE, {"source": row.id, **_held_from(now, token)})
    return row, token


def _held_from(now: float, token: str) -> dict[str, Any]:
    holder = this_process()
    return {"lease_token": token, "lease_holder": holder, "lease_until": now + LEASE_SECONDS}


def peek(store: Store, name: str) -> Lease:
    """The source as it stands, without taking it. One that is not stored yet is empty."""
    with store.read() as conn:
        row = conn.execute(select(sources).where(sources.c.name == name)).first()
        if row is None:
            return Lease(0, name, None, SourceSchedule(), BoardProfile(), 0, None)
        known = _known(store, conn, row, None, lately=False)
    profile = BoardProfile(**(row.profile or {}))
    return Lease(row.id, name, None, schedule_of(row), profile, row.open, None, known)


def look_up(store: Store, lease: Lease, ids: Collection[str]) -> dict[str, StoredPosting]:
    """The stored postings with these ids. One that closed long ago may be listed again."""
    with store.read() as conn:
        return {
            row.id: StoredPosting._make(row)
            for batch in batches(ids)
            for row in conn.execute(_NAMED, {"source": lease.source_id, "ids": batch})
        }


def renew(store: Store, leases: Collection[Lease]) -> None:
    with store.write() as conn:
        until = store.lease_time(conn) + LEASE_SECONDS
        for lease in leases:
            held = {"source": lease.source_id, "token": lease.token}
            conn.execute(UPDATE_IF_HELD, held | {"lease_until": until})


def revoke(conn: Connection, holder: str, names: Collection[str] | Select[Any]) -> None:
    """End `holder`'s leases on those sources, so that whatever it commits is refused."""
    held = sources.c.name.in_(names), sources.c.lease_holder == holder
    conn.execute(update(sources).where(*held).values(RELEASED))


def schedule_of(row: Row[Any]) -> SourceSchedule:
    values = row._mapping
    return SourceSchedule(**{name: values[name] for name in SCHEDULE_FIELDS})


def this_process() -> str:
    return f"{_machine()}/{os.getpid()}"


def is_free(holder: str | None, until: float | None, now: float) -> bool:
    """Whether a lease may be taken: there is none, it has expired, or its process died here."""
    if holder is None or until is None:
        return True
    # No lease is granted for long. One that ends far ahead dates from a clock that was fast.
    return not now < until < now + HOUR or _is_dead(holder)


def _is_dead(holder: str) -> bool:
    import psutil

    machine, _, pid = holder.rpartition("/")
    if machine != _machine():
        return False
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False


@cache
def _machine() -> str:
    """Names the set of processes that we can see: containers may share a host name."""
    namespace = ""
    with suppress(OSError):
        namespace = os.readlink("/proc/self/ns/pid")
    return f"{socket.gethostname()} {namespace}".strip()
