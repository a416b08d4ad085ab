"""Conditions on the words of the search index, and the search box's way of writing them."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from jobmonitor.core.words import query_words


class Group(NamedTuple):
    operator: str  # "and", "or", or "not", which has one part.
    parts: tuple["Clause", ...]


Clause: TypeAlias = str | Group
"""A word, which is a prefix if it ends in `*`, or a group of clauses."""

EVERYTHING = "#all"  # Every entry has this word,
NOTHING = "#none"  # and none has this one.


def all_of(clauses: Iterable[Clause]) -> Clause:
    parts = tuple(part for part in dict.fromkeys(clauses) if part != EVERYTHING)
    if len(parts) > 1:
        return Group("and", parts)
    return parts[0] if parts else EVERYTHING


def any_of(clauses: Iterable[Clause]) -> Clause:
    parts = tuple(dict.fromkeys(clauses))
    if EVERYTHING in parts:
        return EVERYTHING
    if len(parts) > 1:
        return Group("or", parts)
    return parts[0] if parts else NOTHING


def without(clause: Clause) -> Clause:
    return Group("not", (clause,))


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
