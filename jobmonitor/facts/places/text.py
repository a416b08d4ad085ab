"""Reads the places in a board's location text."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from jobmonitor.facts import Home
from jobmonitor.facts.gazetteer import ANYWHERE, region, reported_as
from jobmonitor.facts.gazetteer.atlas import country
from jobmonitor.facts.places import remote
from jobmonitor.facts.places.choosing import PlaceGroup, choose, choose_at_home, likely_countries
from jobmonitor.facts.places.mentions import (
    ALWAYS_OR,
    Gap,
    Mention,
    Word,
    find_mentions,
    split_words,
)
from jobmonitor.facts.places.model import EXCEPT, UNLISTED, Place

LONGEST_TEXT = 5000
"""Characters read of one location. More than this is no list of places."""

_BETWEEN_PLACES = re.compile(r"[;|•·\n；｜]")
_GLUED = re.compile(r"(?<=[a-z]{3})(?=Remote|Hybrid)|(?<=Remote)(?=[A-Z])|(?<=\bUS)(?=Remote)")
_NOT_APPLICABLE = re.compile(r"\bn/a\b|^\W*na\W*$|[\u00ad\u200b-\u200f\ufeff]", re.IGNORECASE)
_BRACKETED = re.compile(r"\([^()]*\)")
_UK_AND_IRELAND = re.compile(r"\bUK ?[&/]? ?I\b")
_EDGES = " \t,/\\-–—:+&"


class _Alternative(NamedTuple):
    """The words between one "or" or slash and the next, and the groups that begin in them."""

    words: list[Word]
    groups: list[PlaceGroup]


def places_in(
    text: str, stated: frozenset[str] = frozenset(), home: Home | None = None
) -> tuple[Place, ...]:
    """`stated` are the countries that the board gives for the posting. They settle namesakes."""
    places, has_bare_names = _read(text, stated, None)
    return _read(text, stated, home)[0] if home and has_bare_names else places


@lru_cache(maxsize=8192)
def _read(text: str, stated: frozenset[str], home: Home | None) -> tuple[tuple[Place, ...], bool]:
    """Also whether a home could change the result. Most texts are read once for all boards."""
    parts = _split(text[:LONGEST_TEXT])
    cleaned = [_NOT_APPLICABLE.sub("", part) for part in parts]
    words = [split_words(part) for part in cleaned]
    mentions = [find_mentions(each) for each in words]
    nearby = likely_countries([mention for each in mentions for mention in each])
    places: list[Place] = []
    has_bare_names = False
    for part, clean, its_words, its_mentions in zip(parts, cleaned, words, mentions, strict=True):
        groups = choose(its_mentions, stated, nearby)
        has_bare_names = has_bare_names or _are_bare(groups, its_mentions)
        if home and _may_be_at_home(groups, its_mentions, home):
            groups = choose_at_home(its_mentions, groups, home, nearby)
        if groups:
            found = _places(clean, its_words, its_mentions, groups)
        else:
            found = [_in_home_country(_unplaced(part, its_words), home)]
        left_out = _left_out(its_words, nearby)
        places += [replace(each, keys=each.keys | left_out) if left_out else each for each in found]
    return tuple(dict.fromkeys(places)), has_bare_names


def _may_be_at_home(groups: list[PlaceGroup], mentions: list[Mention], home: Home) -> bool:
    """Whether the text has only bare names, of which some were taken to be abroad."""
    if groups and all(group.area.country == home.country for group in groups):
        return False
    return _are_bare(groups, mentions)


def _are_bare(groups: list[PlaceGroup], mentions: list[Mention]) -> bool:
    kinds = ("city", "state") if len(mentions) == 1 else ("city",)
    return all(group.area.kind in kinds and not group.around for group in groups)


def _in_home_country(place: Place, home: Home | None) -> Place:
    if home is None or place.remote or place.vague:
        return place
    area = country(home.country)
    return replace(place, area=area, keys=area.keys | {UNLISTED})


def _left_out(words: list[Word], nearby: Counter[str | None]) -> frozenset[str]:
    left_out = [replace(word, is_left_out=False) for word in words if word.is_left_out]
    if not left_out:
        return frozenset()
    groups = choose(find_mentions(left_out), frozenset(), nearby)
    return frozenset(EXCEPT + group.area.key for group in groups)


def _split(text: str) -> list[str]:
    text = _UK_AND_IRELAND.sub("UK & Ireland", _GLUED.sub(" ", text))
    # The list of "Remote (US | Canada)" belongs to the word before it.
    text = _BRACKETED.sub(lambda found: _BETWEEN_PLACES.sub(",", found[0]), text)
    return [part for part in map(str.strip, _BETWEEN_PLACES.split(text)) if part]


def _unplaced(text: str, words: list[Word]) -> Place:
    is_remote = remote.says_remote(text)
    is_wording = all(word.is_filler or word.spelt in ("or", "and") for word in words)
    if is_wording and remote.says_anywhere(text):
        return Place(text, region("worldwide"), frozenset([ANYWHERE]), ("worldwide",), is_remote)
    return Place(text, remote=is_remote, vague=is_wording and not is_remote)


def _places(
    text: str, words: list[Word], mentions: list[Mention], groups: list[PlaceGroup]
) -> list[Place]:
    alternatives = _alternatives(words, mentions, groups)
    starts = [0, *(each.words[0].start for each in alternatives[1:])]
    places: list[Place] = []
    for each, start, end in zip(alternatives, starts, [*starts[1:], len(text)], strict=True):
        if end < len(text) and each.words[-1].raw.lower() in ALWAYS_OR:
            end = each.words[-1].start
        own_text = text[start:end].strip(_EDGES) or text
        if len(each.groups) > 1:
            spans = [(mentions[g.first].start, mentions[g.last].end) for g in each.groups]
            places += _listed(text, spans, each.groups, remote.says_remote(own_text))
        elif each.groups:
            places.append(_place(own_text, each.groups[0], remote.says_remote(own_text)))
        else:
            places.append(_unplaced(own_text, each.words))
    # An alternative such as the "Hybrid" of "Hybrid or Remote, UK" is no place of its own.
    return _share_remote([place for place in places if not place.vague])


def _listed(
    text: str, spans: list[tuple[int, int]], groups: list[PlaceGroup], is_remote: bool
) -> list[Place]:
    """Places with commas between them. In "London, Berlin, Remote (US)" no city is remote."""
    texts, floor = [], 0
    for (start, end), (ceiling, _) in zip(spans, [*spans[1:], (len(text), 0)], strict=True):
        before = (
            text[floor:start].rpartition(",")[2] if floor == 0 or "," in text[floor:start] else ""
        )
        after = text[end:ceiling].partition(",")[0]
        texts.append(f"{before}{text[start:end]}{after}".strip(_EDGES + "("))
        floor = end
    marked = [is_remote and remote.says_remote(each) for each in texts]
    is_for_all = is_remote and not any(marked[1:])
    return [
        _place(each, group, is_marked or is_for_all or (is_remote and group.area.kind != "city"))
        for each, group, is_marked in zip(texts, groups, marked, strict=True)
    ]


def _alternatives(
    words: list[Word], mentions: list[Mention], groups: list[PlaceGroup]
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


def _place(text: str, group: PlaceGroup, is_remote: bool) -> Place:
    if group.area.kind == "city" and group.area.country == "US":
        # There, a "Home Office" in a town is the company's headquarters.
        is_remote = is_remote and "home office" not in text.lower()
    named = (group.area, *group.around)
    regions = {reported_as(area) for area in named if area.kind == "region"}
    keys = group.area.keys.union(*(area.keys for area in group.around))
    return Place(text, group.area, keys, tuple(sorted(regions)), is_remote)


def _share_remote(places: list[Place]) -> list[Place]:
    """In "Remote, Austria or Italy" both are remote. In "London or Remote, UK", London is not."""
    first, last = places[0], places[-1]
    covers_the_rest = not first.city or remote.opens_with_remote(first.text)
    opens_with_it = first.remote and first.area and covers_the_rest
    ends_with_it = last.remote and last.area and remote.says_remote(last.text.rpartition(" ")[2])
    if not opens_with_it and not ends_with_it:
        return places
    return [
        replace(place, remote=True) if place.area and not place.city else place for place in places
    ]
