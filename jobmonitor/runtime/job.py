"""A crawl that `dispatch` handed to this node."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from jobmonitor.config import Config, Source
from jobmonitor.config.market import market_source
from jobmonitor.config.sharing import Shared, receive
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.store import Store, leases
from jobmonitor.store.leases import Lease
from jobmonitor.store.market.boards import companies_of
from jobmonitor.store.market.schedule import note_runs
from jobmonitor.store.sources import fleet
from jobmonitor.store.sources.recording import FinishedRun, record_cannot_run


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
