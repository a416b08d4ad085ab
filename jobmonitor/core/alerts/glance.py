"""A posting's place, level, pay and sponsorship in a few words, for alerts and tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from jobmonitor.core.display import listed
from jobmonitor.core.identity.entries import Entry
from jobmonitor.core.money import format_salary

_MOST_PAYS = 2
_LEVELS = {"mid": "Mid-level"}
_SPONSORSHIP = {"yes": "Sponsors visas", "no": "No visa sponsorship"}


class Glance(NamedTuple):
    """What a posting does not state is empty."""

    place: str
    level: str
    pay: str
    sponsorship: str


def glance(posting: Mapping[str, Any], most_places: int = 5) -> Glance:
    """`posting` is a posting's JSON. One that was queued by an earlier release has no facts."""
    facts = posting.get("facts") or {}
    level = facts.get("level") or ""
    return Glance(
        _place(posting, facts, most_places),
        _LEVELS.get(level, level.capitalize()),
        format_salary(facts.get("pay") or posting.get("salary")) or "",
        _SPONSORSHIP.get(facts.get("sponsorship") or "", ""),
    )


def glance_at_entry(entry: Entry, most_places: int = 10) -> Glance:
    """With the places and pays of all its copies. The rest is said only if they agree on it."""
    places, levels, pays, sponsorships = (
        list(dict.fromkeys(values))
        for values in zip(*(glance(copy, most_places) for copy in entry.copies), strict=True)
    )
    each_place = dict.fromkeys(part for place in places for part in place.split("; ") if part)
    return Glance(
        listed(list(each_place), most_places),
        levels[0] if len(levels) == 1 else "",
        listed(list(filter(None, pays)), _MOST_PAYS),
        sponsorships[0] if len(sponsorships) == 1 else "",
    )


def _place(posting: Mapping[str, Any], facts: Mapping[str, Any], most: int) -> str:
    places = list(posting.get("locations") or ())
    # A rule may have matched an office or an applicant country that the board states elsewhere.
    shown = " ".join([*places, posting.get("title") or ""])
    for words in (facts.get("because", {}).get("countries") or "").split("; "):
        if words not in shown and not words.endswith("…"):
            places = [place for place in places if not words.startswith(place)] + [words]
    text = listed(places, most)
    workplace = facts.get("workplace") or posting.get("workplace")
    if workplace in ("remote", "hybrid") and workplace not in text.lower():
        return f"{text} ({workplace})" if text else workplace.capitalize()
    return text
