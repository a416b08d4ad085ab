"""Finding and reading the config file, and reading it again after an edit."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from jobmonitor.config.model import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.system.files import decode_file, read_bytes, read_text

FILE_NAME = "jobmonitor.toml"
_BACKSLASH_ADVICE = r" Text with backslashes goes in single quotes: 'C:\Users\me\jobs.db'."


def find_config(path: str | Path | None = None, env: Mapping[str, str] = os.environ) -> Path:
    """Where the config is, or would be: the one named, the current folder's, or the user's own."""
    file = named_or_here(path, env)
    if path or env.get("JOBMONITOR_CONFIG") or os.path.lexists(file):
        return file
    own = users_config()
    return own if os.path.lexists(own) else file


def named_or_here(path: str | Path | None = None, env: Mapping[str, str] = os.environ) -> Path:
    """The config that was named, else the current folder's. It may not exist."""
    return Path(path or env.get("JOBMONITOR_CONFIG") or FILE_NAME).expanduser().absolute()


def users_config() -> Path:
    """The config in the user's own config folder. Neither may exist."""
    from platformdirs import user_config_path

    return user_config_path("jobmonitor", appauthor=False) / FILE_NAME


def start_config(path: str | Path | None = None, env: Mapping[str, str] = os.environ) -> Path:
    """Where `start` writes a new config: the one named, else the user's own, whose folder is made.

    The database and the passwords go beside it, and the current folder may be synced to a cloud.
    """
    file = find_config(path, env)
    if path or env.get("JOBMONITOR_CONFIG") or os.path.lexists(file):
        return file
    own = users_config()
    try:
        own.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot make the folder {own.parent}: {error.strerror}. "
            "Name a config elsewhere with --config."
        ) from None
    return own


def load_config(
    path: str | Path | None = None, *, required: bool = True, env: Mapping[str, str] = os.environ
) -> Config:
    """Read and validate the config. Unless it is `required` or was named, it may be absent."""
    file = find_config(path, env)
    if file.exists():
        return build_config(parse_toml(read_text(file), file), file, env)
    if required or path or env.get("JOBMONITOR_CONFIG"):
        raise no_config(file)
    return build_config({}, None, env)


def no_config(file: Path) -> UserError:
    return UserError(
        f"There is no config at {file}. Run `jobmonitor init` to write one, "
        "or name yours with --config or JOBMONITOR_CONFIG."
    )


def parse_toml(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = _BACKSLASH_ADVICE if re.search(r"'\\'|hex value", str(error)) else ""
        raise UserError(f"{file} is not valid TOML: {error}. Mend that line.{advice}") from None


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
