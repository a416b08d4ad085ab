"""The search index's terms: the labels that a posting is filed under, and conditions on them.

`shortlist` asks for the same labels. Raise `store.postings.derived.LAYOUT` after changing any.
"""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from jobmonitor.core.money import yearly
from jobmonitor.core.postings.content import ONLY_A_ROW, thinness
from jobmonitor.core.times import DAY
from jobmonitor.core.words import LETTER, UNSPACED_RUN, query_words
from jobmonitor.matching.findings import REQUIRABLE
from jobmonitor.matching.reading import Reading, Spot
from jobmonitor.matching.titles import SHORT


class Clauses(NamedTuple):
    operator: str  # "and", "or", or "not", which has one part.
    parts: tuple["Clause", ...]


Clause: TypeAlias = str | Clauses
"""A word, which is a prefix if it ends in `*`, or a group of clauses."""

EVERYTHING = "#all"  # Every entry has this word,
NOTHING = "#none"  # and none has this one.
THIN_POSTING = "#thin"


def all_of(clauses: Iterable[Clause]) -> Clause:
    parts = tuple(part for part in dict.fromkeys(clauses) if part != EVERYTHING)
    if len(parts) > 1:
        return Clauses("and", parts)
    return parts[0] if parts else EVERYTHING


def any_of(clauses: Iterable[Clause]) -> Clause:
    parts = tuple(dict.fromkeys(clauses))
    if EVERYTHING in parts:
        return EVERYTHING
    if len(parts) > 1:
        return Clauses("or", parts)
    return parts[0] if parts else NOTHING


def without(clause: Clause) -> Clause:
    return Clauses("not", (clause,))


def searched(text: str) -> Clause:
    """All the words of a search, and none of those that follow a minus sign."""
    wanted: list[Clause] = []
    for chunk in text.split():
        words = query_words(chunk)
        if chunk.startswith("-") and words:
            wanted.append(without(all_of(words)))
        else:
            wanted += words
    return NOTHING if text.strip() and not wanted else all_of(wanted)


LAST_YEAR = 2060
MOST_LETTERS = 2_000  # A longer field is filed as `long`, which every term asks for too.

RUN = re.compile(f"{LETTER}+")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096, typed=True)
def label(kind: str, value: object) -> str:
    """No word of a text, or of a search, starts with `#`."""
    return f"#{kind}.{_NOT_ALPHANUMERIC.sub('.', str(value)).lower()}"


def labels_of(reading: Reading) -> set[str]:
    facts = reading.facts
    found = {EVERYTHING, *_places(reading.places), *_pay(reading), *_date(reading)}
    for key in ("title", "company", "department"):
        found.update(_pieces(key, reading.folded(key)))
    for key in ("level", "years", "sponsorship", "employment"):
        found.add(label(key, facts[key]))
    for role in facts["roles"]:
        found.add(label("role", role))
    for way in reading.workplaces or [None]:
        found.add(label("workplace", way))
    for name, states in REQUIRABLE.items():
        if states(reading):
            found.add(label("states", name))
    if lacks := thinness(reading.content):
        found.update((THIN_POSTING, *_gaps(reading, lacks)))
    if not reading.folded("company"):
        found.add(label("unnamed", "company"))
    return found


def triples(key: str, text: str) -> list[str]:
    """A label for every three letters in a row, whatever stands between them."""
    letters = _NOT_ALPHANUMERIC.sub("", text)
    return [f"#{key}.{a}{b}{c}" for a, b, c in zip(letters, letters[1:], letters[2:], strict=False)]


def short_words(key: str, text: str) -> list[str]:
    """Labels for what is too short for `triples`: "qa", "c", and single Chinese characters."""
    words = [word for word in RUN.findall(text) if len(word) <= SHORT]
    return [f"#{key}.{word}" for word in [*words, *"".join(UNSPACED_RUN.findall(text))]]


def pay_step(minor: int) -> int:
    """Each step is about a fifth more pay than the one below."""
    return int(4 * math.log2(max(minor, 1)))


def year_and_day(moment: float) -> tuple[int, int]:
    date = datetime.fromtimestamp(max(moment, 0), UTC).timetuple()
    return min(date.tm_year, LAST_YEAR), date.tm_yday


@lru_cache(maxsize=1024)  # A board repeats its name, its departments and many a title.
def _pieces(key: str, text: str) -> list[str]:
    if len(text) > MOST_LETTERS:
        return [label("long", key)]
    return triples(key, text) + short_words(key, text)


@lru_cache(maxsize=1024)
def _places(spots: tuple[Spot, ...]) -> set[str]:
    found = set(_pieces("place", "; ".join(spot.words for spot in spots)))
    if not spots or any(spot.vague for spot in spots):
        found.add(label("spot", "vague"))
    for spot in spots:
        found.update(label("in", key) for key in spot.keys)
        if not spot.has_city:
            found.add(label("spot", "wide"))
        if spot.remote:
            found.update((label("spot", "remote"), label("scope", spot.scope)))
            found.update(label("remotein", key) for key in spot.keys)
    return found


def _gaps(reading: Reading, lacks: str) -> Iterator[str]:
    """What a thin posting leaves open."""
    from jobmonitor.facts.roles.posting import roles_from_text

    roles = reading.facts["roles"]
    if possible := roles_from_text(roles):
        yield label("open", "side" if roles else "role")
        yield from (label("maybe", role) for role in possible)
    if not reading.folded("department"):
        yield label("open", "department")
    if not any(spot.keys for spot in reading.places):
        yield label("open", "place")
    if lacks == ONLY_A_ROW and reading.facts["level"] is None:
        yield label("open", "level")


def _pay(reading: Reading) -> Iterator[str]:
    pay = yearly(reading.facts["pay"])
    if pay and pay.max_minor:
        yield from (label("currency", pay.currency), label("pay", pay_step(pay.max_minor)))


def _date(reading: Reading) -> tuple[str, ...]:
    posted = reading.posted
    return (label("posted", None),) if posted is None else _day(posted // DAY)


@lru_cache(maxsize=1024)
def _day(since_1970: float) -> tuple[str, ...]:
    year, day = year_and_day(since_1970 * DAY)
    return label("posted", year), label("posted", f"{year}.{day // 7}")
