"""For a process that runs the same sources again and again: their postings, kept in memory."""

import pickle

from jobmonitor.core.planning import Plan
from jobmonitor.core.posting import Posting
from jobmonitor.core.routing import Routing
from jobmonitor.runtime.ledger import Ledger
from jobmonitor.store import Store
from jobmonitor.store.leases import Kept, Lease
from jobmonitor.store.shapes import Json

MOST_BYTES = 10 * 2**20  # About 50,000 postings.


class RecallingLedger(Ledger):
    """After a run that changed no posting, the next run need not load them again."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        # By name: the source's id, when the run began, and its postings. As objects, those would
        # take four times the memory.
        self._kept: dict[str, tuple[int, float, bytes]] = {}
        self._bytes = 0

    def _take_kept(self, name: str) -> Kept | None:
        if name not in self._kept:
            return None
        source_id, last_applied, packed = self._kept.pop(name)
        self._bytes -= len(packed)
        postings = map(Posting._make, pickle.loads(packed))
        return Kept(source_id, last_applied, {posting.id: posting for posting in postings})

    def _record(self, lease: Lease, routing: Routing, plan: Plan) -> Json:
        report = super()._record(lease, routing, plan)
        # `accept` changes held postings without a run, which we could not tell.
        untouched = all(step.new == step.old and not step.new.held for step in plan.steps)
        if untouched and report["outcome"] == "complete" and self._bytes < MOST_BYTES:
            packed = pickle.dumps(list(map(tuple, lease.known.values())))
            self._kept[lease.name] = lease.source_id, plan.run.started_at, packed
            self._bytes += len(packed)
        return report
