"""Keeping a worker supplied with what is due, and replacing it when it is spent or has crashed."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from jobmonitor import scheduling
from jobmonitor.config import Config, Source
from jobmonitor.core.errors import StoreError
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import HOUR, MINUTE
from jobmonitor.scheduling import Timetable
from jobmonitor.store import Store
from jobmonitor.store.sources.fleet import Crashes
from jobmonitor.watch import process
from jobmonitor.watch.market import MarketSupply
from jobmonitor.watch.process import WorkerProcess

LONGEST_LIFE = 6 * HOUR
LONGEST_GAP = 5 * MINUTE  # A longer pause means that the machine slept, or its clock was set.
MOST_GROWTH = 60 * 2**20  # Bytes.
SHORTEST_LIFE = MINUTE  # Or a job that needs much memory would renew its worker endlessly.
MOST_RETIRED = 4
MOST_TRIALS = 4


class Supervisor:
    """One worker takes new work. Beside it, retired workers finish their runs, and sources that
    were in two crashes are on trial in workers of their own.
    """

    def __init__(
        self, store: Store, on_run: Callable[[Json], None], tell: Callable[[str], None]
    ) -> None:
        self.crashed: dict[str, Crashes] = {}
        self._store, self._on_run, self._tell = store, on_run, tell
        self.market = MarketSupply(store)
        self._timetable = Timetable(store)
        self._workers: list[WorkerProcess] = []  # Replaced, never changed: threads read it.
        self._trials: set[WorkerProcess] = set()
        self._progress = threading.Event()
        self._checked_at = time.monotonic()
        self._looked_at = store.clock()
        self._starting = threading.Lock()
        self._stopping = False

    def is_busy(self) -> bool:
        return any(worker.out() and not worker.has_ended() for worker in self._workers)

    def is_busy_with_own(self) -> bool:
        """Whether one of the user's own sources is out, even with a worker that has crashed."""
        return any(not w.config.sources.keys().isdisjoint(w.out()) for w in self._workers)

    def is_quiet(self) -> bool:
        """Whether none of the user's own sources is being crawled, or was in a crash."""
        return not self.crashed and not self.is_busy_with_own()

    def take_progress(self) -> bool:
        """Whether a worker has recorded a run of the user's own sources since the last call."""
        if made := self._progress.is_set():
            self._progress.clear()
        return made

    def check_workers(self) -> bool:
        """Call this often. It kills a worker that hangs, and says whether any has ended."""
        now = time.monotonic()
        # A long gap means that the machine was asleep, and the workers with it.
        passed, self._checked_at = min(now - self._checked_at, 1), now
        for worker in self._workers:
            worker.silence += passed
            if worker.silence > process.HUNG_AFTER:
                worker.kill("it stopped answering")
        return any(worker.has_ended() for worker in self._workers)

    def look_after(self, config: Config) -> None:
        """Account for the workers that have ended, and retire those that are spent."""
        now = self._store.clock()
        # A worker's connections and timers, such as a host's wait, do not outlast a sleep.
        has_slept, self._looked_at = abs(now - self._looked_at) > LONGEST_GAP, now
        for worker in self._workers:
            if worker.has_ended():
                self._workers = [other for other in self._workers if other is not worker]
                if not self._stopping:
                    self._account_for(worker, config)
                self._trials.discard(worker)
            elif has_slept or worker.config is not config or self._is_spent(worker):
                worker.retire()
        for worker in [each for each in self._workers if each.is_retired][:-MOST_RETIRED]:
            worker.interrupt()
        for name in list(self.crashed):
            if name not in config.sources or config.sources[name].paused:
                self.crashed.pop(name, None)

    def hand_out_due(self, config: Config, text: str) -> None:
        """`text` is the config as it was last good, which the file may no longer be."""
        out = {name for worker in self._workers for name in worker.out()}
        ready: list[Source] = []
        suspects: list[Source] = []
        for source in self._timetable.due(config, out):
            crashes = self.crashed.get(source.name, Crashes())
            if crashes.times < scheduling.CRASHES_BEFORE_PARTING:
                ready.append(source)
            elif not scheduling.is_resting(crashes, self._store.clock()):
                suspects.append(source)
        # The user's own boards go first: until one is read, the market leaves its vendor alone.
        own_out = [config.sources[name] for name in out if name in config.sources]
        ahead = {source.spider for source in (*ready, *own_out)}
        boards = self.market.take(config, out.difference(config.sources), without=ahead)
        with self._starting:
            if self._stopping:
                return
            if ready:
                worker = self._worker_on_duty() or self._start(config, text)
                worker.hand([source.name for source in ready])
            if boards:
                worker = self._worker_on_duty() or self._start(config, text)
                worker.hand_market({board.name: board.company for board in boards})
            for half in scheduling.parted(suspects)[: MOST_TRIALS - len(self._trials)]:
                worker = self._start(config, text)
                worker.hand([source.name for source in half])
                self._trials.add(worker)

    def stop(self, deadline: float) -> None:
        """Let the workers record what they have until `deadline`, on the monotonic clock."""
        with self._starting:
            self._stopping = True
            workers = self._workers
        for worker in workers:
            worker.interrupt()
        for worker in workers:
            if not worker.has_ended(deadline):
                worker.kill("it did not stop in time")
        for worker in workers:
            worker.has_ended(deadline + 1)

    def _worker_on_duty(self) -> WorkerProcess | None:
        return next((w for w in self._workers if not w.is_retired and w not in self._trials), None)

    def _start(self, config: Config, text: str) -> WorkerProcess:
        worker = WorkerProcess(config, text, self._store.clock(), partial(self._ran, config))
        self._workers = [*self._workers, worker]
        return worker

    def _ran(self, config: Config, run: Json) -> None:
        if run["source"] not in config.sources:
            self.market.ran(run)
            return
        self._on_run(run)
        # An interrupted run has not shown that it can end without a crash.
        if all(reason["code"] != "interrupted" for reason in run["reasons"]):
            self.crashed.pop(run["source"], None)
            self._progress.set()

    def _is_spent(self, worker: WorkerProcess) -> bool:
        if worker in self._trials:
            return not worker.out()
        if worker.is_ready and worker.silence > process.STALLED_AFTER:
            return True  # One run blocks the worker, so the others go to a new one.
        age = abs(self._store.clock() - worker.started_at)
        if not worker.is_ready or age < SHORTEST_LIFE:
            return False
        return age > LONGEST_LIFE or worker.grown > MOST_GROWTH

    def _account_for(self, worker: WorkerProcess, config: Config) -> None:
        """What it left unrecorded is due again. What may have caused that rests first."""
        if not (suspects := worker.at_fault()):
            return
        self._tell(
            f"A crawl failed: {(worker.error or '').rstrip('.')}. "
            f"{len(worker.out()):,} of its sources will be tried again."
        )
        was_alone = worker in self._trials and len(suspects) == 1
        self.market.crashed(suspects.difference(worker.config.sources))
        for name in suspects.intersection(worker.config.sources):
            times = self.crashed.get(name, Crashes()).times + 1
            self.crashed[name] = Crashes(times, self._store.clock())
            if was_alone and times >= scheduling.CRASHES_BEFORE_BLAME and name in config.sources:
                why = f"its crawl keeps failing: {worker.error}"
                with suppress(StoreError):  # Then the database is at fault, as the next look says.
                    self._on_run(scheduling.give_up(config, self._store, config.sources[name], why))
                    del self.crashed[name]
