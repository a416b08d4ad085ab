"""Reads a rule's term, such as "köln" or "Leipzig, Germany", as an area."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from jobmonitor.facts.gazetteer import (
    CITY_STATES,
    Area,
    meanings_of,
    meanings_of_code,
    names_like,
)
from jobmonitor.facts.gazetteer.spelling import spell
from jobmonitor.facts.places import remote
from jobmonitor.facts.places.choosing import choose
from jobmonitor.facts.places.mentions import find_mentions, split_words

_LONGEST_TERM = 200
_AS_LIKELY = 1.0
_SUGGESTIONS = 3
_MAY_SURROUND = frozenset(["the", "area", "greater", "metro", "region", "of", "state"])


def find_area(term: str) -> Area | None:
    """The area that the whole term names. "remote" and "Berlin office" name none."""
    return next(iter(find_areas(term)), None)


@lru_cache(maxsize=1024)
def find_areas(term: str) -> tuple[Area, ...]:
    """The same, followed by its namesakes that are nearly as well known, such as Cambridge's."""
    name = spell(term[:_LONGEST_TERM])
    if not name or "*" in term or len(term) > _LONGEST_TERM:
        return ()
    is_code = len(name) <= 3 and (term.isupper() or len(name) == 2 or not meanings_of(name))
    if is_code and any(weight for _, weight in meanings_of_code(name)):
        return _coded(name)
    meanings = meanings_of(name) or meanings_of_code(name)
    if not meanings or not meanings[0].weight or ("," in term and _qualified(term)):
        return _qualified(term)
    best, top = meanings[0]
    if best.country in CITY_STATES and (whole := find_country(name)):
        return (replace(whole, latitude=best.latitude, longitude=best.longitude),)
    if means_remote(term) and best.kind != "region":
        return ()
    return best, *(
        area
        for area, weight in meanings[1:]
        if weight > top - _AS_LIKELY and area.key not in best.keys and best.key not in area.keys
    )


def find_country(name: str) -> Area | None:
    """The country for a field that is known to hold one, so that CA is Canada."""
    spelt = spell(name[:_LONGEST_TERM])
    meanings = (*meanings_of_code(spelt), *meanings_of(spelt)) if spelt else ()
    return next((area for area, _ in meanings if area.kind == "country"), None)


def means_remote(term: str) -> bool:
    """Whether the term is a word for remote work, and no more."""
    rest = spell(remote.without_remote(term)).split()
    return remote.says_remote(term) and set(rest) <= {"fully", "full", "100", "work", "praca"}


def nearest_names(term: str) -> list[str]:
    """Up to three known places that are spelt like the term, the likeliest first."""
    name = spell(term[:_LONGEST_TERM].partition(",")[0])
    labels = (area.label for area in names_like(name)) if name else ()
    return list(dict.fromkeys(labels))[:_SUGGESTIONS]


def _coded(code: str) -> tuple[Area, ...]:
    """A country's code comes first. A state's is meant too, unless the country is far likelier."""
    meanings = meanings_of_code(code)
    areas = [area for area, weight in meanings if weight > meanings[0].weight - 0.5]
    country = find_country(code)
    is_likely = country and (country in areas or country.country in ("CA", "AR", "CO", "ID", "IL"))
    return tuple(dict.fromkeys([country, *areas] if country and is_likely else areas))


def _qualified(term: str) -> tuple[Area, ...]:
    words = split_words(term)
    mentions = find_mentions(words)
    groups = choose(mentions, frozenset(), Counter())
    if len(groups) != 1 or len(groups[0].around) + 1 != len(mentions):
        return ()
    for word in words:
        is_named = any(mention.start <= word.start < mention.end for mention in mentions)
        if not is_named and word.spelt not in _MAY_SURROUND:
            return ()
    area = groups[0].area
    is_state_meant = any(word.spelt == "state" for word in words)
    if is_state_meant:
        states = (each for each, _ in mentions[0].meanings if each.kind == "state")
        area = next(states, area)
    return (area,)
