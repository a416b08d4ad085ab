"""After a repair: which rows of the new listing are postings that the old one had.

Ids, links and wording may all have changed at once, so postings are compared by what they say.
`repair` shows what follows from this, and the runs after `--apply` act on it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from jobmonitor.core import titles
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.identity.views import TOO_MANY_FOR_CHANCE
from jobmonitor.core.links import is_link
from jobmonitor.core.times import DAY, iso
from jobmonitor.core.urls import canonical

_RUNS_TO_CARRY_OVER = 3
"""A partial run may have missed known postings, so pairing goes on until a whole one, or this."""

_FLOOD = 20


class Sketch(NamedTuple):
    """As much of a posting as recognising it needs."""

    title: str
    link: str
    places: frozenset[str]
    cities: frozenset[str]
    countries: frozenset[str]
    posted_at: str | None

    @classmethod
    def of(cls, content: Mapping[str, Any], facts: Mapping[str, Any] | None) -> Self:
        return cls(
            bare_title(content.get("title")),
            canonical(content.get("url") or ""),
            frozenset(map(titles.plain, content.get("locations") or ())),
            frozenset(facts["cities"] if facts else ()),
            frozenset(facts["countries"] if facts else ()),
            content.get("posted_at"),
        )

    def is_elsewhere(self, other: "Sketch") -> bool:
        """Boards spell places differently, so only the places that we could read count."""
        pairs = ((self.cities, other.cities), (self.countries, other.countries))
        return any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in pairs)


Sketches = Mapping[str, Sketch]


@dataclass(slots=True)
class CarryOver:
    same: dict[str, str] = field(default_factory=dict)  # From a row's key to its posting's id.
    new: list[str] = field(default_factory=list)  # Rows that opened meanwhile.
    quiet: list[str] = field(default_factory=list)  # Rows that the old listing did not cover.


def profile_to_expect(profile: BoardProfile, repaired: str | None) -> BoardProfile:
    """After a new repair, how the old pages looked says nothing of the new ones."""
    if repaired in (None, profile.repaired):
        return profile
    return BoardProfile(repaired=repaired, runs_to_carry_over=_RUNS_TO_CARRY_OVER)


def bare_title(title: str | None) -> str:
    """Without case and punctuation, which a new design or vendor may well change."""
    return " ".join(titles.title_words(title))


def carry_over(
    listed: Sketches, known: Sketches, last_seen: float | None, relinked: Mapping[str, str] = {}
) -> CarryOver:
    """`last_seen` is when the `known` were last listed. `relinked` pairs some by their links."""
    same = {key: key for key, row in listed.items() if key in known and _stayed(key, row, known)}
    # Oldest first: of two rows that say the same, the later one is the opening.
    rows = dict(sorted(listed.items(), key=lambda item: item[1].posted_at or "~"))
    links = _own_links(listed) & _own_links(known)
    same |= _pairs(rows, known, same, lambda each: each.link in links and each.link)
    same |= _pairs(rows, known, same, lambda each: each.title and (each.title, each.places))
    same |= _pairs(rows, known, same, lambda each: each.title and (each.title, each.cities))
    taken = set(same.values())
    for key, was in relinked.items():
        is_free = key in rows and key not in same and was in known and was not in taken
        if is_free and not rows[key].is_elsewhere(known[was]):
            same[key] = was
    same |= _pairs(rows, known, same, lambda each: each.title)
    unknown = {key: row for key, row in listed.items() if key not in same}
    quiet = _out_of_view(unknown, len(known), last_seen)
    return CarryOver(same, [key for key in unknown if key not in quiet], sorted(quiet))


def _stayed(key: str, row: Sketch, known: Sketches) -> bool:
    """Two boards may both have a job 12."""
    was = known[key]
    if is_link(key) or not row.title or row.link == was.link:
        return True
    return titles.alike(row.title, was.title) and not row.is_elsewhere(was)


def _own_links(postings: Sketches) -> set[str]:
    """A link that several postings have, or that a lone one has, may be the list's own."""
    holders = Counter(each.link for each in postings.values())
    return {link for link, count in holders.items() if link and count == 1 and len(postings) > 1}


def _pairs(
    rows: Sketches, known: Sketches, paired: Mapping[str, str], mark: Callable[[Sketch], Hashable]
) -> dict[str, str]:
    """Pair the rest by a `mark` that they share, in order. An empty mark pairs nothing."""
    taken = set(paired.values())
    waiting = defaultdict(list)
    for was, posting in known.items():
        if was not in taken and mark(posting):
            waiting[mark(posting)].append(was)
    pairs = {}
    for key, row in rows.items():
        candidates = [] if key in paired else waiting[mark(row)]
        if found := next((was for was in candidates if not row.is_elsewhere(known[was])), None):
            candidates.remove(found)
            pairs[key] = found
    return pairs


def _out_of_view(unknown: Sketches, known: int, last_seen: float | None) -> set[str]:
    """The new listing may cover more than the old one did. A few such rows are news, in doubt."""
    # A day's grace, since many boards give a date with no time.
    before = iso(last_seen - DAY) if last_seen else None
    old = {key for key, row in unknown.items() if row.posted_at and row.posted_at < (before or "")}
    undated = {key for key, row in unknown.items() if not row.posted_at}
    return {
        *(old if len(old) >= TOO_MANY_FOR_CHANCE else ()),
        *(undated if len(undated) > max(_FLOOD, known) else ()),
    }
