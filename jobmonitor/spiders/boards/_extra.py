"""`Job.extra` from what a board states, in the keys that `facts` reads."""

from collections.abc import Iterable
from typing import Any, TypeVar

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean

T = TypeVar("T")

# An `extra` that is too large fails its posting, so long values and lists are cut.
_TEXT_CHARS = 120
_PLACES_CHARS = 10_000
_NAMES_CHARS = 3_000


def extra(
    *,
    places: Iterable[tuple[object, object, object]] = (),
    offices: object = None,
    applicant_places: object = None,
    level: object = None,
    language: object = None,
    requisition: object = None,
    valid_through: object = None,
    remote_status: object = None,
) -> dict[str, Any]:
    """Takes values as the board sent them. A place is its city, region and country."""
    stated = {
        "places": places and _places(places),
        "offices": offices and _first(_NAMES_CHARS, fields.locations(offices)),
        "applicant_places": (
            applicant_places and _first(_NAMES_CHARS, fields.locations(applicant_places))
        ),
        "level": level and _text(level),
        "language": language and fields.language(language),
        "requisition": requisition and _text(requisition),
        "valid_through": valid_through and parse_date(valid_through),
        "remote_status": remote_status and _text(remote_status),
    }
    return {name: value for name, value in stated.items() if value}


def _places(places: Iterable[tuple[object, object, object]]) -> list[dict[str, str]]:
    distinct = dict.fromkeys(tuple(map(_text, place)) for place in places if any(place))
    return _first(_PLACES_CHARS, (_place(*place) for place in distinct if any(place)))


def _text(value: object) -> str | None:
    text = clean(value) if value else None
    return text and text[:_TEXT_CHARS]


def _place(city: str | None, region: str | None, country: str | None) -> dict[str, str]:
    parts = {"city": city, "region": region, "country": country}
    return {name: part for name, part in parts.items() if part}


def _first(chars: int, values: Iterable[T]) -> list[T]:
    """As many of `values` as fit into about `chars` characters of JSON."""
    kept = []
    for value in values:
        chars -= len(repr(value)) + 2
        if chars < 0:
            break
        kept.append(value)
    return kept
