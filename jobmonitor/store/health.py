"""Reading runs, and how each source stands."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, func, select, update

from jobmonitor.core.messages import Status
from jobmonitor.core.roster import Stored
from jobmonitor.core.standing import Standing
from jobmonitor.store import holders, outages
from jobmonitor.store.database import Store
from jobmonitor.store.leases import standing_of
from jobmonitor.store.roster import HAS_RUNS, stored_sources
from jobmonitor.store.schema import evidence, outbox, runs, schema_version, sources
from jobmonitor.store.shapes import Json, run_json

UNSENT = (Status.PENDING.value, Status.SENDING.value, Status.FAILED.value)

_STATES = select(*(c for c in sources.c if c.name != "habits")).order_by(sources.c.name)
_NAMED_STATES = _STATES.where(sources.c.name.in_(bindparam("names", expanding=True)))


@dataclass(frozen=True, slots=True)
class SourceState:
    standing: Standing = field(default_factory=Standing)
    open: int = 0
    held: int = 0
    reasons: list[dict[str, str]] = field(default_factory=list)
    settings_hash: str | None = None
    running: bool = False


def source_states(store: Store, names: Collection[str] | None = None) -> dict[str, SourceState]:
    """Every source that the database knows, or those with the `names`, by name."""
    with store.read() as conn:
        now = store.lease_time(conn)
        if names is None:
            rows = conn.execute(_STATES)
        else:
            rows = conn.execute(_NAMED_STATES, {"names": list(names)})
        return {
            row.name: SourceState(
                standing_of(row),
                row.open,
                row.held,
                row.reasons or [],
                row.settings_hash,
                running=not holders.is_free(row.lease_holder, row.lease_until, now),
            )
            for row in rows
        }


def source_names(store: Store) -> list[str]:
    with store.read() as conn:
        return list(conn.scalars(select(sources.c.name).where(sources.c.watched | HAS_RUNS)))


def roster_of(store: Store) -> dict[str, Stored]:
    with store.read() as conn:
        return stored_sources(conn)


def offline_since(store: Store) -> float | None:
    with store.read() as conn:
        return outages.offline_since(conn)


def find_runs(
    store: Store, *, source: str | None = None, run_id: str | None = None, limit: int | None = None
) -> Iterator[Json]:
    """Runs as JSON with their evidence, oldest first; with a `limit`, the latest so many."""
    query = (
        select(*(c for c in runs.c if c.name != "report"), sources.c.name, evidence.c.body)
        .join(sources, sources.c.id == runs.c.source_id)
        .outerjoin(evidence, evidence.c.digest == runs.c.evidence_digest)
    )
    if source is not None:
        query = query.where(sources.c.name == source)
    if run_id is not None:
        query = query.where(runs.c.run_id == run_id)
    with store.read() as conn:
        if limit is None:
            rows: Any = conn.execution_options(yield_per=500).execute(query.order_by(runs.c.id))
        else:
            rows = reversed(conn.execute(query.order_by(runs.c.id.desc()).limit(limit)).all())
        for row in rows:
            yield run_json(row.name, row._mapping) | {"evidence": row.body}


def unsent_alerts(store: Store) -> dict[tuple[str, str], int]:
    """How many alerts wait or have failed, by channel and status. Sent ones cost nothing."""
    key = (outbox.c.channel, outbox.c.status)
    query = select(*key, func.count()).where(outbox.c.status.in_(UNSENT)).group_by(*key)
    with store.read() as conn:
        return {(channel, status): count for channel, status, count in conn.execute(query)}


def waiting_since(store: Store) -> dict[str, float]:
    """For each channel with alerts to send, when the oldest could first have left."""
    since = func.min(func.coalesce(outbox.c.digest_at, outbox.c.created_at))
    waits = outbox.c.status.in_([Status.PENDING.value, Status.SENDING.value])
    query = select(outbox.c.channel, since).where(waits).group_by(outbox.c.channel)
    with store.read() as conn:
        return dict(conn.execute(query).all())


def check_writable(store: Store) -> None:
    """Raises StoreError unless a write reaches the disk. Nothing is left changed."""
    with store.write(durable=True) as conn:
        for _ in range(2):  # SQLite would skip a write of the value that is there.
            conn.execute(update(schema_version).values(version=-schema_version.c.version))


def check_readable(store: Store) -> None:
    """Raises StoreError unless the database answers."""
    with store.read() as conn:
        conn.execute(select(sources.c.id).limit(1)).all()
