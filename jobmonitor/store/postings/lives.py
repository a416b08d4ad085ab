"""What statistics read: when each posting was open, and when each source could not be seen."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf, nextafter
from typing import Any, NamedTuple

from sqlalchemy import bindparam, case, func, select

from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.money import YearlyPay, yearly
from jobmonitor.core.postings.figures import Spell, TimedChange, spells_of
from jobmonitor.core.postings.posting import OPENINGS, ChangeKind
from jobmonitor.core.times import DAY
from jobmonitor.matching.reading import Spot
from jobmonitor.store.database import Store
from jobmonitor.store.postings.filters import PostingFilter, unindexed
from jobmonitor.store.postings.walking import ChosenPlaces, Detail, reading_of, walk
from jobmonitor.store.schema import NOT_MARKET, changes, postings, runs, sources

_AT_ONCE = 500
_EVENTS = (
    select(*changes.c["posting_pk", "change", "at", "silent"])
    .where(changes.c.posting_pk.in_(bindparam("pks", expanding=True)))
    .where(
        unindexed(changes.c.change).in_([*OPENINGS, ChangeKind.PENDING_DELETE, ChangeKind.DELETED])
    )
    .order_by(changes.c.id)
)


class Life(NamedTuple):
    source: str
    company: str | None
    department: str | None
    countries: tuple[str, ...]
    roles: tuple[str, ...]
    level: str | None
    pay: YearlyPay | None
    spells: tuple[Spell, ...]


class UnseenPeriod(NamedTuple):
    """The time between two complete runs of a source, or before its first or since its last."""

    start: float
    end: float
    failed: bool  # Whether a run in it fell short. Otherwise none was made.


def find_lives(store: Store, wanted: PostingFilter, *, departments: bool) -> Iterator[Life]:
    """Without `departments`, each is None, and no content need be read."""
    detail = Detail.CONTENT if departments else Detail.FACTS
    chosen = ChosenPlaces(wanted, store.clock())
    if chosen.narrows:  # A posting then counts only in the countries that were asked for.
        detail = max(detail, Detail.PLACES)
    with store.read() as conn:
        found: Iterator[Any] = (row for _, row in walk(store, conn, wanted, detail))
        while rows := list(islice(found, _AT_ONCE)):
            events = defaultdict(list)
            changed = conn.execute(_EVENTS, {"pks": [row[0] for row in rows]}).all()
            for pk, change, at, silent in changed:
                events[pk].append((change, at, silent))
            for row in rows:
                pk, first_seen, source, last_applied, watched, facts, company, _, content, _ = row
                facts, content = facts or reading_of(row).facts, content or {}
                until = inf if watched else nextafter(last_applied or 0, inf)
                yield Life(
                    source,
                    company or content.get("company"),
                    content.get("department") if departments else None,
                    _countries(chosen.of(row)) if chosen.narrows else tuple(facts["countries"]),
                    tuple(facts["roles"]),
                    facts["level"],
                    yearly(facts["pay"]),
                    _spells(first_seen, tuple(events[pk]), until),
                )


def _countries(places: list[Spot]) -> tuple[str, ...]:
    keys = {key for place in places for key in place.keys if key.startswith("country:")}
    return tuple(sorted(key.removeprefix("country:") for key in keys))


@lru_cache(maxsize=1024)
def _spells(first_seen: float, events: tuple[TimedChange, ...], until: float) -> tuple[Spell, ...]:
    """The postings that one run found mostly have the same history."""
    return tuple(spells_of(first_seen, events, until))


def first_look(store: Store) -> float | None:
    firsts = select(runs.c.started_at).order_by(runs.c.id), select(func.min(postings.c.first_seen))
    with store.read() as conn:
        found = [conn.scalar(query.limit(1)) for query in firsts]
    return min((moment for moment in found if moment is not None), default=None)


def first_looks(store: Store) -> dict[str, float]:
    """By source, for those that have had a run."""
    first = select(runs.c.started_at).where(runs.c.source_id == sources.c.id).order_by(runs.c.id)
    with store.read() as conn:
        rows = conn.execute(select(sources.c.name, first.limit(1).scalar_subquery()))
        return {name: at for name, at in rows if at is not None}


def find_gaps(store: Store, since: float, longer_than: float) -> dict[str, list[UnseenPeriod]]:
    """By source, the gaps that hold a run which fell short, or that are so long.

    The market's boards have none: most are read seldom by design, and it has a health of its own.
    """
    earlier = runs.alias("earlier")
    last_before = (
        select(earlier.c.id)
        .where(earlier.c.source_id == sources.c.id, earlier.c.started_at < since)
        .where(earlier.c.outcome != Outcome.SKIPPED.value)
        .order_by(earlier.c.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    own = select(sources.c.id, func.coalesce(last_before, 0).label("run")).where(NOT_MARKET)
    starts = own.cte("starts")
    starts = starts.prefix_with("MATERIALIZED")  # Or it would be worked out again for each run.
    fell_short = case((runs.c.outcome == Outcome.COMPLETE.value, 0), else_=1)
    # A folded row that was complete saw the board until the last of its runs.
    last_run = func.coalesce(runs.c.last_started_at, runs.c.started_at)
    last_seen = case((fell_short == 0, last_run), else_=runs.c.started_at)
    in_order: dict[str, Any] = {"partition_by": runs.c.source_id, "order_by": runs.c.id}
    looks = (
        select(
            runs.c.id, runs.c.source_id, last_seen.label("started_at"), fell_short.label("short")
        )
        .add_columns(last_run.label("last_run"))
        .add_columns(func.lead(runs.c.started_at).over(**in_order).label("next_at"))
        .add_columns(func.lead(fell_short).over(**in_order).label("next_short"))
        .join_from(starts, runs, (runs.c.source_id == starts.c.id) & (runs.c.id >= starts.c.run))
        .where(runs.c.outcome != Outcome.SKIPPED.value)
        .subquery()
    )
    still_watched_at = case((sources.c.watched, store.clock()), else_=looks.c.last_run)
    end = func.coalesce(looks.c.next_at, still_watched_at)
    failed = looks.c.short + func.coalesce(looks.c.next_short, 0) > 0
    # The market's boards have no `interval`: many are read only once a day.
    pause = case((sources.c.market, DAY), else_=longer_than)
    query = (
        select(sources.c.name, looks.c.started_at, end, failed, looks.c.short)
        .join_from(looks, sources, sources.c.id == looks.c.source_id)
        .where(failed | (end - looks.c.started_at > pause))
        .order_by(looks.c.id)
    )
    gaps: dict[str, list[UnseenPeriod]] = defaultdict(list)
    with store.read() as conn:
        for name, start, until, has_failure, continues in conn.execute(query):
            if continues and gaps[name]:
                start = gaps[name].pop().start
            gaps[name].append(UnseenPeriod(start, until, bool(has_failure)))
    return dict(gaps)
