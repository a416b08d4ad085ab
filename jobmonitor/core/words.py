"""Whole-word matching, blind to case and accents, for rules and for search."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

# Scripts written without spaces (and Korean, which glues its nouns): any position is a boundary.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_VOWEL_SIGNS = "\u0900-\u0963\u0981-\u0df3"  # Indic words hold marks that `\w` leaves out.
LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_VOWEL_SIGNS}])"
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b]")
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ħ": "h", "’": "'"}
_IS_LETTER = re.compile(LETTER)
_GAP = r"[\s\-\u2010-\u2015/_]+"
_WORD = re.compile(rf"\.?{LETTER}+(?:\+\+|#(?!\w))?\*?")
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_INNER_DOT = re.compile(r"\.\w")
_LONGEST_WORD = 60
_PRINTERS_MARKS = "’‘“”–—•"  # They only part words, and are all that keeps many a line from ASCII.


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    # The trade mark sign would decompose into letters.
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("™", " ")).casefold())
    folded = unicodedata.normalize("NFC", bare)
    for letter, plain in _PLAIN.items():  # Many times quicker than `translate`.
        folded = folded.replace(letter, plain)
    return folded


def mentions(folded: str, term: str) -> bool:
    """Whether text that went through `fold` holds `term`. A final `*` makes the term a prefix."""
    start = _beginning(term)
    if not start:
        return _pattern(term).search(folded) is not None
    # Trying the pattern only where the term begins is many times quicker in a long text.
    at = folded.find(start)
    while at >= 0:
        if _pattern(term).match(folded, at):
            return True
        at = folded.find(start, at + 1)
    return False


@lru_cache(maxsize=4096)
def _beginning(term: str) -> str:
    return re.split(rf"{_GAP}|\*", fold(term).strip())[0]


@lru_cache(maxsize=4096)
def _pattern(term: str) -> re.Pattern[str]:
    text = fold(term).strip()
    words = [_glob(word) for word in re.split(_GAP, text) if word] or [re.escape(text)]
    start = f"(?<!{LETTER})" if text.startswith("*") else ""
    return re.compile(start + whole_words(_GAP.join(words), text))


def _glob(word: str) -> str:
    """`*` stands for any letters. No place in a word is tried twice, so a long one costs little."""
    if not word.strip("*"):
        return f"{LETTER}++"
    first, *rest = map(re.escape, re.split(r"\*+", word))
    inner = "".join(f"(?>{LETTER}*?{piece})" for piece in rest[:-1])
    return f"{first}{inner}{LETTER}*{rest[-1]}" if rest else first


def whole_words(pattern: str, text: str) -> str:
    """The `pattern` of a folded term, kept from matching inside a longer word."""
    if _IS_LETTER.match(text[:1]):
        pattern = f"(?<!{LETTER}){pattern}"
    if _IS_LETTER.match(text[-1:]):
        pattern += rf"(?!{LETTER}|\+\+|#(?!\w))"
    if len(text) == 1 and text.isascii():  # The language R is not in "R&D".
        pattern = rf"(?<!\w[&']){pattern}(?!&\w)"
    return pattern


def index_words(text: str) -> set[str]:
    """The words under which search finds `text`."""
    folded = fold(text)
    words = set(folded.split())
    # Most are plain, and are sorted out here without a step of Python for each.
    odd = set(filterfalse(str.isalnum, words))
    if not folded.isascii():
        odd.update(filterfalse(str.isascii, words))
    if max(map(len, words), default=0) > _LONGEST_WORD:
        odd.update(chunk for chunk in words if len(chunk) > _LONGEST_WORD)
    words -= odd
    words.update(*map(_words_in, odd))
    return words


def index_text(text: str) -> str:
    """The same words, for an index that splits ASCII at all but letters, digits and `+#.` itself.

    Most lines need no more than their full stops taken out, which is several times quicker.
    """
    plain: list[str] = []
    marked: list[str] = []
    for mark in "" if text.isascii() else _PRINTERS_MARKS:
        text = text.replace(mark, " ")
    for line in text.split("\n"):
        simple = line.isascii() and not ("+" in line or "#" in line or _INNER_DOT.search(line))
        (plain if simple else marked).append(line)
    return " ".join([" ".join(plain).replace(".", " "), *index_words(" ".join(marked))])


@lru_cache(maxsize=4096)
def _words_in(chunk: str) -> tuple[str, ...]:
    words: list[str] = []
    for word in _WORD.findall(chunk.replace("*", " ")):
        words += (word[:_LONGEST_WORD], word.lstrip(".")[:_LONGEST_WORD])
    for run in UNSPACED_RUN.findall(chunk):
        words += (*run, *_pairs(run))
    return tuple(words)


def query_words(text: str) -> list[str]:
    """The words that a search needs, all of them. One that ends in `*` is a prefix."""
    folded = fold(text)
    found = _WORD.findall(folded)
    words = [f"{word[:_LONGEST_WORD]}*" if len(word) > _LONGEST_WORD else word for word in found]
    for run in UNSPACED_RUN.findall(folded):
        words += _pairs(run) or [run]
    return list(dict.fromkeys(words))


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]
