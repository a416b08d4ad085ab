"""`stats`: the postings that pass a filter, counted by company, country, week and so on."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import inf, nextafter
from statistics import median
from typing import Any

from jobmonitor.api.queries import ORDERS, JobQuery
from jobmonitor.api.workspace import Workspace
from jobmonitor.core.errors import UserError
from jobmonitor.core.figures import PERIODS, Period, Spell, Tally, periods
from jobmonitor.core.money import CURRENCIES, YearlyPay, exponent, yearly
from jobmonitor.core.times import DAY
from jobmonitor.facts.exchange import convert
from jobmonitor.store.lives import Gap, Life, find_gaps, find_lives, first_run
from jobmonitor.store.postings import PostingFilter
from jobmonitor.store.shapes import Json

SPLITS = ("company", "source", "country", "level", "department")
KEYS = (*SPLITS, *PERIODS)

# With no failed run, a source counts as unseen once it has missed so many turns, and this long.
_MISSED_TURNS = 3
_LONG_PAUSE = 2 * DAY


def stats(
    workspace: Workspace,
    filters: Mapping[str, Any],
    by: str,
    *,
    split: str | None = None,
    currency: str | None = None,
) -> list[Json]:
    """A row for each value of `by`, or of `by` and `split` together. A value may be None.

    `filters` are `JobFilters`, of which `since` and `as_of` bound the time that is counted.
    Periods come oldest first, and other rows with the most open postings first.
    """
    currency = currency and currency.upper()
    _check(by, split, currency)
    wanted, store = JobQuery(workspace, filters).wanted, workspace.store()
    start = max(wanted.since or -inf, first_run(store) or workspace.clock())
    end = nextafter(min(wanted.as_of or inf, workspace.clock()), inf)
    spans = list(periods(by, start, end)) if by in PERIODS else [Period("", start, end)]
    if start >= end:
        return []
    keys = [key for key in (by, split) if key in SPLITS]
    ever = replace(wanted, state=wanted.state or "all", since=None, as_of=None, order=ORDERS[0])
    tallies = _count(find_lives(store, ever), spans, keys)
    gaps = _gaps(workspace, wanted)
    _add_empty_rows(tallies, spans, keys, gaps)
    rows = []
    for (span, values), tally in tallies.items():
        names = {by: span.name} | dict(zip(keys, values, strict=True))
        unseen = _unseen(tally.sources, gaps, span)
        rows.append(names | _figures(tally, currency) | {"unseen": unseen})
    rows.sort(key=lambda row: (-row["open"], [(row[key] or "").casefold() for key in keys]))
    return sorted(rows, key=lambda row: row[by]) if by in PERIODS else rows


_Tallies = dict[tuple[Period, tuple[str | None, ...]], Tally]


def _check(by: str, split: str | None, currency: str | None) -> None:
    if by not in KEYS:
        raise UserError(f"`by` must be one of {', '.join(KEYS)}.")
    others = [key for key in SPLITS if key != by]
    if split is not None and split not in others:
        raise UserError(f"`split` must be one of {', '.join(others)}.")
    if currency is not None and currency not in CURRENCIES:
        raise UserError("`currency` must be an ISO 4217 code, such as EUR or USD.")


def _count(lives: Iterable[Life], spans: Sequence[Period], keys: Sequence[str]) -> _Tallies:
    tallies: _Tallies = defaultdict(Tally)
    ends = [span.end for span in spans]
    for life in lives:
        pay = yearly(life.facts["pay"])
        groups = list(product(*(_values(life, key) for key in keys)))
        for span in _spans_touched(life.spells, spans, ends):
            for values in groups:
                tallies[span, values].add(life.source, life.spells, pay, span)
    return tallies


def _spans_touched(
    spells: Iterable[Spell], spans: Sequence[Period], ends: Sequence[float]
) -> set[Period]:
    return {
        span
        for spell in spells
        if spell.end >= spans[0].start
        for span in spans[bisect_right(ends, spell.start) : bisect_right(ends, spell.end) + 1]
    }


def _values(life: Life, key: str) -> Sequence[str | None]:
    if key == "country":
        return life.facts["countries"] or [None]
    if key == "company":
        return [life.company or life.source]
    if key == "level":
        return [life.facts["level"]]
    return [life.source if key == "source" else life.department]


def _gaps(workspace: Workspace, wanted: PostingFilter) -> dict[str, list[Gap]]:
    """When the sources that the filter allows could not be seen whole."""
    config = workspace.config(required=False)
    found = {}
    for name, gaps in find_gaps(workspace.store(), _LONG_PAUSE).items():
        allowed = wanted.source in (None, name) and all(
            (not rule.sources or name in rule.sources) and (not rule.tags or name in rule.tagged)
            for rule in wanted.rules
        )
        pause = _MISSED_TURNS * config.sources.get(name, config.defaults).interval
        if allowed and (kept := [gap for gap in gaps if gap.failed or gap.end - gap.start > pause]):
            found[name] = kept
    return found


def _add_empty_rows(
    tallies: _Tallies, spans: Sequence[Period], keys: Sequence[str], gaps: Mapping[str, list[Gap]]
) -> None:
    """No period is skipped, and a board that was not seen is named though it gave no posting."""
    for span in spans:
        if not keys:
            tallies[span, ()].sources.update(gaps)
        elif list(keys) in (["source"], ["company"]):
            shown = {
                name for (at, _), each in tallies.items() if at == span for name in each.sources
            }
            for gap in _unseen(gaps.keys() - shown, gaps, span):
                tallies[span, (gap["source"],)].sources.add(gap["source"])


def _unseen(sources: Iterable[str], gaps: Mapping[str, list[Gap]], span: Period) -> list[Json]:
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
    spent = tally.seconds_open
    if currency is None and tally.pays:
        used = Counter(pay.currency for pay in tally.pays)
        currency = max(sorted(used), key=used.__getitem__)
    amounts = [_middle(pay, currency or "") for pay in tally.pays]
    known = [amount for amount in amounts if amount is not None]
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
