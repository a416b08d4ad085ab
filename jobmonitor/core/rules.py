"""Whether a posting matches an alert rule, and why."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from jobmonitor.core.content import Content, Period, title_of
from jobmonitor.core.money import format_salary
from jobmonitor.core.times import from_iso, span
from jobmonitor.core.words import fold, mentions

PERIODS_A_YEAR = {"hour": 2_080, "day": 260, "week": 52, "month": 12, "year": 1}
TEXT_KEYS = ("title", "company", "department", "description")

# In these currencies, a figure this large is for a year even where the board does not say so.
_YEARLY_CURRENCIES = ("AUD", "CAD", "CHF", "EUR", "GBP", "NZD", "SGD", "USD")
_YEARLY_FROM_MINOR = 2_500_000
_VAGUE_PLACE = re.compile(
    r"\b(\d+|multiple|several|various|other|all|any|mehrere|plusieurs|varias)"
    r" (locations?|places|cities|offices|sites|standorte|lieux|ubicaciones)\b|\d+ (more|others?)\b"
    r"|^\W*(multiple|various|unknown|unspecified|not specified|n/a|tb[acd]|flexible|hybrid"
    r"|on.?site|in.office|多地|多个地点)?\W*$"
)
_BETWEEN_PLACES = re.compile(r"[;|•]")


@dataclass(frozen=True, slots=True)
class Pay:
    minor: int
    currency: str
    period: Period


@dataclass(frozen=True, slots=True)
class Digest:
    at: time
    zone: tzinfo | None = None  # None is this machine's zone.

    def next_after(self, now: float) -> float:
        """The next such time on the wall clock. One that a clock change skips runs an hour on."""
        today = datetime.fromtimestamp(now, self.zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(3))
        times = (datetime.combine(day, self.at, self.zone).timestamp() for day in days)
        return next(at for at in times if at > now)


@dataclass(frozen=True, slots=True)
class Rule:
    """`terms` is keyed as in the config: `title`, `not_title`, `location` and so on."""

    name: str
    channels: tuple[str, ...]
    on: tuple[str, ...] = ("added", "restored")
    terms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sources: tuple[str, ...] = ()
    workplace: tuple[str, ...] = ()
    min_salary: Pay | None = None
    max_age: float | None = None
    digest: Digest | None = None


class Finding(NamedTuple):
    key: str
    holds: bool
    why: str


def matches(rule: Rule, source: str, content: Content, now: float) -> bool:
    return all(finding.holds for finding in explain(rule, source, content, now))


def explain(rule: Rule, source: str, content: Content, now: float) -> Iterator[Finding]:
    """One finding for each key that the rule sets."""
    if rule.sources:
        yield Finding("sources", source in rule.sources, f"the source is {source}")
    for key in TEXT_KEYS:
        if key in rule.terms or f"not_{key}" in rule.terms:
            unstated = {"title": title_of(content), "company": source}.get(key, "")
            yield from _terms(rule, key, fold(content.get(key) or unstated))
    if "location" in rule.terms or "not_location" in rule.terms:
        yield from _places(rule, content)
    if rule.workplace:
        stated = content.get("workplace")
        holds = not stated or stated in rule.workplace
        yield Finding("workplace", holds, f"it is {stated or 'not stated'}")
    if rule.min_salary:
        yield Finding("min_salary", *_pay(rule.min_salary, content.get("salary") or {}))
    if rule.max_age is not None:
        if posted := content.get("posted_at"):
            age = now - from_iso(posted)
            yield Finding("max_age", age <= rule.max_age, f"posted {span(max(age, 0))} ago")
        else:
            yield Finding("max_age", True, "the date is not stated")


def _terms(rule: Rule, key: str, text: str) -> Iterator[Finding]:
    for name, wanted in ((key, True), (f"not_{key}", False)):
        if name in rule.terms:
            hit = next((term for term in rule.terms[name] if mentions(text, term)), None)
            terms = ", ".join(f'"{term}"' for term in rule.terms[name]) if hit is None else ""
            why = f"it has none of {terms}" if hit is None else f'it has "{hit}"'
            yield Finding(name, (hit is not None) == wanted, why)


def _places(rule: Rule, content: Content) -> list[Finding]:
    """One acceptable place is enough, and so is a place that the posting does not name."""
    named = _BETWEEN_PLACES.split(";".join(content.get("locations") or ()))
    places = [fold(place) for place in named if place.strip()]
    remote = "remote" if content.get("workplace") == "remote" else ""
    verdicts = [list(_terms(rule, "location", f"{place}, {remote}")) for place in places]
    for findings in verdicts:
        if all(finding.holds for finding in findings):
            return findings
    if places and not any(_VAGUE_PLACE.search(place) for place in places):
        return verdicts[0]
    refused = [f for f in _terms(rule, "location", remote) if f.key != "location" and not f.holds]
    return refused or [Finding("location", True, "the place is not stated")]


def _pay(least: Pay, salary: Content) -> tuple[bool, str]:
    top, period = salary.get("max_minor"), salary.get("period")
    if top is None:
        return True, "no top figure is stated"
    if salary.get("currency") != least.currency:
        return True, f"the pay is not stated in {least.currency}"
    if not period and not (least.currency in _YEARLY_CURRENCIES and top >= _YEARLY_FROM_MINOR):
        return True, "the pay's period is not stated"
    enough = top * PERIODS_A_YEAR[period or "year"] >= least.minor * PERIODS_A_YEAR[least.period]
    return enough, f"{format_salary(salary)} {'reaches' if enough else 'is under'} it"
