"""What hosts told us that outlives a process: waits and robots.txt; and whose turn it is."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import bindparam, select, update

from jobmonitor.core.times import DAY, MINUTE, Clock
from jobmonitor.store.database import Store, StoreError
from jobmonitor.store.schema import host_turns, host_waits, robots

ROBOTS_LIFETIME = DAY

_WAITS = select(host_waits).where(host_waits.c.until > bindparam("now"))


def waits(store: Store) -> dict[str, float]:
    """Until when each host has asked us to stay away."""
    with store.read() as conn:
        return {row.host: row.until for row in conn.execute(_WAITS, {"now": store.clock()})}


def stored_waits(location: str, clock: Clock) -> dict[str, float]:
    """`waits` for commands that need no database. It creates none, and migrates none."""
    if "://" in location or Path(location).exists():
        with suppress(StoreError), Store(location, clock) as store:
            return waits(store)
    return {}


def save_wait(store: Store, host: str, until: float) -> None:
    statement = store.upsert(host_waits).values(host=host, until=until)
    with store.write() as conn:
        conn.execute(
            statement.on_conflict_do_update(
                index_elements=["host"], set_={"until": until}, where=host_waits.c.until < until
            )
        )


def take_turn(store: Store, host: str, gap: float) -> float:
    """Claim the next request to `host` and return 0, or return how long it is until one may go."""
    row = host_turns.c.host == host
    with store.write() as conn:
        conn.execute(store.insert_if_new(host_turns), {"host": host, "at": 0, "gap": 0})
        last = conn.execute(select(host_turns).where(row).with_for_update()).one()
        now = store.lease_time(conn)
        wait: float = last.at + max(gap, last.gap) - now
        if wait > 0 and last.at < now + MINUTE:  # Otherwise the clock was set back.
            return wait
        conn.execute(update(host_turns).where(row).values(at=now, gap=gap))
        return 0


def cached_robots(store: Store, origin: str) -> str | None:
    now = store.clock()
    fresh = robots.c.fetched_at.between(now - ROBOTS_LIFETIME, now)
    with store.read() as conn:
        body: str | None = conn.scalar(
            select(robots.c.body).where(robots.c.origin == origin, fresh)
        )
    return body


def save_robots(store: Store, origin: str, body: str) -> None:
    values = {"body": body, "fetched_at": store.clock()}
    statement = store.upsert(robots).values(origin=origin, **values)
    with store.write() as conn:
        conn.execute(statement.on_conflict_do_update(index_elements=["origin"], set_=values))
