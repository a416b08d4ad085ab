"""What every view reads: the workspace, with the config as it now is."""

import hashlib
import threading
from dataclasses import dataclass

from flask import current_app

from jobmonitor.config import Config
from jobmonitor.config.loading import Reloader
from jobmonitor.core.errors import UserError
from jobmonitor.services.workspace import Workspace


@dataclass(frozen=True)
class Editing:
    """How a dashboard that writes was started."""

    origin: str | None = None
    """Where the vendor boards that it adds are asked, as with `add --origin`."""
    watching: bool = False
    """Whether this process also crawls."""
    examples: tuple[str, ...] = ()
    """Companies that `origin` is known to serve."""


class Dashboard:
    def __init__(self, workspace: Workspace, editing: Editing | None = None) -> None:
        workspace.open()
        self.workspace = workspace
        self.editable, self.editing = editing is not None, editing or Editing()
        self.config_problem: str | None = None
        self._reloader = Reloader(self.config.path) if self.config.path else None
        self._reloading = threading.Lock()

    @property
    def config(self) -> Config:
        return self.workspace.config(required=False)

    @property
    def cookie_name(self) -> str:
        """Cookies take no notice of ports, so each config's dashboard has a name of its own."""
        project = str(self.config.path or self.config.database).encode(errors="replace")
        return f"jobmonitor-{hashlib.sha256(project).hexdigest()[:8]}"

    def follow_config(self) -> None:
        """Take up an edit. After a bad one, the last good config stays."""
        with self._reloading:
            try:
                if self._reloader and self._reloader.refresh():
                    self.workspace = self.workspace.with_config(self._reloader.good[0])
                    self.config_problem = None
            except UserError:  # Its words may quote the file, which is not for every reader.
                self.config_problem = "The config was edited and can no longer be read."


def site() -> Dashboard:
    current: Dashboard = current_app.extensions["site"]
    return current
