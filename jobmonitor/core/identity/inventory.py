"""Which postings a whole listing holds, and which of them are known under another key."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from jobmonitor.core import links, titles
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity, keys_of, name_key, text_hash
from jobmonitor.core.identity.matcher import Matches, match
from jobmonitor.core.identity.traits import Traits
from jobmonitor.core.links import is_link
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.core.urls import canonical

_EXAMPLES = 3
_SEVERAL = 3


@dataclass(slots=True)
class Inventory:
    """`keys` has one for each row. Rows with the same key are one posting."""

    keys: list[str]
    noise: Collection[str] = ()  # To be remembered, and handed back as `IdentityContext.noise`.
    renames: Matches = field(default_factory=Matches)

    def reasons(self, rows: Sequence[RowIdentity]) -> dict[str, Any]:
        """For the run's evidence: the noise, and why rows were merged."""
        merged: dict[str, str] = {}
        met = set()
        for key, row in zip(self.keys, rows, strict=True):
            if key in met:
                merged[key] = _why_merged(key, row)
            met.add(key)
        found = {"noise": sorted(self.noise), "merged": tally(merged)}
        return {name: value for name, value in found.items() if value}


def tally(reasons: Mapping[str, str]) -> list[dict[str, Any]]:
    """For each reason, how many postings it was given for, and the first few of them."""
    keys = defaultdict(list)
    for key, why in reasons.items():
        keys[why].append(key)
    return [
        {"why": why, "count": len(found), "examples": found[:_EXAMPLES]}
        for why, found in keys.items()
    ]


def settle(
    rows: Sequence[RowIdentity], context: IdentityContext, keys: Sequence[str] = ()
) -> Inventory:
    """Identify the rows of a whole listing. Each must have a title, a link or an id.

    `keys` are those that the rows got page by page, if any. They stand when nothing has changed.
    """
    if keys and _are_as_stored(rows, keys, context):
        return Inventory(list(keys), context.noise)
    context = replace(context, noise=_noise_to_expect(rows, context))
    found = _keys(rows, context)
    if _links_are_slots(rows, found, context):
        names = [name_key(row.job) or key for row, key in zip(rows, found, strict=True)]
        return Inventory(names, context.noise, _matches(names, rows, context))
    renames = _matches(found, rows, context)
    noise = {*context.noise, *renames.noise}
    if renames.noise and not _merges_too_much(rows, noise, context):
        context = replace(context, noise=noise)
        found = _keys(rows, context)
        renames = _matches(found, rows, context)
    return Inventory(found, context.noise, renames)


def ids_in(rows: Sequence[RowIdentity], context: IdentityContext) -> set[str]:
    """The keys of `rows`, and the ids that they are stored under where those differ."""
    found = settle([row for row in rows if row.id or row.job.url or row.job.title], context)
    return {*found.keys, *found.renames.keys.values()}


def is_unstable(found: Inventory, known: Mapping[str, StoredPosting]) -> bool:
    """Whether, for the second run in a row, not one of several rows is a posting that we know."""
    if len(found.keys) < _SEVERAL or found.renames.keys or any(key in known for key in found.keys):
        return False
    listed_last = sum(posting.seen_at is None for posting in known.values())
    missed = sum(posting.state == State.PENDING_DELETE for posting in known.values())
    return min(listed_last, missed) >= _SEVERAL


def hides_a_namesake(
    rows: Sequence[RowIdentity], found: Inventory, known: Mapping[str, StoredPosting]
) -> bool:
    """Whether rows with no link or place were merged, while a posting of their title is missing."""
    counts, listed = Counter(found.keys), {*found.keys, *found.renames.keys.values()}
    merged = {
        row.job.title
        for key, row in zip(found.keys, rows, strict=True)
        if counts[key] > 1 and key == row.job.title
    }
    missing = (posting for key, posting in known.items() if posting.is_open and key not in listed)
    return bool(merged) and any(posting.title in merged for posting in missing)


def read_again(
    rows: Sequence[RowIdentity], keys: Sequence[str], first: Mapping[str, RowIdentity]
) -> list[str | None]:
    """For each row of a second reading, the key that it had in the `first`, if it was there.

    Even within one run, a board may give a row another link each time that it is asked.
    """
    listed = set(keys)
    missed: dict[object, list[str]] = defaultdict(list)
    for key, row in reversed(list(first.items())):
        if key not in listed and row.job.title and not row.id:
            missed[row.job.title, row.job.locations, text_hash(row.digest)].append(key)
    same: dict[str, str] = {}
    for key, row in zip(keys, rows, strict=True):
        waiting = missed[row.job.title, row.job.locations, text_hash(row.digest)]
        if key in first:
            same[key] = key
        elif waiting and key not in same:
            same[key] = waiting.pop()
    return [same.get(key) for key in keys]


def _are_as_stored(
    rows: Sequence[RowIdentity], keys: Sequence[str], context: IdentityContext
) -> bool:
    known = context.known
    if context.noise and len(set(keys)) < len(keys):
        return False
    return all(
        key in known and known[key].row_hash == row.digest
        for key, row in zip(keys, rows, strict=True)
    )


def _keys(rows: Sequence[RowIdentity], context: IdentityContext) -> list[str]:
    return [key or "" for key in keys_of(rows, context)]


def _matches(keys: Sequence[str], rows: Sequence[RowIdentity], context: IdentityContext) -> Matches:
    listed: dict[str, RowIdentity] = {}
    for key, row in zip(keys, rows, strict=True):
        listed.setdefault(key, row)
    known = context.known
    if (
        all(key in known and not known[key].is_closed for key in listed)
        or known.keys() <= listed.keys()
    ):
        return Matches()
    return match(
        {key: Traits.of_row(key, row, context) for key, row in listed.items()},
        {key: Traits.of_stored(posting, context) for key, posting in known.items()},
    )


def _whole_link(row: RowIdentity, context: IdentityContext) -> str:
    return canonical(row.job.url or "", context.ignore, keep_fragment=True)


def _links(rows: Sequence[RowIdentity], context: IdentityContext) -> list[tuple[str, str | None]]:
    """The link and title of each row that would be known by a link."""
    found = ((row.id or _whole_link(row, context), row.job.title) for row in rows)
    return [(link, title) for link, title in found if is_link(link)]


def _noise_to_expect(rows: Sequence[RowIdentity], context: IdentityContext) -> Collection[str]:
    """What was noise before and still can be, and parameters that plainly count rows or pages."""
    noise = {name for name in context.noise if not _holds_no_token(name, rows, context)}
    if noise and _merges_too_much(rows, noise, context):
        noise = set()
    if not any("?" in (row.job.url or "") for row in rows):
        return noise
    parts = [links.parts_of(link) for link, _ in _links(rows, context)]
    if counters := links.counters(parts) - noise:
        ids = {frozenset(links.numbers_in(links.less(each, counters))) for each in parts}
        have_ids = len(ids) > 1 and all(ids)
        if have_ids and not _merges_too_much(rows, noise | counters, context):
            noise |= counters
    return noise


def _holds_no_token(name: str, rows: Sequence[RowIdentity], context: IdentityContext) -> bool:
    """Whether a path segment that held tokens now holds ids or slugs, as after a new prefix."""
    if links.is_parameter(name):
        return False
    values = [links.parts_of(link).get(name) for link, _ in _links(rows, context)]
    return any(values) and not any(value and links.is_token(value) for value in values)


def _merges_too_much(
    rows: Sequence[RowIdentity], noise: Collection[str], context: IdentityContext
) -> bool:
    """Whether `noise` is needed after all: to tell titles apart, or two jobs with one slug."""
    titled = _links(rows, context)
    rests = Counter(links.without(link, noise) for link in {link for link, _ in titled})
    repeated = [rest for rest, count in rests.items() if count > 1]
    if not repeated:
        return False
    if not all(links.numbers_in(links.parts_of(rest)) for rest in repeated):
        return True
    return links.merges_titles(titled, noise)


def _links_are_slots(
    rows: Sequence[RowIdentity], keys: Sequence[str], context: IdentityContext
) -> bool:
    """Whether links such as `#panel-3` only number the rows, and postings pass through them."""
    if any(row.id or not (row.job.url and row.job.title) for row in rows):
        return False
    whole = (_whole_link(row, context) for row in rows)
    if not links.count_the_rows([links.without(link, context.noise) for link in whole]):
        return False
    own = [
        links.without(canonical(row.job.url or "", context.ignore), context.noise) for row in rows
    ]
    known = {key: posting for key, posting in context.known.items() if posting.seen_at is None}
    if known and not any(map(is_link, known)):
        return any(not is_link(key) for key in keys) or len(known) > 1
    title_at = {link: row.job.title for link, row in zip(own, rows, strict=True)}
    displaced = {p.title for key, p in known.items() if not titles.same(title_at.get(key), p.title)}
    overwritten = {
        link for link in own if link in known and not titles.same(known[link].title, title_at[link])
    }
    has_moved = (
        link in overwritten or link not in known for link in own if title_at[link] in displaced
    )
    return bool(overwritten) and any(has_moved)


def _why_merged(key: str, row: RowIdentity) -> str:
    if row.id:
        return "the same id"
    return "the same link and title" if is_link(key) else "the same title and places"
