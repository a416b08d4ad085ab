"""Reading runs, and the health of every source and channel.

`core.health.status` decides health. This module gives it the config and the stored state, and
adds the sources and channels that have left the config.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select, update

from jobmonitor.config import Config
from jobmonitor.core.alerts.messages import UNSENT, AlertStatus, ChannelState
from jobmonitor.core.health import roster, status
from jobmonitor.core.health.roster import Stored
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json
from jobmonitor.store import leases
from jobmonitor.store.alerts import outages
from jobmonitor.store.alerts.outbox import channel_states
from jobmonitor.store.database import Store
from jobmonitor.store.leases import schedule_of
from jobmonitor.store.schema import NOT_MARKET, evidence, outbox, runs, schema_version, sources
from jobmonitor.store.shapes import run_json
from jobmonitor.store.sources.roster import HAS_RUNS, owner_of, stored_sources

_STATES = select(*(c for c in sources.c if c.name != "profile")).order_by(sources.c.name)
_NAMED_STATES = _STATES.where(sources.c.name.in_(bindparam("names", expanding=True)))


@dataclass(frozen=True, slots=True)
class SourceState:
    schedule: SourceSchedule = field(default_factory=SourceSchedule)
    open: int = 0
    held: int = 0
    reasons: list[dict[str, str]] = field(default_factory=list)
    settings_hash: str | None = None
    running: bool = False


class SourceHealth(NamedTuple):
    state: SourceState
    health: Health


def source_states(store: Store, names: Collection[str] | None = None) -> dict[str, SourceState]:
    """Every source that the database knows but the market's, or those with the `names`, by name."""
    with store.read() as conn:
        now = store.lease_time(conn)
        if names is None:
            rows = conn.execute(_STATES.where(NOT_MARKET))
        else:
            rows = conn.execute(_NAMED_STATES, {"names": list(names)})
        return {
            row.name: SourceState(
                schedule_of(row),
                row.open,
                row.held,
                row.reasons or [],
                row.settings_hash,
                running=not leases.is_free(row.lease_holder, row.lease_until, now),
            )
            for row in rows
        }


def source_names(store: Store, among: Collection[str] | None = None) -> list[str]:
    """The market's boards are left out, unless they are `among` some names that are asked for."""
    chosen = NOT_MARKET if among is None else sources.c.name.in_(among)
    query = select(sources.c.name).where(chosen, sources.c.watched | HAS_RUNS)
    with store.read() as conn:
        return list(conn.scalars(query))


def _stored_sources(store: Store) -> dict[str, Stored]:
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
    waits = outbox.c.status.in_([AlertStatus.PENDING.value, AlertStatus.SENDING.value])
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


def source_healths(config: Config, store: Store) -> dict[str, SourceHealth]:
    """Each configured source, then those that only the database knows."""
    states, now = source_states(store), store.clock()
    checked = {}
    for name, source in config.sources.items():
        state = states.get(name, SourceState())
        found = status.of_source(state.schedule, source.interval, now)
        checked[name] = SourceHealth(state, Health.PAUSED if source.paused else found)
    if states.keys() - config.sources.keys():
        checked |= _unlisted(config, store, states)
    return checked


def _unlisted(
    config: Config, store: Store, states: Mapping[str, SourceState]
) -> dict[str, SourceHealth]:
    owner, stored, now = owner_of(config), _stored_sources(store), store.clock()
    checked = {}
    for name, state in states.items():
        if name in config.sources or name not in stored:
            continue
        row = stored[name]
        # A server that only reads may see the edit before any command has written it down.
        is_removed = roster.is_removed(row, owner, now) if owner else not row.watched
        if not is_removed:
            checked[name] = SourceHealth(state, status.of_source(state.schedule, None, now))
        elif row.has_runs:
            checked[name] = SourceHealth(state, Health.REMOVED)
    return checked


def channel_healths(config: Config, store: Store) -> dict[str, Health]:
    """Each configured channel, then those that left the config with alerts still waiting."""
    states, waiting, now = channel_states(store), waiting_since(store), store.clock()
    healths = {
        name: status.of_channel(states.get(name, ChannelState()), waiting.get(name), now)
        for name in config.channels
    }
    return healths | {name: Health.REMOVED for name in waiting if name not in healths}


def why_blind(config: Config, store: Store) -> str | None:
    """Why no new job at all would be announced, or None if one would."""
    if offline_since(store) is not None:
        return "no host answers"
    sources = source_healths(config, store)
    ours = {sources[name].health for name in config.sources}
    # With nothing waiting, a channel that once failed has no way to show that it works again.
    waiting = waiting_since(store)
    channels = {
        found
        for name, found in channel_healths(config, store).items()
        if name in waiting or found is Health.HEALTHY
    }
    return status.why_blind(ours, channels)
