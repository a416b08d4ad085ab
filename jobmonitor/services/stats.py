"""`stats`: the postings that pass a filter, counted by company, country, week and so on."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from math import inf, nextafter
from statistics import median
from typing import Any, NamedTuple

from jobmonitor.config import Source
from jobmonitor.core.companies import is_company
from jobmonitor.core.completeness.reasons import Outcome
from jobmonitor.core.errors import UserError
from jobmonitor.core.money import CURRENCIES, YearlyPay, exponent
from jobmonitor.core.postings.figures import (
    PERIODS,
    RUNS_FOR_PACE,
    CalendarPeriod,
    Spell,
    Tally,
    longest_pause,
    periods,
)
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, iso
from jobmonitor.facts.exchange import convert
from jobmonitor.services.companies import Employer, Stated, employers_of
from jobmonitor.services.queries import ORDERS, JobQuery
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.history import latest_points
from jobmonitor.store.postings.lives import (
    Life,
    UnseenPeriod,
    find_gaps,
    find_lives,
    first_look,
    first_looks,
)

SPLITS = ("company", "source", "country", "role", "level", "department")
KEYS = (*SPLITS, *PERIODS)

_ON_BOARDS = ("source", "sources", "tags", "company", "since", "as_of", "state", "order")
_AT_ONCE = 5_000


class TooMany(UserError):
    """More postings pass the filters than the caller has time to count."""


class Grouping(NamedTuple):
    """A row for each value of `by`, or of `by` and `split` together. A value may be None."""

    by: str
    split: str | None = None

    @property
    def splits(self) -> list[str]:
        return [key for key in (self.by, self.split) if key in SPLITS]


class Figures:
    """The postings that pass a filter, counted in several ways as they are read once."""

    def __init__(
        self,
        workspace: Workspace,
        filters: Mapping[str, Any],
        groupings: Sequence[Grouping],
        *,
        most: int | None = None,
    ) -> None:
        """`filters` are `JobFilters`, of which `since` and `as_of` bound the time counted."""
        wanted, store, now = (
            JobQuery(workspace, filters).wanted,
            workspace.store(),
            workspace.clock(),
        )
        start = max(wanted.since or -inf, first_look(store) or now)
        end = nextafter(now if wanted.as_of is None else min(wanted.as_of, now), inf)
        self._spans = {each: _spans(each.by, start, end) for each in groupings}
        self._tallies: dict[Grouping, _Tallies] = {each: defaultdict(Tally) for each in groupings}
        state = wanted.state or "all"
        ever = replace(wanted, state=state, since=None, closed_too=True, order=ORDERS[0])
        departments = any("department" in each for each in groupings)
        lives = islice(find_lives(store, ever, departments=departments), most and most + 1)
        read = 0
        stated: Counter[Stated] = Counter()
        while start < end and (batch := list(islice(lives, _AT_ONCE))):
            read += len(batch)
            stated.update((life.company, life.source) for life in batch)
            if most and read > most:
                raise TooMany(f"More than {most:,} postings match. Narrow the filter.")
            for each, tallies in self._tallies.items():
                _count(tallies, batch, self._spans[each], each.splits)
        firsts, sources = first_looks(store), workspace.config(required=False).sources
        with_postings = {source for _, source in stated}
        self._firsts = {
            name: at
            for name, at in firsts.items()
            if name in with_postings or _may_match(wanted, name, sources.get(name))
        }
        self._gaps = _gaps(workspace, self._firsts, start)
        # Under a filter on postings, a board with no match would only be a row of zeros.
        is_on_boards = all(key in _ON_BOARDS or not value for key, value in filters.items())
        stated.update((None, name) for name in self._gaps if name not in with_postings)
        employers = employers_of(stated, sources)
        self._terms = dict(employers.values())
        companies = {source: company for company, source in reversed(stated)}
        for each, tallies in self._tallies.items():
            if not each.splits:
                for span in self._spans[each]:
                    tallies[span, ()].sources.update(self._firsts)
            elif is_on_boards and each.splits in (["source"], ["company"]):
                self._add_unseen_boards(each, companies)
            self._tallies[each] = _by_employer(tallies, each.splits, employers)

    def _add_unseen_boards(self, grouping: Grouping, companies: Mapping[str, str | None]) -> None:
        """A board that was not seen is named, though it gave no posting."""
        tallies = self._tallies[grouping]
        shown = {(span, name) for (span, _), tally in tallies.items() for name in tally.sources}
        for span in self._spans[grouping]:
            for name in (gap["source"] for gap in _unseen(self._gaps, self._gaps, span)):
                if (span, name) not in shown:
                    value = name if grouping.splits == ["source"] else (companies[name], name)
                    tallies[span, (value,)].sources.add(name)

    def _watched_since(self, sources: Collection[str], span: CalendarPeriod) -> str | None:
        """When the first of the sources was first read, if that left a day or more unwatched."""
        first = min((self._firsts.get(name, -inf) for name in sources), default=-inf)
        return iso(first) if first >= min(span.start + DAY, span.end) else None

    def rows(self, grouping: Grouping, currency: str | None = None) -> list[Json]:
        """Periods come oldest first, and other rows with the most open postings first."""
        key, keys, tallies = grouping.by, grouping.splits, self._tallies[grouping]
        rows: list[Json] = []
        for (span, values), tally in tallies.items():
            names: Json = {key: span.name} | dict(zip(keys, values, strict=True))
            if "company" in keys:
                names["company_terms"] = list(self._terms[names["company"]])
            doubts = {
                "unseen": _unseen(tally.sources & self._gaps.keys(), self._gaps, span),
                "watched_since": self._watched_since(tally.sources, span),
            }
            rows.append(names | _figures(tally, currency) | doubts)
        rows.sort(key=lambda row: (-row["open"], [(row[each] or "").casefold() for each in keys]))
        return sorted(rows, key=lambda row: row[key]) if key in PERIODS else rows


def stats(
    workspace: Workspace,
    filters: Mapping[str, Any],
    by: str,
    *,
    split: str | None = None,
    currency: str | None = None,
    most: int | None = None,
) -> list[Json]:
    currency, grouping = currency and currency.upper(), Grouping(by, split)
    _check(by, split, currency)
    return Figures(workspace, filters, [grouping], most=most).rows(grouping, currency)


def months_watched(workspace: Workspace) -> list[CalendarPeriod]:
    """Each month since the first look, oldest first. The last one ends now."""
    now = workspace.clock()
    return _spans("month", first_look(workspace.store()) or now, nextafter(now, inf))


_Tallies = dict[tuple[CalendarPeriod, tuple[Any, ...]], Tally]


def _check(by: str, split: str | None, currency: str | None) -> None:
    if by not in KEYS:
        raise UserError(f"`by` must be one of {', '.join(KEYS)}.")
    others = [key for key in SPLITS if key != by]
    if split is not None and split not in others:
        raise UserError(f"`split` must be one of {', '.join(others)}.")
    if currency is not None and currency not in CURRENCIES:
        raise UserError("`currency` must be an ISO 4217 code, such as EUR or USD.")


def _spans(by: str, start: float, end: float) -> list[CalendarPeriod]:
    if start >= end:
        return []
    return list(periods(by, start, end)) if by in PERIODS else [CalendarPeriod("", start, end)]


def _count(
    tallies: _Tallies, lives: Iterable[Life], spans: Sequence[CalendarPeriod], keys: Sequence[str]
) -> None:
    """Postings that differ only in pay are counted together."""
    alike = defaultdict(list)
    for life in lives:
        choices = tuple(_values(life, key) for key in keys)
        alike[life.source, life.spells, choices].append(life.pay)
    ends = [span.end for span in spans]
    for (source, spells, choices), pays in alike.items():
        for span, values in product(_spans_touched(spells, spans, ends), product(*choices)):
            tallies[span, values].add(source, spells, pays, span)


def _spans_touched(
    spells: Iterable[Spell], spans: Sequence[CalendarPeriod], ends: Sequence[float]
) -> set[CalendarPeriod]:
    return {
        span
        for spell in spells
        if spell.end >= spans[0].start
        for span in spans[bisect_right(ends, spell.start) : bisect_right(ends, spell.end) + 1]
    }


def _values(life: Life, key: str) -> tuple[Any, ...]:
    if key == "country":
        return life.countries or (None,)
    if key == "role":
        return life.roles or (None,)
    if key == "company":
        return ((life.company, life.source),)  # Until `_by_employer`.
    if key == "level":
        return (life.level,)
    return (life.source if key == "source" else life.department,)


def _by_employer(
    tallies: _Tallies, keys: Sequence[str], employers: Mapping[Stated, Employer]
) -> _Tallies:
    """With the ways in which postings state one company joined under its name."""
    if "company" not in keys:
        return tallies
    joined: _Tallies = defaultdict(Tally)
    at = keys.index("company")
    for (span, values), tally in tallies.items():
        joined[span, (*values[:at], employers[values[at]].name, *values[at + 1 :])].merge(tally)
    return joined


def _may_match(wanted: PostingFilter, name: str, source: Source | None) -> bool:
    """Whether the filter allows a source of which no posting matched."""
    company = source.company if source else None
    for rule in wanted.rules:
        if (rule.sources and name not in rule.sources) or (rule.tags and not rule.has_tag(name)):
            return False
        terms = rule.terms.get("company")
        if terms and not any(is_company(t, each, name) for t in terms for each in (company, None)):
            return False
    return wanted.source in (None, name)


def _gaps(
    workspace: Workspace, names: Container[str], since: float
) -> dict[str, list[UnseenPeriod]]:
    """When these sources could not be seen whole. Pauses are judged as on a source's chart."""
    config, store = workspace.config(required=False), workspace.store()
    found = {}
    shortest = min(each.interval for each in (config.defaults, *config.sources.values()))
    for name, gaps in find_gaps(store, since, longest_pause([], shortest)).items():
        if name not in names:
            continue
        interval = config.sources.get(name, config.defaults).interval
        pause = longest_pause([], interval)
        if any(not gap.failed and gap.end - gap.start > pause for gap in gaps):
            points = latest_points(store, [name], RUNS_FOR_PACE)[name]
            looks = [point.at for point in points if point.outcome != Outcome.SKIPPED]
            pause = longest_pause(looks, interval)
        if kept := [gap for gap in gaps if gap.failed or gap.end - gap.start > pause]:
            found[name] = kept
    return found


def _unseen(
    sources: Iterable[str], gaps: Mapping[str, list[UnseenPeriod]], span: CalendarPeriod
) -> list[Json]:
    found = []
    for name in sorted(sources):
        lengths = [
            min(gap.end, span.end) - max(gap.start, span.start)
            for gap in gaps.get(name, ())
            if gap.start < span.end and (gap.end > span.start or gap.start == span.start)
        ]
        if lengths:
            found.append({"source": name, "days": round(sum(lengths) / DAY, 2)})
    return found


def _figures(tally: Tally, currency: str | None) -> Json:
    spent = list(tally.seconds_open.elements())
    if currency is None and tally.pays:
        used = Counter(pay.currency for pay in tally.pays.elements())
        currency = max(sorted(used), key=used.__getitem__)
    known: list[int] = []
    for pay, postings in tally.pays.items():
        if (amount := _middle(pay, currency or "")) is not None:
            known += [amount] * postings
    return {
        "open": tally.open,
        "opened": tally.opened,
        "closed": tally.closed,
        "median_days_open": round(median(spent) / DAY, 1) if spent else None,
        "median_pay": round(median(known) / 10 ** exponent(currency)) if known else None,
        "pay_currency": currency if known else None,
        "with_pay": len(known),
    }


def _middle(pay: YearlyPay, currency: str) -> int | None:
    ends = [amount for amount in (pay.min_minor, pay.max_minor) if amount]
    return convert(sum(ends) // len(ends), pay.currency, currency)
