"""Groups of countries, as employers name them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from jobmonitor.facts.gazetteer.areas import Area
from jobmonitor.system.files import read_table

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
