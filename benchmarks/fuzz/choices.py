"""The fuzzer's bytes as choices, from which a target builds input that is nearly well-formed."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

ODD = [
    *" \t\n\r\0\x1f\x85\xa0\"'\\/:;,.=&?#%@[]{}<>|*-",
    *"éİſKß٣²℀．／\u200b\u200d\u0301\u202e\ufeff\ufdfa\U0001f600",
]
_STRETCH_ONE_IN, _STRETCHED_CHARS = 300, 30_000


class Choices:
    """Takes one byte for each choice. When they run out, the first option is always taken."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def below(self, count: int) -> int:
        return next(self._bytes, 0) % count

    def one_in(self, count: int) -> bool:
        return self.below(count) == count - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def text(self, words: Sequence[str], most: int = 4) -> str:
        """Mostly `words`, with odd characters and any ASCII among them."""
        return "".join(self._piece(words) for _ in range(1 + self.below(most)))

    def damaged(self, text: str, words: Sequence[str]) -> str:
        """`text` as it is, or with a few stretches replaced or its end cut off."""
        for _ in range(self.pick([0, 0, 0, 1, 1, 3])):
            at = (self.below(256) * 256 + self.below(256)) % (len(text) + 1)
            text = text[:at] + self.text(words) + text[at + self.pick([0, 0, 1, 5, len(text)]) :]
        return text

    def _piece(self, words: Sequence[str]) -> str:
        kind = self.below(8)
        if kind == 7:
            return chr(self.below(128))
        return self.pick(ODD if kind == 6 else words)


def stretched(text: str, data: bytes) -> str:
    """Now and then, `text` with a short part repeated until worse than linear time would show.

    A checksum decides, since the fuzzer would favour a choice that makes loops run so often.
    """
    rest, lot = divmod(zlib.crc32(data), _STRETCH_ONE_IN)
    if lot or not text:
        return text
    at, size = divmod(rest % (len(text) * 8), 8)
    part = text[at : at + (1, 1, 1, 2, 2, 3, 5, 12)[size]]
    return text[:at] + part * (_STRETCHED_CHARS // len(part)) + text[at:]
