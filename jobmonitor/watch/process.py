"""A worker process, as `watch` sees it. `worker.py` lists the messages between the two."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from jobmonitor.config import Config
from jobmonitor.core.shapes import Json

# Seconds.
GRACE = 5.0  # To record interrupted runs and exit.
PULSE = 2.0
STALLED_AFTER = 20.0
HUNG_AFTER = 300.0

# -P and PYTHONPATH: the worker imports what we did, not what the working folder holds.
COMMAND = [sys.executable, "-P", "-m", "jobmonitor.watch.worker"]
# A process group of its own keeps Ctrl-C from the worker. Each system ignores the other's way.
_OWN_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def start_child(command: list[str], **streams: Any) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
        creationflags=_OWN_GROUP_ON_WINDOWS,
        **streams,
    )


class WorkerProcess:
    """A thread serves each pipe, so no call here waits for the worker unless it says so."""

    def __init__(
        self, config: Config, text: str, now: float, on_run: Callable[[Json], None]
    ) -> None:
        self.config, self.started_at = config, now
        self.is_retired = False
        self.grown = 0  # Bytes of memory that it has gained since it was ready.
        self.silence = 0.0  # Seconds since it last spoke. Its supervisor counts them.
        self.is_ready = False
        self.error: str | None = None  # Why it ended.
        self._waiting: set[str] = set()
        self._running: set[str] = set()
        self._turn = threading.Lock()
        self._orders: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._process = start_child(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        first = {"path": str(config.path), "text": text, "database": config.database}
        # The last good config may name a saved password whose file has since been deleted.
        self._orders.put(first | {"passwords": dict(config.passwords)})
        threading.Thread(target=self._write, name="to worker", daemon=True).start()
        self._reader = threading.Thread(
            target=self._read, args=(on_run,), name="from worker", daemon=True
        )
        self._reader.start()

    def hand(self, names: Collection[str]) -> None:
        with self._turn:
            self._waiting.update(names)
        self._orders.put({"crawl": list(names)})

    def hand_market(self, companies: Mapping[str, str | None]) -> None:
        """`companies` has each board's, by its name."""
        with self._turn:
            self._waiting.update(companies)
        self._orders.put({"market": companies})

    def out(self) -> set[str]:
        """The sources that it was handed and has not recorded."""
        with self._turn:
            return self._waiting | self._running

    def at_fault(self) -> set[str]:
        """The sources that may have caused its end: those in progress, or else those waiting."""
        with self._turn:
            return set(self._running or self._waiting)

    def retire(self) -> None:
        """It finishes the runs in progress and exits. The rest are free for another worker."""
        if not self.is_retired:
            self.is_retired = True
            self._orders.put({"retire": True})
            with self._turn:
                self._waiting.clear()

    def interrupt(self) -> None:
        """It records the runs in progress as interrupted and exits."""
        self.retire()
        self._orders.put(None)

    def kill(self, why: str) -> None:
        self.error = self.error or why
        self._process.kill()

    def has_ended(self, deadline: float = 0) -> bool:
        """Waits for that until `deadline`, on the monotonic clock."""
        self._reader.join(max(deadline - time.monotonic(), 0))
        return not self._reader.is_alive()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # The worker may be dead.
            while order := self._orders.get():
                pipe.write(json.dumps(order).encode() + b"\n")
                pipe.flush()

    def _read(self, on_run: Callable[[Json], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for line in pipe:
                # Skip a line that a kill cut short, or that a library printed at start-up.
                if line.startswith(b'{"') and line.endswith(b"}\n"):
                    self._hear(json.loads(line), on_run)
        code = self._process.wait()
        self._orders.put(None)
        ending = f"it was killed by signal {-code}" if code < 0 else f"it exited with {code}"
        self.error = self.error or ending

    def _hear(self, news: Json, on_run: Callable[[Json], None]) -> None:
        self.silence, self.is_ready = 0, True
        if "began" in news:
            with self._turn:
                self._waiting.discard(news["began"])
                self._running.add(news["began"])
        elif "run" in news:
            on_run(news["run"])
            with self._turn:
                self._waiting.discard(news["run"]["source"])
                self._running.discard(news["run"]["source"])
        elif "grown" in news:
            self.grown = news["grown"]
        elif "error" in news:
            self.error = news["error"]
