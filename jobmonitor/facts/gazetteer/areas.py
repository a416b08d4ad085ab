"""A named part of the world, and the groups of countries that employers name."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from jobmonitor.system.files import read_table

Kind: TypeAlias = Literal["city", "metro", "state", "country", "region"]

KM_A_DEGREE = 111.195


@dataclass(frozen=True, slots=True)
class Area:
    """A city, metropolitan area, state (or county), country or region.

    `key` is stable and may be stored. `keys` holds it and those of all areas around this one.
    """

    key: str
    kind: Kind = field(compare=False)
    name: str = field(compare=False)
    keys: frozenset[str] = field(compare=False, repr=False)
    country: str | None = field(default=None, compare=False)
    parent: "Area | None" = field(default=None, compare=False, repr=False)
    latitude: float | None = field(default=None, compare=False, repr=False)
    longitude: float | None = field(default=None, compare=False, repr=False)
    population: int = field(default=0, compare=False, repr=False)

    @property
    def state(self) -> "Area | None":
        """The country's top division that this is, or lies in."""
        above = self.parent.state if self.parent else None
        return above or (self if self.kind == "state" else None)

    @property
    def label(self) -> str:
        """The name, with enough around it to tell it from its namesakes."""
        names = [self.name]
        if self.kind == "city" and self.country in ("US", "CA", "AU") and self.state:
            names.append(self.state.name)
        top = self
        while top.parent and top.kind != "country":
            top = top.parent
        if top.kind == "country" and top.name != self.name:
            names.append(top.name)
        return ", ".join(names)

    def km_to(self, latitude: float | None, longitude: float | None) -> float:
        """The distance over the globe. It is infinite if either end has no position."""
        if self.latitude is None or self.longitude is None or latitude is None or longitude is None:
            return math.inf
        return km_between(self.latitude, self.longitude, latitude, longitude)


def km_between(north: float, east: float, other_north: float, other_east: float) -> float:
    """The haversine formula, on degrees."""
    up, across = math.radians(other_north - north), math.radians(other_east - east)
    narrowing = math.cos(math.radians(north)) * math.cos(math.radians(other_north))
    half_chord = math.sqrt(math.sin(up / 2) ** 2 + narrowing * math.sin(across / 2) ** 2)
    return 2 * math.degrees(math.asin(min(half_chord, 1))) * KM_A_DEGREE


REGIONS = ("americas", "apac", "emea", "europe", "latam", "north-america", "worldwide")
"""The regions that facts report. A smaller one, such as the Nordics, counts as its parent."""

ANYWHERE = "region:worldwide"


class Region(NamedTuple):
    name: str
    parent: str | None = None
    countries: str = ""
    other_names: Sequence[str] = ()


GROUPS = {
    slug: Region(**table)
    for slug, table in read_table("jobmonitor.facts.gazetteer", "regions").items()
}
_CONTINENTS = {"EU": "europe", "AF": "africa", "AS": "asia", "OC": "oceania", "SA": "south-america"}
_WEST_ASIA = frozenset(f"{GROUPS['middle-east'].countries} AM AZ GE".split()) - {"EG"}


@cache
def region(slug: str) -> Area:
    group, key = GROUPS[slug], f"region:{slug}"
    parent = region(group.parent) if group.parent else None
    keys = frozenset([key, *(parent.keys if parent else ())])
    return Area(key, "region", group.name, keys, parent=parent)


def reported_as(area: Area) -> str:
    """The one of `REGIONS` that stands for a region."""
    slug = area.key.removeprefix("region:")
    return slug if slug in REGIONS or not area.parent else reported_as(area.parent)


def keys_around(country: str, continent: str) -> set[str]:
    """The keys of the regions that hold a country."""
    slugs = [slug for slug, group in GROUPS.items() if country in group.countries.split()]
    if continent in _CONTINENTS and country not in _WEST_ASIA:
        slugs.append(_CONTINENTS[continent])
    return {key for slug in slugs for key in region(slug).keys}
