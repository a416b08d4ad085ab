"""A posting's history as its page tells it. It ends on how the posting stands now."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from jobmonitor.core.posting import Change, State
from jobmonitor.core.times import from_iso, iso
from jobmonitor.store import Store, news
from jobmonitor.store.shapes import Json
from jobmonitor.web.differences import differences

MOST_EVENTS = 200

_SILENT = {
    Change.ADDED: "Already open at our first look",
    Change.DELETED: "Out of view since the source was edited",
}


def history(store: Store, posting: Json) -> tuple[list[Json], bool]:
    """Events, newest first, and whether older ones were left out."""
    steps: list[tuple[Any, int]] = []  # A change, and for how many in a row it stands.
    outline = news.changes_of(store, posting["source"], posting["id"])
    for kind, group in groupby(outline, key=lambda change: change.change):
        alike = list(group)
        merged = kind == Change.FETCH_FAILED
        steps += [(alike[-1], len(alike))] if merged else [(change, 1) for change in alike]
    shown = steps[-MOST_EVENTS:]
    whole = news.changes_numbered(store, [change.id for change, _ in shown])
    events: list[Json] = []
    for change, times in shown:
        # Coming back after one miss is not recorded as a change.
        if _ends_on(events, Change.PENDING_DELETE) and change.change != Change.DELETED:
            events.append(_event(State.ACTIVE, "Listed again"))
        label = _SILENT.get(change.change) if change.silent else None
        found = _event(change.change, label, iso(change.at), change.run_id)
        events.append(found | {"times": times, "differences": differences(whole[change.id])})
    events += _ending(events, posting)
    return events[::-1], len(steps) > len(shown)


def _ending(events: list[Json], posting: Json) -> Iterator[Json]:
    state, read = posting["state"], posting["last_refreshed"]
    failed = _ends_on(events, Change.FETCH_FAILED)
    if state == State.ACTIVE and _ends_on(events, Change.PENDING_DELETE):
        yield _event(state, "Listed again, and still open", posting["last_seen"])
    elif state == State.ACTIVE and failed and read and from_iso(read) > from_iso(events[-1]["at"]):
        yield _event(state, "Read again, and unchanged", read)
    elif state == State.RESTORE_PENDING and not failed:
        yield _event(state, "Listed again, and waiting to be read", posting["last_seen"])
    elif state == State.DELETED and failed:
        yield _event(state, "No longer listed, so still closed")


def _ends_on(events: list[Json], change: Change) -> bool:
    return bool(events) and events[-1]["change"] == change


def _event(kind: str, label: str | None, at: str | None = None, run_id: str | None = None) -> Json:
    told = {"change": str(kind), "label": label, "at": at, "run_id": run_id}
    return told | {"times": 1, "differences": []}
