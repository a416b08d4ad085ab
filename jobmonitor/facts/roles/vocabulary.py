"""Loads `data/roles.toml`, and finds its phrases in a title. That file explains their kinds."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

from jobmonitor.core.gender import gender_forms, without_second_endings
from jobmonitor.core.words import UNSPACED_RUN, fold

BREAK, AND = ",", "&"
_LONGEST_TITLE = 300
_SHORTEST_COMPOUND, _LONGEST_COMPOUND = 15, 45
_SHORTEST_PART = 4  # Of a compound whose parts are all known.
_SHORTEST_LONE_PART = 6  # Of one whose other part is not.
_JOINTS = ("", "s", "n", "en", "e")  # Vertrieb-s-leiter

_HEBREW_FINALS = str.maketrans("כמנפצ", "ךםןףץ")

_MOST_SUGGESTED = 8  # For each role. All its names would make the form's page too large.
_BREAK = re.compile(r"^[-–—]+|[-–—]+$|[,;:|()\[\]【】「」–—_!?、・]")
_BROKEN_SIDE = re.compile(r"\b(full|back|front)(?: - ?|- )(?=stack|end\b)")
_GENDERS_OR_HOURLY = re.compile(r"\b[mwfhdxv](?: ?[/|] ?[mwfhdxv]){1,3}\b|(?<=\d)/hr\b")
_TOKEN = re.compile(r"\b[a-z]{1,2}&[a-z]{1,2}\b|[,&/]|\.net\b|[^\W_]+(?:\+\+|#)?")


@dataclass(frozen=True, slots=True)
class Noun:
    """A kind of word for a worker that does not say which job: manager, engineer, technician."""

    name: str
    kind: str  # The name under which `beside` lists its subjects.
    alone: tuple[str, ...]  # The role of a title that says no more.
    families: frozenset[str]  # The only ones whose subjects it takes. Empty for all.


@dataclass(slots=True)
class Phrase:
    """All that one phrase may mean. Each list holds roles."""

    names: list[str] = field(default_factory=list)
    also: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    beside: dict[str, list[str]] = field(default_factory=dict)  # By the name of a noun.
    hints_beside: dict[str, list[str]] = field(default_factory=dict)
    noun: Noun | None = None


@dataclass(slots=True, eq=False)
class TitleWord:
    words: str
    phrase: Phrase  # `UNKNOWN` for a word that the vocabulary lacks.
    linked: bool  # It follows "of", "de" or the like.


UNKNOWN = Phrase()


class Vocabulary:
    def __init__(self, data: dict[str, Any]) -> None:
        self.family_of: dict[str, str] = {}
        self.nouns: dict[str, Noun] = {}
        self.sides = {side: listed(words) for side, words in data["sides"].items()}
        self.signs = {
            family: {role: listed(words) for role, words in table.items()}
            for family, table in data["signs"].items()
        }
        grammar = data["grammar"]
        self.common_signs = set(listed(grammar["common_signs"]))
        self._links = set(listed(grammar["links"]))
        self.skipped = set(listed(grammar["skipped"]))
        self._first_parts = tuple(listed(grammar["first_parts"]))
        self._last_parts = tuple(listed(grammar["last_parts"]))
        self._endings = set(listed(grammar["endings"]))
        self._marks = dict.fromkeys(listed(grammar["breaks"]), BREAK)
        self._marks |= dict.fromkeys([*listed(grammar["ands"]), "/"], AND)
        self._written: dict[tuple[str, ...], Phrase] = {}
        self._unspaced: re.Pattern[str] | None = None
        self._phrases_of(grammar["nothing"])
        self._add_nouns(data["nouns"])
        self._add_roles(data["roles"])
        self.varied = {role for role, table in data["roles"].items() if table.get("varied")}
        self.suggestions = _suggestions(data["roles"])

        self._words = {word for words in self._written for word in words}
        forms = {word: gender_forms(word) for word in self._words}
        bases = {word: self._shortest(forms[word]) for word in self._words}
        self._base_of = {form: base for word, base in sorted(bases.items()) for form in forms[word]}
        self._base_of |= bases
        self._alone = {bases[words[0]] for words in self._written if len(words) == 1}
        parts = {word: self._split(word) for word in self._words}
        self._phrases: dict[tuple[str, ...], Phrase] = {}
        for written, phrase in self._written.items():
            words = tuple(part for word in written for part in parts[word])
            if words == written or words not in self._phrases:
                self._phrases[words] = phrase
        self._add_plurals()
        self._beginnings = {words[:end] for words in self._phrases for end in range(1, len(words))}
        self._pairs = {words[:2] for words in self._phrases if len(words) > 1}
        self._words_in = lru_cache(maxsize=50_000)(self._read_piece)
        unspaced = sorted(filter(UNSPACED_RUN.search, self._words), key=len, reverse=True)
        self._unspaced = re.compile("|".join([*unspaced, UNSPACED_RUN.pattern.rstrip("+")]))

    def _add_nouns(self, nouns: dict[str, Any]) -> None:
        for name, table in nouns.items():
            kind = table.get("like", name)
            families = frozenset(listed(table.get("families") or nouns[kind].get("families", "")))
            self.nouns[name] = Noun(name, kind, tuple(listed(table.get("alone", ""))), families)
            for phrase in self._phrases_of(table["words"]):
                phrase.noun = self.nouns[name]

    def _add_roles(self, roles: dict[str, Any]) -> None:
        for role, table in roles.items():
            self.family_of[role] = table.get("family", role)
            for kind in ("names", "also", "subjects", "tools", "hints"):
                for phrase in self._phrases_of(table.get(kind, "")):
                    getattr(phrase, kind).append(role)
            for kind in ("beside", "hints_beside"):
                for noun, phrases in table.get(kind, {}).items():
                    for phrase in self._phrases_of(phrases):
                        getattr(phrase, kind).setdefault(noun, []).append(role)

    def _add_plurals(self) -> None:
        """A plural that some entry spells out is a word of its own, yet means its singular too."""
        plurals = {word[:-1]: word for word in self._words if word.endswith("s") and len(word) > 3}
        for words, phrase in list(self._phrases.items()):
            for at, word in enumerate(words):
                if word in plurals:
                    self._phrases.setdefault((*words[:at], plurals[word], *words[at + 1 :]), phrase)

    def _phrases_of(self, text: str) -> list[Phrase]:
        found = {}
        for entry in listed(text):
            for choice in product(*[word.split("|") for word in entry.split()]):
                tokens = self._tokens(" ".join(choice))
                words = tuple([word for word in tokens if word not in self._links])
                if words not in self._written:
                    self._written[words] = Phrase()
                found[words] = self._written[words]
        return list(found.values())

    def _tokens(self, folded: str) -> list[str]:
        if self._unspaced and not folded.isascii() and UNSPACED_RUN.search(folded):
            folded = self._unspaced.sub(r" \g<0> ", folded)
        return [self._marks.get(token, token) for token in _TOKEN.findall(folded)]

    def _shortest(self, forms: tuple[str, ...]) -> str:
        if len(forms) == 1:
            return forms[0]
        return min(sorted(self._words.intersection(forms)), key=len)

    def _known(self, word: str) -> str | None:
        """The word as the vocabulary has it, whatever its gender and number."""
        for singular in (
            word,
            word.removesuffix("s"),
            word.removesuffix("es"),
            _german_singular(word),
        ):
            if singular in self._base_of and (len(singular) > 2 or singular == word):
                return self._base_of[singular]
        return None

    def _split(self, word: str) -> tuple[str, ...]:
        """The word as the vocabulary has it, or else its parts.

        A long word that is known only from a longer entry may be a compound all the same.
        """
        known = self._known(word)
        if known and (known in self._alone or len(word) < _SHORTEST_COMPOUND):
            return (known,)
        parts = self._compound(word)
        return (known,) if known and len(parts) == 1 else parts

    def _compound(self, word: str) -> tuple[str, ...]:
        """German and Dutch join their nouns: Bilanz-buchhalter, Software-entwicklerin."""
        if "\u05d0" <= word[0] <= "\u05ea":
            return (next(filter(self._words.__contains__, _hebrew_stems(word)), word),)
        if len(word) > _LONGEST_COMPOUND:
            return (word,)
        for at in range(2, len(word) - _SHORTEST_PART + 1):
            if last := self._known(word[at:]):
                first = self._first_part(word[:at])
                if first and at >= 3 and self._may_follow(first, last):
                    return (first, last)
                if len(word) - at >= _SHORTEST_LONE_PART and at >= _SHORTEST_PART:
                    return (*self._split(word[:at]), last)
        for last in self._last_parts:
            if word.endswith(last) and len(word) - len(last) >= _SHORTEST_PART:
                return (*self._split(word.removesuffix(last)), *self._split(last))
        for at in range(len(word) - _SHORTEST_PART, 2, -1):
            first, rest = word[:at], word[at:]
            if first in self._words and (at >= _SHORTEST_LONE_PART or first in self._first_parts):
                return (word,) if rest in self._endings else (self._base_of[first], rest)
        return (word,)

    def _may_follow(self, first: str, last: str) -> bool:
        """A short word ends many others by chance, as "land" does Finland."""
        if len(last) >= _SHORTEST_LONE_PART or first in self._first_parts:
            return True
        phrase = self._written.get((last,), UNKNOWN)
        return bool(phrase.noun or phrase.names) or (first, last) in self._written

    def _first_part(self, start: str) -> str | None:
        stems = (start.removesuffix(joint) for joint in _JOINTS)
        return next((self._base_of[stem] for stem in stems if stem in self._words), None)

    def mentions(self, title: str) -> list[TitleWord]:
        """The title's phrases in order, the longest at each point, with `BREAK` and `AND`."""
        text = without_second_endings(fold(title[:_LONGEST_TITLE]))
        if "- " in text:
            text = _BROKEN_SIDE.sub(r"\1 ", text)
        if "/" in text or "|" in text:
            text = _GENDERS_OR_HOURLY.sub(" ", text)
        words: list[str] = []
        linked = set()
        for piece in text.split():
            for word in self._words_in(piece):
                if word in self._links:
                    linked.add(len(words))
                else:
                    words.append(word)
        found = []
        start = 0
        while start < len(words):
            if tuple(words[start : start + 2]) in self._pairs:
                end, phrase = self._longest(words, start)
                if end > start + 1 and (inner := self._better_start(words, start, end)) < end:
                    end, phrase = self._longest(words[:inner], start)
                found.append(TitleWord(" ".join(words[start:end]), phrase, start in linked))
            else:
                end, phrase = start + 1, self._phrases.get((words[start],), UNKNOWN)
                found.append(TitleWord(words[start], phrase, start in linked))
            start = end
        return found

    def _read_piece(self, piece: str) -> tuple[str, ...]:
        """The words and marks in what stands between two spaces, as the vocabulary has them."""
        words: list[str] = []
        for token in self._tokens(_BREAK.sub(" , ", piece)):
            if token in self._links:
                words.append(token)
            elif token not in self.skipped:
                words += self._split(token)
        return tuple(words)

    def _better_start(self, words: list[str], start: int, end: int) -> int:
        """Where a phrase begins that has a better claim to this one's last words; else `end`.

        "Sales" goes with what follows in "Enterprise Sales Engineer" and "VP Sales Operations".
        """
        for inner in range(start + 1, end):
            inner_end, later = self._longest(words, inner)
            if inner_end > end:
                first = self._phrases.get((words[start],), UNKNOWN)
                is_name = self._phrases[tuple(words[start:end])].names
                if first.noun is self.nouns["manager"] or (later.names and not is_name):
                    return inner
        return end

    def _longest(self, words: list[str], start: int) -> tuple[int, Phrase]:
        found = start + 1, UNKNOWN
        for end in range(start + 1, len(words) + 1):
            key = tuple(words[start:end])
            if key in self._phrases:
                found = end, self._phrases[key]
            if key not in self._beginnings:
                break
        return found


def _suggestions(roles: dict[str, Any]) -> list[str]:
    """What a form offers as one types: the roles, then their first names as they are written."""
    found = [role.replace("-", " ") for role in roles]
    for table in roles.values():
        names = (name.strip() for name in re.split("[,\n]", table.get("names", "")))
        found += [name for name in names if name.isalpha() and name[4:]][:_MOST_SUGGESTED]
    return list(dict.fromkeys(found))


def _hebrew_stems(word: str) -> Iterator[str]:
    """The word without the letter for "the", "to", "in" or "and", and without its ending."""
    for rest in (word, word[1:]) if word[0] in "הלבו" else (word,):
        for ending in ("", "ת", "ית", "ה", "ים", "ות", "י"):
            stem = rest.removesuffix(ending)
            yield stem[:-1] + stem[-1:].translate(_HEBREW_FINALS)


def _german_singular(word: str) -> str:
    return (
        word.removesuffix("en") if word.endswith(("personen", "enten", "anten", "isten")) else word
    )


def listed(text: str) -> list[str]:
    """The entries of one of the file's lists, which commas and line ends separate."""
    return [entry.strip() for entry in re.split("[,\n]", fold(text)) if entry.strip()]


@cache
def vocabulary() -> Vocabulary:
    text = (files(__package__) / "data" / "roles.toml").read_text(encoding="utf-8")
    return Vocabulary(tomllib.loads(text))
