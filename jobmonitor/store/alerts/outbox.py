"""Reading the outbox, and what a person may do to it.

A person can retry or drop alerts, queue a rule's open matches, and send digests before their time.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, func, select, update

from jobmonitor.core.alerts.messages import STATUSES, AlertStatus, ChannelState
from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.postings.posting import OPEN_STATES
from jobmonitor.core.shapes import Json, ResultPage
from jobmonitor.core.times import iso
from jobmonitor.store.alerts.channels import state_of
from jobmonitor.store.alerts.claims import digest_is_due
from jobmonitor.store.alerts.queueing import queue_open
from jobmonitor.store.database import Store
from jobmonitor.store.leases import RELEASED
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.walking import Detail, json_of, walk
from jobmonitor.store.schema import channels, outbox

_ALERTS = (
    select(*outbox.c["id", "channel", "kind", "status", "attempts", "last_error", "sent_at"])
    .add_columns(*outbox.c["source", "created_at", "due_at", "digest_at", "message_id"])
    .add_columns(outbox.c.payload["posting"]["title"].as_string().label("title"))
    .add_columns(channels.c.last_error.label("outage"), *channels.c["retry_at", "not_before"])
    .outerjoin(channels, channels.c.name == outbox.c.channel)
)
_PENDING = outbox.c.status == AlertStatus.PENDING.value
_BACKLOGS = (
    select(outbox.c.channel, func.count(case((_PENDING, 1))), func.count(case((~_PENDING, 1))))
    .add_columns(func.max(case((_PENDING, outbox.c.last_error))))
    .where(outbox.c.status.in_([AlertStatus.PENDING.value, AlertStatus.SENDING.value]))
    .where(digest_is_due(bindparam("now")))
    .group_by(outbox.c.channel)
    .order_by(outbox.c.channel)
)

_AT_ONCE = 500


class Backlog(NamedTuple):
    """A channel's unsent alerts, leaving out digests whose time has not come."""

    pending: int
    sending: int
    error: str | None  # What one of the pending ones last met.


def find_alerts(
    store: Store, *, status: str | None = None, channel: str | None = None, limit: int | None = None
) -> Iterator[Json]:
    """Outbox rows as JSON, oldest first; with a `limit`, the latest so many."""
    query = _ALERTS.where(*_chosen((), channel, [status] if status else ()))
    with store.read() as conn:
        if limit is None:
            rows: Any = conn.execution_options(yield_per=500).execute(query.order_by(outbox.c.id))
        else:
            rows = reversed(conn.execute(query.order_by(outbox.c.id.desc()).limit(limit)).all())
        now = store.clock()
        for row in rows:
            yield _alert_json(row, now)


def page_of_alerts(
    store: Store, status: str | None, channel: str | None, cursor: int | None, size: int
) -> ResultPage:
    """Newest first. `about` is the channel that a channel's health alert tells of."""
    about = outbox.c.payload["health"]["channel"].as_string().label("about")
    query = _ALERTS.add_columns(about).where(*_chosen((), channel, [status] if status else ()))
    if cursor is not None:
        query = query.where(outbox.c.id < cursor)
    with store.read() as conn:
        rows = conn.execute(query.order_by(outbox.c.id.desc()).limit(size + 1)).all()
    now, more = store.clock(), len(rows) > size
    items = [_alert_json(row, now) | {"about": row.about} for row in rows[:size]]
    return ResultPage(items, rows[size - 1].id if more else None, more)


def count_alerts(store: Store) -> dict[str, int]:
    """How many rows have each status."""
    counts = select(outbox.c.status, func.count()).group_by(outbox.c.status)
    with store.read() as conn:
        return dict.fromkeys(STATUSES, 0) | dict(conn.execute(counts).all())


def channel_states(store: Store) -> dict[str, ChannelState]:
    """Every channel that has been tried, by name."""
    with store.read() as conn:
        rows = conn.execute(select(channels).order_by(channels.c.name))
        return {row.name: state_of(row) for row in rows}


def backlogs(store: Store) -> dict[str, Backlog]:
    """By channel, for those that have one."""
    with store.read() as conn:
        rows = conn.execute(_BACKLOGS, {"now": store.clock()})
        return {row[0]: Backlog(*row[1:]) for row in rows}


def count_by_channel(
    store: Store, ids: Collection[int], channel: str | None, statuses: Collection[str]
) -> dict[str, int]:
    counts = select(outbox.c.channel, func.count()).where(*_chosen(ids, channel, statuses))
    with store.read() as conn:
        return dict(conn.execute(counts.group_by(outbox.c.channel)).all())


def retry_alerts(
    store: Store, ids: Collection[int], channel: str | None, statuses: Collection[str]
) -> list[int]:
    """Make alerts due at once, or at their digest's time. Returns their ids."""
    now = store.clock()
    due = case((outbox.c.digest_at > now, outbox.c.digest_at), else_=now)
    # A pending message may have arrived unseen, so it keeps its id. A refused one is made anew.
    message = case((outbox.c.status == AlertStatus.PENDING.value, outbox.c.message_id))
    with store.write(durable=True) as conn:
        rows = conn.execute(
            update(outbox)
            .where(*_chosen(ids, channel, statuses))
            .values(
                status=AlertStatus.PENDING.value, due_at=due, message_id=message, last_error=None
            )
            .returning(outbox.c.id, outbox.c.channel)
        ).all()
    with store.write() as conn:  # Apart, because senders lock a channel before its rows.
        rested = update(channels).where(channels.c.name.in_({row.channel for row in rows}))
        conn.execute(rested.values(retry_at=None))
    return [row.id for row in rows]


def drop_alerts(
    store: Store, ids: Collection[int], channel: str | None, statuses: Collection[str]
) -> list[int]:
    """Give up on alerts. Their rows stay. Returns their ids."""
    dropping = update(outbox).where(*_chosen(ids, channel, statuses)).returning(outbox.c.id)
    with store.write(durable=True) as conn:
        return list(conn.scalars(dropping.values(status=AlertStatus.DROPPED.value, **RELEASED)))


def _chosen(
    ids: Collection[int], channel: str | None, statuses: Collection[str]
) -> Iterator[ColumnElement[bool]]:
    if ids:
        yield outbox.c.id.in_(ids)
    if channel is not None:
        yield outbox.c.channel == channel
    if statuses:
        yield outbox.c.status.in_(statuses)


def _alert_json(row: Any, now: float) -> Json:
    waits = row.status == AlertStatus.PENDING
    # A dead channel is tried with one message; the rows behind it wait for the same reason.
    held_up = row.outage if waits and (row.digest_at or 0) <= now else None
    return {
        **{name: getattr(row, name) for name in ("id", "channel", "kind", "status", "attempts")},
        "last_error": row.last_error or held_up,
        "sent_at": iso(row.sent_at),
        "source": row.source,
        "title": row.title,
        "created_at": iso(row.created_at),
        "due_at": iso(max(row.due_at, row.retry_at or 0, row.not_before or 0)) if waits else None,
        "message_id": row.message_id,
    }


def queue_matches(store: Store, rule: Rule, *, again: bool, limit: int | None) -> tuple[int, int]:
    """Queue the latest first. Returns how many open postings match, and how many were queued."""
    wanted, matching, queued = PostingFilter(rules=(rule,), order="opened"), 0, 0
    with store.read() as reading:
        rows = (row for _, row in walk(store, reading, wanted, Detail.WHOLE))
        open_rows = (row for row in rows if row.state in OPEN_STATES)
        while found := {row.pk: json_of(row) for row in islice(open_rows, _AT_ONCE)}:
            matching += len(found)
            if room := (limit or inf) - queued:
                with store.write(durable=True) as conn:
                    store.take_turn(conn)
                    now = store.clock()
                    queued += queue_open(conn, rule.channels, found, now, again=again, most=room)
    return matching, queued


def flush_digests(store: Store) -> None:
    """Make every waiting digest due now."""
    now = store.clock()
    waiting = update(outbox).where(
        outbox.c.status == AlertStatus.PENDING.value, outbox.c.digest_at > now
    )
    with store.write(durable=True) as conn:
        conn.execute(waiting.values(digest_at=now, due_at=now))
