"""Finds the names in a place's text, without yet choosing what they mean.

data/words.toml lists and explains the words that stand around names.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from jobmonitor.facts.gazetteer import Meaning, meanings_of, meanings_of_code, starts_a_name
from jobmonitor.facts.gazetteer.spelling import WORD, spell, spell_word
from jobmonitor.facts.places import remote
from jobmonitor.system.files import read_table

_WORDS = read_table("jobmonitor.facts.places", "words")


def _spelt(name: str) -> frozenset[str]:
    return frozenset(spell(word) for word in _WORDS[name].split())


OR = _spelt("or")
ALWAYS_OR = _spelt("always_or")
_EXCEPT = _spelt("except")
_NOT = frozenset(_WORDS["not"])
_BEFORE_A_NAME = _spelt("before_a_name")
FILLER = _spelt("filler")
COMMON = FILLER | _spelt("common")
STREET_AFTER = _spelt("street_after")
STREET_BEFORE = _spelt("street_before")
AMBIGUOUS_CODES = _spelt("ambiguous_codes")


class Gap(IntEnum):
    """What stands before a word. The wider the gap, the less it has to do with the last one."""

    SPACE = 0
    HYPHEN = 1
    DASH = 2
    COMMA = 3
    SLASH = 4
    OR = 5


@dataclass(slots=True)
class Word:
    raw: str
    spelt: str
    start: int
    end: int
    gap: Gap
    is_filler: bool
    is_left_out: bool = False  # As France is in "Europe (except France)".


@dataclass(slots=True)
class Mention:
    """`is_alone` when no unknown word touches it. `gap` is the widest since the last mention."""

    meanings: tuple[Meaning, ...]
    name: str
    start: int
    end: int
    is_code: bool
    is_alone: bool = True
    has_company: bool = False  # Any word touches it, even one such as "Office".
    gap: Gap = Gap.SPACE
    follows_remote: bool = False  # As in "London, Remote (US)".


_GAPS = (
    (Gap.OR, re.compile(r"\s\+\s")),
    (Gap.SLASH, re.compile(r"[/\\／]")),
    (Gap.COMMA, re.compile("[,，、،]")),
    (Gap.HYPHEN, re.compile(r"^[-‐‑–_.]$")),
    (Gap.DASH, re.compile(r"[^\s.'’`‘]")),
)
_LONGEST_CODE = 5
_NO_CODES = ("in office", "in person", "in store", "on site", "at home", "co op", "pa distans")
_MOSTLY_PLACES = ("reading", "mobile", "island")


def split_words(text: str) -> list[Word]:
    words, end = [], 0
    for found in WORD.finditer(text):
        between = text[end : found.start()]
        gap = Gap.SPACE
        if between not in ("", " "):
            gap = next((gap for gap, marks in _GAPS if marks.search(between)), Gap.SPACE)
        spelt, end = spell_word(found[0]), found.end()
        is_filler = spelt in FILLER or spelt.isdigit()
        words.append(Word(found[0], spelt, found.start(), end, gap, is_filler))
    _mark_remote_words(words)
    _mark_left_out(words, text)
    return words


def find_mentions(words: list[Word]) -> list[Mention]:
    """Takes the longest name at each word. Marks the gaps of words that follow an "or"."""
    spans: list[tuple[int, int, Mention]] = []
    is_known = [word.is_filler for word in words]
    at = 0
    while at < len(words):
        end, mention = _longest_name(words, at)
        if end == at + 1 and _is_or(words, at):
            words[end].gap = Gap.OR
            is_known[at] = True
        elif mention and not words[at].is_left_out and not _is_street(words, at, end):
            spans.append((at, end, mention))
            is_known[at:end] = [True] * (end - at)
        # "Non-US" leaves out just the one name.
        at = end if words[at].spelt != "non" or end == len(words) else _longest_name(words, end)[0]
    mentions, last = [], 0
    for at, end, mention in spans:
        touches_before = at > 0 and words[at].gap == Gap.SPACE and not is_known[at - 1]
        touches_after = end < len(words) and words[end].gap == Gap.SPACE and not is_known[end]
        mention.is_alone = not touches_before and not touches_after
        mention.has_company = not _fills_its_part(words, at, end)
        if mention.name in COMMON and not mention.is_code:
            if mention.has_company:
                continue
            mention.is_alone = mention.name in _MOSTLY_PLACES
        if mention.name == "global" and end < len(words) and words[end].gap == Gap.SPACE:
            mention.is_alone = words[end].spelt == "remote"  # Not "Global Headquarters".
        mention.gap = max(word.gap for word in words[last : at + 1])
        between = [word.spelt for word in words[last:at]]
        mention.follows_remote = "remote" in between and words[at].gap < Gap.COMMA <= mention.gap
        mentions.append(mention)
        last = end
    return mentions


def _mark_remote_words(words: list[Word]) -> None:
    spans, at = remote.remote_spans(" ".join(word.spelt for word in words)), 0
    for word in words if spans else ():
        word.is_filler = word.is_filler or any(start <= at < end for start, end in spans)
        at += len(word.spelt) + 1


def _mark_left_out(words: list[Word], text: str) -> None:
    """The words after "except" or "not", up to the closing bracket or the end of the text."""
    until = 0
    for at, word in enumerate(words):
        word.is_left_out = word.start < until
        if word.spelt in _EXCEPT or _denies_a_name(words, at):
            is_in_brackets = text.rfind("(", 0, word.start) > text.rfind(")", 0, word.start)
            until = f"{text})".index(")", word.end) if is_in_brackets else len(text)


def _denies_a_name(words: list[Word], at: int) -> bool:
    last = words[at].spelt
    if last == "no":
        return _denies_a_state(words, at)
    if last not in _NOT and (at == 0 or f"{words[at - 1].spelt} {last}" not in _NOT):
        return False
    if _longest_name(words, at)[0] > at + 1:  # Pas de Calais
        return False
    for then in range(at + 1, len(words)):
        if words[then].gap != Gap.SPACE:
            break
        if words[then].spelt not in _BEFORE_A_NAME:
            return _begins_a_name(words, then)
    return False


def _denies_a_state(words: list[Word], at: int) -> bool:
    """As in "USA (No CA)". Elsewhere "no" may be Norway, "north", a number or Portuguese."""
    if not 0 < at < len(words) - 1 or words[at].gap == Gap.SPACE:
        return False
    if words[at + 1].start != words[at].end + 1 or words[at + 1].gap != Gap.SPACE:
        return False
    says_us = any(word.spelt in ("us", "usa", "states", "remote") for word in words[:at])
    mention = _longest_name(words, at + 1)[1]
    areas = [meaning.area for meaning in mention.meanings] if mention else []
    return says_us and any(area.kind == "state" and area.country == "US" for area in areas)


def _begins_a_name(words: list[Word], at: int) -> bool:
    mention = _longest_name(words, at)[1]
    return mention is not None and (mention.is_code or mention.name not in COMMON)


def _longest_name(words: list[Word], at: int) -> tuple[int, Mention | None]:
    first = words[at]
    name, end, best = first.spelt, at + 1, _one_word(words, at)
    for last in range(at + 1, len(words)):
        word = words[last]
        # Brackets and commas are inside only a few names, as in "Korea, Republic of".
        may_span = name in ("korea", "frankfurt", "halle", "taiwan", "europe")
        if (word.gap > Gap.HYPHEN and not may_span) or not starts_a_name(name):
            break
        name = f"{name} {word.spelt}"
        is_wording = all(each.is_filler for each in words[at : last + 1])  # "North East"
        meanings = meanings_of(name)
        if meanings and (not is_wording or meanings[0].weight > 6):
            end, best = last + 1, Mention(meanings, name, first.start, word.end, False)
    return end, best


def _one_word(words: list[Word], at: int) -> Mention | None:
    word = words[at]
    if len(word.spelt) < 2 or word.spelt.isdigit():
        return None
    if len(word.spelt) <= _LONGEST_CODE and word.raw.isascii():
        gaps = [each.gap for each in words[at : at + 2]]
        is_set_apart = _fills_its_part(words, at, at + 1) and Gap.HYPHEN not in gaps
        if word.raw.isupper() or is_set_apart or word.spelt == "us":
            codes = meanings_of_code(word.spelt)
            names = meanings_of(word.spelt) if not word.raw.isupper() else ()
            if codes and not (names and len(word.spelt) > 2) and not _is_in(words, at):
                return Mention(codes, word.spelt, word.start, word.end, True)
    meanings = meanings_of(word.spelt)
    if meanings and word.is_filler and meanings[0].area.kind != "region":
        return None
    # Short words in capitals are mostly a company's own codes.
    is_short = len(word.spelt) == 2 or (len(word.spelt) == 3 and word.raw.isupper())
    if is_short and word.raw.isascii():
        meanings = tuple(meaning for meaning in meanings if meaning.weight > 6)
    return Mention(meanings, word.spelt, word.start, word.end, False) if meanings else None


def _fills_its_part(words: list[Word], at: int, end: int) -> bool:
    begins = at == 0 or words[at].gap > Gap.SPACE
    return begins and (end == len(words) or words[end].gap > Gap.SPACE)


def _is_between_words(words: list[Word], at: int) -> bool:
    following = words[at + 1 : at + 2]
    return at > 0 and any(word.gap == Gap.SPACE and not word.raw.isdigit() for word in following)


def _is_in(words: list[Word], at: int) -> bool:
    """In "REMOTE IN SPAIN" and "IN-OFFICE", IN is neither India nor Indiana."""
    if " ".join(word.spelt for word in words[at : at + 2]) in _NO_CODES:
        return True
    is_preposition = words[at].spelt in ("in", "de", "la", "on", "at")
    follows_filler = words[at].gap == Gap.SPACE and words[at - 1].is_filler
    return is_preposition and _is_between_words(words, at) and follows_filler


def _is_or(words: list[Word], at: int) -> bool:
    word = words[at]
    if word.spelt not in OR or not 0 < at < len(words) - 1:
        return False
    if word.raw == "OR":  # After a comma, or before one, it is Oregon.
        return word.gap == Gap.SPACE and _is_between_words(words, at)
    if word.spelt in ALWAYS_OR:
        return word.gap != Gap.HYPHEN
    is_preposition = word.spelt in ("en", "of") and words[at - 1].is_filler
    is_ordinal = words[at - 1].end == word.start  # "Paris 8e"
    return (
        word.raw.islower()
        and not is_ordinal
        and _is_between_words(words, at)
        and not is_preposition
    )


def _is_street(words: list[Word], at: int, end: int) -> bool:
    """Whether the name is a street's, as in "Oxford Street" and "Rue de Lyon"."""
    touches_next = end < len(words) and words[end].gap == Gap.SPACE
    if touches_next and words[end].spelt in STREET_AFTER:
        return _longest_name(words, end)[0] == end + 1  # Not in "Missouri St Louis".
    before = at - 1
    if before > 0 and words[before].spelt in ("de", "da", "do", "di", "du", "del"):
        before -= 1
    return at > 0 and words[at].gap == Gap.SPACE and words[before].spelt in STREET_BEFORE
