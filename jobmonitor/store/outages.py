"""The hosts that are silent. `core.offline` says what that means."""

from sqlalchemy import Connection, delete, select, update

from jobmonitor.core import offline
from jobmonitor.core.content import fingerprint
from jobmonitor.core.planning import Observation
from jobmonitor.core.routing import Routing
from jobmonitor.core.standing import Standing
from jobmonitor.core.times import iso
from jobmonitor.store.database import Store
from jobmonitor.store.queueing import queue_channel_health
from jobmonitor.store.schema import channels, outages, sources

_SILENT = select(outages.c.since)
_FORGET = delete(outages)


def is_offline_for(conn: Connection, was: Standing, run: Observation) -> bool:
    """Whether the run failed because this machine has no network."""
    return offline.met_silence(run) and offline.is_our_outage(was, conn.scalars(_SILENT).all())


def note_run(store: Store, conn: Connection, was: Standing, run: Observation) -> None:
    if offline.met_silence(run) and offline.is_a_witness(was):
        row = {"name": fingerprint(run.host), "since": run.started_at}  # A host may be a secret.
        conn.execute(store.insert_if_new(outages), row)
    elif offline.got_an_answer(run) and (silent := conn.scalars(_SILENT).all()):
        conn.execute(_FORGET)
        if len(silent) >= offline.LEAST_SILENT_HOSTS and was.failing_since is not None:
            _catch_up(conn, min(silent), run.started_at)


def _catch_up(conn: Connection, since: float, now: float) -> None:
    """The network is back. What failed meanwhile is due, and not one failure from broken."""
    failed = select(sources.c.id).where(
        sources.c.failing_since >= since,
        sources.c.degraded_runs > 0,
        sources.c.broken_since.is_(None),
    )
    # A row that is locked is being recorded, and waiting for it could deadlock.
    free = sources.c.id.in_(failed.with_for_update(skip_locked=True))
    conn.execute(update(sources).where(free).values(next_run=now, unhealthy_runs=1))
    resting = select(channels.c.name).where(channels.c.retry_at > now)
    free = channels.c.name.in_(resting.with_for_update(skip_locked=True))
    conn.execute(update(channels).where(free).values(retry_at=None))


def tell_once(store: Store, conn: Connection, routing: Routing, now: float) -> None:
    store.take_turn(conn)
    rows = conn.execute(select(outages)).all()
    if rows and not any(row.told for row in rows):
        conn.execute(update(outages).values(told=True))
        health = {"since": iso(min(row.since for row in rows)), "hosts": len(rows)}
        queue_channel_health(conn, routing.health_channels, "monitor_offline", health, now)


def offline_since(conn: Connection) -> float | None:
    """None unless the outage has lasted long enough to be told."""
    rows = conn.execute(select(outages)).all()
    return min(row.since for row in rows) if any(row.told for row in rows) else None
