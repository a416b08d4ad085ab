"""When a source may next run, and when a host may next be asked.

What a host told us, its Retry-After and its robots.txt, is stored so that it outlives the process.
Processes that share the database also take turns at each host.
"""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sqlalchemy import bindparam, select, update

from jobmonitor.core.errors import StoreError
from jobmonitor.core.times import DAY, MINUTE, Clock
from jobmonitor.store.database import Store
from jobmonitor.store.schema import NOT_MARKET, host_turns, host_waits, robots, sources

_COME_DUE = select(sources.c.name).where(NOT_MARKET, sources.c.next_run <= bindparam("now"))
_BRING_FORWARD = (
    update(sources)
    .where(sources.c.name == bindparam("source"), sources.c.next_run > bindparam("now"))
    .values(next_run=bindparam("now"))
)

ROBOTS_LIFETIME = DAY

_WAITS = select(host_waits).where(host_waits.c.until > bindparam("now"))


def names_come_due(store: Store) -> list[str]:
    with store.read() as conn:
        return list(conn.scalars(_COME_DUE, {"now": store.clock()}))


def make_due(store: Store, names: Collection[str]) -> None:
    """Bring the sources' next runs forward to now. One that never ran is due already."""
    with store.write() as conn:
        for name in names:
            conn.execute(_BRING_FORWARD, {"source": name, "now": store.clock()})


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
