"""Whether a posting matches a rule, and why. Alerts and queries are both decided here.

- Each key that the rule sets gives one finding, and the posting matches if they all hold.
- A list of terms needs one of them, `all_title` needs all, and a `not_` key allows none.
- A posting that does not state its workplace, date or the like passes that key, unless `require`
  names it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from jobmonitor.core.alerts.rules import TEXT_KEYS, UNSTATED, Pay, Rule
from jobmonitor.core.companies import is_company
from jobmonitor.core.money import PERIODS_A_YEAR, format_salary, yearly, yearly_at_most
from jobmonitor.core.postings.content import thinness
from jobmonitor.core.times import DAY, span
from jobmonitor.core.words import mentions, query_words
from jobmonitor.facts.exchange import convert, describe_rates
from jobmonitor.matching.reading import Reading, Spot
from jobmonitor.matching.titles import in_title

REQUIRABLE: dict[str, Callable[[Reading], object]] = {
    "location": lambda reading: any(not spot.vague for spot in reading.places),
    "salary": lambda reading: reading.facts["pay"],
    "workplace": lambda reading: reading.workplaces,
    "level": lambda reading: reading.facts["level"],
    "years": lambda reading: reading.facts["years"] is not None,
    "sponsorship": lambda reading: reading.facts["sponsorship"],
    "employment": lambda reading: reading.facts["employment"],
    "date": lambda reading: reading.posted is not None,
    "description": lambda reading: reading.content.get("description"),
}
"""What `require` may name, each with whether a posting states it."""

SPONSORSHIPS = {"possible": ("yes", None), "offered": ("yes",)}


class Finding(NamedTuple):
    key: str
    holds: bool
    why: str


def matches(rule: Rule, source: str, reading: Reading, now: float) -> bool:
    return all(finding.holds for finding in explain(rule, source, reading, now))


def explain(rule: Rule, source: str, reading: Reading, now: float) -> Iterator[Finding]:
    """One finding for each key that the rule sets."""
    if rule.sources:
        yield Finding("sources", source in rule.sources, f"the source is {source}")
    if rule.tags:
        tagged = rule.has_tag(source)
        yield Finding("tags", tagged, f"{source} has {'one' if tagged else 'none'} of them")
    if rule.without_market and rule.is_in_market(source):
        yield Finding("sources", False, "with no rule, the market announces nothing")
    yield from _texts(rule, source, reading)
    if rule.search:
        yield _search(rule.search, reading.words)
    if rule.near or rule.remote_from or "location" in rule.terms or "not_location" in rule.terms:
        yield from place_findings(rule, reading)
    if rule.workplace:
        ways = reading.workplaces
        holds = not ways or any(way in rule.workplace for way in ways)
        yield Finding("workplace", holds, f"it is {' or '.join(ways) or 'not stated'}")
    yield from _facts(rule, reading.facts)
    if rule.min_salary:
        yield Finding("min_salary", *_pay(rule.min_salary, rule.convert_pay, reading, now))
    if rule.max_age is not None:
        if (posted := reading.posted) is not None:
            age = now - posted
            least_age = age - DAY if posted % DAY == 0 else age  # A bare date lasts all day.
            yield Finding("max_age", least_age <= rule.max_age, f"posted {span(max(age, 0))} ago")
        else:
            yield Finding("max_age", True, "the date is not stated")
    if rule.require:
        missing = [name for name in rule.require if not REQUIRABLE[name](reading)]
        why = f"it states no {', '.join(missing)}" if missing else "it states them"
        yield Finding("require", not missing, why)


def is_in_place(rule: Rule, reading: Reading) -> bool:
    """Whether the posting names one of the rule's places. True if the rule has none."""
    if not (rule.near or rule.remote_from or "location" in rule.terms):
        return True
    return all(each.holds for each in place_findings(replace(rule, require=("location",)), reading))


def _texts(rule: Rule, source: str, reading: Reading) -> Iterator[Finding]:
    if "all_title" in rule.terms:
        title = reading.folded("title")
        missing = [term for term in rule.terms["all_title"] if not in_title(title, term)]
        why = f"it lacks {_quoted(*missing)}" if missing else "it has them all"
        yield Finding("all_title", not missing, why)
    has_role = "role" in rule.terms
    if has_role or "not_role" in rule.terms:
        yield from _roles(rule, reading)
    for key in TEXT_KEYS:
        for name, wanted in ((key, True), (f"not_{key}", False)):
            if (terms := rule.terms.get(name)) and not (has_role and name == "title"):
                hit = next((term for term in terms if has_term(key, term, source, reading)), None)
                why = f'it has "{hit}"' if hit else f"it has none of {_quoted(*terms)}"
                if key == "description" and thinness(reading.content):
                    why = "its text has not been read"
                yield Finding(name, (hit is not None) == wanted, why)


def has_term(key: str, term: str, source: str, reading: Reading) -> bool:
    """For one of `TEXT_KEYS`."""
    if key == "company":
        return is_company(term, reading.content.get("company"), source)
    return (mentions if key == "description" else in_title)(reading.folded(key), term)


def _roles(rule: Rule, reading: Reading) -> Iterator[Finding]:
    """`role` and `title` are alternatives, so a rule with both has one finding for the two."""
    from jobmonitor.matching.roles import role_term

    roles = reading.facts["roles"]
    its = f"it is {', '.join(roles)}" if roles else "its role is not known"
    for key, wanted in (("role", True), ("not_role", False)):
        if not (terms := rule.terms.get(key)):
            continue
        titles = rule.terms.get("title", ()) if wanted else ()
        if hit := next((term for term in terms if role_term(term).holds(reading)), None):
            yield Finding(key, wanted, f'{its}, and fits "{hit}"')
        elif hit := next((t for t in titles if in_title(reading.folded("title"), t)), None):
            yield Finding("title", True, f'it has "{hit}"')
        else:
            yield Finding(key, not wanted, f"{its}, and fits none of {_quoted(*terms, *titles)}")


def _search(text: str, words: set[str]) -> Finding:
    def has(word: str) -> bool:
        if word.endswith("*"):
            return any(each.startswith(word[:-1]) for each in words)
        return word in words

    chunks = {chunk: needed for chunk in text.split() if (needed := query_words(chunk))}
    for chunk, needed in chunks.items():
        found = all(map(has, needed))
        if chunk.startswith("-") and found:
            return Finding("search", False, f'it has "{chunk[1:]}"')
        if not chunk.startswith("-") and not found:
            return Finding("search", False, f'it lacks "{chunk}"')
    return Finding("search", bool(chunks), "it fits" if chunks else "the search has no words")


def place_findings(rule: Rule, reading: Reading) -> list[Finding]:
    """One acceptable place is enough. A posting that names none counts as having a vague one."""
    spots = list(reading.places) or [Spot("", (), remote=False, vague=True, scope=None)]
    if "not_location" in rule.terms:  # Beside "Aarhus", "Denmark" is no other place to work.
        spots = [spot for spot in spots if not _only_surrounds(spot, spots)]
    verdicts = []
    for spot in sorted(spots, key=lambda spot: spot.vague):
        verdicts.append(list(_place(rule, spot)))
        if all(finding.holds for finding in verdicts[-1]):
            return verdicts[-1]
    return max(verdicts, key=lambda findings: findings[0].holds)


def _only_surrounds(spot: Spot, spots: list[Spot]) -> bool:
    if spot.remote or spot.has_city or not spot.keys:
        return False
    return any(set(spot.keys) < set(other.keys) for other in spots)


def _place(rule: Rule, spot: Spot) -> Iterator[Finding]:
    from jobmonitor.matching import where

    place = f'"{spot.text}"' if spot.text else "its place"
    locations = rule.terms.get("location", ())
    if term := next((term for term in locations if where.location(term).holds(spot)), None):
        yield Finding("location", True, f'{place} matches "{term}"')
    elif near := next((near for near in rule.near if where.circle_of(near).holds(spot)), None):
        yield Finding("near", True, f"{place} is within {near.km:.0f} km of {near.place}")
    elif term := next((term for term in rule.remote_from if where.home(term).holds(spot)), None):
        yield Finding("remote_from", True, f"{place} is remote, and open to someone in {term}")
    elif spot.vague and (locations or rule.near) and "location" not in rule.require:
        yield Finding("location" if locations else "near", True, "the place is not stated")
    elif locations or rule.near or rule.remote_from:
        wanted = [f'"{term}"' for term in locations]
        wanted += [f"within {near.km:.0f} km of {near.place}" for near in rule.near]
        wanted += [f"remote from {term}" for term in rule.remote_from]
        key = "location" if locations else "near" if rule.near else "remote_from"
        yield Finding(key, False, f"{place} is not {' or '.join(wanted)}")
    if unwanted := rule.terms.get("not_location"):
        term = next((term for term in unwanted if where.location(term).holds(spot)), None)
        why = f'{place} matches "{term}"' if term else f"{place} is none of {_quoted(*unwanted)}"
        yield Finding("not_location", term is None, why)


def _facts(rule: Rule, facts: dict[str, Any]) -> Iterator[Finding]:
    def said(name: str) -> str:
        if facts[name] is None:
            return "it is not stated"
        words = facts["because"].get(name)
        return f"it is {facts[name]}" + (f', from "{words}"' if words else "")

    level = facts["level"] or UNSTATED
    if rule.level:
        yield Finding("level", level in rule.level, said("level"))
    if rule.not_level:
        yield Finding("not_level", level not in rule.not_level, said("level"))
    if rule.max_years is not None:
        yield Finding("max_years", (facts["years"] or 0) <= rule.max_years, said("years"))
    if rule.sponsorship:
        holds = facts["sponsorship"] in SPONSORSHIPS[rule.sponsorship]
        yield Finding("sponsorship", holds, said("sponsorship"))
    if rule.employment:
        holds = facts["employment"] in (*rule.employment, None)
        yield Finding("employment", holds, said("employment"))


def _pay(least: Pay, may_convert: bool, reading: Reading, now: float) -> tuple[bool, str]:
    stated = reading.facts["pay"]
    if not stated or not stated.get("max_minor"):
        return True, "no top figure is stated"
    pay = yearly(stated) or yearly_at_most(stated)
    if pay is None:
        return True, "the pay's period or currency is not stated"
    needed, rate = least.minor * PERIODS_A_YEAR[least.period], ""
    if pay.currency != least.currency:
        converted = convert(needed, least.currency, pay.currency) if may_convert else None
        if converted is None:
            return True, f"the pay is not stated in {least.currency}"
        needed, rate = converted, f", at {describe_rates(now)}"
    enough = (pay.max_minor or 0) >= needed
    return enough, f"{format_salary(stated)} {'reaches' if enough else 'is under'} it{rate}"


def _quoted(*terms: str) -> str:
    return ", ".join(f'"{term}"' for term in terms)
