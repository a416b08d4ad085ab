"""Finding the few sentences of a long text that a reader needs, without reading the rest."""

import re
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_REACH = 300  # How far from an anchor word its sentence may run, each way.
_LONGEST_QUOTE = 240
_BULLETS = "-•*·"
# No long text in German, French, Spanish, Portuguese, Dutch or Italian is without one of these.
_LONG, _FOREIGN = 1000, (" und ", " de ", " di ")
# A full stop after "U.S", "e.g" or "min" ends no sentence.
_SENTENCE_END = re.compile(
    r"[\n•。!?.](?:(?<=[\n•。])|(?= )(?<!\b[a-z]\.)(?<!\bmin\.)(?<!\bmind\.)(?<!\bca\.)(?<!\binc\.)"
    r"(?<!\bincl\.)(?<!\byrs\.))"
)


class QuotedValue(NamedTuple, Generic[T]):
    """A fact, and the words that it was read from."""

    value: T
    because: str


class Prose:
    """A text and its lower-case twin, in which a position means the same."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = text.replace("İ", "I").lower()  # The one letter that grows when lowered.
        self._may_be_foreign = len(text) < _LONG or any(word in self.lower for word in _FOREIGN)

    def sentences_with(self, anchors: list[str], foreign: list[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each sentence that holds one of the lower-case anchors.

        Each anchor costs a pass over the text, so English is not searched for the `foreign` ones.
        """
        if not self.lower:
            return
        if self._may_be_foreign:
            anchors = anchors + foreign
        end, lower = 0, self.lower
        present = [anchor for anchor in anchors if anchor in lower]
        if not present:
            return
        for at in sorted(at for anchor in present for at in self._positions(anchor)):
            if at >= end:
                start, end = self.sentence_at(at)
                yield start, end

    def sentence_at(self, at: int) -> tuple[int, int]:
        start = max(at - _REACH, self.lower.rfind("\n", max(at - _REACH, 0), at) + 1)
        for mark in _SENTENCE_END.finditer(self.lower, start, at):
            start = mark.end()
        ending = _SENTENCE_END.search(self.lower, at, at + _REACH)
        return start, ending.end() if ending else at + _REACH

    def lines_before(self, at: int, reach: int = _REACH) -> list[str]:
        """The lower-case lines that lead up to `at`, nearest first."""
        return [line for line in self.lower[max(at - reach, 0) : at].split("\n") if line][::-1]

    def heading_over(self, at: int) -> str:
        """The short line over the list that `at` is in, in lower case; else the empty string."""
        lines = self.lines_before(at, 1500)
        line = next(
            (each for each in lines if each.lstrip()[:1] not in _BULLETS or each[1:2] == "*"), ""
        )
        return line if len(line) < 60 else ""

    def _positions(self, anchor: str) -> Iterator[int]:
        at = self.lower.find(anchor)
        while at >= 0:
            yield at
            at = self.lower.find(anchor, at + len(anchor))


def quote(words: str) -> str:
    """Words as `because` shows them: one short line, with no list mark."""
    line = " ".join(words.split()).strip("-•* ")
    return line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 1]}…"


def anchors(words: str) -> list[str]:
    """Pieces of words for `Prose.sentences_with`, in each of which `_` stands for a space."""
    return [word.replace("_", " ") for word in words.split()]


def one_of(words: str) -> str:
    """A pattern for any of the patterns in `words`, in each of which `_` stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


def whole(words: str) -> re.Pattern[str]:
    """`one_of`, compiled to match whole words."""
    # Half of all word boundaries are a word's end, where no choice need be tried.
    return re.compile(rf"\b(?! ){one_of(words)}\b")
