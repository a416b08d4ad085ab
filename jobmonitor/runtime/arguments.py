"""From `scrapy crawl`'s arguments to the sources to crawl, and a session to crawl them in.

- A job that `dispatch` handed to this node has `_batch`. Its settings are in the database.
- Any other crawl reads the config file, or without one, what `deploy` last put in the database.
"""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scrapy.settings import BaseSettings

from jobmonitor.config import Config, Source, find_config, load_config
from jobmonitor.config.loading import no_config
from jobmonitor.config.market import market_source
from jobmonitor.config.sharing import Shared, receive
from jobmonitor.config.validation import build_source
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.runtime.session import Session
from jobmonitor.store import Store, leases, open_store
from jobmonitor.store.leases import Lease
from jobmonitor.store.market.boards import companies_of
from jobmonitor.store.market.schedule import note_runs
from jobmonitor.store.sources import fleet
from jobmonitor.store.sources.recording import FinishedRun, record_cannot_run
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


def begin_job(
    store: Store, spider: str, job_id: str, node: str, env: Mapping[str, str]
) -> tuple[Config, list[Source], RunStore]:
    found = fleet.read(store, spider, job_id=job_id)
    if found is None:
        raise _withdrawn(store, job_id)
    shared = Shared(*found)
    try:
        config, problems = receive(shared, env)
    except UserError as error:
        fleet.note_error(store, job_id, " ".join(str(error).split()))
        raise
    if not fleet.hold(store, job_id):
        raise _withdrawn(store, job_id)
    for name, why in problems.items():
        terms = {k: shared.sources[name][k] for k in ("interval", "broken_after", "settings_hash")}
        extra = {"job_id": job_id, "node": node}
        record_cannot_run(store, config.routing, name, f"on {node}, {why}", **terms, extra=extra)
    # The config may have been edited while the job waited in the node's queue.
    sources = [s for s in config.sources.values() if s.spider == spider and not s.paused]
    if config.market:
        boards = companies_of(store, fleet.handed_to(store, job_id).difference(shared.sources))
        sources += [market_source(*b, config.market, config.defaults) for b in boards.items()]
    fleet.keep_only(store, job_id, {source.name for source in sources})
    return config, sources, JobRunStore(store, job_id, shared, config)


class JobRunStore(RunStore):
    def __init__(self, store: Store, job_id: str, shared: Shared, config: Config) -> None:
        super().__init__(store)
        self._job_id, self._shared, self._config = job_id, shared, config
        self._held_at = time.monotonic()

    async def renew(self) -> None:
        await super().renew()
        if time.monotonic() - self._held_at >= leases.RENEW_SECONDS:
            await self._do(fleet.hold, self.store, self._job_id)
            self._held_at = time.monotonic()

    def _acquire(self, names: Sequence[str]) -> list[Lease]:
        if not all(fleet.has(self.store, self._job_id, name) for name in names):
            raise _withdrawn(self.store, self._job_id)
        return super()._acquire(names)

    def _record(self, finished: Sequence[FinishedRun]) -> list[Json]:
        reports = super()._record([self._as_dispatched(each) for each in finished])
        of_market = [each for each in reports if each["source"] not in self._shared.sources]
        note_runs(self._config, self.store, of_market)
        fleet.hand_back(self.store, [each.lease.name for each in finished], self._job_id)
        return reports

    def _as_dispatched(self, run: FinishedRun) -> FinishedRun:
        """With the dispatcher's hash of the settings.

        This node's differs wherever a `${NAME}` does, which would pass for an edit after every run.
        """
        own = self._shared.sources.get(run.lease.name)
        if own is None:
            return run
        terms = replace(run.plan.terms, settings_hash=own["settings_hash"])
        return run._replace(plan=run.plan._replace(terms=terms))


def _withdrawn(store: Store, job_id: str) -> UserError:
    return UserError(
        f"The database {store.name} has no job {job_id}: it was given up, and its sources handed "
        "out again. If that keeps happening, check this node's JOBMONITOR_DATABASE."
    )
