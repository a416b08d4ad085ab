"""How a rule's terms were understood, in words for its author.

The place readers are slow to import, so only a rule with a place imports them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jobmonitor.core.alerts.rules import FILTERS, UNSTATED, Rule
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.errors import UserError
from jobmonitor.core.money import PERIODS_A_YEAR, format_salary
from jobmonitor.core.times import span
from jobmonitor.facts.exchange import describe_rates


class Understood(NamedTuple):
    key: str
    term: str
    meaning: str
    known: bool = True  # False for a place that the gazetteer lacks.


def understand(rule: Rule, now: float) -> Iterator[Understood]:
    for key, terms in rule.terms.items():
        for term in terms:
            if key.endswith("location"):
                yield _location(key, term)
            elif key.endswith("company") and (named := BoardCompany.named_by(term)):
                yield Understood(key, term, f"just {named.name}, on the board {named.source}")
            elif key.endswith("role"):
                yield _role(key, term)
            else:
                ending = ", where * is any letters" if "*" in term else ""
                yield Understood(key, term, f"these words{ending}")
    if rule.search:
        yield Understood("search", rule.search, "all these words, and none that follows a minus")
    yield from _places_needed(rule)
    for key in ("level", "not_level", "workplace", "employment", "require"):
        if values := getattr(rule, key):
            yield Understood(key, ", ".join(values), _CHOICES[key])
    if rule.max_years is not None:
        yield Understood("max_years", str(rule.max_years), "at most so many, or not stated")
    if rule.sponsorship:
        yield Understood("sponsorship", rule.sponsorship, _CHOICES[rule.sponsorship])
    if pay := rule.min_salary:
        a_year = pay.minor * PERIODS_A_YEAR[pay.period]
        written = {"min_minor": pay.minor, "max_minor": pay.minor, "currency": pay.currency}
        top = format_salary({"min_minor": a_year, "currency": pay.currency, "period": "year"})
        others = f"count at {describe_rates(now)}" if rule.convert_pay else "pass"
        term = format_salary(written | {"period": pay.period}) or ""
        yield Understood("min_salary", term, f"a top figure {top}; other currencies {others}")
    if rule.max_age is not None:
        yield Understood("max_age", span(rule.max_age), "posted within that, or not dated")
    if rule.tags:
        names = sorted(rule.tagged) + ["the market's boards"] * rule.has_market_tag
        meaning = ", ".join(names[:10]) + (f" and {len(names) - 10:,} more" if names[10:] else "")
        yield Understood("tags", ", ".join(rule.tags), meaning or "no source")


def refuse_unknown_places(rules: Iterable[Rule]) -> None:
    for rule in rules:
        for key, term, meaning, known in _places_needed(rule):
            if not known:
                name = f"`{key}`" if rule.name == FILTERS else f"alerts.{rule.name}.{key}"
                raise UserError(f'{name}: "{term}" is {meaning}')


def _places_needed(rule: Rule) -> Iterator[Understood]:
    """The terms of `near` and `remote_from`, which mean nothing unless their place is known."""
    if not (rule.near or rule.remote_from):
        return
    from jobmonitor.facts.places import find_area
    from jobmonitor.matching import where

    for near in rule.near:
        circle = where.circle_of(near)
        if circle.centre:
            towns = f"towns within {near.km:.0f} km of {circle.centre.label}"
            yield Understood("near", near.place, f"the {len(circle.cities):,} {towns}")
        elif area := find_area(near.place):
            yield Understood("near", near.place, f"a {area.kind}; name a city instead", False)
        else:
            yield Understood("near", near.place, f"no city that we know{_hint(near.place)}", False)
    for term in rule.remote_from:
        if area := where.home(term).area:
            yield Understood("remote_from", term, f"remote, and open to someone in {area.label}")
        else:
            yield Understood("remote_from", term, f"no place that we know{_hint(term)}", False)


_CHOICES = {
    "level": "one of these",
    "not_level": "none of these",
    "workplace": "one of these, or not stated",
    "employment": "one of these, or not stated",
    "require": "stated by the posting",
    "possible": "offered, or not mentioned",
    "offered": "offered in so many words",
}


def _role(key: str, term: str) -> Understood:
    from jobmonitor.matching.roles import role_term

    found = role_term(term)
    roles = " or ".join(sorted(found.roles))
    if not found.is_named:
        meaning = f"titles with these words, and {roles}" if roles else "titles with these words"
        return Understood(key, term, f"no role that we know, so {meaning}")
    meaning = f"{roles}, however the title words it"
    if found.needs:
        meaning += f", with {' and '.join(words[0] for words in found.needs)} in the title or text"
    if found.levels:
        meaning += f", at the level {' or '.join(level or UNSTATED for level in found.levels)}"
    return Understood(key, term, meaning)


def _location(key: str, term: str) -> Understood:
    from jobmonitor.matching import where

    found = where.location(term)
    areas = " or ".join(f"{area.label} ({area.kind})" for area in found.areas)
    if found.remote:
        return Understood(key, term, f"remote work in {areas or 'any area; see remote_from'}")
    if areas:
        return Understood(key, term, areas)
    if "*" in term:
        return Understood(key, term, "these words, where * is any letters")
    return Understood(key, term, f"no place that we know, so matched as words{_hint(term)}", False)


def _hint(term: str) -> str:
    from jobmonitor.facts.places import nearest_names

    names = " or ".join(f'"{name}"' for name in nearest_names(term)[:3])
    return f"; did you mean {names}?" if names else ""
