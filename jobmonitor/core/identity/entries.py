"""Entries: the copies of one job, for each city, language or site, shown as one.

This is only a way of showing postings. Each keeps its own history and its own link.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from jobmonitor.core import titles
from jobmonitor.core.identity.matcher import TwinTraits
from jobmonitor.core.identity.twins import traits_of, twin_pairs

Json: TypeAlias = Mapping[str, Any]

_PLACE_PARTS = re.compile(r"\s*[,;/()]\s*|\s+-\s+")
_TITLE_ENDING = re.compile(r" (?:\([^()]*\)|[-–|] [^-–|]*)$")
_MOST_PLACE_NAMES = 20


class Entry(NamedTuple):
    """Postings' JSON, in the order in which they were given."""

    copies: Sequence[Json]

    @property
    def first(self) -> Json:
        return self.copies[0]

    @property
    def title(self) -> str:
        each = [copy["title"] or copy["id"] for copy in self.copies]
        return shared_title(each) or each[0]

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(p for copy in self.copies for p in copy.get("locations") or ()))


def entries(postings: Iterable[Json]) -> list[Entry]:
    """Each entry stands where its first copy stood."""
    listed = list(postings)
    return [Entry([listed[at] for at in group]) for group in positions_of_copies(listed)]


def positions_of_copies(postings: Sequence[Json]) -> list[list[int]]:
    found = [traits_of(posting) for posting in postings]
    earlier = list(range(len(postings)))  # For each, an earlier copy of it, or itself.

    def first_copy(at: int) -> int:
        while earlier[at] != at:
            earlier[at] = earlier[earlier[at]]
            at = earlier[at]
        return at

    pairs = list(twin_pairs(found, whole=False))
    first_with: dict[Hashable, int] = {}
    for at, posting in enumerate(postings):
        pairs += [(first_with.setdefault(key, at), at) for key in _keys(posting, found[at])]
    for pair in pairs:
        low, high = sorted(map(first_copy, pair))
        earlier[high] = low
    groups: dict[int, list[int]] = {}
    for at in range(len(postings)):
        groups.setdefault(first_copy(at), []).append(at)
    return list(groups.values())


def shared_title(each: Sequence[str]) -> str | None:
    """`Dyer` for `Dyer (Lima)` and `Dyer (Quito)`. None if they part in any other way."""
    stems = {_TITLE_ENDING.sub("", title) for title in each}
    if len(set(each)) == 1:
        return each[0]
    return stems.pop() if len(stems) == 1 else None


def _keys(posting: Json, traits: TwinTraits) -> Iterator[Hashable]:
    """Copies for several places have one employer and title, and one text or number."""
    places = _place_names(posting)
    words = titles.title_words(posting.get("title"))
    place_words = {word for place in places for word in titles.words(place)}
    facts = posting.get("facts") or {}
    role = (
        traits.company or traits.source,
        tuple(word for word in words if word not in place_words)
        or titles.plain(posting.get("title")),
        facts.get("level"),
        facts.get("employment"),
    )
    if posting.get("requisition") and traits.job:
        yield role, traits.job
    if text := posting.get("description"):
        for place in places:
            text = text.replace(place, "")
        yield role, posting.get("department"), hash("".join(text.split()).replace(",", ""))


def _place_names(posting: Json) -> list[str]:
    """The longest first, since one may hold another."""
    listed = (posting.get("locations") or ())[:_MOST_PLACE_NAMES]
    names = {part for place in listed for part in _PLACE_PARTS.split(place) if len(part) > 2}
    return sorted(names, key=lambda name: (-len(name), name))
