"""Which postings a whole listing holds, and which of them are known under another key."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from jobmonitor.core import links, titles
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity, keys_of, name_key, text_hash
from jobmonitor.core.identity.renames import Renames, by_text, find_renames
from jobmonitor.core.links import is_link
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.core.urls import canonical

_EXAMPLES = 3
_SEVERAL = 3


@dataclass(slots=True)
class Inventory:
    """`keys` has one for each row. Rows with the same key are one posting."""

    keys: list[str]
    noise: Collection[str] = ()  # To be remembered, and handed back as `Memory.noise`.
    renames: Renames = field(default_factory=Renames)
    split: set[str] = field(default_factory=set)  # Rows that were stored as one posting.
    doubles: set[str] = field(default_factory=set)  # Stored a second time, under a noisy link.
    revived: set[str] = field(default_factory=set)  # Closed, while such a double stood for them.

    def reasons(self, rows: Sequence[RowIdentity]) -> dict[str, Any]:
        """For the run's evidence: the noise, and why rows were merged or paired."""
        merged: dict[str, str] = {}
        met = set()
        for key, row in zip(self.keys, rows, strict=True):
            if key in met:
                merged[key] = _why_merged(key, row)
            met.add(key)
        paired = {
            f"{self.renames.keys[key]} -> {key}": why for key, why in self.renames.reasons.items()
        }
        found = {"noise": sorted(self.noise), "merged": tally(merged), "paired": tally(paired)}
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
        return _by_name(rows, found, context)
    renames = find_renames(_by_key(found, rows), context)
    noise = {*context.noise, *renames.noise}
    if renames.noise and not _merges_too_much(rows, noise, context):
        context = replace(context, noise=noise)
        noisy, found = found, _keys(rows, context)
        renames = _rekeyed(renames, dict(zip(noisy, found, strict=True)), found, rows, context)
    split, doubles = _split(rows, found, renames, context), _doubles(found, renames, context)
    revived = _revived(_by_key(found, rows), renames, context)
    doubles.update(revived.values())
    return Inventory(found, context.noise, renames, split, doubles, set(revived))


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


def _by_key(keys: Sequence[str], rows: Sequence[RowIdentity]) -> dict[str, RowIdentity]:
    found: dict[str, RowIdentity] = {}
    for key, row in zip(keys, rows, strict=True):
        found.setdefault(key, row)
    return found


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


def _rekeyed(
    earlier: Renames,
    new_keys: Mapping[str, str],
    keys: Sequence[str],
    rows: Sequence[RowIdentity],
    context: IdentityContext,
) -> Renames:
    """The pairs found `earlier`, under keys without the noise that they showed up."""
    listed = _by_key(keys, rows)
    renames = find_renames(listed, context)
    taken = set(renames.keys.values())
    for noisy, was in earlier.keys.items():
        key = new_keys[noisy]
        if not (key in context.known or key in renames.keys or was in taken or was in listed):
            renames.keys[key], renames.reasons[key] = was, earlier.reasons[noisy]
    renames.translated |= {new_keys[noisy] for noisy in earlier.translated}
    return renames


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


def _by_name(
    rows: Sequence[RowIdentity], keys: Sequence[str], context: IdentityContext
) -> Inventory:
    names = [name_key(row.job) or key for row, key in zip(rows, keys, strict=True)]
    listed = _by_key(names, rows)
    new = {name: row for name, row in listed.items() if name not in context.known}
    gone = {key: p for key, p in context.known.items() if p.is_open and is_link(key)}
    pairs = by_text(new, gone, or_title=False)
    rest = {name: row for name, row in new.items() if name not in pairs}
    paired = set(pairs.values())
    reread = {k: p for k, p in gone.items() if k not in paired and p.reader != context.reader}
    pairs |= by_text(rest, reread, or_title=True)
    reasons = dict.fromkeys(pairs, "the links only number the rows")
    return Inventory(names, context.noise, Renames(pairs, reasons))


def _split(
    rows: Sequence[RowIdentity], keys: Sequence[str], renames: Renames, context: IdentityContext
) -> set[str]:
    """New keys whose rows were listed before, when other code or selectors took them for one.

    Only one of those rows was stored, so the listing alone can show which the others were.
    """
    known = context.known
    if all(posting.reader == context.reader for posting in known.values() if posting.is_open):
        return set()
    sharing: dict[str, dict[str, RowIdentity]] = defaultdict(dict)
    for key, row in zip(keys, rows, strict=True):
        if row.job.url and not row.id:
            sharing[canonical(row.job.url, context.ignore)][key] = row
    found: set[str] = set()
    for link, group in sharing.items():
        if link not in known or known[link].reader == context.reader or len(group) < 2:
            continue
        names = {titles.plain(row.job.title) for row in group.values()}
        shortest = min(names, key=len)
        is_one_spelling = len({row.job.url for row in group.values()}) == 1
        was_told_apart = is_one_spelling and not all(shortest in name for name in names)
        if not was_told_apart and known.keys().isdisjoint(group.keys() - {link}):
            found.update(key for key in group if key not in known and key not in renames.keys)
    return found


def _doubles(keys: Sequence[str], renames: Renames, context: IdentityContext) -> set[str]:
    """Open postings that, without the noise in their links, are listed as other postings."""
    listed = {*keys, *renames.keys.values()}
    unlisted = (key for key, p in context.known.items() if p.is_open and key not in listed)
    return {key for key in unlisted if links.without(key, context.noise) in listed}


def _revived(
    listed: Mapping[str, RowIdentity], renames: Renames, context: IdentityContext
) -> dict[str, str]:
    """Keys of closed postings whose rows are really open ones, with the ids of those."""
    known = context.known
    back = {key: row for key, row in listed.items() if key in known and known[key].is_closed}
    if not back:
        return {}
    taken = {*back, *renames.keys.values()}
    as_if_new = replace(context, known={key: p for key, p in known.items() if p.is_open})
    pairs = find_renames(listed, as_if_new).keys
    return {key: was for key, was in pairs.items() if key in back and was not in taken}


def _why_merged(key: str, row: RowIdentity) -> str:
    if row.id:
        return "the same id"
    return "the same link and title" if is_link(key) else "the same title and places"
