"""How boards write currencies, multiples and pay periods. The words are in data/pay_words.toml."""

import re
from collections.abc import Iterable
from typing import Any

from jobmonitor.core.money import CURRENCIES
from jobmonitor.core.postings.content import Period
from jobmonitor.system.files import read_table

_WORDS = read_table("jobmonitor.extract", "pay_words")


def _by_word(table: str) -> dict[str, Any]:
    return {word: meaning for meaning, words in _WORDS[table].items() for word in words.split()}


SIGNS: dict[str, str] = _by_word("signs")
SHARED_SIGNS: dict[str, list[str]] = _WORDS["shared_signs"]
MULTIPLES = {word: int(factor) for word, factor in _by_word("multiples").items()}
UNITS: dict[str, Period] = _by_word("units")
ADVERBS: dict[str, Period] = _by_word("adverbs")


# Patterns for the words round a figure.
PER = r"(?:/ ?|(?:per|an?|each|par|por|pro|al|ao|im|p|i|pr\.?|om|na|za|pe|в|за|на) |(?:al)?l['’])"
FROM = (
    r"from|starting(?: at| from)?|starts at|min(?:imum|\.)?|at least|over|ab|mindestens|desde"
    r"|(?:[aà] )?partir de|dès|(?:a )?partire da|vanaf|minimaal|od|från|fra|de la|от|від|>"
)
UP_TO = (
    r"up ?to|to|max(?:imum|\.)?|under|bis(?: zu)?|jusqu.à|hasta|até|tot|maximaal|fino ad?|do|až"
    r"|upp till|op til|până la|до|<"
)
TO = r"to|bis(?: zu)?|à|a|tot|até|hasta|do|až|till?|la|до"
AND = r"and|et|und|y|e|en|och|og|și"
BETWEEN = r"between|entre|zwischen|tussen(?: de)?|tra(?: i)?|fra|mellan|mell[eo]m|între"
GROSS_OR_NET = (
    r"gross|net+[oi]?s?|brut+[soaeă]*|lord[oiae]|líquidos?|hrubého|gros|на руки|бруто|нето"
)


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words` that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


# ALL and TOP are far more often shouted English than leks and paʻanga.
CODE = f"(?-i:{any_of(CURRENCIES - {'ALL', 'TOP'})})"
