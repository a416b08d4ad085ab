"""What a term of `role` or `not_role` means, and whether a posting meets it.

- A term is read as a title is, and finds the postings with that occupation or family.
- What else it says still counts. "Python developer" needs Python in the title or the text, "math
  teacher" needs math, and "marketing intern" needs that level. So does the name of a job that has
  only a family of many different ones: "glazier" does not find every trade.
- A term that names no role, such as "data", finds the roles and the titles that have its words.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from jobmonitor.core.words import fold, mentions
from jobmonitor.facts.level import read_level
from jobmonitor.facts.roles.title import SIDES, closest_roles
from jobmonitor.facts.roles.vocabulary import UNKNOWN, TitleWord, vocabulary
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.titles import in_title

# The levels that a term's level accepts. Many titles state none.
_LEVELS_FOR = {
    "intern": ("intern",),
    "junior": ("junior", None),
    "mid": ("mid", None),
    "senior": ("senior", "staff", None),
    "staff": ("staff",),
    "manager": ("manager", "executive"),
    "executive": ("manager", "executive"),
}
_IDLE = ("job", "jobs", "role", "roles", "position", "positions", "level")
# The language, and not the verb: it has a capital within a sentence.
_GO = re.compile(r"(?:[a-z,/:] |[(/])Go\b(?![- ](?:[Tt]o|[Ll]ive)\b)")
_SAME_TOOL = (
    ("go", "golang"),
    ("node", "nodejs"),
    (".net", "dotnet", "c#"),
    ("react", "reactjs"),
    ("vue", "vuejs"),
    ("ruby", "rails"),
    ("javascript", "js", "typescript"),
)


@dataclass(frozen=True, slots=True)
class RoleTerm:
    term: str
    roles: frozenset[str]
    is_named: bool = True  # False if it names no role, and is only words.
    is_exact: bool = False  # It is a role's own name, as a facet gives it.
    needs: tuple[tuple[str, ...], ...] = ()  # Of each, one word must be in the title or the text.
    levels: tuple[str | None, ...] = ()

    def holds(self, reading: Reading) -> bool:
        roles = reading.facts["roles"]
        if self.roles.isdisjoint(roles):
            return self._may_go_by_words(roles) and in_title(reading.folded("title"), self.term)
        if self.levels and reading.facts["level"] not in self.levels:
            return False
        return all(any(_says(reading, word) for word in words) for words in self.needs)

    def _may_go_by_words(self, roles: list[str]) -> bool:
        """Unless we know the job to be another: "nurse" does not find a "Nurse Recruiter"."""
        if self.is_exact:
            return False
        if not self.is_named or not roles:
            return True
        return any(vocabulary().family_of[role] in roles for role in self.roles)


def _says(reading: Reading, word: str) -> bool:
    if in_title(reading.folded("title"), word):
        return True
    if word == "go":
        return bool(_GO.search(reading.content.get("description") or ""))
    return mentions(reading.folded("description"), word)


@lru_cache(maxsize=1024)
def role_term(term: str) -> RoleTerm:
    known = vocabulary().family_of
    name = "-".join(fold(term).replace("_", " ").split())
    if name in known:
        return RoleTerm(term, frozenset([name]), is_exact=fold(term) == name)
    found = [] if "*" in term else vocabulary().mentions(term)
    roles = _narrowest(closest_roles(found)) if _names_a_role(found) else set()
    if not roles:
        with_the_word = [role for role in known if in_title(role, term)]
        if len(found) == 1:  # "Chef", "AI" and "PM" point to a role without naming it.
            with_the_word += [*found[0].phrase.hints, *found[0].phrase.also]
        return RoleTerm(term, frozenset(with_the_word), is_named=False)
    tools = [mention.words for mention in found if mention.phrase.tools]
    if tools and not any(mention.phrase.subjects for mention in found) and roles <= {*SIDES}:
        roles.add("fullstack")
    # The parts of a compound are no words to look for.
    others = [
        m.words for m in found if _is_further(m, found, roles) and mentions(fold(term), m.words)
    ]
    needs = [
        next((same for same in _SAME_TOOL if word in same), (word,)) for word in tools + others
    ]
    return RoleTerm(term, frozenset(roles), needs=tuple(needs), levels=_levels(term, found))


def _names_a_role(found: list[TitleWord]) -> bool:
    """A hint or a tool alone does not, nor does a bare "engineer" or "technician"."""
    phrases = [mention.phrase for mention in found]
    if any(phrase.names or phrase.subjects for phrase in phrases):
        return True
    nouns = [phrase.noun.name for phrase in phrases if phrase.noun]
    return bool(nouns) and (len(phrases) > 1 or nouns[0] in ("developer", "designer"))


def _narrowest(roles: list[str]) -> set[str]:
    """ "Backend developer" names software too, but does not ask for all of it."""
    return set(roles) - {"software"} or set(roles)


def _is_further(mention: TitleWord, found: list[TitleWord], roles: set[str]) -> bool:
    """Whether a word narrows the role: the "math" of "math teacher"."""
    phrase = mention.phrase
    if mention.words in _IDLE:
        return False
    if phrase is UNKNOWN:
        return len(mention.words) > 2 and not read_level(mention.words)
    if phrase.names:
        return vocabulary().varied.issuperset(phrase.names)
    meant = {*phrase.subjects, *phrase.hints, *phrase.also}
    meant.update(
        role for some in (*phrase.beside.values(), *phrase.hints_beside.values()) for role in some
    )
    family_of = vocabulary().family_of
    families = {family_of[role] for role in roles} | ({"software"} if roles & {*SIDES} else set())
    if phrase.noun or phrase.tools or not meant:
        return False
    if not (phrase.subjects or phrase.beside) and any(each.phrase.names for each in found):
        return True
    return families.isdisjoint(family_of[role] for role in meant)


def _levels(term: str, found: list[TitleWord]) -> tuple[str | None, ...]:
    """A high level in a name is no condition, and most managers manage no people."""
    level = read_level(term)
    if level is None or level.value == "intern":
        return _LEVELS_FOR["intern"] if level else ()
    words = [word for word in fold(term).split() if word.rstrip(".") in vocabulary().skipped]
    words += [each.words for each in found if not each.phrase.names and each.words != "manager"]
    level = read_level(" ".join(words))
    return _LEVELS_FOR[level.value] if level else ()
