"""The labels under which the search index files a posting, beside its words.

`shortlist` asks for the same labels. Raise `store.derived.LAYOUT` after changing any.
"""

import math
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from jobmonitor.core.money import yearly
from jobmonitor.core.words import LETTER, UNSPACED_RUN
from jobmonitor.matching.clauses import EVERYTHING
from jobmonitor.matching.findings import REQUIRABLE
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.titles import SHORT

LAST_YEAR = 2060
MOST_LETTERS = 2_000  # A longer field is filed as `long`, which every term asks for too.

RUN = re.compile(f"{LETTER}+")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def label(kind: str, value: object) -> str:
    """No word of a text, or of a search, starts with `#`."""
    return f"#{kind}.{_NOT_ALPHANUMERIC.sub('.', str(value)).lower()}"


def labels_of(reading: Reading) -> set[str]:
    facts = reading.facts
    found = {EVERYTHING, *_places(reading), *_pay(reading), *_date(reading)}
    for key in ("title", "company", "department"):
        found.update(_pieces(key, reading.folded(key)))
    found.update(label(key, facts[key]) for key in ("level", "years", "sponsorship", "employment"))
    found.update(label("workplace", way) for way in reading.workplaces or [None])
    found.update(label("states", name) for name, states in REQUIRABLE.items() if states(reading))
    if not reading.folded("company"):
        found.add(label("unnamed", "company"))
    return found


def triples(key: str, text: str) -> list[str]:
    """A label for every three letters in a row, whatever stands between them."""
    letters = _NOT_ALPHANUMERIC.sub("", text)
    return [f"#{key}.{letters[at : at + 3]}" for at in range(len(letters) - 2)]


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


def _pieces(key: str, text: str) -> list[str]:
    if len(text) > MOST_LETTERS:
        return [label("long", key)]
    return triples(key, text) + short_words(key, text)


def _places(reading: Reading) -> Iterator[str]:
    if not reading.places or any(spot.vague for spot in reading.places):
        yield label("spot", "vague")
    yield from _pieces("place", "; ".join(spot.words for spot in reading.places))
    for spot in reading.places:
        yield from (label("in", key) for key in spot.keys)
        if not spot.has_city:
            yield label("spot", "wide")
        if spot.remote:
            yield from (label("spot", "remote"), label("scope", spot.scope))
            yield from (label("remotein", key) for key in spot.keys)


def _pay(reading: Reading) -> Iterator[str]:
    pay = yearly(reading.facts["pay"])
    if pay and pay.max_minor:
        yield from (label("currency", pay.currency), label("pay", pay_step(pay.max_minor)))


def _date(reading: Reading) -> Iterator[str]:
    if (posted := reading.posted) is not None:
        year, day = year_and_day(posted)
        yield from (label("posted", year), label("posted", f"{year}.{day // 7}"))
    else:
        yield label("posted", None)
