"""Watching from Python, and asking whoever watches to run a source."""

import threading
from collections.abc import Sequence

from jobmonitor.api.workspace import Workspace
from jobmonitor.config.reloading import Reloader
from jobmonitor.core.errors import UserError
from jobmonitor.scheduling.watcher import Voice, Watcher
from jobmonitor.store.schedule import make_due


def watch(workspace: Workspace, voice: Voice, until: threading.Event) -> bool:
    """Crawl what is due, and send, until the event is set. The config may have no sources yet.

    It sets no signal handler, so any thread may call it. Returns False if a thread of its own is
    stuck, as on a database that does not answer.
    """
    path = workspace.config().path
    assert path is not None
    return Watcher(Reloader(path), workspace.store(), voice).run(until)


def run_soon(workspace: Workspace, names: Sequence[str]) -> None:
    """Make the sources due, for `watch` or `run --due` in any process that uses the database.

    A run in progress counts as the one asked for, and a host's Retry-After still holds.
    """
    for name in names:
        if workspace.config().source(name).paused:
            raise UserError(f'"{name}" is paused. Resume it with `jobmonitor resume {name}`.')
    make_due(workspace.store(), names)
