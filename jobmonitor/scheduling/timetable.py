"""Finding what is due every second, at a cost that hardly grows with the sources that are not."""

from collections.abc import Collection

from jobmonitor.config import Config, Source
from jobmonitor.core.times import MINUTE
from jobmonitor.scheduling.status import due_at, due_sources
from jobmonitor.store import Store
from jobmonitor.store.health import SourceState, source_states
from jobmonitor.store.schedule import names_come_due

FULL_LOOK_EVERY = 10 * MINUTE
_FEW = 500  # With more names than this in a query, reading every source is no slower.


class Timetable:
    """Most looks ask the database only whose time has come.

    A source is also due if it is new or edited. Finding those takes a look at every source, which
    is made after an edit of the config, a jump of the clock, and now and then.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._config: Config | None = None
        self._full_look_at = 0.0
        self._looked_at = 0.0
        self._unsettled: set[str] = set()  # May be due although their time has not come.

    def due(self, config: Config, out: Collection[str]) -> list[Source]:
        """The longest overdue first, without those that are `out` or held by another process."""
        now = self._store.clock()
        went_back, self._looked_at = now < self._looked_at, now
        if config is not self._config or went_back or now - self._full_look_at > FULL_LOOK_EVERY:
            self._config, self._full_look_at = config, now
            self._unsettled = set(config.sources)
        names = self._unsettled.union(names_come_due(self._store))
        sources = [
            config.sources[name]
            for name in sorted(names.difference(out))
            if name in config.sources and not config.sources[name].paused
        ]
        due, states = [], {}
        if sources:
            few = [source.name for source in sources] if len(sources) <= _FEW else None
            states = source_states(self._store, few)
            due = due_sources(sources, states, now)
        new_or_edited = {s.name for s in due if not due_at(s, states.get(s.name, SourceState()))}
        self._unsettled = new_or_edited | self._unsettled.intersection(out)
        return [s for s in due if not (s.name in states and states[s.name].running)]
