"""The part of the config that nodes read from the database.

It is the text as written, so `${NAME}` is filled in by the node, from its own environment. Of a
channel it has the name and `health`, which is all that queueing needs.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from jobmonitor.config.alerts import AlertConfig, build_routing
from jobmonitor.config.model import Config
from jobmonitor.config.validation import VARIABLE, build_config, build_source, expand
from jobmonitor.core.errors import UserError
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.shapes import Json

_TOP_KEYS = ("timezone", "contact", "chromium", "spider_modules", "defaults")
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SECRET_KEY = re.compile(r"\.headers\.[^.]*(auth|cookie|token|secret|key)[^.]*$", re.IGNORECASE)


class Shared(NamedTuple):
    common: Json
    sources: dict[str, Json]  # `table`, and what the dispatcher made of it.

    def variables(self) -> list[str]:
        """The environment variables that a node needs, beside JOBMONITOR_DATABASE."""
        return sorted(set(VARIABLE.findall(json.dumps(self, default=str))))


def share(config: Config) -> Shared:
    """Raises UserError rather than put a password in the database."""
    written = config.written
    tables = written.get("sources", {})
    if places := list(_secrets_in(tables, "sources")):
        raise UserError(
            f"{', '.join(places[:10])}: source settings reach the nodes through the database, "
            "which must hold no secret. Write it as ${NAME}, and set NAME here and on each node."
        )
    common: Json = {
        "top": {key: written[key] for key in _TOP_KEYS if key in written},
        "alerts": written.get("alerts", {}),
        "health": {name: channel.health for name, channel in config.channels.items()},
    }
    if "market" in written:  # Nodes are handed its boards, and need not know its directories.
        keys = written["market"].keys() & {"spiders", "budget", "origin"}
        common["top"]["market"] = {key: written["market"][key] for key in sorted(keys)}
    sources = {
        name: {
            "table": tables[name],
            "spider": source.spider,
            "interval": source.interval,
            "broken_after": source.broken_after,
            "settings_hash": source.settings_hash,
        }
        for name, source in config.sources.items()
    }
    return Shared(common, sources)


def receive(shared: Shared, env: Mapping[str, str]) -> tuple[Config, dict[str, str]]:
    """The config on a node, and for each source that is missing from it, why."""
    config = build_config(shared.common["top"], None, env)
    rules, hidden = expand(shared.common["alerts"], "alerts", env)
    alerts = {name: AlertConfig.model_validate(table) for name, table in rules.items()}
    tables, sources, problems = {}, {}, {}
    for name, entry in shared.sources.items():
        try:
            tables[name], used = expand(entry["table"], f"sources.{name}", env)
            hidden |= used
            sources[name] = build_source(name, tables[name], config)
        except UserError as error:
            problems[name] = Secrets(hidden).redact(" ".join(str(error).split("\n  ")[1:]))
    tags = {name: source.tags for name, source in sources.items()}
    config = replace(
        config,
        top=config.top.model_copy(update={"sources": tables}),
        sources=sources,
        written={"sources": {name: shared.sources[name]["table"] for name in tables}},
        routing=build_routing(
            alerts,
            shared.common["health"],
            config.top.timezone,
            tags,
            has_market=bool(config.market),
        ),
        secrets=Secrets({**config.secrets.placeholders, **hidden}),
    )
    return config, problems


def _secrets_in(value: object, where: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _secrets_in(part, f"{where}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from _secrets_in(part, where)
    elif isinstance(value, str):
        found = [value] if _SECRET_KEY.search(where) else _URL_PASSWORD.findall(value)
        if any(not VARIABLE.search(secret) for secret in found):
            yield where
