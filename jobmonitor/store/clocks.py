"""Recovering from a clock that was fast, which leaves times that lie in the future.

Only the times that decide what happens next are mended. History keeps its dates, since it may as
well be the present clock that is wrong.
"""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, case, func, select, update

from jobmonitor.core.health import CLOCK_SLACK
from jobmonitor.core.messages import Status
from jobmonitor.store.database import Store
from jobmonitor.store.schema import channels, host_waits, outages, outbox, postings, sources

# An import is dated by its snapshot, and not by our clock. It is applied without a scope.
_CRAWLED = sources.c.scope.is_not(None) | sources.c.last_applied.is_(None)
_UNSENT = outbox.c.status.in_([Status.PENDING.value, Status.SENDING.value, Status.FAILED.value])
_PAST_OF_A_SOURCE = sources.c[
    "last_applied",
    "last_run",
    "last_complete",
    "last_good",
    "failing_since",
    "broken_since",
    "reminded_at",
]
_PAST_OF_A_POSTING = postings.c["missed_at", "read_at", "tried_at", "seen_at", "refreshed_at"]
_LATEST = select(
    *(select(func.max(c)).where(_CRAWLED).scalar_subquery() for c in _PAST_OF_A_SOURCE),
    *(select(func.max(c)).scalar_subquery() for c in channels.c["last_sent", "failing_since"]),
    *(
        select(func.max(c)).where(_UNSENT).scalar_subquery()
        for c in outbox.c["created_at", "failing_since"]
    ),
)


def mend_future_times(store: Store) -> None:
    with store.read() as conn:
        if not _how_far_ahead(conn, store.clock()):
            return
    with store.write() as conn:
        now = store.clock()
        if ahead := _how_far_ahead(conn, now):
            _mend_sources(conn, now, ahead)
            _mend_sending(conn, now, ahead)
            conn.execute(update(host_waits).values(until=host_waits.c.until - ahead))
            conn.execute(update(outages).values(since=_at_most(outages.c.since, now)))


def _how_far_ahead(conn: Connection, now: float) -> float:
    """By how much the clock was fast, going by what it dated as past. 0 if it was not."""
    ahead: float = max(at or 0 for at in conn.execute(_LATEST).one()) - now
    return ahead if ahead > CLOCK_SLACK else 0


def _mend_sources(conn: Connection, now: float, ahead: float) -> None:
    last_try = func.coalesce(sources.c.last_run, sources.c.failing_since)
    touched = _CRAWLED & ((last_try > now) | (sources.c.next_run > now + ahead))
    for row in conn.execute(select(*sources.c["id", "habits", "next_run"]).where(touched)).all():
        # Once to undo the clock's error, and once more since the run may really be that long ago.
        values: dict[str, Any] = {"next_run": max(now, (row.next_run or 0) - 2 * ahead)}
        if row.habits and (row.habits.get("short_since") or 0) > now:
            values["habits"] = row.habits | {"short_since": now}
        conn.execute(update(sources).where(sources.c.id == row.id).values(values))
        its_postings = update(postings).where(postings.c.source_id == row.id)
        for column in _PAST_OF_A_POSTING:
            conn.execute(its_postings.where(column > now).values({column: now}))
    for column in _PAST_OF_A_SOURCE:
        conn.execute(update(sources).where(_CRAWLED, column > now).values({column: now}))


def _mend_sending(conn: Connection, now: float, ahead: float) -> None:
    conn.execute(
        update(channels).values(
            last_sent=_at_most(channels.c.last_sent, now),
            failing_since=_at_most(channels.c.failing_since, now),
            retry_at=None,
            not_before=channels.c.not_before - ahead,
        )
    )
    touched = (outbox.c.created_at > now) | (outbox.c.failing_since > now)
    put_off = outbox.c.digest_at.is_(None) & (outbox.c.due_at > now + ahead)
    times = outbox.c["created_at", "failing_since", "digest_at", "due_at"]
    mended = {column: _at_most(column, now) for column in times}
    conn.execute(update(outbox).where(_UNSENT, touched | put_off).values(mended))


def _at_most(column: Column[Any], now: float) -> ColumnElement[Any]:
    return case((column > now, now), else_=column)
