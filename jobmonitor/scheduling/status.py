"""How each source stands, and which are due."""

from collections.abc import Iterable, Mapping
from typing import Any

from jobmonitor.config import Config, Source
from jobmonitor.core.times import iso
from jobmonitor.store import Store
from jobmonitor.store.health import SourceState, source_states


def due_at(source: Source, state: SourceState) -> float:
    """An edited source is due at once: the edit may be the cure for its back-off."""
    return (state.standing.next_run or 0) if state.settings_hash == source.settings_hash else 0


def due_sources(
    sources: Iterable[Source], states: Mapping[str, SourceState], now: float
) -> list[Source]:
    """Those that are due and not paused, the longest overdue first."""
    times = [(due_at(s, states.get(s.name, SourceState())), s) for s in sources if not s.paused]
    return [source for at, source in sorted(times, key=lambda pair: pair[0]) if at <= now]


def statuses(config: Config, store: Store) -> list[dict[str, Any]]:
    """The status object of each configured source, then of those only the database knows."""
    states = source_states(store)
    now = store.clock()
    return [
        _status(name, config.sources.get(name), states.get(name, SourceState()), now)
        for name in dict.fromkeys([*config.sources, *states])
    ]


def _status(name: str, source: Source | None, state: SourceState, now: float) -> dict[str, Any]:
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
