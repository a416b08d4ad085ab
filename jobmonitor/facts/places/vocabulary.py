"""The words that stand around places' names. data/words.toml lists and explains them."""

from jobmonitor.facts.gazetteer.spelling import spell
from jobmonitor.system.files import read_table

_WORDS = read_table("jobmonitor.facts.places", "words")


def _spelt(name: str) -> frozenset[str]:
    return frozenset(spell(word) for word in _WORDS[name].split())


OR = _spelt("or")
ALWAYS_OR = _spelt("always_or")
EXCEPT = _spelt("except")
FILLER = _spelt("filler")
COMMON = FILLER | _spelt("common")
STREET_AFTER = _spelt("street_after")
STREET_BEFORE = _spelt("street_before")
AMBIGUOUS_CODES = _spelt("ambiguous_codes")
