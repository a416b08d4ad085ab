"""The thread that works through the stored look-ups."""

import threading

from flask import current_app

from jobmonitor.services import lookups
from jobmonitor.web.edit.tasks import problem_of
from jobmonitor.web.site import Dashboard

_LONGEST_SLEEP = 30.0  # Seconds. A timer does not count the time that a laptop sleeps.


class LookupWorker:
    """Its thread runs only while a row waits."""

    def __init__(self, dashboard: Dashboard) -> None:
        self.problem: str | None = None  # What stopped its last try, such as a faulty config.
        self._dashboard = dashboard
        self._wanted = threading.Event()
        self._starting = threading.Lock()
        self._is_running = False

    def wake(self) -> None:
        """Look up whatever is due now."""
        with self._starting:
            self._wanted.set()
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._work, name="look-ups", daemon=True).start()

    def _work(self) -> None:
        while True:
            self._wanted.clear()
            if (wait := self._look_up()) is not None:
                self._wanted.wait(min(wait, _LONGEST_SLEEP))
                continue
            with self._starting:
                if not self._wanted.is_set():
                    self._is_running = False
                    return

    def _look_up(self) -> float | None:
        """Returns how long it is until the next row is due."""
        workspace = self._dashboard.workspace
        try:
            due_at = lookups.look_up_due(workspace, self._dashboard.editing.origin)
        except Exception as error:  # The rows stay as they are, and their page says why.
            self.problem = workspace.redact(problem_of(error))
            return _LONGEST_SLEEP
        self.problem = None
        return None if due_at is None else due_at - workspace.clock()


def worker() -> LookupWorker:
    current: LookupWorker = current_app.extensions["look-ups"]
    return current
