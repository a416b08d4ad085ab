"""The market's one health: how much of it was read on time, and alerts about its parts."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.market.boards import Priority
from jobmonitor.core.times import iso
from jobmonitor.store.alerts.queueing import queue_channel_health
from jobmonitor.store.database import Store
from jobmonitor.store.schema import market_boards

_BOARDS = market_boards.c


class BoardCounts(NamedTuple):
    boards: int = 0
    on_time: int = 0
    unread: int = 0
    dead: int = 0
    matched: int = 0
    due: int = 0
    postings: int = 0


def board_counts(store: Store) -> dict[str, BoardCounts]:
    """Of the watched boards, by spider."""
    now, count, is_alive = store.clock(), func.count(), _BOARDS.priority != Priority.DEAD
    query = select(
        _BOARDS.spider,
        count,
        count.filter(is_alive, _BOARDS.late_at > now),
        count.filter(_BOARDS.priority == Priority.UNREAD),
        count.filter(~is_alive),
        count.filter(_BOARDS.priority == Priority.MATCHED),
        count.filter(_BOARDS.due_at <= now),
        func.coalesce(func.sum(_BOARDS.size).filter(is_alive), 0),
    )
    with store.read() as conn:
        rows = conn.execute(query.where(_BOARDS.watched).group_by(_BOARDS.spider))
        return {spider: BoardCounts(*counts) for spider, *counts in rows}


def tell(conn: Connection, routing: Routing, part: str, error: str | None, now: float) -> None:
    """Queue the alert that a vendor or a directory fails, or without an `error` works again."""
    kind = "market_broken" if error else "market_recovered"
    health = {"part": part, "error": error, "at": iso(now)}
    queue_channel_health(conn, routing.health_channels, kind, health, now)
