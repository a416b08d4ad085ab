"""`watch`'s loop, ticked by hand on the test's clock. Its workers are real processes."""

from contextlib import suppress

import psutil

from jobmonitor.cli.watch import Log
from jobmonitor.config.loading import Reloader
from jobmonitor.services.rounds import search_for_moved_boards
from jobmonitor.watch import process
from jobmonitor.watch.watcher import Watcher
from tests.kit import forking
from tests.kit.waiting import until


def workers(pid=None):
    """The ids of a process's workers. On Windows, Python runs as the child of a launcher."""
    parents = {}
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error, OSError):  # It has just ended.
            command = child.cmdline() and forking.commands.get(child.pid, child.cmdline())
            if command[-1:] == process.COMMAND[-1:]:
                parents[child.pid] = child.ppid()
    return {worker for worker, parent in parents.items() if parent not in parents}


class Loop:
    def __init__(self, project):
        self.clock = project.clock
        reloader = Reloader(project.path)
        self.watcher = Watcher(
            reloader, project.store, Log(reloader, self.clock), search_for_moved_boards
        )

    def settle(self, after=0):
        """Tick until nothing more comes of it."""
        self.clock.advance(after)
        for _ in range(4):
            self.watcher.tick()
            until(self.watcher.is_idle)

    def settle_chores(self, after=0):
        """Tick once, and wait for what that starts, but for no crawl."""
        until(lambda: not self.watcher.has_chores())
        self.clock.advance(after)
        self.watcher.tick()
        until(lambda: not self.watcher.has_chores())

    def until(self, condition, step=1):
        """Tick, moving the clock by `step` each time, until `condition` holds."""

        def tick():
            self.clock.advance(step)
            self.watcher.tick()
            return condition()

        until(tick)
