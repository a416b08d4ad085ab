"""Reads the places in a board's location text."""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from jobmonitor.facts.gazetteer import ANYWHERE, region, reported_as
from jobmonitor.facts.places import remote, vocabulary
from jobmonitor.facts.places.choosing import Group, choose, likely_countries
from jobmonitor.facts.places.mentions import Gap, Mention, Word, find_mentions, split_words
from jobmonitor.facts.places.model import Place

LONGEST_TEXT = 5000
"""Characters read of one location. More than this is no list of places."""

_BETWEEN_PLACES = re.compile(r"[;|•·\n；｜]")
_GLUED = re.compile(r"(?<=[a-z]{3})(?=Remote|Hybrid)|(?<=Remote)(?=[A-Z])|(?<=\bUS)(?=Remote)")
_NOT_APPLICABLE = re.compile(r"\bn/a\b|^\W*na\W*$|[\u00ad\u200b-\u200f\ufeff]", re.IGNORECASE)
_EDGES = " \t,/\\-–—:+&"


class _Alternative(NamedTuple):
    """The words between one "or" or slash and the next, and the groups that begin in them."""

    words: list[Word]
    groups: list[Group]


@lru_cache(maxsize=2048)
def places_in(text: str, stated: frozenset[str] = frozenset()) -> tuple[Place, ...]:
    """`stated` are the countries that the board gives for the posting. They settle namesakes."""
    parts = [part.strip() for part in _BETWEEN_PLACES.split(_GLUED.sub(" ", text[:LONGEST_TEXT]))]
    parts = [part for part in parts if part]
    cleaned = [_NOT_APPLICABLE.sub("", part) for part in parts]
    words = [split_words(part) for part in cleaned]
    mentions = [find_mentions(each) for each in words]
    nearby = likely_countries([mention for each in mentions for mention in each])
    places: list[Place] = []
    for part, clean, its_words, its_mentions in zip(parts, cleaned, words, mentions, strict=True):
        if groups := choose(its_mentions, stated, nearby):
            places += _places(clean, its_words, its_mentions, groups)
        else:
            places.append(_unplaced(part, its_words))
    return tuple(dict.fromkeys(places))


def _unplaced(text: str, words: list[Word]) -> Place:
    is_remote = remote.says_remote(text)
    is_wording = all(word.is_filler or word.spelt in ("or", "and") for word in words)
    if is_wording and remote.says_anywhere(text):
        return Place(text, region("worldwide"), frozenset([ANYWHERE]), ("worldwide",), is_remote)
    return Place(text, remote=is_remote, vague=is_wording and not is_remote)


def _places(
    text: str, words: list[Word], mentions: list[Mention], groups: list[Group]
) -> list[Place]:
    if any(group.area.key != ANYWHERE for group in groups):
        # Beside another place, "Global" is more often part of an office's name.
        groups = [
            group
            for group in groups
            if group.area.key != ANYWHERE or mentions[group.first].is_alone
        ]
    alternatives = _alternatives(words, mentions, groups)
    starts = [0, *(each.words[0].start for each in alternatives[1:])]
    places: list[Place] = []
    is_area_remote = False
    for each, start, end in zip(alternatives, starts, [*starts[1:], len(text)], strict=True):
        if end < len(text):  # Leave out the "or" that ends it.
            last = each.words[-1]
            end = (
                last.start
                if words[words.index(last) + 1].gap == Gap.OR and _is_joint(last)
                else end
            )
        own_text = text[start:end].strip(_EDGES) or text
        is_remote = remote.says_remote(own_text)
        if not each.groups:
            places.append(_unplaced(own_text, each.words))
        for group in each.groups:
            if len(each.groups) > 1:
                own_text = text[mentions[group.first].start : mentions[group.last].end]
            places.append(
                _place(
                    text if len(alternatives) == len(groups) == 1 else own_text, group, is_remote
                )
            )
            is_area_remote = is_area_remote or is_remote
    return _share_remote(places, text, is_area_remote)


def _is_joint(word: Word) -> bool:
    return word.spelt in vocabulary.OR


def _alternatives(
    words: list[Word], mentions: list[Mention], groups: list[Group]
) -> list[_Alternative]:
    spans = [(mentions[group.first].start, mentions[group.last].end) for group in groups]
    group_starts = [start for start, _ in spans]
    alternatives: list[_Alternative] = []
    for word in words:
        at = bisect_right(group_starts, word.start) - 1
        is_inside_group = at >= 0 and spans[at][0] < word.start < spans[at][1]
        if not alternatives or (word.gap >= Gap.SLASH and not is_inside_group):
            alternatives.append(_Alternative([], []))
        alternatives[-1].words.append(word)
        if at >= 0 and group_starts[at] == word.start:
            alternatives[-1].groups.append(groups[at])
    return alternatives


def _place(text: str, group: Group, is_remote: bool) -> Place:
    named = (group.area, *group.around)
    regions = {reported_as(area) for area in named if area.kind == "region"}
    keys = group.area.keys.union(*(area.keys for area in group.around))
    return Place(text, group.area, keys, tuple(sorted(regions)), is_remote)


def _share_remote(places: list[Place], text: str, is_area_remote: bool) -> list[Place]:
    """In "Remote, Austria or Italy" both are remote. In "London or Remote, UK", London is not."""
    # An alternative such as the "Hybrid" of "Hybrid or Remote, UK" is no place of its own.
    places = [place for place in places if not place.vague]
    first, last = places[0], places[-1]
    if not is_area_remote or sum(place.remote for place in places) > 1:
        return places
    leads = first.remote and remote.says_remote(first.text.rpartition(" ")[0] or first.text)
    trails = last.remote and not remote.says_remote(last.text.rpartition(" ")[0])
    return [
        replace(place, remote=True)
        if (leads or trails) and place.area and not place.city
        else place
        for place in places
    ]
