"""How each source stands."""

from jobmonitor.config import Config, Source
from jobmonitor.core.times import iso
from jobmonitor.store import Store
from jobmonitor.store.health import SourceState, source_states
from jobmonitor.store.shapes import Json


def statuses(config: Config, store: Store) -> list[Json]:
    """The status object of each configured source, then of those only the database knows."""
    states = source_states(store)
    now = store.clock()
    return [
        _status(name, config.sources.get(name), states.get(name, SourceState()), now)
        for name in dict.fromkeys([*config.sources, *states])
    ]


def _status(name: str, source: Source | None, state: SourceState, now: float) -> Json:
    standing = state.standing
    watched = source is not None and not source.paused
    late = now - (standing.next_run or now)
    return {
        "source": name,
        "health": "paused" if source and source.paused else standing.health,
        "open": state.open,
        "held": state.held,
        "last_run": iso(standing.last_run),
        "last_complete": iso(standing.last_complete),
        "next_run": iso(standing.next_run) if watched else None,
        "overdue": bool(source and watched and late > max(source.interval, 60)),
        "configured": source is not None,
        "reasons": state.reasons,
    }
