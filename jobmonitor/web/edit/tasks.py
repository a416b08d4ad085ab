"""Work that outlasts its request. Each task has a thread, and a page shows how far it is."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from flask import Response, current_app, make_response

from jobmonitor.core.errors import UserError
from jobmonitor.web.site import site

_KEPT = 20
_REFRESH_SECONDS = 2

Progress = TypeVar("Progress")


@dataclass
class Task(Generic[Progress]):
    kind: str
    state: Progress
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    problem: str | None = None
    _thread: threading.Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def run(self, work: Callable[[], object]) -> None:
        redact = site().config.secrets.redact

        def guarded() -> None:
            try:
                work()
            except Exception as error:  # Shown on the task's page, since nobody waits for it.
                self.problem = redact(problem_of(error))

        self.problem = None
        self._thread = threading.Thread(target=guarded, name=self.kind, daemon=True)
        self._thread.start()


def problem_of(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    return f"Unexpected error: {type(error).__name__}: {error}"


def new_task(kind: str, state: Progress) -> Task[Progress]:
    task, tasks = Task(kind, state), _tasks()
    for ended in [each for each in list(tasks.values()) if not each.is_running][:-_KEPT]:
        tasks.pop(ended.id, None)
    tasks[task.id] = task
    return task


def find_task(kind: str, task_id: str) -> Task[Any] | None:
    """None for one from before the dashboard last started."""
    task = _tasks().get(task_id)
    return task if task and task.kind == kind else None


def tasks_of(kind: str) -> list[Task[Any]]:
    """Oldest first."""
    return [task for task in list(_tasks().values()) if task.kind == kind]


def refreshing(page: str, *, again: bool) -> Response:
    """A page that asks for itself again, with no script."""
    response = make_response(page)
    if again:
        response.headers["Refresh"] = str(_REFRESH_SECONDS)
    return response


def _tasks() -> dict[str, Task[Any]]:
    tasks: dict[str, Task[Any]] = current_app.extensions.setdefault("tasks", {})
    return tasks
