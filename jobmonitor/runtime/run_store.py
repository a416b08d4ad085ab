"""The crawl's way to the database.

- `NoRunStore` serves `check`, and writes nothing. `RunStore` leases sources and records runs.
- Sources that begin together are leased together, and small runs that end together share a commit.
- Whatever may take long is done on one thread, so that downloads go on meanwhile.
- If the connection to PostgreSQL is lost, the work is tried again for up to a minute.
- `CachingRunStore` serves `watch`, and keeps unchanged sources' postings in memory between runs.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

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
from jobmonitor.store.market import schedule as market_schedule
from jobmonitor.store.postings import marks, writing
from jobmonitor.store.shapes import posting_json, run_json
from jobmonitor.store.sources import recording, schedule
from jobmonitor.store.sources.recording import FinishedRun

P = ParamSpec("P")
T = TypeVar("T")

RECONNECT_SECONDS = 60.0  # With PostgreSQL away for longer, our leases may have run out.
_MOST_STEPS_WITHOUT_A_THREAD = 1_000  # Recording more would hold up other sources' downloads.
_WAIT_FOR_OTHER_RUNS = 0.05  # Seconds.

logger = logging.getLogger(__name__)

C = TypeVar("C")
R = TypeVar("R")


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
            if step.content and step.new.is_open
        ]
        row = recording.run_row(lease, plan, now) | {"open": len(postings)}
        return run_json(lease.name, row) | {"postings": postings, "evidence": run.evidence}

    async def look_up(self, lease: Lease, ids: Collection[str]) -> dict[str, StoredPosting]:
        return {}

    async def contents(self, postings: Mapping[str, StoredPosting]) -> dict[str, Content]:
        return {}

    async def marked(self, postings: Mapping[str, StoredPosting]) -> set[str]:
        return set()

    async def waits(self) -> Mapping[str, float]:
        return self._waits

    async def take_turn(self, host: str, gap: float) -> float:
        return 0

    async def fails_alone(self, market_board: str) -> bool:
        return False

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
        self._held: dict[str, Lease] = {}  # By the source's name.
        self._acquiring = _CallGroup[str, Lease](lambda names: self._do(self._acquire, names))
        self._recording = _CallGroup(
            self._record_group, _WAIT_FOR_OTHER_RUNS, lambda: len(self._held)
        )
        self._renewed_at = time.monotonic()
        self._lost_at: float | None = None
        self._closing = threading.Event()

    async def acquire(self, name: str) -> Lease:
        lease = await self._acquiring.call(name)
        if lease.token:
            self._held[name] = lease
        return lease

    async def record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        try:
            return await self._recording.call(FinishedRun(lease, routing, plan))
        finally:
            if self._held.get(lease.name) is lease:
                del self._held[lease.name]

    async def _record_group(self, finished: list[FinishedRun]) -> list[Json]:
        steps = sum(len(each.plan.steps) for each in finished)
        do = self._do if steps <= _MOST_STEPS_WITHOUT_A_THREAD else self._on_thread
        return await do(self._record, finished)

    async def look_up(self, lease: Lease, ids: Collection[str]) -> dict[str, StoredPosting]:
        return await self._do(leases.look_up, self.store, lease, ids) if ids else {}

    async def contents(self, postings: Mapping[str, StoredPosting]) -> dict[str, Content]:
        def load() -> dict[str, Content]:
            with self.store.read() as conn:
                found = writing.contents(conn, [each.version for each in postings.values()])
            return {key: found[each.version] for key, each in postings.items()}

        do = self._do if len(postings) <= _MOST_STEPS_WITHOUT_A_THREAD else self._on_thread
        return await do(load) if postings else {}

    async def marked(self, postings: Mapping[str, StoredPosting]) -> set[str]:
        """The ids of those that the user has marked."""
        ids = {each.pk: key for key, each in postings.items()}
        return (
            {ids[pk] for pk in await self._do(marks.marked_among, self.store, ids)}
            if ids
            else set()
        )

    async def waits(self) -> Mapping[str, float]:
        return await self._do(schedule.waits, self.store)

    async def take_turn(self, host: str, gap: float) -> float:
        return await self._do(schedule.take_turn, self.store, host, gap)

    async def fails_alone(self, market_board: str) -> bool:
        return await self._do(market_schedule.fails_alone, self.store, market_board)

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

    def _acquire(self, names: Sequence[str]) -> list[Lease]:
        with self.store.write() as conn:
            if self._lost_at is not None:  # The lost connection may have taken the leases.
                leases.revoke(conn, leases.this_process(), names)
            return leases.acquire_all(self.store, conn, names, self._take_kept, lately=True)

    def _take_kept(self, name: str) -> Kept | None:
        """The source's postings, for a run store that keeps them between runs."""
        return None

    def _record(self, finished: Sequence[FinishedRun]) -> list[Json]:
        return recording.record_all(self.store, finished)

    async def _do(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        # Switching threads costs more than a short SQLite call, so try that on this thread first.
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
                    logger.warning("%s Trying again for %d seconds.", error, RECONNECT_SECONDS)
                if time.monotonic() - self._lost_at >= RECONNECT_SECONDS or self._closing.wait(
                    0.25
                ):
                    raise
            else:
                self._lost_at = None
                return result


def _log_failure(done: Future[Any]) -> None:
    if error := done.exception():
        logger.error("A host's wait could not be stored: %s", error)


MOST_POSTINGS = 30_000  # About 25 MB.


class CachingRunStore(RunStore):
    """After a run that changed no posting, the next run need not load them again."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._kept: dict[str, Kept] = {}
        self._postings = 0

    def _take_kept(self, name: str) -> Kept | None:
        if kept := self._kept.pop(name, None):
            self._postings -= len(kept.known)
        return kept

    def _record(self, finished: Sequence[FinishedRun]) -> list[Json]:
        reports = super()._record(finished)
        for (lease, _, plan), report in zip(finished, reports, strict=True):
            self._keep(lease, plan, report)
        return reports

    def _keep(self, lease: Lease, plan: Plan, report: Json) -> None:
        # `accept` changes held postings without a run, which we could not tell.
        untouched = all(step.new == step.old and not step.new.held for step in plan.steps)
        fits = self._postings + len(lease.known) <= MOST_POSTINGS
        # Nor could we tell that a thin posting's text was asked for.
        if untouched and fits and not plan.terms.thin and report["outcome"] == "complete":
            self._kept[lease.name] = Kept(lease.source_id, plan.run.started_at, lease.known)
            self._postings += len(lease.known)


class _CallGroup(Generic[C, R]):
    """Gathers calls that come close together, so that one transaction serves them all.

    `serve` gives a result for each call. If it raises, so does every call of that group.
    A call waits for others for at most `seconds`, and not at all once `expected()` have come.
    """

    def __init__(
        self,
        serve: Callable[[list[C]], Awaitable[Sequence[R]]],
        seconds: float = 0,
        expected: Callable[[], int] = lambda: 1,
    ) -> None:
        self._serve, self._seconds, self._expected = serve, seconds, expected
        self._calls: list[C] = []
        self._is_full = asyncio.Event()
        self._serving: asyncio.Task[Sequence[R]] | None = None

    async def call(self, call: C) -> R:
        if self._serving is None:
            self._is_full = asyncio.Event()
            self._serving = asyncio.ensure_future(self._gather())
        at = len(self._calls)
        self._calls.append(call)
        if len(self._calls) >= self._expected():
            self._is_full.set()
        results = await asyncio.shield(self._serving)
        return results[at]

    async def _gather(self) -> Sequence[R]:
        timer = asyncio.get_running_loop().call_later(self._seconds, self._is_full.set)
        await self._is_full.wait()
        timer.cancel()
        calls, self._calls, self._serving = self._calls, [], None
        return await self._serve(calls)
