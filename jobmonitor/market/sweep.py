"""Reading the market's boards that are due, in this process, until none is left.

- What falls due after the sweep began is left to the next, so that a sweep ends.
- A sweep of everything makes every board due. If it is stopped, the next carries on with those
  that are still due.
- A vendor's short rest is waited for. After a long one, its boards stay due.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from jobmonitor.config import Config
from jobmonitor.config.market import MarketSource
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, MINUTE
from jobmonitor.market import turns
from jobmonitor.runtime.crawls import CrawlerPool, drive
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.runtime.session import Session
from jobmonitor.spiders.loader import Loader
from jobmonitor.store import Store, key_values
from jobmonitor.store.market import ranking, schedule

_UNFINISHED = "market_sweep"  # When a sweep of everything began that has not ended.
_TICK = 0.2
_RANK_EVERY = MINUTE
_LONGEST_WAIT = 30.0


class Sweep:
    def __init__(self, config: Config, store: Store, *, everything: bool) -> None:
        self._config, self._store, self._everything = config, store, everything
        self._due_by = store.clock()
        self._out: set[str] = set()
        self._ended: list[Json] = []
        self._all_ended = asyncio.Event()
        self._loader = Loader.from_config(config)
        if everything:
            began = key_values.get(store, _UNFINISHED)
            if began is None or not 0 <= store.clock() - began < DAY:
                schedule.make_all_due(store)
                key_values.put(store, _UNFINISHED, store.clock())
            self._due_by = store.clock()

    def run(self, on_run: Callable[[Json], None], seconds: float | None = None) -> bool:
        """Takes no more boards after so many `seconds`. Returns False if it was interrupted."""
        config, store = self._config, self._store

        def ran(run: Json) -> None:
            session.reports.clear()
            self._ended.append(run)
            on_run(run)
            if len(self._ended) >= len(self._out):
                self._all_ended.set()

        session = Session(config, RunStore(store), store.clock, Pace(shared=True), ran)
        try:
            drive(session, lambda: self._supply(session, seconds))
        finally:
            self._note_ended()
        ranking.rank(config, store)
        if self._everything and not session.stopping:
            key_values.put(store, _UNFINISHED, None)
        return not session.stopping

    async def _supply(self, session: Session, seconds: float | None) -> None:
        pool = CrawlerPool(session, lambda source: None)
        began = ranked_at = busy_at = time.monotonic()
        try:
            while not session.stopping:
                is_over = seconds is not None and time.monotonic() - began > seconds
                self._all_ended.clear()
                await asyncio.to_thread(self._note_ended)
                boards = [] if is_over else await asyncio.to_thread(self._take)
                self._out.update(board.name for board in boards)
                pool.add((self._loader.board_spider(board.spider), board) for board in boards)
                if self._out:
                    busy_at = time.monotonic()
                elif is_over or not self._is_worth_waiting(time.monotonic() - busy_at):
                    break
                if time.monotonic() - ranked_at > _RANK_EVERY:
                    await asyncio.to_thread(ranking.rank, self._config, self._store)
                    ranked_at = time.monotonic()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._all_ended.wait(), _TICK)
        except Exception as error:
            session.fail(error)
        finally:
            pool.close()
            await pool.wait_closed()

    def _take(self) -> list[MarketSource]:
        return turns.take(
            self._config, self._store, self._out, due_by=self._due_by, everything=self._everything
        )

    def _note_ended(self) -> None:
        ended = [self._ended.pop(0) for _ in range(len(self._ended))]
        schedule.note_runs(self._config, self._store, ended)
        self._out.difference_update(run["source"] for run in ended)

    def _is_worth_waiting(self, waited: float) -> bool:
        assert self._config.market
        now, longest = self._store.clock(), _LONGEST_WAIT - waited
        vendors = schedule.vendors_now(self._store, self._config.market).values()
        return any(-_TICK < vendor.rest_until - now <= longest for vendor in vendors)
