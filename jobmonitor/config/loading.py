"""Finding and reading the config file."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jobmonitor.config.model import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.files import read_text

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
