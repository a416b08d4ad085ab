"""Which boards that were never read are likeliest to match, going by the directory alone.

A board comes sooner if a rule names its company, if its name has a word of the work that is
wanted, if its legal form is one of a country that is wanted, or if many rows led to it.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.words import fold, mentions

_COUNTRIES = {
    form: set(countries.split())
    for forms, countries in {
        "gmbh mbh ag kg ug": "DE AT CH",
        "bv nv": "NL BE",
        "sas sarl": "FR BE CH LU",
        "srl spa": "IT RO",
        "sl": "ES",
        "ab": "SE",
        "aps": "DK",
        "asa": "NO",
        "oy oyj": "FI",
        "ltd limited plc": "GB IE",
        "pty": "AU ZA",
        "pte": "SG",
        "pvt": "IN",
        "ltda": "BR",
        "inc llc corp": "US CA",
    }.items()
    for form in forms.split()
}
_WORD = re.compile(r"[^\W_]+")
_MOST_MENTIONS = 3


def chances_for(rules: Sequence[Rule]) -> Callable[[str, str | None, int], float]:
    """A function from a board's name, company and mentions to a whole number. Higher is sooner."""
    companies = [term for rule in rules for term in rule.terms.get("company", ())]
    work = [term for rule in rules for key in ("role", "title") for term in rule.terms.get(key, ())]
    places = [term for rule in rules for term in _places_of(rule)]
    words = {word for term in (*work, *places) for word in _WORD.findall(fold(term)) if word[3:]}
    countries = {country for term in places for country in _countries_of(term)}
    words |= {form for form, its in _COUNTRIES.items() if its & countries}

    def chance(name: str, company: str | None, times: int) -> float:
        text = fold(f"{company or ''} {name.partition(':')[2]}").replace(".", "")
        is_named = any(mentions(text, term) for term in companies)
        has_a_word = not words.isdisjoint(_WORD.findall(text))
        return 10 * is_named + 2 * has_a_word + min(times - 1, _MOST_MENTIONS)

    return chance


def _places_of(rule: Rule) -> list[str]:
    return [*rule.terms.get("location", ()), *rule.remote_from, *(near.place for near in rule.near)]


def _countries_of(term: str) -> Iterator[str]:
    from jobmonitor.matching import where  # It loads the gazetteer.

    return (area.country for area in where.location(term).areas if area.country)
