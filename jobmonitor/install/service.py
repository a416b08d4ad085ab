"""The user's one service: `watch`, with its environment and its log in a private folder.

A service has no shell, so the variables that the config needs are kept in a file there.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

import jobmonitor
from jobmonitor.config import Config, load_config
from jobmonitor.config.passwords import is_saved_name
from jobmonitor.config.validation import VARIABLE
from jobmonitor.core.errors import UserError
from jobmonitor.install.managers import manager_of
from jobmonitor.matching.terms import refuse_unknown_places
from jobmonitor.system.files import read_text
from jobmonitor.system.saving import replace_file, replacing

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


PLATFORM = sys.platform


class Service:
    def __init__(self) -> None:
        self.folder = user_state_path("jobmonitor", appauthor=False) / "service"
        self.log = self.folder / "watch.log"
        self.environment = self.folder / "environment.json"
        self.manager = manager_of(PLATFORM, self.folder)

    def is_installed(self) -> bool:
        return self.manager.file.exists()

    def config_path(self) -> Path | None:
        """The config that it was installed for."""
        named = self._saved().get("JOBMONITOR_CONFIG")
        return Path(named) if named else None

    def definition(self, config_path: Path) -> str:
        """It names files, and holds no secret."""
        command = [*self.manager.program(), "--config", str(config_path)]
        command += ["watch", "--log", str(self.log), "--environment", str(self.environment)]
        for word in command:
            if any(char < " " or "\ud800" <= char <= "\udfff" for char in word):
                raise UserError(
                    f"A service cannot name {word!r}, which has a control character or is not "
                    "UTF-8. Rename it, and run this again."
                )
        return self.manager.definition(command)

    def install(self, config_path: Path, *, force: bool = False) -> Config:
        """Start it, in place of any earlier one, whose files are put back if that fails."""
        earlier = self._saved() if self.config_path() == config_path else {}
        env = {**lasting(earlier), **os.environ}
        config = _usable(config_path, env)
        definition = self.definition(config_path).encode(self.manager.encoding)
        _check_import()
        if not force:
            self._check_reach(config_path, config)
        variables = needed(config.written, env)
        self._make_folder()
        with _restored_on_error(self.environment, self.manager.file):
            write(self.environment, variables | {"JOBMONITOR_CONFIG": str(config_path)})
            replace_file(self.manager.file, definition)
            self.manager.start()
        return config

    def uninstall(self) -> None:
        """The log stays."""
        if self.is_installed():
            self.manager.remove()
        self.environment.unlink(missing_ok=True)

    def problem(self) -> str | None:
        """Why it would not start, if it had to now."""
        try:
            saved = read(self.environment)
            _usable(self.config_path(), saved)
        except UserError as error:
            return str(error)
        return None

    def _check_reach(self, config_path: Path, config: Config) -> None:
        """Our own checks run in a terminal, which may open more folders than a service."""
        needs = {config_path: "the config", Path(sys.executable): "Python"}
        needs[Path(jobmonitor.__file__).parent] = "jobmonitor itself"
        if "://" not in config.database:
            needs[Path(config.database)] = "the database"
        if path := self.manager.out_of_reach(needs):
            raise UserError(
                f"macOS keeps services out of Desktop, Documents, Downloads and iCloud Drive, and "
                f"{needs[path]} is at {path}. Nothing was installed. Move it elsewhere, such as "
                "to a folder directly in your home. If you have given Python Full Disk Access, "
                "add --force."
            )

    def _saved(self) -> dict[str, str]:
        with suppress(UserError):
            return read(self.environment)
        return {}

    def _make_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
        except OSError as error:
            raise UserError(
                f"Cannot make {self.folder}: {error.strerror}. Nothing was installed."
            ) from None


def _usable(config_path: Path | None, env: Mapping[str, str]) -> Config:
    config = load_config(config_path, env=env)
    refuse_unknown_places(config.routing.rules)
    return config


def _check_import() -> None:
    """`python -m jobmonitor` works in a clone that was never installed. A service would not."""
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [sys.executable, "-P", "-c", "import jobmonitor"]
    if subprocess.run(command, env=bare, capture_output=True).returncode:
        raise UserError(
            f"jobmonitor is not installed in {sys.executable}, so a service could not start it. "
            "Run `pip install .` in the clone first."
        )


@contextmanager
def _restored_on_error(*files: Path) -> Iterator[None]:
    before = {file: file.read_bytes() for file in files if file.exists()}
    try:
        yield
    except UserError:
        for file in files:
            with suppress(OSError, UserError):
                if file in before:
                    replace_file(file, before[file])
                else:
                    file.unlink()
        raise
