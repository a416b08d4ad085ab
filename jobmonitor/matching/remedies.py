"""The smallest change to a rule that lets in a posting which fails just one of its conditions.

Each has a likelihood that the rule's author wants it. The same job under another title, remote
work open to where they live, and a title with no level that asks for their years are obvious. A
neighbouring role, level or town is likely. What the rule turns away by name is not.
"""

from enum import IntEnum
from typing import Literal, NamedTuple

from jobmonitor.core.alerts.rules import UNSTATED, Rule
from jobmonitor.core.postings.content import title_of
from jobmonitor.facts import LEVELS
from jobmonitor.facts.places import country_name
from jobmonitor.facts.roles.title import SIDES
from jobmonitor.facts.roles.vocabulary import vocabulary
from jobmonitor.matching import where
from jobmonitor.matching.findings import REQUIRABLE, has_term
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.roles import role_term

_YEARS_OF_LEVEL = {
    "junior": range(3),
    "mid": range(2, 6),
    "senior": range(5, 21),
    "staff": range(8, 21),
}
# Families whose people often apply for one another's jobs.
_NEIGHBOURS = (
    {"software", *SIDES, "devops", "data-engineering"},
    {"data-engineering", "data-analysis", "machine-learning"},
    {"devops", "it", "security"},
    {"sales", "solutions-engineering", "customer-success"},
    {"customer-success", "customer-support"},
    {"product-management", "project-management"},
    {"operations", "project-management", "admin"},
    {"nursing", "health"},
)


class Likelihood(IntEnum):
    UNLIKELY = 0
    POSSIBLE = 1
    LIKELY = 2
    OBVIOUS = 3


class Remedy(NamedTuple):
    """`add` and `remove` change a list's terms. `set` gives a value, and `unset` drops the key."""

    action: Literal["add", "remove", "set", "unset"]
    key: str
    term: str
    question: str


Offer = tuple[Remedy, Likelihood]


def remedy_for(rule: Rule, key: str, source: str, reading: Reading) -> Offer:
    """`key` is that of the one finding that does not hold."""
    if key in ("role", "title"):
        return _another_job(rule, reading)
    if key in ("location", "near", "remote_from"):
        return _another_place(rule, key, reading)
    if key == "level":
        return _another_level(rule, reading)
    if key.startswith("not_") or key == "require":
        term = _term_in_the_way(rule, key, source, reading)
        question = f'Without "{term}" in {key}?'
        return Remedy("remove", key, term, question), Likelihood(key == "require")
    if key == "max_years":
        years = reading.facts["years"]
        is_close = years - (rule.max_years or 0) <= 1
        remedy = Remedy("set", key, str(years), f"Also those that ask for {years} years?")
        return remedy, Likelihood.LIKELY if is_close else Likelihood.UNLIKELY
    if key == "sponsorship" and reading.facts["sponsorship"] is None:
        return Remedy("set", key, "possible", "Also those silent on visas?"), Likelihood.LIKELY
    stated = {
        "workplace": reading.workplace,
        "employment": reading.facts["employment"],
        "department": reading.content.get("department"),
        "company": reading.content.get("company") or source,
        "sources": source,
    }
    if its := stated.get(key):
        return Remedy("add", key, its, f"Also {its.replace('_', ' ')}?"), Likelihood.POSSIBLE
    return Remedy("unset", key, "", f"Without {key}?"), Likelihood.POSSIBLE


def wanted_roles(rule: Rule) -> set[str]:
    """Those that the rule's roles and titles name."""
    terms = (*rule.terms.get("role", ()), *rule.terms.get("title", ()))
    return {role for term in terms for role in role_term(term).roles}


def families_near(roles: set[str]) -> set[str]:
    families = {vocabulary().family_of[role] for role in roles}
    return families.union(*(group for group in _NEIGHBOURS if group & families))


def _another_job(rule: Rule, reading: Reading) -> Offer:
    for term in rule.terms.get("title", ()):
        if role_term(term).holds(reading):
            return Remedy(
                "add", "role", term, f'Also "{term}" by other titles?'
            ), Likelihood.OBVIOUS
    roles, family_of = reading.facts["roles"], vocabulary().family_of
    if not roles:
        title = title_of(reading.content)
        return Remedy("add", "title", title, f'Also the title "{title}"?'), Likelihood.UNLIKELY
    wanted = wanted_roles(rule)
    families, near = {family_of[role] for role in wanted}, families_near(wanted)

    def likelihood(role: str) -> Likelihood:
        if family_of[role] in families or (
            role in ("software", "fullstack") and families & {*SIDES}
        ):
            return Likelihood.LIKELY
        return Likelihood.POSSIBLE if family_of[role] in near else Likelihood.UNLIKELY

    narrowest = [role for role in roles if role != "software"] or roles
    role = max(narrowest, key=lambda role: (likelihood(role), family_of[role] != role))
    return Remedy("add", "role", role, f"Also {role.replace('-', ' ')}?"), likelihood(role)


def _another_place(rule: Rule, key: str, reading: Reading) -> Offer:
    areas = [
        area for term in rule.terms.get("location", ()) for area in where.location(term).areas[:1]
    ]
    areas += filter(None, (where.circle_of(near).centre for near in rule.near))
    areas += filter(None, (where.home(term).area for term in rule.remote_from))
    countries = list(dict.fromkeys(area.country for area in areas if area.country))
    for name in map(country_name, countries):
        if any(map(where.home(name).holds, reading.places)):
            return Remedy(
                "add", "remote_from", name, f"Also remote from {name}?"
            ), Likelihood.OBVIOUS
    facts = reading.facts
    is_at_home = not set(countries).isdisjoint(facts["countries"])
    names = [*facts["cities"]] if is_at_home else []
    names += [*map(country_name, facts["countries"]), *(spot.text for spot in reading.places)]
    for name in names:
        if name and any(map(where.location(name).holds, reading.places)):
            likelihood = Likelihood.POSSIBLE if is_at_home else Likelihood.UNLIKELY
            return Remedy("add", "location", name, f"Also in {name}?"), likelihood
    return Remedy("unset", key, "", f"Without {key}?"), Likelihood.UNLIKELY


def _another_level(rule: Rule, reading: Reading) -> Offer:
    level, years = reading.facts["level"], reading.facts["years"]
    if level is None:
        remedy = Remedy("add", "level", UNSTATED, "Also titles that state no level?")
        fits = any(years in _YEARS_OF_LEVEL.get(wanted, ()) for wanted in rule.level)
        return remedy, Likelihood.OBVIOUS if fits else Likelihood.LIKELY
    steps = [abs(LEVELS.index(level) - LEVELS.index(each)) for each in rule.level if each in LEVELS]
    likelihood = Likelihood.LIKELY if 1 in steps else Likelihood.UNLIKELY
    return Remedy("add", "level", level, f"Also the level {level}?"), likelihood


def _term_in_the_way(rule: Rule, key: str, source: str, reading: Reading) -> str:
    if key == "require":
        return next(name for name in rule.require if not REQUIRABLE[name](reading))
    if key == "not_level":
        return reading.facts["level"] or UNSTATED
    field = key.removeprefix("not_")

    def is_met(term: str) -> bool:
        if field == "role":
            return role_term(term).holds(reading)
        if field == "location":
            return any(map(where.location(term).holds, reading.places))
        return has_term(field, term, source, reading)

    return next(filter(is_met, rule.terms[key]), rule.terms[key][0])
