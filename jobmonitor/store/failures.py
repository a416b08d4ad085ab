"""Recording that a source could not even be tried, so that it backs off and is reported broken."""

import secrets

from jobmonitor.core.planning import Observation, Plan, Terms
from jobmonitor.core.reasons import Reason
from jobmonitor.core.routing import Routing
from jobmonitor.core.verdict import Verdict
from jobmonitor.store import leases, recording
from jobmonitor.store.database import Store
from jobmonitor.store.shapes import Json


def record_cannot_run(
    store: Store,
    routing: Routing,
    name: str,
    why: str,
    *,
    interval: float,
    broken_after: int,
    settings_hash: str,
    extra: Json | None = None,
) -> Json:
    """`why` is free of secrets. `extra` has more columns of `runs`."""
    terms = Terms("", 0, 0, interval, broken_after, settings_hash=settings_hash)
    verdict = Verdict((Reason("cannot_run", why[:400]),))
    run = Observation(secrets.token_hex(6), store.clock(), verdict, extra=extra or {})
    return recording.record(store, leases.acquire(store, name), routing, Plan(terms, run))
