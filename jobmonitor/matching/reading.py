"""A posting's content together with what we make of it: all that a rule looks at."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from jobmonitor.core.postings.content import Content, title_of
from jobmonitor.core.times import from_iso
from jobmonitor.core.words import fold, index_words
from jobmonitor.facts import Home, derive

if TYPE_CHECKING:
    from jobmonitor.facts.places.model import Place


class Spot(NamedTuple):
    """One of a posting's places as it is stored, so that matching it needs no gazetteer."""

    text: str
    keys: tuple[str, ...]  # The areas that it lies within.
    remote: bool
    vague: bool  # "3 Locations" and the like.
    scope: str | None  # The area in which a remote worker must live.

    @classmethod
    def of(cls, place: "Place") -> "Spot":
        return cls(place.text, tuple(sorted(place.keys)), place.remote, place.vague, place.scope)

    @property
    def has_city(self) -> bool:
        return any(key.startswith("city:") for key in self.keys)

    @property
    def words(self) -> str:
        """What a term that names no known place is looked for in."""
        return fold(self.text) + (", remote" if self.remote else "")


@dataclass(slots=True)
class Reading:
    content: Content
    facts: dict[str, Any]
    places: tuple[Spot, ...]
    workplace: str | None  # The board's word, or else that of the places or the text.
    home: Home | None = field(default=None, compare=False)  # By which `read` read its places.
    _folded: dict[str, str] = field(default_factory=dict)
    _words: set[str] | None = None

    def folded(self, key: str) -> str:
        """A text field, folded once however many rules look at it."""
        if key not in self._folded:
            text = title_of(self.content) if key == "title" else self.content.get(key)
            self._folded[key] = fold(text or "")
        return self._folded[key]

    @property
    def words(self) -> set[str]:
        """Those by which a search finds it."""
        if self._words is None:
            description = self.content.get("description") or ""
            self._words = index_words("\n".join([*heading_of(self.content), description]))
        return self._words

    @property
    def workplaces(self) -> tuple[str, ...]:
        """The ways of working that it leaves open. Empty if it says nothing of them."""
        remote = [spot.remote for spot in self.places]
        if self.workplace in ("hybrid", "onsite"):
            return ("remote", self.workplace) if any(remote) else (self.workplace,)
        if any(remote) and not all(remote) and not self.content.get("workplace"):
            return ("remote", "hybrid", "onsite")  # "Berlin or Remote"
        return (self.workplace,) if self.workplace else ()

    @property
    def posted(self) -> float | None:
        """None too for a date that cannot be read."""
        try:
            return from_iso(self.content.get("posted_at") or "")
        except ValueError:
            return None

    def places_json(self) -> dict[str, Any]:
        places = [[text, list(keys), *rest] for text, keys, *rest in self.places]
        return {"places": places, "workplace": self.workplace}


def heading_of(content: Content) -> list[str]:
    """What a search looks at beside the description."""
    heading = [title_of(content), content.get("company") or "", *(content.get("locations") or ())]
    return heading + [content.get(k) or "" for k in ("workplace", "employment_type", "department")]


def read(content: Content, home: Home | None = None, earlier: Reading | None = None) -> Reading:
    """An `earlier` reading is used again if it still holds."""
    from jobmonitor.facts.places import read_places

    same = earlier if earlier and earlier.content == content else None
    if same and same.home == home:
        return same
    found = read_places(content, home)
    spots = _spots_of(found.places)
    if same and same.places == spots:
        return same
    return Reading(content, derive(content, found), spots, found.workplace, home)


@lru_cache(maxsize=1024)
def _spots_of(places: tuple["Place", ...]) -> tuple[Spot, ...]:
    return tuple(map(Spot.of, places))


def restore(
    content: Content, facts: dict[str, Any] | None, where: dict[str, Any] | None
) -> Reading:
    """A stored reading. One whose facts are being derived again is read afresh."""
    if facts is None or where is None:
        return read(content)
    return Reading(content, facts, *places_from_json(where))


def places_from_json(where: dict[str, Any]) -> tuple[tuple[Spot, ...], str | None]:
    """A reading's `places` and `workplace`, from its `places_json`."""
    spots = tuple(Spot(text, tuple(keys), *rest) for text, keys, *rest in where["places"])
    return spots, where["workplace"]
