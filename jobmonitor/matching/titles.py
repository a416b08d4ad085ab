"""Terms in titles, where one name is spelt many ways: Back-End, Backend, "Director, Sales"."""

import re
from functools import lru_cache
from itertools import pairwise

from jobmonitor.core.gender import gender_forms, without_second_endings
from jobmonitor.core.words import LETTER, fold, whole_words

_MARK = r"[\s\-\u2010-\u2015/_,.:;|()\[\]·]"
_AND = ("&", "and", "und")
_FILLERS = ("of", "the")
_ANY_AND = rf"(?:{_MARK}*[&+]{_MARK}*|{_MARK}+(?:and|und){_MARK}+)"
_APART = rf"{_MARK}+(?:(?:of|the){_MARK}+)*"
_HYPHEN = r"[\-\u2010\u2011]?"
_HYPHEN_OR_SPACE = r"[\s\-\u2010\u2011]?"
SHORT = 2  # Two words this short are never taken for one.

# German, Dutch and the Nordic languages join nouns: "Netzwerkadministrator". A long word at the
# end of a longer one is taken for that; a short one too often just happens to be there ("port").
_LONG_HEAD = 8
_SHORT_HEAD = re.compile("manager|leiter|leitung|berater|planer|fahrer|monteur|meister|pfleger")
_NOT_A_NOUN = "(?:under|over|inter|intra|anti|post|semi|super|counter|para)"


def in_title(folded: str, term: str) -> bool:
    """Whether a short text that went through `fold` holds `term`."""
    pattern = _pattern(term)
    return bool(pattern.search(folded) or pattern.search(_unmarked(folded)))


_unmarked = lru_cache(maxsize=1024)(without_second_endings)


def needed_words(term: str) -> list[str]:
    """What every matching title spells out of each word of `term`, in one piece or several."""
    return [_stem(word) for word in _words(term) if word not in _AND]


def _stem(word: str) -> str:
    """What its gender forms share. A star says that the rest may differ."""
    stem = word
    while not all(form.startswith(stem) for form in _forms(word)):
        stem = stem[:-1]
    return word if stem == word else f"{stem}*"


def _forms(word: str) -> tuple[str, ...]:
    return gender_forms(word) if word.isalpha() else (word,)


def _words(term: str) -> list[str]:
    text = without_second_endings(fold(term)).strip()
    words = [word for word in re.split(rf"{_MARK}+", text.replace("&", " & ")) if word]
    if not words or {words[0], words[-1]} & set(_AND):
        return [text]
    words = [w for at, w in enumerate(words) if w not in _FILLERS or at in (0, len(words) - 1)]
    if text.startswith("."):
        words[0] = f".{words[0]}"
    return words


@lru_cache(maxsize=4096)
def _pattern(term: str) -> re.Pattern[str]:
    words = _words(term)
    pattern = _spellings(words[0])
    for before, word in pairwise(words):
        if word in _AND:
            pattern += _ANY_AND
        elif before in _AND:
            pattern += _spellings(word)
        else:
            may_join = max(len(before), len(word)) > SHORT and (before + word).isalnum()
            pattern += f"(?:{_APART}){'?' if may_join else ''}{_spellings(word)}"
    head = words[0].rstrip("*")
    if head.isalpha() and (
        len(head) >= _LONG_HEAD or any(map(_SHORT_HEAD.fullmatch, _forms(head)))
    ):
        pattern = rf"(?:(?!{_NOT_A_NOUN}{head}){LETTER}{{4,40}})?{pattern}"
    return re.compile(whole_words(pattern, " ".join(words)))


def _spellings(word: str) -> str:
    """The word in each of its gender forms."""
    return f"(?:{'|'.join(map(_split_anywhere, _forms(word)))})"


def _split_anywhere(word: str) -> str:
    """The word, also with a hyphen in it, or a space between parts of three letters or more."""
    letters = word.rstrip("*")
    if not letters.isalpha() or len(letters) < 4:
        return re.escape(word).replace(r"\*", f"{LETTER}*")
    pattern = letters[0]
    for at in range(1, len(letters)):
        pattern += (_HYPHEN_OR_SPACE if 3 <= at <= len(letters) - 3 else _HYPHEN) + letters[at]
    return pattern + (f"{LETTER}*" if word.endswith("*") else "")
