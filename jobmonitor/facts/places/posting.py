"""Reads a posting's places from its locations, from what else the board states, and its text."""

import re
from dataclasses import replace
from functools import lru_cache

from jobmonitor.core.postings.content import Content, Workplace, title_of
from jobmonitor.extract import fields
from jobmonitor.facts.gazetteer import ANYWHERE, Area
from jobmonitor.facts.places import remote
from jobmonitor.facts.places.model import Place, Whereabouts
from jobmonitor.facts.places.terms import find_country
from jobmonitor.facts.places.text import LONGEST_TEXT, places_in

_TITLE_PARTS = re.compile(r"[(\[|:,]|\s[-–—]\s")
_SMALL_TOWN = 100_000


def read_place_text(text: str) -> Whereabouts:
    return read_places({"locations": [text]})


def read_places(content: Content) -> Whereabouts:
    """Where a posting is, and whether it is remote."""
    extra = content.get("extra") or {}
    locations = _texts(content.get("locations"))
    addresses = _addresses(extra.get("places"))
    stated = frozenset(place.country for place in addresses if place.country)
    places = _located(locations, stated)
    workplace = content.get("workplace") or fields.workplace(extra.get("remote_status"))
    title, description = title_of(content), content.get("description") or ""

    because = ""
    if not any(place.remote for place in places):
        because = _why_remote(workplace, title, description, locations)
        if because:
            places = [replace(place, remote=True, vague=False) for place in places]
    places = _with_addresses(places, addresses, bool(because))
    if not any(place.area for place in places):
        places = _with_offices(places, _texts(extra.get("offices")))
    if because and not any(place.remote for place in places):
        places.append(Place(because, remote=True))
    if applicants := _applicant_places(_texts(extra.get("applicant_places"))):
        places = _with_applicants(places, applicants, workplace)
    if not any(place.area for place in places):
        places = _narrowed(places, _remote_areas_of_title(title))

    if any(place.remote for place in places):
        if denial := remote.denial(description):
            places = [replace(place, remote=False, vague=not place.area) for place in places]
            return Whereabouts(
                tuple(places), "hybrid" if workplace == "hybrid" else "onsite", denial
            )
        workplace = workplace or "remote"
    workplace = workplace or remote.office_work("; ".join(locations))
    return Whereabouts(tuple(dict.fromkeys(places)), workplace, because)


def _texts(values: object) -> list[str]:
    """A user's spider may put anything in `extra`."""
    return [value for value in fields.flatten(values) if isinstance(value, str) and value.strip()]


def _located(locations: list[str], stated: frozenset[str]) -> list[Place]:
    # Read together, they settle each other's namesakes.
    joined = "; ".join(locations)
    texts = [joined] if len(joined) <= LONGEST_TEXT else locations
    places = [place for text in texts for place in places_in(text, stated)]
    # "Remote" beside countries alone is remote work in them, unless it is offered as a choice.
    others = [place for place in places if place.area]
    is_apart = " or " in joined.lower() or any(place.city or place.remote for place in others)
    if others and not is_apart and any(place.remote for place in places):
        return _narrowed([place for place in places if not place.area], others)
    return places


def _why_remote(
    workplace: Workplace | None, title: str, description: str, locations: list[str]
) -> str:
    """The words that make a posting remote although none of its places says so, or ""."""
    if workplace == "remote":
        return "workplace: remote"
    if workplace != "hybrid" and remote.title_says_remote(title):
        return title
    if workplace or remote.office_work("; ".join(locations)):
        return ""
    return remote.offer(description)


def _addresses(rows: object) -> list[Place]:
    parts = (
        ["".join(_texts(row.get(name))[:1]) for name in ("city", "region", "country")]
        for row in fields.flatten(rows)
        if isinstance(row, dict)
    )
    return [place for each in parts if (place := _address(*each))]


@lru_cache(maxsize=1024)
def _address(city: str, state: str, country: str) -> Place | None:
    """The stated country stands, whatever the other parts look like."""
    text = ", ".join(filter(None, (city, state, country)))
    known = find_country(country)
    if not known:
        found = [place for place in places_in(text) if place.area]
        return replace(found[0], text=text) if found else None
    inside = places_in(f"{city}, {state}", frozenset([known.country or ""]))
    for place in inside:
        if place.country == known.country:
            return replace(place, text=text)
    return _at(text, known)


def _at(text: str, area: Area, is_remote: bool = False) -> Place:
    return Place(text, area, area.keys, remote=is_remote)


def _with_addresses(places: list[Place], addresses: list[Place], is_remote: bool) -> list[Place]:
    if not addresses:
        return places
    if len(places) == len(addresses) == 1 and _is_doubtful(places[0], addresses[0]):
        place, address = places[0], addresses[0]
        text = address.text if place.text in address.text else f"{place.text} ({address.text})"
        return [replace(address, text=text, remote=place.remote)]
    # The addresses say where a bare "Remote" is, unless they only repeat the other places.
    named = {key for place in places for key in place.keys}
    new = [address for address in addresses if address.area and address.area.key not in named]
    if not new:
        return places
    if any(place.remote and not place.area for place in places):
        return _narrowed(places, new)
    wider = {place.area.key for place in places if place.remote and place.area}
    return [place for place in places if not place.vague] + [
        replace(address, remote=is_remote or bool(wider & address.keys)) for address in new
    ]


def _is_doubtful(place: Place, address: Place) -> bool:
    """Whether the text names nothing known, or only a small town in some other country."""
    if not place.city:
        return not place.area
    is_bare = "," not in place.text
    return is_bare and place.city.population < _SMALL_TOWN and place.country != address.country


def _narrowed(places: list[Place], areas: list[Place]) -> list[Place]:
    """Puts `areas`, as remote places, where a remote place names none."""
    if not areas or not any(place.remote and not place.area for place in places):
        return places
    kept = [place for place in places if place.area or not (place.remote or place.vague)]
    return kept + [replace(area, remote=True) for area in areas]


def _with_offices(places: list[Place], names: list[str]) -> list[Place]:
    """An office says where a job is, but limits remote work only if it is a remote office."""
    offices = [place for name in names for place in places_in(name) if place.area]
    if not offices:
        return places
    places = _narrowed(places, [office for office in offices if office.remote])
    return [place for place in places if not place.vague] + [
        replace(office, remote=False) for office in offices if office not in places
    ]


def _applicant_places(names: list[str]) -> list[Place]:
    places: list[Place] = []
    for name in names:
        country = find_country(name)
        places += [_at(name, country)] if country else places_in(name)
    return [place for place in places if place.area]


def _with_applicants(
    places: list[Place], applicants: list[Place], workplace: Workplace | None
) -> list[Place]:
    """Remote work is open where applicants may live. The other places are then only offices."""
    is_remote = workplace is None or any(place.remote for place in places)
    offices = [
        replace(place, remote=False)
        for place in places
        if place.area and place.area.key != ANYWHERE
    ]
    return offices + [replace(place, remote=is_remote) for place in applicants]


def _remote_areas_of_title(title: str) -> list[Place]:
    """The areas of a title such as "Designer (Remote, US)", from its remote part on."""
    if not remote.title_says_remote(title):
        return []
    cuts = [found.end() for found in _TITLE_PARTS.finditer(title)]
    ends = (title[cut:].strip(" )]") for cut in reversed(cuts[-4:]))
    tail = next((end for end in ends if remote.says_remote(end)), "")
    return [
        replace(place, text=title) for place in places_in(tail) if place.area and not place.city
    ]
