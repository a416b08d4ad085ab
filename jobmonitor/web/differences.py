"""Before and after, with the words that differ marked."""

import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from jobmonitor.core.money import format_salary
from jobmonitor.store.postings import edited_fields
from jobmonitor.store.shapes import Json

_MOST_PIECES = 2_000  # Matching can take time by the square, so longer texts are marked whole.
_CONTEXT = 80  # Characters kept on each side of an edit.


class Piece(NamedTuple):
    text: str
    differs: bool


class Difference(NamedTuple):
    field: str
    before: list[Piece]
    after: list[Piece]


def differences(change: Json) -> list[Difference]:
    found = []
    for field in edited_fields(change):
        values = [change[side].get(field) for side in ("before", "after")]
        before, after = map(_text, values)
        if field == "salary" and before == after:  # The same amounts in other words.
            before, after = (_text((value or {}).get("text")) for value in values)
        found.append(Difference(field, *_marked(before, after)))
    return found


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return format_salary(value) or ""
    if isinstance(value, list):
        return "; ".join(value)
    return "" if value is None else str(value)


def _marked(before: str, after: str) -> tuple[list[Piece], list[Piece]]:
    for unit in (r"\s*\S+", r"\n*[^\n]+", r"(?s).+"):  # By word, else by line, else whole.
        old, new = re.findall(unit, before.strip()), re.findall(unit, after.strip())
        if max(len(old), len(new)) <= _MOST_PIECES:
            break
    matcher = SequenceMatcher(None, [u.strip() for u in old], [u.strip() for u in new])
    left: list[Piece] = []
    right: list[Piece] = []
    for verb, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for side, units in ((left, old[old_start:old_end]), (right, new[new_start:new_end])):
            text = "".join(units)
            if verb == "equal":
                side.append(Piece(_shortened(text, old_start == 0, old_end == len(old)), False))
            elif words := text.lstrip():
                side += [Piece(text.removesuffix(words), False), Piece(words, True)]
    return left, right


def _shortened(text: str, is_first: bool, is_last: bool) -> str:
    if len(text) <= 3 * _CONTEXT:
        return text
    start = "" if is_first else text[:_CONTEXT].rsplit(" ", 1)[0]
    end = "" if is_last else text[-_CONTEXT:].split(" ", 1)[-1]
    return f"{start} … {end}"
