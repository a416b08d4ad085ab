"""From `scrapy crawl`'s arguments to the sources to crawl, and a session to crawl them in."""

import os
from collections.abc import Mapping
from typing import Any

from scrapy.settings import BaseSettings

from jobmonitor.config import Config, Source, find_config, load_config
from jobmonitor.config.loading import no_config
from jobmonitor.config.sharing import Shared, receive
from jobmonitor.config.validation import build_source
from jobmonitor.core.errors import UserError
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.job import begin_job
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.runtime.session import Session
from jobmonitor.store import open_store
from jobmonitor.store.sources import fleet
from jobmonitor.store.sources.roster import before_round


def open_session(
    spider: str, arguments: Mapping[str, Any], settings: BaseSettings
) -> dict[str, Any]:
    """`arguments` with `session` and `sources` added. Raises UserError."""
    named = settings.get("JOBMONITOR_CONFIG")
    if "_batch" in arguments:
        database = os.environ.get("JOBMONITOR_DATABASE") or _database_in_config(named)
        job_id, node = arguments["_batch"], arguments.get("_node", "")
        config, sources, run_store = begin_job(
            open_store(database), spider, job_id, node, os.environ
        )
    else:
        given = {key: value for key, value in arguments.items() if not key.startswith("_")}
        config = _config(named, spider, given)
        sources = _sources(config, spider, given)
        store = open_store(config.database)
        before_round(config, store)
        run_store = RunStore(store)
    session = Session(config, run_store, pace=Pace(shared=True))
    return {**arguments, "session": session, "sources": sources}


def _database_in_config(named: str | None) -> str:
    if not find_config(named).exists():
        raise UserError("This node has no database. Start Scrapyd with JOBMONITOR_DATABASE set.")
    return load_config(named).database


def _config(named: str | None, spider: str, given: Mapping[str, Any]) -> Config:
    """The file, or without one, what `deploy` or `dispatch` last put in the database."""
    config = load_config(named, required=False)
    if config.path:
        return config
    if os.environ.get("JOBMONITOR_DATABASE"):
        asked = given.get("source", "")
        names = [asked, *(name.strip() for name in asked.split(","))]
        with open_store(config.database) as store:
            found = fleet.read(store, spider, names)
        if found:
            config, problems = receive(Shared(*found), os.environ)
            if wanted := [why for name, why in problems.items() if name in names or not given]:
                raise UserError(" ".join(wanted))
            return config
    if not given.keys() & {"board", "url"}:
        raise no_config(find_config(named))
    return config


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
