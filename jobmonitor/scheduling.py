"""Which sources are due, and the batches that one process each will crawl.

`watch` asks every second, so the cost hardly grows with the sources that are not due.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from jobmonitor.config import Config, Source
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import MINUTE
from jobmonitor.core.urls import host_of
from jobmonitor.store import Store
from jobmonitor.store.sources.fleet import Crashes
from jobmonitor.store.sources.health import SourceState, source_states
from jobmonitor.store.sources.recording import record_cannot_run
from jobmonitor.store.sources.schedule import names_come_due


def due_at(source: Source, state: SourceState) -> float:
    """An edited source is due at once, since the edit may have mended what made it fail."""
    return (state.schedule.next_run or 0) if state.settings_hash == source.settings_hash else 0


def due_sources(
    sources: Iterable[Source], states: Mapping[str, SourceState], now: float
) -> list[Source]:
    """Those that are due and not paused, the longest overdue first."""
    times = [(due_at(s, states.get(s.name, SourceState())), s) for s in sources if not s.paused]
    return [source for at, source in sorted(times, key=lambda pair: pair[0]) if at <= now]


FULL_LOOK_EVERY = 10 * MINUTE
_MOST_NAMES = 500  # With more than this in a query, reading every source is no slower.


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
            few = [source.name for source in sources] if len(sources) <= _MOST_NAMES else None
            states = source_states(self._store, few)
            due = due_sources(sources, states, now)
        new_or_edited = {s.name for s in due if not due_at(s, states.get(s.name, SourceState()))}
        self._unsettled = new_or_edited | self._unsettled.intersection(out)
        return [s for s in due if not (s.name in states and states[s.name].running)]


if TYPE_CHECKING:
    from jobmonitor.spiders import BoardSpider

BATCH = 500
WORTH_A_PROCESS = 10
QUEUE_AT_A_HOST = 8  # With so many waiting for a host's `delay`, more processes would only wait.
WORK_FOR_A_HOST = 30 * MINUTE  # At most, since a running batch sees no config edit.
CRASHES_BEFORE_PARTING = 2
CRASHES_BEFORE_BLAME = 3
LONGEST_REST = 5 * MINUTE


@dataclass
class Due:
    """`suspects` were in crawls that crashed twice. The `waiting` are left for a later round."""

    ready: list[Source] = field(default_factory=list)
    suspects: list[Source] = field(default_factory=list)
    waiting: int = 0


def rest_after(failures: int) -> float:
    """Nothing after the first failure in a row; then 2 s, 4 s and so on."""
    return min(2.0 ** min(failures - 1, 20), LONGEST_REST) if failures > 1 else 0


def is_resting(crashes: Crashes, now: float) -> bool:
    return 0 <= now - crashes.at < rest_after(crashes.times)


def find_due(
    config: Config, store: Store, out: Collection[str], crashed: Mapping[str, Crashes]
) -> Due:
    """What to dispatch now. `out` are the sources that a job already has."""
    states, now = source_states(store), store.clock()
    busy = {*out, *(name for name, state in states.items() if state.running)}
    queues = Counter(host(s) for name in out if (s := config.sources.get(name)) and s.delay)
    work: dict[str, float] = defaultdict(float)
    due = Due()
    for source in due_sources(
        (s for s in config.sources.values() if s.name not in busy), states, now
    ):
        crashes = crashed.get(source.name, Crashes())
        at = host(source) if source.delay else ""
        resting = is_resting(crashes, now)
        if resting or queues[at] >= QUEUE_AT_A_HOST or work[at] >= WORK_FOR_A_HOST:
            due.waiting += 1
            continue
        work[at] += source.delay
        (due.suspects if crashes.times >= CRASHES_BEFORE_PARTING else due.ready).append(source)
    return due


def for_nodes(sources: Iterable[Source], nodes: int) -> list[list[Source]]:
    """A Scrapyd job has one spider. A host with a `delay` gains nothing from a second job."""
    batches: list[list[Source]] = []
    for group in _grouped(sources, lambda source: source.spider):
        units = _grouped(group, lambda s: host(s) if s.delay else (s.name,))
        count = max(math.ceil(len(group) / BATCH), min(nodes, len(group) // WORTH_A_PROCESS))
        bins: list[list[Source]] = [[] for _ in range(count)]
        for unit in sorted(units, key=len, reverse=True):
            min(bins, key=len).extend(unit)
        batches += filter(None, bins)
    return batches


def parted(suspects: Iterable[Source]) -> list[list[Source]]:
    """Random halves, so that a source that kills its process is soon alone in one."""
    groups = _grouped(suspects, lambda source: source.spider)
    shuffled = [random.sample(group, len(group)) for group in groups]
    return [half for group in shuffled for half in (group[::2], group[1::2]) if half]


def give_up(config: Config, store: Store, source: Source, why: str) -> Json:
    """Record a degraded run, which hands the source to the usual back-off and health alerts."""
    return record_cannot_run(
        store,
        config.routing,
        source.name,
        config.secrets.redact(why),
        interval=source.interval,
        broken_after=source.broken_after,
        settings_hash=source.settings_hash,
    )


def host(source: Source) -> str:
    """Where its requests go. A wrong guess costs only time: `delay` is kept by each request."""
    if source.board and not source.origin and (spider := _built_in(source.spider)):
        with suppress(Exception):  # Its run meets the same fault, and reports it.
            return host_of(next(spider.walk(source)).url)
    return host_of(source.origin or source.url or "") or source.spider


@cache
def _built_in(name: str) -> "BoardSpider | None":
    """A user's code is left to the process that may crash."""
    from jobmonitor.spiders.loader import Loader

    return Loader().board_spider(name)() if name in Loader().list() else None


def _grouped(sources: Iterable[Source], key: Callable[[Source], object]) -> list[list[Source]]:
    groups = defaultdict(list)
    for source in sources:
        groups[key(source)].append(source)
    return list(groups.values())
