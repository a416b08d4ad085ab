"""What every view reads: the database, and the config as it now is."""

import threading
from contextlib import suppress

from flask import current_app

from jobmonitor.config import Config, load_config
from jobmonitor.core.errors import UserError
from jobmonitor.store import Store


class Site:
    def __init__(self, config: Config, store: Store) -> None:
        self.store, self.config = store, config
        self.config_problem: str | None = None
        self._stamp = self._file_stamp()
        self._reloading = threading.Lock()

    def follow_config(self) -> None:
        """Take up an edit. After a bad one, the last good config stays."""
        with self._reloading:
            if (stamp := self._file_stamp()) == self._stamp:
                return
            self._stamp, self.config_problem = stamp, None
            try:
                self.config = load_config(self.config.path)
            except UserError:  # Its words may quote the file, which is not for every reader.
                self.config_problem = "The config was edited and can no longer be read."

    def _file_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            if self.config.path:
                stat = self.config.path.stat()
                return stat.st_mtime_ns, stat.st_size
        return None


def site() -> Site:
    current: Site = current_app.extensions["site"]
    return current
