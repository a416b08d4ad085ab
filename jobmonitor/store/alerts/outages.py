"""The sources whose hosts give no answer. `core.health.offline` says what that means."""

from sqlalchemy import Connection, delete, select, update

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.health import offline
from jobmonitor.core.health.offline import Silence, Silent
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.planning import JudgedRun
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.times import iso
from jobmonitor.store.alerts.queueing import queue_channel_health
from jobmonitor.store.database import Store
from jobmonitor.store.schema import channels, outages, sources

_SILENT = select(*outages.c["host", "silence", "since"])
_FORGET = delete(outages)


def _silent(conn: Connection) -> list[Silent]:
    return [Silent(host, Silence(how), since) for host, how, since in conn.execute(_SILENT)]


def is_offline_for(conn: Connection, was: SourceSchedule, run: JudgedRun) -> bool:
    """Whether the run failed because this machine has no network."""
    return run.silence is not None and offline.is_our_outage(was, _silent(conn))


def seems_offline(conn: Connection) -> bool:
    """True from an outage's first round, before it is sure enough to be told."""
    return offline.point_to_us(_silent(conn))


def note_run(
    store: Store, conn: Connection, name: str, was: SourceSchedule, run: JudgedRun
) -> None:
    if run.silence and offline.is_a_witness(was):
        _note_silence(store, conn, name, run, run.silence)
    elif run.got_an_answer and (silent := _silent(conn)):
        conn.execute(_FORGET)
        if offline.point_to_us(silent) and was.failing_since is not None:
            _catch_up(conn, min(each.since for each in silent), run.started_at)


def _note_silence(
    store: Store, conn: Connection, name: str, run: JudgedRun, silence: Silence
) -> None:
    host, silent = fingerprint(run.host), _silent(conn)  # A host may be a secret.
    alike = sum((each.host, each.silence) == (host, silence) for each in silent)
    if alike < 2:  # More would show nothing new, and a host may have thousands of sources.
        row = {"name": name, "host": host, "silence": silence.value, "since": run.started_at}
        conn.execute(store.insert_if_new(outages), row)
    if silence is Silence.CUT_OFF:  # It may have begun as a timeout.
        conn.execute(update(outages).where(outages.c.name == name).values(silence=silence.value))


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


def tell_once(
    store: Store, conn: Connection, routing: Routing, reasons: list[dict[str, str]], now: float
) -> None:
    store.take_turn(conn)
    rows = conn.execute(select(outages)).all()
    if rows and not any(row.told for row in rows):
        conn.execute(update(outages).values(told=True))
        since, hosts = min(row.since for row in rows), {row.host for row in rows}
        health = {"since": iso(since), "hosts": len(hosts), "reasons": reasons}
        queue_channel_health(conn, routing.health_channels, "monitor_offline", health, now)


def offline_since(conn: Connection) -> float | None:
    """None unless the outage has lasted long enough to be told."""
    rows = conn.execute(select(outages)).all()
    return min(row.since for row in rows) if any(row.told for row in rows) else None
