"""Crawling what is due in child processes, so that a crash or a leak ends with its process."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from jobmonitor.config import Config, Source
from jobmonitor.scheduling import batches
from jobmonitor.store import Store, StoreError
from jobmonitor.store.fleet import Crashes
from jobmonitor.store.shapes import Json

MOST_CHILDREN = 8
# -P and PYTHONPATH: the child imports what we did, not what the working folder holds.
COMMAND = [sys.executable, "-P", "-m", "jobmonitor.scheduling.child"]


class Child:
    def __init__(
        self, config: Config, text: str, sources: Sequence[Source], on_run: Callable[[Json], None]
    ) -> None:
        self.names = {source.name for source in sources}
        self.error: str | None = None  # How it ended, which matters if it left any.
        self._recorded: list[str] = []
        self._taken = 0
        self.process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for us to pass on.
        )
        orders = {
            "path": str(config.path),
            "text": text,
            "database": config.database,
            "sources": [source.name for source in sources],
        }
        self._talk = threading.Thread(target=self._converse, args=(orders, on_run), daemon=True)
        self._talk.start()

    def _converse(self, orders: Json, on_run: Callable[[Json], None]) -> None:
        process = self.process
        assert process.stdin
        assert process.stdout
        with suppress(OSError):  # It died before it had read.
            process.stdin.write(json.dumps(orders).encode() + b"\n")
            process.stdin.flush()
        with process.stdout, suppress(ValueError):  # A line that a kill cut short.
            for news in map(json.loads, process.stdout):
                if "run" in news:
                    self._recorded.append(news["run"]["source"])
                    on_run(news["run"])
                else:
                    self.error = news["error"]
        code = process.wait()
        with suppress(OSError):
            process.stdin.close()
        ending = f"it was killed by signal {-code}" if code < 0 else f"it exited with {code}"
        self.error = self.error or ending

    def has_ended(self, wait: float = 0) -> bool:
        self._talk.join(max(wait, 0))
        return not self._talk.is_alive()

    def left(self) -> set[str]:
        return self.names.difference(self._recorded[:])

    def take_recorded(self) -> list[str]:
        """Those recorded since the last call."""
        fresh = self._recorded[self._taken :]
        self._taken += len(fresh)
        return fresh


class Crawls:
    def __init__(self, store: Store, on_run: Callable[[Json], None]) -> None:
        self.children: list[Child] = []
        self.crashed: dict[str, Crashes] = {}
        self._store, self._on_run = store, on_run
        self._turn = threading.Lock()

    def start_due(self, config: Config, text: str) -> None:
        """`text` is the config as it was last good, which the file may no longer be."""
        with self._turn:
            out = {name for child in self.children for name in child.left()}
            for child in self.children:
                self._absolve(child)
            watched = {name for name, source in config.sources.items() if not source.paused}
            self.crashed = {name: self.crashed[name] for name in self.crashed.keys() & watched}
            due = batches.find_due(config, self._store, out, self.crashed)
            for batch in filter(None, [due.ready, *batches.parted(due.suspects)]):
                if len(self.children) < MOST_CHILDREN:
                    self.children = [*self.children, Child(config, text, batch, self._on_run)]

    def collect(self, config: Config) -> list[Child]:
        """The children that have ended. What they left unrecorded is due again, after a rest."""
        with self._turn:
            ended = [child for child in self.children if child.has_ended()]
            for child in ended:
                self._absolve(child)
                for name in child.left():
                    times = self.crashed.get(name, Crashes()).times + 1
                    self.crashed[name] = Crashes(times, self._store.clock())
                    if len(child.names) == 1 and times >= batches.CRASHES_BEFORE_BLAME:
                        self._blame(config, name, f"its crawl keeps failing: {child.error}")
            self.children = [child for child in self.children if child not in ended]
            return ended

    def stop(self, deadline: float) -> None:
        """Let them record what they have until `deadline`, on the monotonic clock."""
        for child in self.children:
            child.process.terminate()
        for child in self.children:
            if not child.has_ended(deadline - time.monotonic()):
                child.process.kill()
                child.has_ended(1)

    def _absolve(self, child: Child) -> None:
        for name in child.take_recorded():
            self.crashed.pop(name, None)

    def _blame(self, config: Config, name: str, why: str) -> None:
        with suppress(StoreError):  # Then the database is to blame, and the next round says so.
            if source := config.sources.get(name):
                self._on_run(batches.give_up(config, self._store, source, why))
                del self.crashed[name]
