"""A config, its database and a clock: what every service works on."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.times import Clock

if TYPE_CHECKING:
    from jobmonitor.config import Config
    from jobmonitor.store import Store


class UnknownName(UserError):
    """No source, rule or channel has the name that was asked for."""


def unknown_name(noun: str, name: str, known: Iterable[str]) -> UnknownName:
    from jobmonitor.config.values import nearest

    return UnknownName(f'There is no {noun} "{name}"; {nearest(name[:100], known)}')


@dataclass
class Workspace:
    """The config and the database are each opened, and their libraries imported, on first use."""

    clock: Clock = time.time
    config_path: Path | None = None
    _config: "Config | None" = None
    _store: "Store | None" = None

    @classmethod
    def of(cls, config: "Config", store: "Store") -> Self:
        """For a caller that has already opened both."""
        return cls(store.clock, config.path, config, store)

    def config(self, *, required: bool = True) -> "Config":
        from jobmonitor.config import load_config

        if self._config is None or (required and self._config.path is None):
            self._config = load_config(self.config_path, required=required)
        return self._config

    def store(self, *, create: bool = False) -> "Store":
        """The database. Without a config it must exist or be named, unless we may `create` it.

        Only services may call this.
        """
        from jobmonitor.store import open_store
        from jobmonitor.store.sources.roster import follow_config

        if self._store is None:
            config = self.config(required=False)
            if not (
                create or "JOBMONITOR_DATABASE" in os.environ or Path(config.database).exists()
            ):
                config = self.config()
            self._store = open_store(config.database, self.clock)
            with suppress(StoreError):  # A database that cannot be written can still be read.
                follow_config(config, self._store, adopt=False)
        return self._store

    def open(self) -> None:
        """Open the database now, to report a fault at once and to share it between threads."""
        self.store()

    def with_config(self, edited: "Config") -> "Workspace":
        """The same database under an edited config. A removed board's jobs leave the lists."""
        from jobmonitor.store.sources.roster import follow_config

        with suppress(StoreError):
            follow_config(edited, self.store(), adopt=False)
        return Workspace.of(edited, self.store())

    def source_names(self) -> set[str]:
        """Those in the config, and those that only the database knows, but not the market's."""
        from jobmonitor.store.sources.health import source_names

        return {*self.config(required=False).sources, *source_names(self.store())}

    def sources_at_start_of(self, text: str) -> list[str]:
        """The sources that `SOURCE:ID` may name. A source's name may have colons of its own."""
        from jobmonitor.store.sources.health import source_names

        starts = [text[:at] for at, letter in enumerate(text[:1_000]) if letter == ":"]
        known = {*self.config(required=False).sources, *source_names(self.store(), starts)}
        return [start for start in starts if start in known]

    def known_source(self, name: str | None) -> str | None:
        """`name`, once it is found in the config or the database."""
        if name is None or name in self.config(required=False).sources:
            return name
        from jobmonitor.store.market.boards import companies_of
        from jobmonitor.store.sources.health import source_names

        if source_names(self.store(), [name]) or companies_of(self.store(), [name]):
            return name
        raise unknown_name("source", name, self.source_names())

    def redact(self, text: str) -> str:
        return self._config.secrets.redact(text) if self._config else text

    def close(self) -> None:
        if self._store:
            self._store.close()
