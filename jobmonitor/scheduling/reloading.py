"""The config, as it was when it was last good."""

import os
from pathlib import Path

from jobmonitor.config import Config
from jobmonitor.config.loading import parse_toml
from jobmonitor.config.sharing import share
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.files import read_text
from jobmonitor.scheduling.nodes import has_nodes


class Reloader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = self._tried = self._stamp()
        self.good = self._read()
        """The config and its text, as one value, because threads read it."""

    def refresh(self) -> bool:
        """Whether an edit has come into force. Raises UserError, once, for a bad one."""
        before, self._seen = self._seen, self._stamp()
        # An editor may empty or remove the file for a moment, so it has to hold still first.
        if self._seen != before or self._seen == self._tried:
            return False
        self._tried = self._seen
        config, text = self._read()
        if config.database != self.good[0].database:
            raise UserError(f"`database` has changed in {self._path}. That needs a restart.")
        self.good = config, text
        return True

    def _read(self) -> tuple[Config, str]:
        text = read_text(self._path)
        config = build_config(parse_toml(text, self._path), self._path, os.environ)
        if has_nodes(config):
            share(config)  # Refuses what may not go to the nodes.
        return config, text

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_size, found.st_ctime_ns
