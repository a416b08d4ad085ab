"""The market's part in `watch`: what to hand to a worker, and what to do with its reports.

With nothing due, the database is asked a few times a minute, whatever the number of boards.
"""

import subprocess
import sys
import threading
from collections import deque
from collections.abc import Collection

from jobmonitor.config import Config
from jobmonitor.config.market import MarketSource
from jobmonitor.core.shapes import Json
from jobmonitor.market import turns
from jobmonitor.store import Store
from jobmonitor.store.market import schedule
from jobmonitor.watch.process import start_child

_LOOK_EVERY_AT_REST = 15.0


def download_directories(config: Config, stop: threading.Event) -> None:
    """In a process of its own, or `watch` would keep the 100 MB that a large one takes to read.

    How it went is in the database.
    """
    command = [sys.executable, "-P", "-m", "jobmonitor", "--config", str(config.path)]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with start_child([*command, "market", "refresh"], **streams) as child:
        while child.poll() is None:
            if stop.wait(0.1):
                child.kill()
                return


class MarketSupply:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._ended: deque[Json] = deque()
        self._at_rest: tuple[Config, float] | None = None  # Under which config, and since when.
        self._has_read = False

    def ran(self, run: Json) -> None:
        """Any thread may call this."""
        self._ended.append(run)

    def crashed(self, names: Collection[str]) -> None:
        self._ended.extend(map(schedule.crash_report, names))

    def wake(self) -> None:
        """Boards may have come due before their time."""
        self._at_rest = None

    def take_progress(self) -> bool:
        """Whether a run was noted since the last call."""
        has_read, self._has_read = self._has_read, False
        return has_read

    def note_ended(self, config: Config) -> None:
        ended = list(self._ended.copy())
        if ended:
            schedule.note_runs(config, self._store, ended)
            self._at_rest, self._has_read = None, True
        for _ in ended:  # Not sooner, in case the database fails.
            self._ended.popleft()

    def take(
        self, config: Config, out: Collection[str], without: Collection[str]
    ) -> list[MarketSource]:
        """`out` must have been read before this call, so that no board is in neither place."""
        self.note_ended(config)
        now, at_rest = self._store.clock(), self._at_rest
        if not turns.is_read_here(config):
            return []
        if at_rest and at_rest[0] is config and 0 <= now - at_rest[1] < _LOOK_EVERY_AT_REST:
            return []
        boards = turns.take(config, self._store, out, without=without)
        self._at_rest = None if boards or without else (config, now)
        return boards
