"""One spelling for a place's name, shared by the gazetteer and by what looks names up in it."""

import re
from functools import lru_cache

from jobmonitor.core.words import fold

UNSPACED = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""Scripts whose words run together. Each of their characters counts as a word."""

# `\w` leaves out loose accents and the vowel signs of Hebrew, Arabic, Indic scripts and Thai.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0e4e"
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[{_MARKS}])"
WORD = re.compile(rf"(?:[A-Za-z]\.)+[A-Za-z]\b\.?|{_LETTER}+|[{UNSPACED}]|\d+|&")
"""Initials such as "U.S." are one word."""

_SAME = {
    "&": "and",
    "saint": "st",
    "sankt": "st",
    "sint": "st",
    "sainte": "ste",
    "ft": "fort",
    "臺": "台",
}


@lru_cache(maxsize=4096)
def spell_word(word: str) -> str:
    folded = fold(word).replace(".", "")
    return _SAME.get(folded, folded)


def spell(name: str) -> str:
    """The name without case, accents or punctuation: "Saint-Étienne" gives "st etienne"."""
    return " ".join(map(spell_word, WORD.findall(name)))
