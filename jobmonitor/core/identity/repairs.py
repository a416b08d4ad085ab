"""After a repair: which rows of the new listing are postings that the old one had.

`repair` shows what follows from this, and the runs after `--apply` act on it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from jobmonitor.core import titles
from jobmonitor.core.completeness.evidence import BoardProfile
from jobmonitor.core.identity.keys import bounded
from jobmonitor.core.identity.matcher import match
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.identity.views import TOO_MANY_FOR_CHANCE
from jobmonitor.core.links import is_link
from jobmonitor.core.times import DAY, iso

_RUNS_TO_CARRY_OVER = 3
"""A partial run may have missed known postings, so pairing goes on until a whole one, or this."""

_FLOOD = 20


@dataclass(slots=True)
class CarryOver:
    same: dict[str, str] = field(default_factory=dict)  # From a row's key to its posting's id.
    new: list[str] = field(default_factory=list)  # Rows that opened meanwhile.
    quiet: list[str] = field(default_factory=list)  # Rows that the old listing did not cover.


def profile_to_expect(profile: BoardProfile, repaired: str | None) -> BoardProfile:
    """After a new repair, how the old pages looked says nothing of the new ones."""
    if repaired in (None, profile.repaired):
        return profile
    return BoardProfile(repaired=repaired, runs_to_carry_over=_RUNS_TO_CARRY_OVER)


def former_id(key: str, now: float) -> str:
    """The id for a posting whose key another job has taken."""
    return bounded(f"until {iso(now)}: {key}")


def carry_over(
    listed: Mapping[str, Traits],
    known: Mapping[str, Traits],
    last_seen: float | None,
    marked: Collection[str] = (),
) -> CarryOver:
    """`last_seen` is when the `known` were last listed."""
    stayed = {key for key in listed.keys() & known.keys() if _stayed(listed[key], known[key])}
    # Two boards may both have a job 12. Under another name, ours can be paired like any other.
    names = {
        key: former_id(key, 0) if key in listed and key not in stayed else key for key in known
    }
    ids = {name: key for key, name in names.items()}
    former = {
        name: replace(known[key], key=name, missed_since=None, is_closed=False)
        for key, name in names.items()
    }
    found = match(listed, former, marked={names.get(key, key) for key in marked}, is_repair=True)
    same = {key: key for key in stayed} | {key: ids[name] for key, name in found.keys.items()}
    unknown = {key: row for key, row in listed.items() if key not in same}
    quiet = _out_of_view(unknown, len(known), last_seen)
    return CarryOver(same, [key for key in unknown if key not in quiet], sorted(quiet))


def _stayed(row: Traits, old: Traits) -> bool:
    if is_link(row.key) or not row.title or (row.url and row.url == old.url):
        return True
    is_other_work = row.has_other_department(old) and row.has_unlike_text(old)
    is_elsewhere = row.is_elsewhere(old, as_spelt=False)
    return titles.alike(row.title, old.title) and not (is_elsewhere or is_other_work)


def _out_of_view(unknown: Mapping[str, Traits], known: int, last_seen: float | None) -> set[str]:
    """The new listing may cover more than the old one did. A few such rows are news, in doubt."""
    # A day's grace, since many boards give a date with no time.
    before = iso(last_seen - DAY) if last_seen else None
    old = {key for key, row in unknown.items() if row.posted_at and row.posted_at < (before or "")}
    undated = {key for key, row in unknown.items() if not row.posted_at}
    return {
        *(old if len(old) >= TOO_MANY_FOR_CHANCE else ()),
        *(undated if len(undated) > max(_FLOOD, known) else ()),
    }
