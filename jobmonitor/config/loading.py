"""Finding and reading the config file."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jobmonitor.config.model import Config
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.files import read_text

FILE_NAME = "jobmonitor.toml"


def find_config(path: str | Path | None = None, env: Mapping[str, str] = os.environ) -> Path:
    """Where the config is, or would be."""
    return Path(path or env.get("JOBMONITOR_CONFIG") or FILE_NAME).expanduser().absolute()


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
        raise UserError(f"{file} is not valid TOML: {error}. Mend that line.") from None
