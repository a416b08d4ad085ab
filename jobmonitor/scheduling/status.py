"""Which sources are due."""

from collections.abc import Iterable, Mapping

from jobmonitor.config import Source
from jobmonitor.store.health import SourceState


def due_at(source: Source, state: SourceState) -> float:
    """An edited source is due at once, since the edit may have mended what made it fail."""
    return (state.standing.next_run or 0) if state.settings_hash == source.settings_hash else 0


def due_sources(
    sources: Iterable[Source], states: Mapping[str, SourceState], now: float
) -> list[Source]:
    """Those that are due and not paused, the longest overdue first."""
    times = [(due_at(s, states.get(s.name, SourceState())), s) for s in sources if not s.paused]
    return [source for at, source in sorted(times, key=lambda pair: pair[0]) if at <= now]
