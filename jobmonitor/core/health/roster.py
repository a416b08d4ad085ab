"""What an edit to the config means for stored sources: which were renamed, removed or put back.

- A history follows its board to a new name, and never overwrites another history.
- It never stays with a name that now means another board: it is set aside as `NAME (removed)`.
  A name means another board if it leads to another vendor's board or another site, unless `repair`
  made that change. The name of a removed source means another board at any other address.
- Only the config that listed a source can remove it.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count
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
    address: str | None = None  # None until a round of format 3.
    repaired: str | None = None  # The source's `repaired`, as its last run knew it.


class Configured(NamedTuple):
    """A source that the config lists."""

    scope: str
    address: str  # `SITE/PAGE`.
    repaired: str | None


def is_removed(stored: Stored, owner: str, now: float) -> bool:
    """Of a source that the config `owner` does not list. Another config's is not ours to remove."""
    if not stored.watched or stored.watched_by == owner:
        return True
    # Format 1 kept no owners. There, a source was removed if nothing crawls it any more.
    return _has_lost_its_owner(stored) and now - (stored.next_run or 0) > DAY


def _has_lost_its_owner(stored: Stored) -> bool:
    """An import has no scope, and a one-off crawl is named `spider:board`."""
    return stored.watched_by is None and stored.scope is not None and ":" not in stored.name


def is_another_board(stored: Stored, now: Configured) -> bool:
    """Whether a name has come to mean another board than the one in its history."""
    is_repair = now.repaired not in (None, stored.repaired)
    if stored.scope == now.scope or is_repair or not stored.has_runs:
        return False
    if stored.address is None:
        return not stored.watched and stored.scope is not None
    if not stored.watched:
        return stored.address != now.address
    return stored.address.partition("/")[0] != now.address.partition("/")[0]


def renames(
    stored: Mapping[str, Stored], listed: Mapping[str, Configured], owner: str
) -> dict[str, str]:
    """From old name to new."""
    ours = [row for row in stored.values() if row.watched_by == owner or _has_lost_its_owner(row)]
    ours.sort(key=lambda row: (row.watched, row.next_run or 0))
    ousted = {r.name for r in ours if r.name in listed and is_another_board(r, listed[r.name])}
    loose: dict[str | None, list[str]] = defaultdict(list)  # By scope, and by address.
    for row in ours:
        if row.name not in listed or row.scope != listed[row.name].scope:
            loose[row.scope].append(row.name)
        if row.has_runs and (row.name not in listed or row.name in ousted):
            loose[row.address].append(row.name)
    with_history = {name for name, row in stored.items() if row.has_runs}
    moves: dict[str, str] = {}
    for field in ("scope", "address"):
        # A name with no history has the first choice.
        for name in sorted(listed.keys() - moves.values(), key=lambda n: (n in with_history, n)):
            is_settled = name in stored and stored[name].scope == listed[name].scope
            free = [old for old in loose[getattr(listed[name], field)] if old not in moves]
            if free and not is_settled:
                moves[free[-1]] = name
    while True:
        staying = with_history - moves.keys() - ousted
        # No history is overwritten: a name that has one is free only if that one moves too.
        blocked = [old for old, new in moves.items() if new in staying]
        if not blocked:
            break
        for old in blocked:
            del moves[old]
    for name in ousted - moves.keys():
        aside = (f"{name} (removed{f' {number}' if number > 1 else ''})" for number in count(1))
        taken = (stored.keys() - moves.keys()) | listed.keys()
        moves[name] = next(each for each in aside if each not in taken)
    return moves
