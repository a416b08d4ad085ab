"""Recognising postings whose key changed although the board's postings did not.

Throughout, `new` are the listed rows under a key that is not known, `gone` are the known postings
that are not listed, and a pairing maps a new key to the id of the posting that it really is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from jobmonitor.core import links, titles
from jobmonitor.core.identity.keys import (
    IdentityContext,
    RowIdentity,
    name_key,
    says_the_same,
    text_hash,
    url_key,
)
from jobmonitor.core.identity.relinks import Others, find_relinks
from jobmonitor.core.links import is_link
from jobmonitor.core.postings.content import content_hash, link_hash
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.times import iso
from jobmonitor.core.urls import canonical

Pairing = dict[str, str]
Rows = Mapping[str, RowIdentity]
Postings = Mapping[str, StoredPosting]

_SCHEME_AND_WWW = re.compile(r"^https?://(www\.)?")
_SHORT_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)")


@dataclass(slots=True)
class Renames:
    keys: Pairing = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)  # For each new key.
    translated: set[str] = field(default_factory=set)
    noise: set[str] = field(default_factory=set)  # Parts of links that proved to be noise.


def find_renames(listed: Rows, context: IdentityContext) -> Renames:
    """Try each way in which a key can change, from the surest to the least sure."""
    known, found = context.known, Renames()
    new = {key: row for key, row in listed.items() if key not in known}
    gone = {key: posting for key, posting in known.items() if key not in listed}
    if not new or not gone:
        return found
    stayed = {key: row for key, row in listed.items() if key in known}
    retitled = sum(not titles.same(row.job.title, known[key].title) for key, row in stayed.items())
    last_listed = sum(posting.seen_at is None for posting in known.values())

    def take(pairs: Pairing, reason: str) -> None:
        for key, was in pairs.items():
            found.keys[key], found.reasons[key] = was, reason
            del new[key], gone[was]

    def leavers() -> Postings:
        return {key: posting for key, posting in gone.items() if posting.seen_at is None}

    def take_relinked(among: Postings) -> None:
        relinks = find_relinks(new, among, Others(stayed | respelt, found.keys, retitled))
        take(relinks.keys, "the link kept its id or slug")
        found.translated |= relinks.translated
        found.noise |= relinks.noise

    # Open postings have the first claim: a closed one may have had the same link before.
    not_closed = {key: posting for key, posting in gone.items() if not posting.is_closed}
    take(_respelt(new, not_closed, context), "the same link, but for noise")
    respelt = {key: listed[key] for key in found.keys}
    take(_same_link_and_title(new, gone, context), "the same link and title")
    take(_gained_a_link(new, gone), "the same title and places, now with a link of its own")
    take(_under_new_ids(new, leavers(), last_listed), "a new id on the same link and text")
    take_relinked(leavers())
    if not stayed:
        # Once these selectors have run, what they missed then has simply left.
        have_run = any(posting.reader == context.reader for posting in known.values())
        read_anew = _read_anew(new, leavers() if have_run else gone, context.reader)
        if found.keys:  # The others kept their ids, so these selectors read the same ones.
            read_anew = _unless_ids_differ(read_anew)
        take(read_anew, "the same title, read by other selectors")
    if 2 * len(stayed) < last_listed:
        take(_moved_together(new, leavers(), gone, last_listed), "most links changed at once")
    take_relinked({key: p for key, p in gone.items() if p.seen_at is not None and not p.is_closed})
    take(_left_behind(new, gone, listed), "it was out of sight as the links changed")
    if not any(map(is_link, stayed)):
        stragglers = _stragglers(new, gone)
        if len(stayed) + len(found.keys) + len(stragglers) > 1:
            take(stragglers, "the same text, where no link lasts")
    if new:
        take(_respelt(new, gone, context), "the same link, but for noise")
    return found


def by_text(new: Rows, gone: Postings, *, or_title: bool) -> Pairing:
    """Pair the rows that say just what a posting said, and then those with a title to match."""
    pairs: Pairing = {}
    waiting = defaultdict(list)
    for key, posting in reversed(list(gone.items())):
        waiting[text_hash(posting.row_hash)].append(key)
        waiting[posting.content_hash or ""].append(key)
    left = dict(gone)
    for key, row in new.items():
        if not row.job.title:
            continue
        for text in filter(None, (text_hash(row.digest), content_hash(row.job.as_content()))):
            while key not in pairs and waiting[text]:
                if left.pop(was := waiting[text].pop(), None):
                    pairs[key] = was
    if or_title:
        rest = {key: row for key, row in new.items() if key not in pairs and row.job.title}
        pairs |= _pair(
            {key: titles.plain(row.job.title) for key, row in rest.items()},
            {key: titles.plain(posting.title) for key, posting in left.items()},
        )
    return pairs


def _respelt(new: Rows, gone: Postings, context: IdentityContext) -> Pairing:
    """More is known to be noise, or `www.` or `https` came or went."""

    def spelling(key: str) -> str:
        if not is_link(key):
            return key
        link = links.without(canonical(key, context.ignore, keep_fragment=True), context.noise)
        return _SCHEME_AND_WWW.sub("//", link)

    return _pair(_shapes(new, spelling), _latest(gone, lambda posting: spelling(posting.id)))


def _same_link_and_title(new: Rows, gone: Postings, context: IdentityContext) -> Pairing:
    """The posting was known by its bare link, and its anchor has come to count."""
    pairs: Pairing = {}
    for key, row in new.items():
        if row.job.url and not row.id:
            link = url_key(row.job.url, row.page_url, context.ignore, context.noise)
            if link and link in gone and titles.same(gone[link].title, row.job.title):
                pairs.setdefault(link, key)
    return {key: was for was, key in pairs.items()}


def _gained_a_link(new: Rows, gone: Postings) -> Pairing:
    names = {key: name_key(row.job) or "" for key, row in new.items() if not row.id}
    holders = {name: key for key, name in reversed(names.items())}
    return {
        key: name
        for name, key in holders.items()
        if name in gone and gone[name].is_open and not _was_posted_since(new[key], gone[name])
    }


def _was_posted_since(row: RowIdentity, posting: StoredPosting) -> bool:
    """Whether the row is dated after the posting was last listed, and so is another job."""
    last_seen = iso(posting.seen_at)
    return bool(last_seen and row.job.posted_at and row.job.posted_at > last_seen)


def _under_new_ids(new: Rows, gone: Postings, last_listed: int) -> Pairing:
    """Several ids changed under the same links, titles and dates; or most, whatever the dates."""
    rows = {key: row for key, row in new.items() if row.id}
    if not rows:
        return {}
    same_rows = _pair(
        {key: row.digest or key for key, row in rows.items()},
        {key: posting.row_hash or key for key, posting in gone.items()},
    )
    same_dates = _pair(
        {key: (row.job.title, link_hash(row.job.as_content())) for key, row in rows.items()},
        {key: (posting.title, posting.link_hash) for key, posting in gone.items()},
    )
    if 2 * len(same_rows) > last_listed:
        return same_rows
    return same_dates if len(same_dates) > 1 else {}


def _read_anew(new: Rows, gone: Postings, reader: str) -> Pairing:
    """Other selectors or code read the postings last, and may have found other ids or links."""
    old = {key: p for key, p in gone.items() if p.is_open and p.reader != reader}
    pairs = by_text(new, old, or_title=True) if old else {}
    unchanged = {key: was for key, was in pairs.items() if says_the_same(new[key], old[was])}
    if len(unchanged) > 2 and 2 * len(unchanged) > len(pairs):
        return unchanged  # Rows read as before, so one with only its title in common is another.
    if len(pairs) == 1:
        return {key: was for key, was in pairs.items() if not _is_renumbered(key, was)}
    return pairs


def _moved_together(new: Rows, leavers: Postings, gone: Postings, last_listed: int) -> Pairing:
    """Most of the listing left, and came back under keys that have nothing of the old ones."""
    if min(len(new), len(leavers)) < 2:
        return {}
    # A board that only gives the same jobs new numbers has posted them again, unless it is a habit.
    earlier = {posting.title for key, posting in gone.items() if key not in leavers}
    pairs = {}
    alike = by_text(new, leavers, or_title=True)
    unchanged = {key for key, was in alike.items() if says_the_same(new[key], leavers[was])}
    # A shared title is enough only if the whole board was reworded. If most rows still say what
    # they said before, a row that shares nothing but its title is another job.
    titles_suffice = 2 * len(alike) > last_listed and 2 * len(unchanged) <= len(alike)
    for key, was in alike.items():
        if _is_renumbered(key, was) and leavers[was].title not in earlier:
            continue
        if key in unchanged or (titles_suffice and _layout(key) != _layout(was)):
            pairs[key] = was
    has_several_titles = len({leavers[was].title for was in pairs.values()}) > 1
    return pairs if has_several_titles and 2 * len(pairs) > len(leavers) else {}


def _stragglers(new: Rows, gone: Postings) -> Pairing:
    """Known postings are still listed, yet none under its link, so a new link means nothing."""
    rows = {key: row for key, row in new.items() if not row.id}
    still_open = {key: posting for key, posting in gone.items() if posting.is_open}
    pairs = _unless_ids_differ(by_text(rows, still_open, or_title=False))
    return {key: was for key, was in pairs.items() if not _was_posted_since(new[key], gone[was])}


def _left_behind(new: Rows, gone: Postings, listed: Rows) -> Pairing:
    """Open postings that the last run missed, whose links have a form that is no longer in use."""
    missed = {key: p for key, p in gone.items() if p.is_open and p.seen_at is not None}
    if not (new and missed):
        return {}
    in_use = set(map(_layout, listed))
    outdated = {key: p for key, p in missed.items() if _layout(key) not in in_use}
    return _stragglers(new, outdated)


def _unless_ids_differ(pairs: Pairing) -> Pairing:
    def differ(*keys: str) -> bool:
        has, had = (links.plain_ids(key) if is_link(key) else set() for key in keys)
        return bool(has - had and had - has)

    return {key: was for key, was in pairs.items() if not differ(key, was)}


def _is_renumbered(key: str, was: str) -> bool:
    is_elsewhere = _layout(key) != _layout(was)
    return not is_elsewhere and _SHORT_NUMBER.sub("", key) == _SHORT_NUMBER.sub("", was)


def _layout(key: str) -> Hashable:
    """What all the links of one board tend to have in common."""
    if not is_link(key):
        return None
    parts = links.parts_of(key)
    folders = [value for name, value in parts.items() if name.startswith("segment")][:-1]
    return parts["host"], *parts, *(name for name in folders[:1] if not links.has_digit(name))


def _latest(gone: Postings, shape: Callable[[StoredPosting], str]) -> dict[str, str]:
    """Each posting's shape. Of several that have one shape, only the last to be listed counts."""

    def recency(posting: StoredPosting) -> tuple[bool, float]:
        return posting.seen_at is None, posting.seen_at or 0

    holders = {shape(posting): posting.id for posting in sorted(gone.values(), key=recency)}
    return {key: form for form, key in holders.items()}


def _shapes(rows: Rows, shape: Callable[[str], str]) -> dict[str, str]:
    return {key: shape(key) for key in rows}


def _pair(new: Mapping[str, Hashable], gone: Mapping[str, Hashable]) -> Pairing:
    """Match keys that have the same shape, where that shape is unique on both sides."""
    old = _by_unique_shape(gone)
    return {key: old[form] for form, key in _by_unique_shape(new).items() if form in old}


def _by_unique_shape(forms: Mapping[str, Hashable]) -> dict[Hashable, str]:
    counts = Counter(forms.values())
    return {form: key for key, form in forms.items() if counts[form] == 1}
