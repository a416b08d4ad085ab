"""The crawl's way to the database. Whatever may take long is done on a thread."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.health.schedule import SourceSchedule
from jobmonitor.core.planning import Plan
from jobmonitor.core.postings.content import Content
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.shapes import Json
from jobmonitor.store import Store, leases
from jobmonitor.store.database import Busy, ConnectionLost
from jobmonitor.store.leases import Kept, Lease
from jobmonitor.store.postings import writing
from jobmonitor.store.shapes import posting_json, run_json
from jobmonitor.store.sources import recording, schedule

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 60.0  # With PostgreSQL away for longer, our leases may have run out.
_BRIEF = 1_000  # Postings. Recording more would hold up the downloads of other sources.

logger = logging.getLogger(__name__)


class NoRunStore:
    """For `check`: it knows no posting and writes nothing. A host's wait still binds it."""

    def __init__(self, waits: Mapping[str, float] | None = None) -> None:
        self._waits = waits or {}

    async def acquire(self, name: str) -> Lease:
        return Lease(0, name, "check", SourceSchedule(), BoardProfile(), 0, None)

    async def record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        """The run as it would be recorded on an empty database, with its postings."""
        run, steps, now = plan.run, plan.steps, plan.run.started_at
        postings = [
            posting_json(lease.name, step.new._asdict(), step.content, now)
            for step in steps
            if step.content
        ]
        row = recording.run_row(lease, plan, now) | {"open": len(postings)}
        return run_json(lease.name, row) | {"postings": postings, "evidence": run.evidence}

    async def look_up(self, lease: Lease, ids: Collection[str]) -> dict[str, StoredPosting]:
        return {}

    async def contents(self, postings: Mapping[str, StoredPosting]) -> dict[str, Content]:
        return {}

    async def waits(self) -> Mapping[str, float]:
        return self._waits

    async def take_turn(self, host: str, gap: float) -> float:
        return 0

    async def cached_robots(self, origin: str) -> str | None:
        return None

    async def save_robots(self, origin: str, body: str) -> None:
        """Nothing is kept."""

    def save_wait(self, host: str, until: float) -> None:
        """Nothing is kept."""

    async def renew(self) -> None:
        """Nothing is held."""

    def close(self) -> None:
        """Nothing is open."""


class RunStore(NoRunStore):
    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "database")
        self._latest: Future[Any] | None = None
        self._held: dict[str, Lease] = {}
        self._renewed_at = time.monotonic()
        self._lost_at: float | None = None
        self._closing = threading.Event()

    async def acquire(self, name: str) -> Lease:
        lease = await self._do(self._acquire, name)
        if lease.token:
            self._held[lease.token] = lease
        return lease

    async def record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        do = self._do if len(plan.steps) <= _BRIEF else self._on_thread
        try:
            return await do(self._record, lease, routing, plan)
        finally:
            self._held.pop(lease.token or "", None)

    async def look_up(self, lease: Lease, ids: Collection[str]) -> dict[str, StoredPosting]:
        return await self._do(leases.look_up, self.store, lease, ids) if ids else {}

    async def contents(self, postings: Mapping[str, StoredPosting]) -> dict[str, Content]:
        def load() -> dict[str, Content]:
            with self.store.read() as conn:
                found = writing.contents(conn, [each.version for each in postings.values()])
            return {key: found[each.version] for key, each in postings.items()}

        return await self._on_thread(load)

    async def waits(self) -> Mapping[str, float]:
        return await self._do(schedule.waits, self.store)

    async def take_turn(self, host: str, gap: float) -> float:
        return await self._do(schedule.take_turn, self.store, host, gap)

    async def cached_robots(self, origin: str) -> str | None:
        return await self._do(schedule.cached_robots, self.store, origin)

    async def save_robots(self, origin: str, body: str) -> None:
        await self._do(schedule.save_robots, self.store, origin, body)

    def save_wait(self, host: str, until: float) -> None:
        saving = self._submit(partial(schedule.save_wait, self.store, host, until))
        saving.add_done_callback(_log_failure)

    async def renew(self) -> None:
        if self._held and time.monotonic() - self._renewed_at >= leases.RENEW_SECONDS:
            await self._do(leases.renew, self.store, list(self._held.values()))
            self._renewed_at = time.monotonic()

    def close(self) -> None:
        self._closing.set()
        self._thread.shutdown()

    def _acquire(self, name: str) -> Lease:
        with self.store.write() as conn:
            if self._lost_at is not None:  # The last try may have won it without our hearing.
                leases.revoke(conn, leases.this_process(), [name])
            return leases.acquire_in(self.store, conn, name, self._take_kept(name), lately=True)

    def _take_kept(self, name: str) -> Kept | None:
        """The source's postings, for a run store that keeps them between runs."""
        return None

    def _record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        return recording.record(self.store, lease, routing, plan)

    async def _do(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        # Handing Python's lock between two busy threads costs more than brief work on SQLite does.
        if self.store.is_sqlite and (self._latest is None or self._latest.done()):
            with suppress(Busy), self.store.impatiently():
                return work(*args, **kwargs)
        return await self._on_thread(work, *args, **kwargs)

    async def _on_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._submit(partial(work, *args, **kwargs)))

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        self._latest = future = self._thread.submit(self._persist, work)
        return future

    def _persist(self, work: Callable[[], T]) -> T:
        """Do `work`, which must be safe to repeat, through a restart of PostgreSQL."""
        while True:
            try:
                result = work()
            except ConnectionLost as error:
                if self._lost_at is None:
                    self._lost_at = time.monotonic()
                    logger.warning("%s Trying again for %d seconds.", error, PATIENCE)
                if time.monotonic() - self._lost_at >= PATIENCE or self._closing.wait(0.25):
                    raise
            else:
                self._lost_at = None
                return result


def _log_failure(done: Future[Any]) -> None:
    if error := done.exception():
        logger.error("A host's wait could not be stored: %s", error)
