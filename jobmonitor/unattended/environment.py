"""The environment that a config needs, kept in a private file for a service that has no shell."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jobmonitor.config.passwords import is_saved_name
from jobmonitor.config.validation import VARIABLE
from jobmonitor.core.errors import UserError
from jobmonitor.files import read_text
from jobmonitor.saving import replacing

# What jobmonitor and its libraries read by themselves.
_PATHS = ("PATH", "PYTHONPATH", "SSL_CERT_FILE", "SSL_CERT_DIR")
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_POSTGRESQL = ("PGHOST", "PGPORT", "PGUSER", "PGPASSWORD", "PGPASSFILE", "PGSSLMODE")


def variables_in(tables: Mapping[str, Any]) -> list[str]:
    """The names of a config's `${NAME}`s."""
    return sorted(set(VARIABLE.findall(json.dumps(tables, default=str))))


def needed(tables: Mapping[str, Any], env: Mapping[str, str]) -> dict[str, str]:
    """What a `watch` on these tables would read from `env`, in a form that suits any folder."""
    named = [name for name in variables_in(tables) if not is_saved_name(name)]
    names = [*named, *_PROXIES, *map(str.lower, _PROXIES), *_POSTGRESQL]
    kept = {name: env[name] for name in names if name in env}
    for name in _PATHS:
        if paths := [path for path in env.get(name, "").split(os.pathsep) if path]:
            kept[name] = os.pathsep.join(map(os.path.abspath, paths))
    if database := env.get("JOBMONITOR_DATABASE"):
        path = Path(database.removeprefix("sqlite:///")).expanduser()
        is_server = database.startswith("postgres") and "://" in database
        kept["JOBMONITOR_DATABASE"] = database if is_server else str(path.absolute())
    return kept


def lasting(saved: Mapping[str, str]) -> dict[str, str]:
    """What need not be exported again for a new install. A proxy that is gone should be gone."""
    return {name: value for name, value in saved.items() if name.upper() not in _PATHS + _PROXIES}


def write(file: Path, variables: Mapping[str, str]) -> None:
    with replacing(file) as draft:
        draft.chmod(0o600)
        draft.write_text(json.dumps(variables, indent=2) + "\n", encoding="utf-8")


def read(file: Path) -> dict[str, str]:
    try:
        found = json.loads(read_text(file))
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or not all(_is_variable(*pair) for pair in found.items()):
        raise UserError(f'{file} must be one JSON object of texts, such as {{"NAME": "value"}}.')
    return found


def adopt(file: Path) -> None:
    """Make the file's variables this process's, and so its workers'."""
    variables = read(file)
    os.environ.update(variables)
    # Python read this one before we could set it.
    sys.path += filter(None, variables.get("PYTHONPATH", "").split(os.pathsep))


def _is_variable(name: str, value: object) -> bool:
    return isinstance(value, str) and bool(name) and "=" not in name and "\0" not in name + value
