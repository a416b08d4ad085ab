"""A rule as a condition on the search index, so that a query need not try it on every posting.

A shortlist may hold postings that do not match, because `findings` has the last word. It must
never lack one that does.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from jobmonitor.core.alerts.rules import UNSTATED, Pay, Rule
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.money import PERIODS_A_YEAR
from jobmonitor.core.times import DAY
from jobmonitor.core.words import fold, mentions, query_words
from jobmonitor.facts import LEVELS
from jobmonitor.facts.exchange import convert
from jobmonitor.facts.gazetteer.atlas import areas_covering
from jobmonitor.facts.places import ANYWHERE
from jobmonitor.facts.places.model import UNLISTED
from jobmonitor.matching import labels, where
from jobmonitor.matching.findings import SPONSORSHIPS
from jobmonitor.matching.labels import EVERYTHING, Clause, all_of, any_of, label, searched, without
from jobmonitor.matching.thin import text_may_exclude
from jobmonitor.matching.titles import needed_words

_MOST_AREAS = 1_000
_PAY_STEPS_BELOW = 16  # Down to a sixteenth of the pay asked for. Less than that is rare.


def shortlist(
    rule: Rule, sources: Collection[str], currencies: Collection[str], now: float
) -> Clause:
    """`sources` are the names of all sources, and `currencies` those that postings pay in."""
    return all_of([*_texts(rule, sources), _places(rule), *_facts(rule, currencies, now)])


def thin_shortlist(
    rule: Rule, sources: Collection[str], currencies: Collection[str], now: float
) -> Clause:
    """The same for the thin postings that `could_match`."""

    def of(terms: Collection[str] = (), **keys: Any) -> Clause:
        chosen = {key: value for key, value in rule.terms.items() if key in terms}
        return shortlist(Rule("", (), terms=chosen, **keys), sources, currencies, now)

    place = of(["location"], near=rule.near, remote_from=rule.remote_from)
    return all_of(
        [
            labels.THIN_POSTING,
            of(["all_title"], min_salary=rule.min_salary, convert_pay=rule.convert_pay),
            of(max_age=rule.max_age),
            any_of([of(["role", "title"]), *map(_may_be_role, rule.terms.get("role", ()))]),
            any_of([of(["company"]), label("unnamed", "company")]),
            any_of([of(["department"]), label("open", "department")]),
            any_of([of(level=rule.level, not_level=rule.not_level), label("open", "level")]),
            any_of([of(workplace=rule.workplace), label("spot", "remote")]),
            any_of([place, label("open", "place"), _may_be_remote(rule)]),
        ]
    )


def with_a_gap(rule: Rule) -> Clause:
    """The thin postings that lack something which the rule asks about. It decides all others."""
    from jobmonitor.matching.roles import role_term

    roles = rule.terms.get("role", ())
    asks_for_words = rule.search or rule.require or "description" in rule.terms
    if asks_for_words or text_may_exclude(rule) or any(role_term(term).needs for term in roles):
        return EVERYTHING
    gaps = [*map(_may_be_role, roles), _may_be_remote(rule)]
    if "not_role" in rule.terms:
        gaps += [label("open", "role"), label("open", "side")]
    if "company" in rule.terms:
        gaps.append(label("unnamed", "company"))
    if "department" in rule.terms:
        gaps.append(label("open", "department"))
    if rule.level or rule.not_level:
        gaps.append(label("open", "level"))
    if rule.workplace or "not_location" in rule.terms:
        gaps.append(label("spot", "remote"))
    if rule.near or rule.remote_from or "location" in rule.terms:
        gaps.append(label("open", "place"))
    return any_of(gaps)


def _may_be_role(term: str) -> Clause:
    from jobmonitor.matching.roles import role_term

    by_department = all_of([label("open", "role"), label("open", "department")])
    return any_of([by_department, *(label("maybe", r) for r in sorted(role_term(term).roles))])


def _may_be_remote(rule: Rule) -> Clause:
    """Those that would be in the rule's places if their text said that they are remote."""
    ways: list[Clause] = []
    for wanted in map(where.location, rule.terms.get("location", ())):
        if wanted.remote:
            ways += [label("in", area.key) for area in wanted.areas] or [EVERYTHING]
    for home in map(where.home, rule.remote_from):
        if home.area is None:
            ways.append(EVERYTHING)
        else:
            ways += [label("in", key) for key in home.area.keys if key != ANYWHERE]
    return all_of([label("workplace", None), any_of(ways)])


def unsettled(rule: Rule) -> Rule:
    """The rule without the keys that hold for every posting on its shortlist."""
    has_place = rule.near or "location" in rule.terms  # For these, `require` changes the meaning.
    return replace(
        rule,
        level=(),
        not_level=(),
        workplace=(),
        max_years=None,
        sponsorship=None,
        employment=(),
        require=("location",) if has_place and "location" in rule.require else (),
    )


def _texts(rule: Rule, sources: Collection[str]) -> Iterator[Clause]:
    if rule.search:
        yield any_of([searched(rule.search), label("long", "description")])
    for term in rule.terms.get("all_title", ()):
        yield _spelt("title", needed_words(term))
    by_title = [_spelt("title", needed_words(term)) for term in rule.terms.get("title", ())]
    if jobs := [*by_title, *map(_role, rule.terms.get("role", ()))]:
        yield any_of(jobs)
    if terms := rule.terms.get("department"):
        yield any_of(_spelt("department", needed_words(term)) for term in terms)
    terms = rule.terms.get("company", ())
    if terms and not any(map(BoardCompany.named_by, terms)):  # One on a board has many spellings.
        named = [_spelt("company", [fold(term)]) for term in terms]
        if any(mentions(source, term) for source in map(fold, sources) for term in terms):
            named.append(label("unnamed", "company"))
        yield any_of(named)
    if terms := rule.terms.get("description"):
        yield any_of([*map(_in_text, terms), label("long", "description")])


def _role(term: str) -> Clause:
    from jobmonitor.matching.roles import role_term

    named = [label("role", role) for role in sorted(role_term(term).roles)]
    return any_of([*named, _spelt("title", needed_words(term))])


def _spelt(key: str, words: list[str]) -> Clause:
    text = " ".join(words)
    pieces = [each for part in re.split(r"[\W_]+", text) for each in labels.triples(key, part)]
    if not pieces and "*" not in text:
        pieces = labels.short_words(key, text)
    return any_of([all_of(pieces), label("long", key)])


def _in_text(term: str) -> Clause:
    if re.search(r"\*\S", term):
        return EVERYTHING
    words = [word.strip(".+#") for word in query_words(term)]
    return all_of(w if w.endswith("*") else any_of([w, f"{w}++", f"{w}#"]) for w in words)


def _places(rule: Rule) -> Clause:
    locations = rule.terms.get("location", ())
    ways = [_location(where.location(term)) for term in locations]
    for near in rule.near:
        circle = where.circle_of(near)
        if circle.centre is None:
            return EVERYTHING
        areas = areas_covering(circle.centre, near.km) | circle.metros
        if len(areas) > _MOST_AREAS:
            return EVERYTHING
        ways += [label("in", key) for key in areas]
        ways.append(
            all_of([label("in", UNLISTED), label("in", f"country:{circle.centre.country}")])
        )
    for home in map(where.home, rule.remote_from):
        if home.area is None:
            ways.append(label("spot", "remote"))
        else:
            ways += [label("scope", key) for key in (ANYWHERE, *home.area.keys)]
            ways.append(label("remotein", home.area.key))
    if (locations or rule.near) and "location" not in rule.require:
        ways.append(label("spot", "vague"))
    return any_of(ways) if ways else EVERYTHING


def _location(location: where.Location) -> Clause:
    by_words = _spelt("place", [fold(location.term)])
    if not location.areas:
        return label("spot", "remote") if location.remote else by_words
    within = [label("remotein" if location.remote else "in", area.key) for area in location.areas]
    return any_of([*within, all_of([label("spot", "wide"), by_words])])


def _facts(rule: Rule, currencies: Collection[str], now: float) -> Iterator[Clause]:
    if rule.level or rule.not_level:
        levels = [each for each in rule.level or (*LEVELS, UNSTATED) if each not in rule.not_level]
        yield _any("level", [None if level == UNSTATED else level for level in levels])
    if rule.workplace:
        yield _any("workplace", [*rule.workplace, None])
    if rule.max_years is not None:
        yield _any("years", [*range(rule.max_years + 1), None])
    if rule.sponsorship:
        yield _any("sponsorship", SPONSORSHIPS[rule.sponsorship])
    if rule.employment:
        yield _any("employment", [*rule.employment, None])
    if rule.min_salary:
        compared = sorted(currencies) if rule.convert_pay else [rule.min_salary.currency]
        yield without(any_of(_too_little(rule.min_salary, compared)))
    if rule.max_age is not None:
        year, day = labels.year_and_day(now - rule.max_age - DAY)
        weeks = [f"{year}.{week}" for week in range(day // 7, 53)]
        later = range(min(year + 1, labels.LAST_YEAR), labels.LAST_YEAR + 1)
        yield _any("posted", [*weeks, *later, None])
    yield from (label("states", name) for name in rule.require)


def _too_little(least: Pay, currencies: Collection[str]) -> Iterator[Clause]:
    a_year = least.minor * PERIODS_A_YEAR[least.period]
    for currency in currencies:
        if needed := convert(a_year, least.currency, currency):
            step = labels.pay_step(needed)
            below = range(max(step - _PAY_STEPS_BELOW, 0), step)
            yield all_of([label("currency", currency), _any("pay", below)])


def _any(kind: str, values: Collection[object]) -> Clause:
    return any_of(label(kind, value) for value in values)
