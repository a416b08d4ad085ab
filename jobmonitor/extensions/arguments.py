"""From `scrapy crawl`'s arguments to the sources to crawl, and a session to crawl them in."""

import time
from collections.abc import Mapping
from typing import Any

from scrapy.settings import BaseSettings

from jobmonitor.config import Config, Source, load_config
from jobmonitor.config.validation import build_source
from jobmonitor.core.errors import UserError
from jobmonitor.extensions.ledger import Ledger
from jobmonitor.extensions.session import Session
from jobmonitor.store import open_store


def open_session(
    spider: str, arguments: Mapping[str, Any], settings: BaseSettings
) -> dict[str, Any]:
    """`arguments` with `session` and `sources` added. Raises UserError."""
    given = {key: value for key, value in arguments.items() if not key.startswith("_")}
    unconfigured = bool(given.keys() & {"board", "url"})
    config = load_config(settings.get("JOBMONITOR_CONFIG"), required=not unconfigured)
    sources = _sources(config, spider, given)
    ledger = Ledger(open_store(config.database, time.time))
    return {**arguments, "session": Session(config, ledger), "sources": sources}


def _sources(config: Config, spider: str, given: dict[str, Any]) -> list[Source]:
    """Every argument but `source` is a source key, and overrides the config's."""
    names = given.pop("source", None)
    if given.keys() & {"board", "url"} and names not in config.sources:
        made = build_source(names or spider, {**given, "spider": spider}, config)
        twins = [s for s in config.sources.values() if s.scope == made.scope and not names]
        if not twins:
            name = names or f"{spider}:{config.secrets.redact(made.board or made.url or '')}"
            return [made.model_copy(update={"name": name})]
        names = twins[0].name
    if names is None:
        chosen = [s for s in config.sources.values() if s.spider == spider and not s.paused]
        if not chosen:
            raise UserError(
                f'No source uses the spider "{spider}". Add one, or pass -a board=TOKEN.'
            )
    else:
        listed = [names] if names in config.sources else names.split(",")
        chosen = [config.source(name.strip()) for name in dict.fromkeys(listed)]
    for source in chosen:
        if source.spider != spider:
            raise UserError(
                f'"{source.name}" is read by another spider. '
                f"Run `scrapy crawl {source.spider} -a source={source.name}`."
            )
    if not given:
        return chosen
    return [build_source(s.name, config.top.sources[s.name] | given, config) for s in chosen]
