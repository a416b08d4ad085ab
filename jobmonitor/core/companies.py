"""When two names are one company's, and how a term names one company among its namesakes.

- Names are the same if they differ only in case, accents, punctuation or legal form.
- Other companies may have that name too, so a company is known by its name on one board. The term
  `Acme @acme-eu` names it: it is neither Acme Labs, nor another board's Acme.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from jobmonitor.core.words import fold, mentions

_LEGAL_FORMS = """inc incorporated corp corporation co company llc llp lp pbc ltd limited plc pty
    pte pvt gmbh mbh ag se kg ug sa sas sarl srl spa sl bv nv ab aps as asa oy oyj kk ltda"""
LEGAL_FORMS = frozenset(_LEGAL_FORMS.split())
ABOUT_JOBS = frozenset({"career", "careers", "jobs", "karriere"})
ASIDE = re.compile(r"\s\([^()]*\)")

_ON_BOARD = " @"
_LONGEST_COMPARED = 100


class BoardCompany(NamedTuple):
    """A company as one board names it."""

    name: str
    source: str

    @classmethod
    def of(cls, company: str | None, source: str) -> "BoardCompany":
        """A posting that names no company goes by its source's name."""
        return cls(" ".join((company or source)[:_LONGEST_COMPARED].split()) or source, source)

    @classmethod
    def named_by(cls, term: str) -> "BoardCompany | None":
        """None for a term that is only words."""
        name, _, source = term.rpartition(_ON_BOARD)
        return cls(name, source) if name.strip() and source[:1].strip() else None

    @property
    def term(self) -> str:
        return f"{self.name}{_ON_BOARD}{self.source}"

    @property
    def key(self) -> tuple[str, str]:
        """Equal for two spellings of one company."""
        return self.source, name_key(self.name) or self.name


def words_of(name: str) -> list[str]:
    """In lower case, with no accents. "S.A." and "McDonald's" are one word each."""
    text = re.sub(r"\b(?:\w[./]){1,3}\w\b", lambda m: re.sub(r"\W", "", m[0]), fold(name))
    return re.findall(r"[^\W_]+", text.replace("'", "").replace("&", " and "))


def core_words(name: str) -> list[str]:
    """Without a "The", a legal form, "Careers" or an aside in brackets."""
    words = words_of(ASIDE.sub("", name))
    if words[:1] == ["the"] and len(words) > 1:
        del words[0]
    if words[1:2] == ["at"] and words[0] in ABOUT_JOBS and len(words) > 2:
        del words[:2]
    while len(words) > 1 and words[-1] in LEGAL_FORMS | ABOUT_JOBS | {"and"}:
        words.pop()
    return words


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for two ways of writing one name."""
    words = core_words(name)
    return "".join(word for word in words if word != "and") or "".join(words)


def with_legal_forms(parts: list[str]) -> list[str]:
    """The parts of a list that was cut at its commas, with each "Inc." behind its company again."""
    joined: list[str] = []
    for part in parts:
        if joined and (words := words_of(part)) and LEGAL_FORMS.issuperset(words):
            joined[-1] += f", {part}"
        else:
            joined.append(part)
    return joined


def is_company(term: str, company: str | None, source: str) -> bool:
    """Whether a term of `company` or `not_company` fits a posting."""
    if named := BoardCompany.named_by(term):
        return named.key == BoardCompany.of(company, source).key
    return mentions(fold(company or "") or fold(source), term)
