"""For a process that runs the same sources again and again: their postings, kept in memory."""

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.planning import Plan
from jobmonitor.core.shapes import Json
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.store import Store
from jobmonitor.store.leases import Kept, Lease

MOST_POSTINGS = 30_000  # About 25 MB.


class CachingRunStore(RunStore):
    """After a run that changed no posting, the next run need not load them again."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._kept: dict[str, Kept] = {}
        self._postings = 0

    def _take_kept(self, name: str) -> Kept | None:
        if kept := self._kept.pop(name, None):
            self._postings -= len(kept.known)
        return kept

    def _record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        report = super()._record(lease, routing, plan)
        # `accept` changes held postings without a run, which we could not tell.
        untouched = all(step.new == step.old and not step.new.held for step in plan.steps)
        fits = self._postings + len(lease.known) <= MOST_POSTINGS
        if untouched and fits and report["outcome"] == "complete":
            self._kept[lease.name] = Kept(lease.source_id, plan.run.started_at, lease.known)
            self._postings += len(lease.known)
        return report
