"""What a rule's place terms mean, and whether one of a posting's places meets them.

The gazetteer loads when the first term is looked up.
"""

from dataclasses import dataclass
from functools import lru_cache

from jobmonitor.core.alerts.rules import Near
from jobmonitor.core.words import mentions
from jobmonitor.facts.places import (
    ANYWHERE,
    Area,
    cities_near,
    find_area,
    find_areas,
    means_remote,
    read_place_text,
)
from jobmonitor.facts.places.model import EXCEPT, UNLISTED
from jobmonitor.matching.reading import Spot


@dataclass(frozen=True, slots=True)
class Location:
    """A term of `location` or `not_location`. With no areas and not `remote`, it is just words."""

    term: str
    areas: tuple[Area, ...] = ()
    remote: bool = False

    def holds(self, spot: Spot) -> bool:
        if self.remote and not spot.remote:
            return False
        if any(area.key in spot.keys for area in self.areas) or (self.remote and not self.areas):
            return True
        return self._may_go_by_words(spot) and mentions(spot.words, self.term)

    def _may_go_by_words(self, spot: Spot) -> bool:
        """Unless we know the place to be another: "mexico" is not in "Santa Fe, New Mexico"."""
        if not self.areas or not spot.keys or UNLISTED in spot.keys:
            return True
        return not spot.has_city and any(
            area.kind in ("city", "metro") and f"country:{area.country}" in spot.keys
            for area in self.areas
        )


@dataclass(frozen=True, slots=True)
class Circle:
    """A term of `near`. One whose centre is not known holds everywhere, so that no job is lost."""

    centre: Area | None
    cities: frozenset[str] = frozenset()
    metros: frozenset[str] = frozenset()  # Those of the centre, for a place that names no city.

    def holds(self, spot: Spot) -> bool:
        nearby = self.cities if spot.has_city else self.metros
        if self.centre is None or not nearby.isdisjoint(spot.keys):
            return True
        # A town that we do not know may well be near, if it is in the same country.
        return UNLISTED in spot.keys and f"country:{self.centre.country}" in spot.keys


@dataclass(frozen=True, slots=True)
class Residence:
    """A term of `remote_from`. One that is not known holds for all remote work."""

    area: Area | None

    def holds(self, spot: Spot) -> bool:
        if not spot.remote or (self.area and _leaves_out(spot, self.area)):
            return False
        if self.area is None or spot.scope == ANYWHERE:
            return True
        return spot.scope in self.area.keys or self.area.key in spot.keys


def _leaves_out(spot: Spot, area: Area) -> bool:
    return any(EXCEPT + key in spot.keys for key in area.keys)


@lru_cache(maxsize=1024)
def location(term: str) -> Location:
    if "*" in term:
        return Location(term)
    if areas := find_areas(term):
        return Location(term, tuple(areas))
    if means_remote(term):
        return Location(term, remote=True)
    places = read_place_text(term).places
    if len(places) == 1 and places[0].remote and places[0].area:  # "Remote, Germany"
        return Location(term, (places[0].area,), remote=True)
    return Location(term)


@lru_cache(maxsize=256)
def circle_of(near: Near) -> Circle:
    centre = next((area for area in find_areas(near.place) if area.latitude is not None), None)
    if centre is None:
        return Circle(None)
    metros = frozenset(key for key in centre.keys if key.startswith("metro:"))
    return Circle(centre, cities_near(centre, near.km), metros)


@lru_cache(maxsize=256)
def home(term: str) -> Residence:
    return Residence(find_area(term))
