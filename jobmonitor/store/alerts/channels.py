"""How each channel stands, and telling the others when one breaks or recovers."""

from collections.abc import Collection
from dataclasses import asdict, fields, replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, update

from jobmonitor.core.alerts.messages import ChannelState, back_off
from jobmonitor.core.times import iso
from jobmonitor.store.alerts.outages import seems_offline
from jobmonitor.store.alerts.queueing import queue_channel_health
from jobmonitor.store.database import Store
from jobmonitor.store.schema import channels

_LOCKED = select(channels).where(channels.c.name == bindparam("channel")).with_for_update()
_SAVE = update(channels).where(channels.c.name == bindparam("channel"))


def lock(store: Store, conn: Connection, name: str) -> ChannelState:
    """The channel's state. Until the transaction ends, other senders to it wait here."""
    row = conn.execute(_LOCKED, {"channel": name}).first()
    if row is None:
        conn.execute(store.insert_if_new(channels), {"name": name})
        row = conn.execute(_LOCKED, {"channel": name}).one()
    return state_of(row)


def note_success(store: Store, conn: Connection, name: str, others: Collection[str]) -> None:
    was, now = lock(store, conn, name), store.clock()
    # Another sender may have been asked to wait while our message was on its way.
    _save(conn, name, ChannelState(not_before=was.not_before, last_sent=now))
    if was.reported:
        queue_channel_health(conn, others, "channel_recovered", _health(name, was), now)


def note_failure(
    store: Store, name: str, error: str, others: Collection[str], jitter: float | None, wait: float
) -> None:
    """Count a failed pass. With a `jitter`, the channel backs off; `wait` is its Retry-After."""
    with store.write() as conn:
        now = store.clock()
        state = lock(store, conn, name).after_failure(error, now)
        if wait:
            state = replace(state, not_before=now + wait, retry_at=None)
        elif jitter is not None:
            state = replace(state, retry_at=now + back_off(state.failures, jitter))
        if state.keeps_failing(now) and not state.reported and not seems_offline(conn):
            state = replace(state, reported=True)
            queue_channel_health(conn, others, "channel_broken", _health(name, state), now)
        _save(conn, name, state)


def state_of(row: Row[Any]) -> ChannelState:
    return ChannelState(**{field.name: getattr(row, field.name) for field in fields(ChannelState)})


def _save(conn: Connection, name: str, state: ChannelState) -> None:
    conn.execute(_SAVE, {"channel": name, **asdict(state)})


def _health(name: str, state: ChannelState) -> dict[str, Any]:
    return {"channel": name, "error": state.last_error, "since": iso(state.failing_since)}
