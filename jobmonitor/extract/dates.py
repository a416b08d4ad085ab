"""Dates as boards write them, with month names and "3 days ago" in many languages.

scripts/make_date_words.py writes the words to data/date_words.json.
"""

import json
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache, partial
from importlib.resources import files
from typing import Any

from jobmonitor.core.times import DAY, HOUR, MINUTE, from_iso, iso
from jobmonitor.core.words import fold
from jobmonitor.extract.text import clean

_SECONDS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_MONTHS = {"month": 1, "year": 12}
_LONGEST_PHRASE = 6  # In tokens.

_TOKEN = re.compile(r"\d+|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")
_ROUGHLY = re.compile(
    r"\b(?:over|about|almost|more than|mehr als|uber|etwa|plus de|plus d|environ|mas de|mais de"
    r"|cerca de|piu di|oltre|circa|meer dan|ruim|ponad|более)\b"
)
_ONE = re.compile(r"(?<!\by )\b(?:an?|one|eine[mr]|une?|un[ao]|uma?|een|en|ett)(?= \w)")
_DAYS_AGO = {
    2: re.compile(r"\b(?:vorgestern|avant.hier|anteayer|anteontem|eergisteren|позавчера)\b"),
    1: re.compile(
        r"\b(?:yesterday|gestern|hier$|ayer|ontem|gisteren|ieri|wczoraj|vcera|i ?gar|вчера)\b"
        r"|昨[日天]"
    ),
    0: re.compile(
        r"\b(?:today|just (?:now|posted)|heute|aujourd.hui|hoy|hoje|vandaag|oggi|dzisiaj|dzis|dnes"
        r"|i ?dag$|сегодня)\b|今[日天]|本日"
    ),
}


def month_named(folded: str) -> int | None:
    number: int | None = _data()["months"].get(folded)
    return number


def tokens(text: str) -> list[str]:
    """The words and numbers of `text`, folded. Each Chinese or Japanese character is a word."""
    return _TOKEN.findall(fold(text))


def time_ago(text: str, now: float) -> float | None:
    """The time meant, cut to the hour or the day so that it stays the same from run to run."""
    folded = _ROUGHLY.sub(" ", fold(text))
    if found := _count_and_unit(tokens(folded)) or _count_and_unit(tokens(_ONE.sub("1", folded))):
        count, unit = found
    else:
        days = next((days for days, words in _DAYS_AGO.items() if words.search(folded)), None)
        if days is None:
            return None
        count, unit = days, "day"
    if unit in _MONTHS:
        today = datetime.fromtimestamp(now, UTC)
        year, month = divmod(today.year * 12 + today.month - 1 - count * _MONTHS[unit], 12)
        return datetime(year, month + 1, 1, tzinfo=UTC).timestamp() + (today.day - 1) * DAY
    step = HOUR if _SECONDS[unit] < DAY else DAY
    return (now - count * _SECONDS[unit]) // step * step


def _count_and_unit(words: list[str]) -> tuple[int, str] | None:
    """The first number that stands in a known phrase, such as `vor # monaten`."""
    for at, word in enumerate(words):
        if not word.isdigit():
            continue
        marked = [*words[:at], "#", *words[at + 1 :]]
        for length in range(_LONGEST_PHRASE, 1, -1):
            for start in range(max(at - length + 1, 0), at + 1):
                if unit := _data()["ago"].get(" ".join(marked[start : start + length])):
                    return int(word), unit
    return None


@cache
def _data() -> Any:
    return json.loads((files("jobmonitor.extract") / "data" / "date_words.json").read_bytes())


# Outside these lie placeholders such as 0, 0001-01-01 and 9999-12-31.
_EARLIEST, _LATEST = from_iso("1980-01-01"), from_iso("2200-01-01")
_LONGEST_TEXT = 200

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[^\W\d_]{3,12})"
_YEAR = r"(?P<year>\d{4})"
_WRITTEN = tuple(
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_DAY}\.?[ -](?:of |de )?{_MONTH}\.?,?[ -](?:del? )?{_YEAR}",
        rf"{_YEAR}(?:\.| m\.) {_MONTH}\.? {_DAY}",
        rf"\b{_MONTH}\.? {_DAY},? {_YEAR}",
        rf"{_YEAR}[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?(?P<day>\d\d?)",
    )
)
_YEARLESS = (
    re.compile(rf"^\D*{_DAY}\.? (?:of |de )?{_MONTH}\.?$"),
    re.compile(rf"^\D*?\b{_MONTH}\.? {_DAY}$"),
)
_AFTER_A_DOT = {"listopada": 10, "lip": 6, "lis": None, "srp": None}
_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4})(?!\d)")
_RFC_2822 = re.compile(r"(?:\w+, ?)?\d\d? \w{3,9} \d{2,4} \d\d?:\d\d(?::\d\d)?(?! ?[AaPp][Mm]).*")
_ODD_ZONE = re.compile(r" (?:UTC|GMT|z)$|UTC$|GMT$|z$| (?=[+-]\d\d:?\d\d$)")
_EPOCH = re.compile(r"\d{9,13}(?:\.\d+)?")
_DOT_NET = re.compile(r"\\?/Date\((\d+)(?:[+-]\d{4})?\)\\?/")


def parse_date(value: object, now: float | None = None) -> str | None:
    """ISO 8601 in UTC. A time with no zone is taken as UTC, and a date alone as its midnight.

    "3 days ago", "Mar 14" and "05/03/2026" need `now`, and are the latest day that they can mean.
    """
    text = clean(value)
    if not text or len(text) > _LONGEST_TEXT:
        return None
    for read in _readers(now):
        try:
            at = read(text)
        except (ValueError, OverflowError):
            continue
        if at is not None:
            return iso(at) if _EARLIEST <= at < _LATEST else None
    return None


def _readers(now: float | None) -> Iterator[Callable[[str], float | None]]:
    yield from (_epoch, _iso, _rfc_2822)
    yield partial(_written, now=now)
    if now is not None:
        yield from (partial(time_ago, now=now), partial(_without_year, now=now))


def _epoch(text: str) -> float | None:
    if wrapped := _DOT_NET.fullmatch(text):
        text = wrapped[1]
    if not _EPOCH.fullmatch(text):
        return None
    number = float(text)
    return number if number < _LATEST else number / 1000


def _iso(text: str) -> float:
    return from_iso(_ODD_ZONE.sub("", text))


def _rfc_2822(text: str) -> float | None:
    if not _RFC_2822.fullmatch(text):
        return None
    moment = parsedate_to_datetime(re.sub(r"(?<= [+-]\d\d):(?=\d\d$)", "", text))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _written(text: str, now: float | None) -> float | None:
    """The one date among the words, as in "Posted on Mar. 11, 2026"."""
    days: set[tuple[int, int, int]] = set()
    folded = fold(text)
    for form in _WRITTEN:
        for match in form.finditer(folded):
            name = match["month"]
            if month := int(name) if name.isdigit() else _month_in(match):
                days.add((int(match["year"]), month, int(match["day"])))
    numeric = _NUMERIC.findall(text)
    is_alone = not days and len(numeric) == 1
    for first, mark, second, year in numeric:
        # Only Americans put the month first, and they do not write dots.
        orders = [(second, first)] if mark[0] == "." else [(second, first), (first, second)]
        days |= {(int(year), int(month), int(day)) for month, day in orders if int(month) <= 12}
    if len(days) == 1:
        return _midnight(*days.pop())
    return _latest(days, now) if is_alone and now is not None else None


def _month_in(date: re.Match[str]) -> int | None:
    """Croatian shares some names with Polish and Czech, in which they mean a month later."""
    name = date["month"]
    if name == "listopad":
        return None
    has_dot = date.string.startswith(".", date.end("day"))  # Poles write none after the day.
    return _AFTER_A_DOT[name] if has_dot and name in _AFTER_A_DOT else month_named(name)


def _without_year(text: str, now: float) -> float | None:
    """A day and a month alone are the last such day."""
    if re.search(r"\d{4}", text):
        return None
    for form in _YEARLESS:
        if (match := form.search(fold(text))) and (month := _month_in(match)):
            year = datetime.fromtimestamp(now, UTC).year
            return _latest({(each, month, int(match["day"])) for each in (year - 1, year)}, now)
    return None


def _latest(days: set[tuple[int, int, int]], now: float) -> float | None:
    """The latest that has begun somewhere on earth, so that a new job is never taken for old."""
    times = (_midnight(*day) for day in days)
    return max((at for at in times if at <= now + DAY), default=None)


def _midnight(year: int, month: int, day: int) -> float:
    return datetime(year, month, day, tzinfo=UTC).timestamp()
