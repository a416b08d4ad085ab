"""A posting's history as its page tells it.

Each change is an event, and an edit shows before and after with the words that differ marked.
The history always ends on the posting's present state.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from jobmonitor.core.money import format_salary
from jobmonitor.core.postings.content import edited_fields
from jobmonitor.core.postings.posting import ChangeKind, State
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import from_iso

_MOST_PIECES = 2_000  # Matching can take time by the square, so longer texts are marked whole.
_CONTEXT = 80  # Characters kept on each side of an edit.
_SILENT = {
    ChangeKind.ADDED: "Already open at our first look",
    ChangeKind.DELETED: "Out of view since the source was edited",
}


class Piece(NamedTuple):
    text: str
    differs: bool


class Difference(NamedTuple):
    field: str
    before: list[Piece]
    after: list[Piece]


def events_of(posting: Json, changes: Sequence[Json]) -> list[Json]:
    """The events to show for a posting's `changes`, newest first."""
    events: list[Json] = []
    for change in changes:
        kind = change["change"]
        # Coming back after one miss is not recorded as a change.
        if _ends_on(events, ChangeKind.PENDING_DELETE) and kind != ChangeKind.DELETED:
            events.append(_event(State.ACTIVE, "Listed again"))
        label = _SILENT.get(kind) if change["silent"] else None
        found = _event(kind, label, change["at"], change["run_id"])
        events.append(found | {"times": change["times"], "differences": differences(change)})
    events += _ending(events, posting)
    return events[::-1]


def _ending(events: list[Json], posting: Json) -> Iterator[Json]:
    state, read = posting["state"], posting["last_refreshed"]
    failed = _ends_on(events, ChangeKind.FETCH_FAILED)
    if state == State.ACTIVE and _ends_on(events, ChangeKind.PENDING_DELETE):
        yield _event(state, "Listed again, and still open", posting["last_seen"])
    elif state == State.ACTIVE and failed and read and from_iso(read) > from_iso(events[-1]["at"]):
        yield _event(state, "Read again, and unchanged", read)
    elif state == State.RESTORE_PENDING and not failed:
        yield _event(state, "Listed again, and waiting to be read", posting["last_seen"])
    elif state == State.DELETED and failed:
        yield _event(state, "No longer listed, so still closed")


def _ends_on(events: list[Json], change: ChangeKind) -> bool:
    return bool(events) and events[-1]["change"] == change


def _event(kind: str, label: str | None, at: str | None = None, run_id: str | None = None) -> Json:
    told = {"change": str(kind), "label": label, "at": at, "run_id": run_id}
    return told | {"times": 1, "differences": []}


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
