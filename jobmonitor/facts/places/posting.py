"""Reads a posting's places from its locations, from what else the board states, and its text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from jobmonitor.core.postings.content import Content, Workplace, title_of
from jobmonitor.extract import fields
from jobmonitor.facts import Home
from jobmonitor.facts.gazetteer import ANYWHERE, Area, region
from jobmonitor.facts.gazetteer.atlas import country as country_area
from jobmonitor.facts.places import remote
from jobmonitor.facts.places.model import Place, Whereabouts
from jobmonitor.facts.places.terms import find_country
from jobmonitor.facts.places.text import LONGEST_TEXT, places_in
from jobmonitor.facts.prose import Prose
from jobmonitor.facts.workplace import read_workplace

_TITLE_PARTS = re.compile(r"[(\[|:,]|\s[-–—]\s")
_SMALL_TOWN = 100_000
_EUROPEAN_TIME = re.compile(
    r"\b(?:CES?T|EES?T|WET|BST|MEZ|(?:GMT|UTC)(?! ?[-−+] ?(?:[4-9]|1\d)))\b"
)
_HOMES_TRIED, _LEAST_AT_HOME, _SHARE_AT_HOME = 3, 2, 0.8


def read_place_text(text: str) -> Whereabouts:
    return read_places({"locations": [text]})


def learn_home(contents: Sequence[Content]) -> str | None:
    """The country in which nearly all of a board's postings can lie, if there is one."""
    texts = Counter("; ".join(_texts(content.get("locations"))) for content in contents)

    def countries(home: Home | None) -> Counter[str | None]:
        found = Counter[str | None]()
        for text, postings in texts.items():
            places = [place for place in places_in(text, home=home) if not place.is_unlisted]
            for country in {place.country for place in places if place.country}:
                found[country] += postings
        return found

    for country, postings in countries(None).most_common(_HOMES_TRIED):
        if country and postings >= _LEAST_AT_HOME:
            read_so = countries(Home(country, is_set=False))
            if read_so[country] >= _SHARE_AT_HOME * read_so.total():
                return country
    return None


def read_places(content: Content, home: Home | None = None) -> Whereabouts:
    """Where a posting is, and whether it is remote."""
    stated = _Stated.of(content, home)
    title, description = title_of(content), content.get("description") or ""
    remote_title = title if remote.title_says_remote(title) else ""
    listed = _as_listed(stated)
    workplace, said = listed.workplace, listed.said
    if not listed.is_remote:
        workplace, said = _workplace(listed, title, bool(remote_title), description)
    found = _whereabouts(stated, workplace, said, remote_title)
    if not found.remote:
        return found
    if denial := remote.denial(description):
        places = [replace(place, remote=False, vague=not place.area) for place in found.places]
        way: Workplace = "hybrid" if workplace == "hybrid" else "onsite"
        return Whereabouts(tuple(places), way, denial, denial)
    return found if said else replace(found, workplace_because=title)


class _Stated(NamedTuple):
    """The board's own fields for a posting's place. Many of its postings have the same."""

    locations: tuple[str, ...]
    addresses: tuple[tuple[str, ...], ...]  # City, region and country.
    offices: tuple[str, ...]
    applicant_places: tuple[str, ...]
    workplace: Workplace | None
    home: Home | None

    @classmethod
    def of(cls, content: Content, home: Home | None) -> "_Stated":
        extra = content.get("extra") or {}
        return cls(
            _texts(content.get("locations")),
            _address_parts(extra.get("places")),
            _texts(extra.get("offices")),
            _texts(extra.get("applicant_places")),
            content.get("workplace") or fields.workplace(extra.get("remote_status")),
            home,
        )


class _Listed(NamedTuple):
    """What those fields say, before the title and the text are read."""

    places: tuple[Place, ...]
    addresses: tuple[Place, ...]
    is_remote: bool  # One of `places` is.
    workplace: Workplace | None
    in_place: Workplace | None  # As in "Berlin (hybrid)".
    said: str


@lru_cache(maxsize=1024)
def _as_listed(stated: _Stated) -> _Listed:
    addresses = tuple(place for parts in stated.addresses if (place := _address(*parts)))
    countries = frozenset(place.country for place in addresses if place.country)
    located = _located(stated.locations, countries, None if countries else stated.home)
    places = tuple(map(_in_time_zone, located))
    workplace, in_place = stated.workplace, remote.office_work("; ".join(stated.locations))
    is_remote = any(place.remote for place in places)
    if workplace == "remote" and in_place == "hybrid" and not is_remote:
        workplace = None  # Some boards tick "remote" for any work from home.
    said = f"workplace: {workplace}" if workplace else "; ".join(stated.locations)
    return _Listed(places, addresses, is_remote, workplace, in_place, said)


@lru_cache(maxsize=1024)
def _whereabouts(
    stated: _Stated, workplace: Workplace | None, said: str, remote_title: str
) -> Whereabouts:
    """`said` are the words behind `workplace`. `remote_title` is the title, if it says remote."""
    listed = _as_listed(stated)
    places, because = list(listed.places), ""
    if workplace == "remote" and not listed.is_remote:
        because = said
        places = [_in_time_zone(replace(each, remote=True, vague=False)) for each in places]
    if remote_title and not any(place.area for place in places):
        places = _narrowed(places, _remote_areas_of_title(remote_title))
    places = _with_addresses(places, listed.addresses, bool(because))
    if not any(place.area for place in places):
        places = _with_offices(places, stated.offices)
    if because and not any(place.remote for place in places):
        places.append(Place(because, remote=True))
    if applicants := _applicant_places(stated.applicant_places):
        places = _with_applicants(places, applicants, workplace)
    if any(place.remote for place in places):
        workplace = workplace or "remote"
    return Whereabouts(tuple(dict.fromkeys(places)), workplace, because, said if workplace else "")


def _texts(values: object) -> tuple[str, ...]:
    """A user's spider may put anything in `extra`."""
    if not values:
        return ()
    return tuple(
        [each for each in fields.flatten(values) if isinstance(each, str) and each.strip()]
    )


def _located(locations: Sequence[str], stated: frozenset[str], home: Home | None) -> list[Place]:
    # Read together, they settle each other's namesakes.
    joined = "; ".join(locations)
    texts = [joined] if len(joined) <= LONGEST_TEXT else locations
    places = [place for text in texts for place in places_in(text, stated, home)]
    # "Remote" beside countries alone is remote work in them, unless it is offered as a choice.
    others = [place for place in places if place.area]
    is_apart = " or " in joined.lower() or any(place.city or place.remote for place in others)
    if others and not is_apart and any(place.remote for place in places):
        return _narrowed([place for place in places if not place.area], others)
    # In "Australia - Sydney/Melbourne/remote", the country heads the whole list.
    head = places_in(_TITLE_PARTS.split(joined)[0]) if " - " in joined and len(places) > 1 else ()
    if len(head) == 1 and head[0].area and head[0].area.kind == "country" and ";" not in joined:
        return _narrowed(places, [*head])
    return places


def _in_time_zone(place: Place) -> Place:
    """ "Remote (CET +/- 2)" is open in many countries, whatever the employer's address."""
    if place.remote and not place.area and _EUROPEAN_TIME.search(place.text):
        return _at(place.text, region("emea"), is_remote=True)
    return place


def _workplace(
    listed: _Listed, title: str, title_says_remote: bool, description: str
) -> tuple[Workplace | None, str]:
    """The way of working of a posting with no remote place, and the words that say so."""
    if title_says_remote and listed.workplace not in ("remote", "hybrid"):
        return "remote", title
    if listed.workplace or listed.in_place:
        return listed.workplace or listed.in_place, listed.said
    if in_title := remote.office_work_in_title(title):
        return in_title, title
    in_text = read_workplace(Prose(description)) if description else None
    return in_text or (None, "")


def _address_parts(rows: object) -> tuple[tuple[str, ...], ...]:
    if not rows:
        return ()
    return tuple(
        tuple("".join(_texts(row.get(name))[:1]) for name in ("city", "region", "country"))
        for row in fields.flatten(rows)
        if isinstance(row, dict)
    )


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


def _with_addresses(
    places: list[Place], addresses: Sequence[Place], is_remote: bool
) -> list[Place]:
    if not addresses:
        return places
    if len(places) == len(addresses) == 1 and _is_doubtful(places[0], addresses[0]):
        place, address = places[0], addresses[0]
        text = address.text if place.text in address.text else f"{place.text} ({address.text})"
        return [replace(address, text=text, remote=place.remote)]
    # The addresses say where a bare "Remote" is.
    named = {key for place in places for key in place.keys}
    new = [address for address in addresses if address.area and address.area.key not in named]
    if not new:  # "Seattle; Remote", with an address in Seattle, is remote in its country.
        codes = dict.fromkeys(address.country for address in addresses if address.country)
        homes = [country_area(code) for code in codes]
        return _narrowed(places, [_at(f"Remote, {area.name}", area) for area in homes])
    if any(place.remote and not place.area for place in places):
        return _narrowed(places, new)
    is_only_pair = len(places) == len(addresses) == 1
    if is_only_pair and places[0].city and places[0].country == new[0].country:
        # One place by two names, such as a city and its suburb. It lies wherever either does.
        keys = places[0].keys | new[0].keys
        return [replace(each, keys=keys, remote=places[0].remote) for each in (*places, *new)]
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


def _with_offices(places: list[Place], names: Sequence[str]) -> list[Place]:
    """An office says where a job is, but limits remote work only if it is a remote office."""
    offices = [place for name in names for place in places_in(name) if place.area]
    if not offices:
        return places
    places = _narrowed(places, [office for office in offices if office.remote])
    return [place for place in places if not place.vague] + [
        replace(office, remote=False) for office in offices if office not in places
    ]


def _applicant_places(names: Sequence[str]) -> list[Place]:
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
    cuts = [found.end() for found in _TITLE_PARTS.finditer(title)]
    ends = (title[cut:].strip(" )]") for cut in reversed(cuts[-4:]))
    tail = next((end for end in ends if remote.says_remote(end)), "")
    return [
        replace(place, text=title) for place in places_in(tail) if place.area and not place.city
    ]
