"""A posting's roles: its title's, and where the title leaves it open, its department's or text's.

- A plain "Software Engineer" takes the side that its department names, else the one that its text
  dwells on. One who works on infrastructure, data or AI may have a side too, if the text is clear.
- A title that gives only a family, such as "Scientist" or "Designer", gains the occupations whose
  signs its text has: `data-scientist`, `product-designer`.
- A title with no role, such as "Associate", takes that of its department.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_lowercase

from jobmonitor.facts.prose import Prose, QuotedValue, quote
from jobmonitor.facts.roles.title import SIDES, roles_of_title, with_families
from jobmonitor.facts.roles.vocabulary import vocabulary

_LONGEST_TEXT = 12_000
_LEAST_SIGNS = 2
_LEAST_SIGNS_OF_OCCUPATION = 3
_LEAST_SIGNS_UNTITLED = 4  # For an engineer whom the title gives to another field, or to none.
_MAY_HAVE_A_SIDE = ("data-engineering", "devops", "machine-learning", "security")
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else ord(" ") for code in range(256))


def read_roles(title: str, department: str, text: Prose) -> QuotedValue[tuple[str, ...]] | None:
    roles = roles_of_title(title)
    found = None
    if roles == ("software",):
        of_department = roles_of_title(department)
        if not set(of_department).isdisjoint(SIDES):
            return QuotedValue(of_department, quote(f"{title}; {department}"))
        found = _by_text(title, text, _LEAST_SIGNS)
    elif len(roles) == 1:
        found = _by_signs(title, text, vocabulary().signs.get(roles[0], {}))
    elif text.text and _lacks_a_side(roles):
        found = _by_text(title, text, _LEAST_SIGNS_UNTITLED)
    if found:
        return QuotedValue(with_families([*roles, *found.value]), found.because)
    if roles:
        return QuotedValue(roles, quote(title))
    if not (department or text.text):
        return None
    nouns = {each.phrase.noun.kind for each in vocabulary().mentions(title) if each.phrase.noun}
    if "engineer" in nouns and (found := _by_text(title, text, _LEAST_SIGNS_UNTITLED)):
        return found
    if nouns and (roles := roles_of_title(department)) and "software" not in roles:
        return QuotedValue(roles, quote(department))
    return None


def roles_from_text(roles: Sequence[str]) -> tuple[str, ...]:
    """The roles that a text can add to those which a title gave."""
    return _roles_from_text(tuple(roles))


@lru_cache(maxsize=1024)
def _roles_from_text(roles: tuple[str, ...]) -> tuple[str, ...]:
    if not roles or _lacks_a_side(roles):
        return with_families(vocabulary().sides)
    return with_families(vocabulary().signs.get(roles[0], {})) if len(roles) == 1 else ()


def _lacks_a_side(roles: Sequence[str]) -> bool:
    """Whether it writes software, and the title leaves open of which kind."""
    family_of = vocabulary().family_of
    others = (family_of.get(role) for role in roles if role != "software")
    return "software" in roles and all(family in _MAY_HAVE_A_SIDE for family in others)


def _by_signs(
    title: str, text: Prose, signs_of: dict[str, list[str]]
) -> QuotedValue[tuple[str, ...]] | None:
    if not text.text:
        return None
    roles, signs = [], []
    for role, found in _signs_in(text.lower, signs_of).items():
        if len(found) >= _LEAST_SIGNS_OF_OCCUPATION:
            roles.append(role)
            signs += found
    return QuotedValue(tuple(roles), quote(f"{title}; {', '.join(signs)}")) if roles else None


def _by_text(title: str, text: Prose, least: int) -> QuotedValue[tuple[str, ...]] | None:
    if not (lower := text.lower[:_LONGEST_TEXT]):
        return None
    signs = _signs_in(lower, vocabulary().sides)
    for side, words in signs.items():
        if len(words) < _LEAST_SIGNS_OF_OCCUPATION and vocabulary().common_signs.issuperset(words):
            signs[side] = []
    # The side's own name counts twice.
    weights = {
        side: len(words) + any(word.replace("-", "").replace(" ", "") == side for word in words)
        for side, words in signs.items()
    }
    back, front = weights["backend"], weights["frontend"]
    best = max(weights, key=weights.__getitem__)
    if best in ("backend", "frontend", "fullstack"):
        has_both = min(back, front) >= least and 2 * min(back, front) >= max(back, front)
        if has_both or (signs["fullstack"] and back and front):
            words = signs["fullstack"] + signs["backend"][:3] + signs["frontend"][:3]
            sides = ["fullstack", "backend"] if back >= front else ["fullstack"]
            return QuotedValue(with_families(sides), quote(f"{title}; {', '.join(words)}"))
    if weights[best] < least:
        return None
    return QuotedValue(with_families([best]), quote(f"{title}; {', '.join(signs[best][:5])}"))


def _signs_in(text: str, signs_of: dict[str, list[str]]) -> dict[str, list[str]]:
    """Those that the text has, by role.

    Each search is a pass over the text, so only signs whose first word is there are looked for.
    """
    words = set(_plain_words(text)) if signs_of else set()
    return {
        role: [s for s in signs if not words.isdisjoint(_openings(s)) and _has_word(text, s)]
        for role, signs in signs_of.items()
    }


def _plain_words(text: str) -> list[bytes]:
    """Its runs of the letters a to z. Splitting bytes is several times quicker than a pattern."""
    return text.encode("ascii", "replace").translate(_ONLY_LETTERS).split()


@cache
def _openings(sign: str) -> tuple[bytes, bytes]:
    first = _plain_words(sign)[0]
    return first, first + b"s"


def _has_word(text: str, word: str) -> bool:
    """Also in the plural. "java" is not in "javascript", nor "react" in "reactive"."""
    at = text.find(word)
    while at >= 0:
        after = text[at + len(word) : at + len(word) + 2].removeprefix("s")[:1]
        if not text[at - 1 : at].isalpha() and not after.isalpha():
            return True
        at = text.find(word, at + 1)
    return False
