"""Following edits to the config file, for commands that keep running."""

import os
from collections.abc import Callable
from pathlib import Path

from jobmonitor.config.loading import parse_toml
from jobmonitor.config.model import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.files import decode_file, read_bytes


class Reloader:
    """Compares the file's bytes, because its size and times can stay the same through an edit."""

    def __init__(self, path: Path) -> None:
        self._path = path
        data = read_bytes(path)
        self._seen: bytes | None = data
        self._tried: bytes | None = data
        self.good = self._parse(data)
        """The last good config and its text, as one value, because other threads read it."""

    def is_steady(self) -> bool:
        """Whether the file is as the last call found it. An editor may empty it while saving."""
        before, self._seen = self._seen, self._contents()
        return self._seen == before

    def has_new_edit(self) -> bool:
        """Whether the file is steady, and `refresh` has not yet tried what it holds."""
        return self.is_steady() and self._seen != self._tried

    def refresh(self, check: Callable[[Config], None] | None = None) -> bool:
        """Whether an edit has come into force.

        Raises UserError, once for each edit, if the file is bad or `check` refuses it.
        """
        data = self._contents()
        if data == self._tried:
            return False
        self._tried = data
        # A file that could not be read is read again, for the error that says why.
        config, text = self._parse(read_bytes(self._path) if data is None else data)
        if check:
            check(config)
        self.good = config, text
        return True

    def _contents(self) -> bytes | None:
        try:
            return read_bytes(self._path)
        except UserError:
            return None

    def _parse(self, data: bytes) -> tuple[Config, str]:
        text = decode_file(data, self._path).text
        return build_config(parse_toml(text, self._path), self._path, os.environ), text
