"""Where a posting is."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from jobmonitor.core.postings.content import Workplace
from jobmonitor.facts.gazetteer import ANYWHERE, Area

UNLISTED = "town:unlisted"
"""Among the keys of a place that we do not know, and that is taken to be in its board's home."""
EXCEPT = "except:"
"""Before the key of an area that a place leaves out, as "Europe (except France)" does."""


@dataclass(frozen=True, slots=True)
class Place:
    """One of a posting's alternative places, and the words it was read from.

    `area` is the narrowest area named, and `keys` are those of all the areas it lies within.
    `regions` holds only those that the words name. A `vague` place, such as "3 Locations", says
    nothing; a name that is not known is not vague.
    """

    text: str
    area: Area | None = None
    keys: frozenset[str] = frozenset()
    regions: tuple[str, ...] = ()
    remote: bool = False
    vague: bool = False

    @property
    def is_unlisted(self) -> bool:
        return UNLISTED in self.keys

    @property
    def city(self) -> Area | None:
        return self.area if self.area and self.area.kind == "city" else None

    @property
    def state(self) -> Area | None:
        return self.area.state if self.area else None

    @property
    def country(self) -> str | None:
        return self.area.country if self.area else None

    @property
    def scope(self) -> str:
        """The key of the area to live in, if the job is remote. A city stands for its country."""
        if not self.area:
            return ANYWHERE
        if self.area.kind in ("city", "metro"):
            return f"country:{self.country}"
        return self.area.key


@dataclass(frozen=True)
class Whereabouts:
    """All of a posting's places. `workplace` is the board's word, or else that of the text."""

    places: tuple[Place, ...] = ()
    workplace: Workplace | None = None
    remote_because: str = field(default="", repr=False)
    workplace_because: str = field(default="", repr=False)

    @cached_property
    def countries(self) -> tuple[str, ...]:
        return tuple(sorted({place.country for place in self.places if place.country}))

    @cached_property
    def cities(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place.city.name for place in self.places if place.city))

    @cached_property
    def regions(self) -> tuple[str, ...]:
        return tuple(sorted({region for place in self.places for region in place.regions}))

    @cached_property
    def remote(self) -> bool:
        return any(place.remote for place in self.places)

    @cached_property
    def because(self) -> dict[str, str]:
        """The words behind each fact that is stated."""
        words = {
            "countries": _texts(place for place in self.places if place.country),
            "cities": _texts(place for place in self.places if place.city),
            "regions": _texts(place for place in self.places if place.regions),
            "remote": self.remote_because or _texts(each for each in self.places if each.remote),
            "workplace": self.workplace_because,
        }
        return {fact: text for fact, text in words.items() if text}


def _texts(places: Iterable[Place]) -> str:
    return "; ".join(dict.fromkeys(place.text for place in places))
