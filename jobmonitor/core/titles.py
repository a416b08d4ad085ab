"""Comparing titles, to tell an edited posting from another one."""

import html
import re
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_TITLE_WORD = re.compile(r"[^\W_]+[+#]*")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_MOST_ESCAPINGS = 5
_BADGES = {"new", "featured", "hot", "top", "urgent", "sponsored", "promoted", "neu", "nouveau"}
_FILLERS = {"and", "of", "the", "for", "in", "m", "w", "d", "f", "h", "x"}
_LEVELS = {"junior", "jr", "mid", "senior", "sr", "staff", "principal", "lead", "i", "ii", "iii"}
_LONGEST_COMPARED = 200


def words(text: str | None) -> list[str]:
    return _WORD.findall((text or "").casefold())


def title_words(title: str | None) -> list[str]:
    """As `words`, but C, C++ and C# are three words."""
    return _TITLE_WORD.findall(plain(title))


def bare_title(title: str | None) -> str:
    """Without case and punctuation, which a new design or vendor may well change."""
    return " ".join(title_words(title))


def without_entities(text: str) -> str:
    """`R&amp;D` as `R&D`, also where the board has escaped it several times over."""
    for _ in range(_MOST_ESCAPINGS):
        if "&" not in text:
            break
        text = _ENTITY.sub(_character, text)
    return text


def same(one: str | None, other: str | None) -> bool:
    """Whether two titles differ in nothing but case, spacing, entities and badges."""
    return one == other or (bool(one and other) and differ_by_badges({plain(one), plain(other)}))


@lru_cache(maxsize=1024)
def plain(title: str | None) -> str:
    return " ".join(without_entities(title or "").casefold().split())


def alike(one: str | None, other: str | None) -> bool:
    """Whether one title could be an edit of the other: by more words, a level or its spelling."""
    one, other = plain(one)[:_LONGEST_COMPARED], plain(other)[:_LONGEST_COMPARED]
    short, long = sorted((set(words(title)) - _FILLERS for title in (one, other)), key=len)
    if short - _LEVELS and short - _LEVELS == long - _LEVELS:
        return True
    if short and 3 * len(short & long) >= 2 * len(short):
        return True
    return SequenceMatcher(None, one, other).ratio() >= 0.85


def are_unrelated(one: str | None, other: str | None) -> bool:
    """Whether they have no word in common, but for a level."""
    return (set(words(one)) & set(words(other))) <= _FILLERS | _LEVELS and not alike(one, other)


def differ_by_badges(titles: Collection[str]) -> bool:
    """A featured copy of a row may add a word such as "New" to its title."""
    shortest = min(titles, key=len)
    return all(
        shortest in title and set(words(title.replace(shortest, " ", 1))) <= _BADGES
        for title in titles
    )


def _character(entity: re.Match[str]) -> str:
    # `unescape` alone would also read the start of an unknown name, as in "&notice;".
    decoded = html.unescape(entity[0])
    return decoded if len(decoded) <= 2 else entity[0]
