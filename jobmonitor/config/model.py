"""A whole, validated config."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, SecretStr

from jobmonitor.config.alerts import Zone
from jobmonitor.config.channels import Channel, SecretUrl
from jobmonitor.config.market import Market
from jobmonitor.config.sources import Policy, Source
from jobmonitor.config.values import OneOrMany, Table, Text, Texts, WebUrl, nearest
from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import Secrets


class Scrapyd(Table):
    nodes: Annotated[tuple[WebUrl, ...], OneOrMany] = ()
    username: Text | None = None
    password: SecretStr | None = None


class TopLevel(Table):
    """The file's own keys. The named tables are validated one by one, each by its kind."""

    database: Text = "jobmonitor.db"
    timezone: Zone | None = None
    heartbeat: SecretUrl | None = None
    contact: Text | None = None
    chromium: Text | None = None
    spider_modules: Texts = ()
    scrapyd: Scrapyd | None = None
    market: Market | None = None
    defaults: dict[str, Any] = Field(default_factory=dict)
    sources: dict[str, dict[str, Any]] = Field(default_factory=dict)
    channels: dict[str, dict[str, Any]] = Field(default_factory=dict)
    alerts: dict[str, dict[str, Any]] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Config:
    path: Path | None
    database: str = field(repr=False)  # An absolute path, or a postgresql:// URL.
    top: TopLevel = field(repr=False)
    defaults: Policy
    sources: Mapping[str, Source]
    market: Market | None
    channels: Mapping[str, Channel]
    routing: Routing
    secrets: Secrets
    written: Mapping[str, Any] = field(repr=False)  # The file's tables, `${NAME}` unexpanded.
    passwords: Mapping[str, str] = field(default_factory=dict, repr=False)  # Saved ones, by name.

    def source(self, name: str) -> Source:
        if name not in self.sources:
            where = self.path or "the config (no jobmonitor.toml was found)"
            raise UserError(
                f'There is no source "{name}" in {where}; {nearest(name, self.sources)}'
            )
        return self.sources[name]
