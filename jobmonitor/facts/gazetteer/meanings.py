"""What a name may mean, and how likely each meaning is on a job board."""

import math
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from jobmonitor.facts.gazetteer import atlas
from jobmonitor.facts.gazetteer.areas import GROUPS, Area, region
from jobmonitor.facts.gazetteer.atlas import PackedTable
from jobmonitor.facts.gazetteer.spelling import spell


class Meaning(NamedTuple):
    """`weight` is on the scale of a population's logarithm: one more is ten times as likely."""

    area: Area
    weight: float


CITY_STATES = ("GI", "HK", "MC", "MO", "SG")

_CERTAIN = 8.0
_OTHER_NAME = -1.0
# For their size, these countries' towns are named by many more postings than their namesakes.
_MANY_BOARDS = frozenset(
    [
        "AT",
        "AU",
        "BE",
        "CA",
        "CH",
        "DE",
        "DK",
        "ES",
        "FI",
        "FR",
        "GB",
        "IE",
        "IL",
        "IT",
        "LU",
        "NL",
        "NO",
        "NZ",
        "PL",
        "PT",
        "SE",
        "SG",
        "US",
    ]
)
# Their states are often named with no country.
_FEDERATIONS = {"US": 6.6, "CA": 6.2, "AU": 6.2, "DE": 6.2, "GB": 6.6, "IN": 6.2, "BR": 5.6}
_STATE_CODES = {"US": 5.5, "CA": 5.3, "AU": 4.8}
_COUNTRY_CODE = 5.0
_MOSTLY_COUNTRIES = ("DE", "IN", "NL", "PE", "SA", "SK")
_LEAST_LIKENESS = 0.75


@cache
def _names() -> PackedTable:
    return PackedTable(atlas.read_data("names.bin"))


@lru_cache(maxsize=4096)
def meanings_of(name: str) -> tuple[Meaning, ...]:
    """The meanings of a name as `spell` gives it, likeliest first."""
    return _ranked([*_listed(name), *_nicknamed(name)])


@lru_cache(maxsize=1024)
def meanings_of_code(code: str) -> tuple[Meaning, ...]:
    """The meanings of a word in capitals, such as CA or NYC, given as `spell` gives it."""
    found = _nicknamed(f"#{code}") + _nicknamed(code)
    for reference in _names().get(f"#{code}").split():
        area = _area(reference)
        if area.kind == "country":
            weight = _COUNTRY_CODE + (code.upper() in _MOSTLY_COUNTRIES)
        else:
            weight = _STATE_CODES.get(area.country or "", 0)
        found.append(Meaning(area, weight))
    return _ranked(found)


@lru_cache(maxsize=4096)
def starts_a_name(words: str) -> bool:
    """Whether a longer name begins with these words."""
    return words in _nickname_starts() or _names().has_prefix(f"{words} ")


def names_like(name: str) -> list[Area]:
    """Well-known areas whose names are spelt nearly so, and begin with the same letter."""
    matcher, scores = SequenceMatcher(b=name), dict[Area, float]()
    listed = (key for key, _ in _names().with_prefix(name[:1]))
    for key in (*listed, *(key for key in _nicknames() if key[0] == name[:1])):
        matcher.set_seq1(key)
        measures = (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
        if all(measure() >= _LEAST_LIKENESS for measure in measures):
            for area, weight in meanings_of(key)[:1]:
                scores[area] = max(scores.get(area, 0), matcher.ratio() + weight / 20)
    best = max(scores.values(), default=0)
    return sorted((area for area in scores if scores[area] > best - 0.1), key=lambda a: -scores[a])


def _ranked(found: list[Meaning]) -> tuple[Meaning, ...]:
    best: dict[str, Meaning] = {}
    for meaning in sorted(found, key=lambda meaning: -meaning.weight):
        best.setdefault(meaning.area.key, meaning)
    return tuple(best.values())


def _area(reference: str) -> Area:
    letter, row = reference[0], reference[1:]
    if letter == "n":
        return atlas.country(row)
    return atlas.city(int(row)) if letter in "ca" else atlas.state(int(row))


def _listed(name: str) -> Iterator[Meaning]:
    areas = [(reference[0], _area(reference)) for reference in _names().get(name).split()]
    largest = max((area.population for letter, area in areas if letter == "c"), default=0)
    found = []
    for letter, area in areas:
        weight = _weight(area, name)
        if letter in "at" and name.isascii():
            weight += _OTHER_NAME
        # A sizeable city keeps its own name: Austin was once Waterloo, and Salvador is in Brazil.
        is_former_name = letter == "a" and name.isascii() and spell(area.name)[0] != name[0]
        is_foreign_name = letter == "n" and name != spell(area.name)
        if (is_former_name and largest > 30_000) or (is_foreign_name and largest > 100_000):
            weight = min(weight, math.log10(largest) - 0.5)
        found.append(Meaning(area, weight))
    for area, weight in found:
        # "Madrid" and "Singapore" are the cities, rather than what is named after them.
        if area.country in CITY_STATES or (area.kind == "state" and area.country != "US"):
            cities = [each.weight for each in found if _is_named_after(area, each.area)]
            weight = min(weight, max(cities) - 0.1) if cities else weight
        yield Meaning(area, weight)


def _is_named_after(area: Area, city: Area) -> bool:
    if city.kind != "city" or area.kind == "city" or city.country != area.country:
        return False
    if area.country in ("AU", "CA", "GB") and area.state is area:  # Quebec is the province.
        return False
    return city.population > (20_000 if area.key in city.keys else 300_000)


def _weight(area: Area, name: str) -> float:
    size = math.log10(max(area.population, 10_000 if area.kind == "state" else 100))
    if area.kind == "country":
        if area.country == "GE":
            return _FEDERATIONS["US"] + 0.3  # Little is needed to make Georgia the state.
        return _CERTAIN if name == spell(area.name) else min(size + 0.5, _CERTAIN)
    size += 0.5 if area.country in _MANY_BOARDS else 0
    if area.kind == "city":
        return size
    if area.state is area and area.population and area.country in _FEDERATIONS:
        return _FEDERATIONS[area.country]
    return size - 1


def _nicknamed(name: str) -> list[Meaning]:
    found = []
    for kind, target, code in _nicknames().get(name, ()):
        if kind == "country":
            found.append(Meaning(atlas.country(code), _CERTAIN))
        elif kind == "region":
            found.append(Meaning(region(target), _CERTAIN))
        elif kind == "metro":
            found.append(Meaning(atlas.metro(target), _FEDERATIONS["US"]))
        else:
            meant = _ranked(list(_listed(spell(target))))
            area, weight = next(each for each in meant if each.area.country == code)
            found.append(Meaning(area, weight + 0.3))
    return found


@cache
def _nicknames() -> dict[str, list[tuple[str, str, str]]]:
    """Each spelling's kind of area, its slug or name, and its country. Codes begin with #."""
    lists = [(("country", "", code), names) for code, names in atlas.ALIASES["countries"].items()]
    for code, places in atlas.ALIASES["places"].items():
        lists += [(("name", place, code), names) for place, names in places.items()]
    for kind, table in (("region", GROUPS), ("metro", atlas.METROS)):
        lists += [
            ((kind, slug, ""), [each.name.lower(), *each.other_names])
            for slug, each in table.items()
        ]
    nicknames = defaultdict(list)
    for target, names in lists:
        for name in names:
            is_code = name.isupper() and name.isalpha()
            nicknames[f"#{spell(name)}" if is_code else spell(name)].append(target)
    return nicknames


@cache
def _nickname_starts() -> set[str]:
    names = [name.split() for name in _nicknames()]
    return {" ".join(words[:count]) for words in names for count in range(1, len(words))}
