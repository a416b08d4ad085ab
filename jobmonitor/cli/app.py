"""What every command shares: the config, the database and the clock, each opened on first use."""

import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jobmonitor.core.errors import UserError
from jobmonitor.core.times import Clock

if TYPE_CHECKING:
    from jobmonitor.config import Config
    from jobmonitor.store import Store


@dataclass
class App:
    clock: Clock = time.time
    config_path: Path | None = None
    _config: "Config | None" = None
    _store: "Store | None" = None

    def config(self, *, required: bool = True) -> "Config":
        from jobmonitor.config import load_config

        if self._config is None or (required and self._config.path is None):
            self._config = load_config(self.config_path, required=required)
        return self._config

    def store(self, *, create: bool = False) -> "Store":
        """The database. With no config, one must be named or be here, unless we may `create` it."""
        from jobmonitor.store import open_store

        if self._store is None:
            config = self.config(required=False)
            if not (
                create or "JOBMONITOR_DATABASE" in os.environ or Path(config.database).exists()
            ):
                config = self.config()
            self._store = open_store(config.database, self.clock)
        return self._store

    def known_source(self, name: str | None) -> str | None:
        """`name`, once it is found in the config or the database."""
        from jobmonitor.config.values import nearest
        from jobmonitor.store.health import source_names

        configured = self.config(required=False).sources
        if name is not None and name not in configured:
            names = {*configured, *source_names(self.store())}
            if name not in names:
                raise UserError(f'There is no source "{name}"; {nearest(name, names)}')
        return name

    def redact(self, text: str) -> str:
        return self._config.secrets.redact(text) if self._config else text

    def close(self) -> None:
        if self._store:
            self._store.close()


pass_app = click.make_pass_decorator(App)
