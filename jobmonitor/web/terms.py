"""Lists of terms as people type them into a box. Every box takes the same separators.

- Commas, semicolons and line breaks part terms. A term in double quotes may hold them.
- A comma inside one place parts nothing: `Austin, TX`. Nor does one before a legal form.
"""

import re
from collections.abc import Iterable

from jobmonitor.core.companies import BoardCompany, with_legal_forms
from jobmonitor.core.display import without_colours
from jobmonitor.core.errors import UserError

PLACE_KEYS = ("location", "not_location", "remote_from", "near")
_COMPANY_KEYS = ("company", "not_company", "sources")
_LONGEST_LIST = 50_000
_MOST_PLACES = 300  # Each comma between places costs a look in the gazetteer.
_TERM = re.compile(r'[^\S\n]*(?:"((?:[^"]|"")*)"[^\S\n]*|([^,;\n]*))([,;\n]|$)')
_DISTANCE = re.compile(r" \d.*")


def split_terms(text: str, key: str = "") -> list[str]:
    """`key` is the rule's key that the box is for, if it is for one."""
    if len(text) > _LONGEST_LIST:
        raise UserError(f"A field holds more than {_LONGEST_LIST:,} characters. Shorten it.")
    if key in PLACE_KEYS and text.count(",") > _MOST_PLACES:
        raise UserError(f"`{key}`: that is more than {_MOST_PLACES} places. Name regions instead.")
    terms: list[str] = []
    parts: list[str] = []  # Those that only commas have parted so far.
    for quoted, plain, separator in _TERM.findall(without_colours(text)):
        if plain.strip():
            parts.append(plain.strip())
        if quoted or separator != ",":
            terms += [*_rejoined(parts, key), quoted.replace('""', '"').strip()]
            parts = []
    return list(dict.fromkeys(filter(None, terms)))


def join_terms(terms: Iterable[object], key: str = "") -> str:
    """The text that `split_terms` reads as these terms."""
    return ("; " if key in (*PLACE_KEYS, *_COMPANY_KEYS) else ", ").join(
        _as_typed(str(term), key) for term in terms
    )


def _as_typed(term: str, key: str = "") -> str:
    """In quotes, if it would otherwise be read as several."""
    is_plain = not term.startswith('"') and split_terms(term, key) == [term]
    return term if is_plain else '"' + term.replace('"', '""') + '"'


def _rejoined(parts: list[str], key: str) -> list[str]:
    if key in PLACE_KEYS:
        return _places(parts)
    if key in _COMPANY_KEYS and not any(map(BoardCompany.named_by, parts)):
        return with_legal_forms(parts)
    return parts


def _places(parts: list[str]) -> list[str]:
    places = parts[:1]
    for part in parts[1:]:
        if part[0].isdigit() or _is_one_place(places[-1], _DISTANCE.sub("", part)):
            places[-1] += f", {part}"
        else:
            places.append(part)
    return places


def _is_one_place(first: str, second: str) -> bool:
    """ "Albany, New York" is. "Amsterdam, New York" is two cities, not the town near Albany."""
    from jobmonitor.matching.where import location

    if second.casefold() == "remote" or _DISTANCE.search(first):
        return False
    joined = location(f"{first}, {second}").areas
    if not joined:
        return False
    is_namesake = bool(location(first).areas) and joined[0] not in location(first).areas
    is_second_a_city = len(second) > 3 and any(a.kind == "city" for a in location(second).areas)
    return not (is_namesake and is_second_a_city)
