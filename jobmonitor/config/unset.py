"""A config for editing it: nobody should need the mail password at hand to add a board."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jobmonitor.config import Config
from jobmonitor.config.passwords import with_saved
from jobmonitor.config.validation import VARIABLE, build_config

_SECTIONS = ("defaults", "sources", "channels", "alerts")


def config_without_unset(tables: Mapping[str, Any], path: Path) -> Config:
    """The validated config, less each part that reads a `${NAME}` which is not set."""
    kept, env = {}, with_saved(os.environ, path)
    for key, value in tables.items():
        if key in _SECTIONS and isinstance(value, dict):
            kept[key] = {name: entry for name, entry in value.items() if not _is_unset(entry, env)}
        elif not _is_unset(value, env):
            kept[key] = value
    if any(kept.get(key) != tables.get(key) for key in ("sources", "channels")):
        kept.pop("alerts", None)  # They may name what was left out.
    return build_config(kept, path, os.environ)


def _is_unset(value: object, env: Mapping[str, str]) -> bool:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return any(_is_unset(part, env) for part in parts)
    names = VARIABLE.findall(value) if isinstance(value, str) else ()
    return any(name not in env for name in names)
