"""Month names and "3 days ago" in many languages. scripts/make_date_words.py writes the data."""

import json
import re
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

from jobmonitor.core.times import DAY, HOUR, MINUTE
from jobmonitor.core.words import fold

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
