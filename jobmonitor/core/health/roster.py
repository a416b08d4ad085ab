"""What an edit to the config means for stored sources: which were renamed, removed or put back.

A history follows its scope to a new name, and never overwrites another history. Only the config
that listed a source can remove it.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from jobmonitor.core.times import DAY

NO_CONFIG = ""  # The owner of a source that came from `import` or a one-off `scrapy crawl`.


class Stored(NamedTuple):
    name: str
    scope: str | None
    watched: bool
    watched_by: str | None  # The last config to list it. None in a database of format 1.
    next_run: float | None
    has_runs: bool


def is_removed(stored: Stored, owner: str, now: float) -> bool:
    """Of a source that the config `owner` does not list. Another config's is not ours to remove."""
    if not stored.watched or stored.watched_by == owner:
        return True
    # Format 1 kept no owners. There, a source was removed if nothing crawls it any more.
    return _has_lost_its_owner(stored) and now - (stored.next_run or 0) > DAY


def _has_lost_its_owner(stored: Stored) -> bool:
    """An import has no scope, and a one-off crawl is named `spider:board`."""
    return stored.watched_by is None and stored.scope is not None and ":" not in stored.name


def renames(stored: Mapping[str, Stored], scopes: Mapping[str, str], owner: str) -> dict[str, str]:
    """From old name to new. `scopes` has the scope of each source that the config lists."""
    loose: dict[str | None, list[str]] = defaultdict(list)  # Histories that left their name.
    for row in sorted(stored.values(), key=lambda row: (row.watched, row.next_run or 0)):
        is_ours = row.watched_by == owner or _has_lost_its_owner(row)
        if is_ours and row.scope != scopes.get(row.name):
            loose[row.scope].append(row.name)
    with_history = {name for name, row in stored.items() if row.has_runs}
    moves = {}
    # A name with no history has the first choice.
    for name in sorted(scopes, key=lambda name: name in with_history):
        is_settled = name in stored and stored[name].scope == scopes[name]
        if not is_settled and loose[scopes[name]]:
            moves[loose[scopes[name]].pop()] = name
    # No history is overwritten: a name that has one is free only if that one moves too.
    while blocked := [
        old for old, new in moves.items() if new in with_history and new not in moves
    ]:
        for old in blocked:
            del moves[old]
    return moves
