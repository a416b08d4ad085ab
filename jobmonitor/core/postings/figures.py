"""Figures over postings: how many were open, opened and closed, for how long, and at what pay.

- Only an opening or a closing that we saw happen is counted. A baseline opens nothing.
- The time that a posting was open needs both, and ends at the miss that led to its closing.
- Days, weeks and months are in UTC.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple, TypeAlias

from jobmonitor.core.money import YearlyPay
from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.core.times import MINUTE

PERIODS = ("day", "week", "month")
RUNS_FOR_PACE = 50
_MISSED_TURNS = 3  # A wait this many times the usual one means that nobody was looking.

TimedChange: TypeAlias = tuple[str, float, bool]
"""A change, its time, and whether it was silent."""


class Spell(NamedTuple):
    """One stretch for which a posting was open. A restored posting has several."""

    start: float
    saw_opening: bool  # False if it was already there when we began to watch.
    end: float = inf
    saw_closing: bool = False  # False too if we only stopped watching it.
    missed_at: float = inf  # The miss that led to its closing.


class CalendarPeriod(NamedTuple):
    name: str
    start: float
    end: float  # The first moment after it.


@dataclass(slots=True)
class Tally:
    open: int = 0
    opened: int = 0
    closed: int = 0
    seconds_open: Counter[float] = field(default_factory=Counter)
    pays: Counter[YearlyPay] = field(default_factory=Counter)
    sources: set[str] = field(default_factory=set)

    def add(
        self,
        source: str,
        spells: Iterable[Spell],
        pays: Sequence[YearlyPay | None],
        period: CalendarPeriod,
    ) -> None:
        """Count postings that share their spells and were open in `period`. Each has a pay."""
        self.sources.add(source)
        self.pays.update(filter(None, pays))
        for spell in spells:
            if spell.start < period.end <= spell.end:
                self.open += len(pays)
            if spell.saw_opening and period.start <= spell.start < period.end:
                self.opened += len(pays)
            if spell.saw_closing and period.start <= spell.end < period.end:
                self.closed += len(pays)
                if spell.saw_opening:
                    self.seconds_open[min(spell.missed_at, spell.end) - spell.start] += len(pays)

    def merge(self, other: "Tally") -> None:
        self.open += other.open
        self.opened += other.opened
        self.closed += other.closed
        self.seconds_open += other.seconds_open
        self.pays += other.pays
        self.sources |= other.sources


def longest_pause(times: Sequence[float], interval: float) -> float:
    """The longest wait between runs that is no gap. Cron may keep another pace than `interval`."""
    waits = [later - earlier for earlier, later in pairwise(times[-RUNS_FOR_PACE:])]
    usual = median_low(waits) if len(waits) >= 2 else 0
    return _MISSED_TURNS * max(interval, usual, MINUTE)


def spells_of(
    first_seen: float, events: Iterable[TimedChange], watched_until: float
) -> list[Spell]:
    """`events` are a posting's changes, oldest first."""
    spells: list[Spell] = []
    for change, at, silent in events:
        is_open = bool(spells) and spells[-1].end == inf
        if change in (ChangeKind.ADDED, ChangeKind.RESTORED) and not is_open:
            spells.append(Spell(at if spells else first_seen, saw_opening=not silent))
        elif change == ChangeKind.PENDING_DELETE and is_open:
            spells[-1] = spells[-1]._replace(missed_at=at)
        elif change == ChangeKind.DELETED and is_open:
            spells[-1] = spells[-1]._replace(end=at, saw_closing=not silent)
    if spells and spells[-1].end == inf:
        spells[-1] = spells[-1]._replace(end=watched_until)
    return spells


def periods(length: str, start: float, end: float) -> Iterator[CalendarPeriod]:
    """The days, ISO weeks or months in UTC from `start` to `end`, cut to fit between the two.

    A week is named by its Monday.
    """
    day = datetime.fromtimestamp(start, UTC).date()
    if length == "week":
        day -= timedelta(days=day.weekday())
    elif length == "month":
        day = day.replace(day=1)
    while max(start, _midnight(day)) < end:
        if length == "month":
            name, following = f"{day:%Y-%m}", (day + timedelta(days=31)).replace(day=1)
        else:
            name, following = str(day), day + timedelta(days=7 if length == "week" else 1)
        yield CalendarPeriod(name, max(start, _midnight(day)), min(end, _midnight(following)))
        day = following


def _midnight(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()
