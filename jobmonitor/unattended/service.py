"""The user's one service: `watch`, with its environment and its log in a private folder."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_state_path

from jobmonitor.config import Config, load_config
from jobmonitor.core.errors import UserError
from jobmonitor.matching.terms import refuse_unknown_places
from jobmonitor.saving import replace_file
from jobmonitor.unattended import environment
from jobmonitor.unattended.managers import manager_of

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
        # -P: what the working folder holds is not imported.
        command = [self.manager.python(), "-P", "-m", "jobmonitor", "--config", str(config_path)]
        command += ["watch", "--log", str(self.log), "--environment", str(self.environment)]
        for word in command:
            if any(char < " " or "\ud800" <= char <= "\udfff" for char in word):
                raise UserError(
                    f"A service cannot name {word!r}, which has a control character or is not "
                    "UTF-8. Rename it, and run this again."
                )
        return self.manager.definition(command)

    def install(self, config_path: Path) -> Config:
        """Start it, in place of any earlier one, whose files are put back if that fails."""
        earlier = self._saved() if self.config_path() == config_path else {}
        env = {**environment.lasting(earlier), **os.environ}
        config = _usable(config_path, env)
        definition = self.definition(config_path).encode(self.manager.encoding)
        _check_import()
        variables = environment.needed(config.written, env)
        self._make_folder()
        with _restored_on_error(self.environment, self.manager.file):
            environment.write(self.environment, variables | {"JOBMONITOR_CONFIG": str(config_path)})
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
            saved = environment.read(self.environment)
            _usable(self.config_path(), saved)
        except UserError as error:
            return str(error)
        return None

    def _saved(self) -> dict[str, str]:
        with suppress(UserError):
            return environment.read(self.environment)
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
