"""Recognising postings whose key changed although the board's postings did not.

Throughout, `new` are the listed rows under a key that is not known, `gone` are the known postings
that are not listed, and a pairing maps a new key to the id of the posting that it really is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

from jobmonitor.core.content import Job, link_hash
from jobmonitor.core.posting import Posting
from jobmonitor.core.urls import canonical, is_web_url, parameters

Pairing = dict[str, str]
Rows = Mapping[str, Job]
Postings = Mapping[str, Posting]

_SCHEME_AND_WWW = re.compile(r"^https?://(www\.)?")
_ID_PARAMETERS = {"id", "jid", "gh_jid", "job", "jobid", "job_id", "jobreqid", "reqid", "token"}


@dataclass(frozen=True, slots=True)
class Renames:
    keys: Pairing = field(default_factory=dict)
    unstable_parameters: tuple[str, ...] = ()  # Those whose values change on every visit.


def find_renames(known: Postings, listed: Rows, *, ignore: Collection[str], reader: str) -> Renames:
    """Try each way in which a key can change, from the surest to the least sure."""
    new = {key: job for key, job in listed.items() if key not in known}
    gone = {key: posting for key, posting in known.items() if key not in listed}
    if not new or not gone:
        return Renames()
    every_key_is_new = len(new) == len(listed)

    pairs = _pair(new, gone, partial(canonical, ignore=ignore))  # `ignore_params` has grown.
    if every_key_is_new:
        pairs = _after_selectors_changed(new, gone, reader) | pairs
    if not pairs:
        pairs = _after_ids_changed(new, gone)

    taken = set(pairs.values())
    new = {key: job for key, job in new.items() if key not in pairs}
    gone = {key: posting for key, posting in gone.items() if key not in taken}
    if not new or not gone:
        return Renames(pairs)
    relinked = _after_parameters_changed(new, gone, listed, ignore)
    pairs |= relinked.keys
    if every_key_is_new and not pairs:
        pairs = _after_every_link_moved(new, gone)
    return Renames(pairs, relinked.unstable_parameters)


def _after_selectors_changed(new: Rows, gone: Postings, reader: str) -> Pairing:
    """Postings that other selectors or code read last are paired by their titles."""
    old = {key: p.title for key, p in gone.items() if p.is_open and p.reader != reader}
    titles = old | {key: job.title for key, job in new.items()}
    return _pair(new, old, lambda key: titles[key] or key)


def _after_ids_changed(new: Rows, gone: Postings) -> Pairing:
    """Several ids changed at once, under the very same links, dates and titles."""
    old = {key: posting.link_hash for key, posting in gone.items() if posting.is_open}
    if len(old) < 2 or len(new) < 2:
        return {}
    links = old | {key: link_hash(job.as_content()) for key, job in new.items()}
    pairs = _pair(new, old, lambda key: links[key] or key)
    same_title = {key: was for key, was in pairs.items() if new[key].title == gone[was].title}
    return same_title if len(same_title) > 1 else {}


def _after_parameters_changed(
    new: Rows, gone: Postings, listed: Rows, ignore: Collection[str]
) -> Renames:
    """A parameter came or went, or takes another value on every visit."""

    def pair_without(names: set[str], among: Collection[str]) -> Pairing:
        dropped = {*ignore, *names}
        return _pair(new, among, lambda key: _SCHEME_AND_WWW.sub("//", canonical(key, dropped)))

    def titles_agree(pairs: Pairing) -> bool:
        same = sum(new[key].title in (gone[was].title, None) for key, was in pairs.items())
        return same > 0 and 2 * same >= len(pairs)

    was_open = [key for key, posting in gone.items() if not posting.is_closed]
    before, now = _parameters_of(was_open), _parameters_of(new)
    came_or_went = _names(before) ^ _names(now)
    pairs = pair_without(came_or_went, was_open)
    if not titles_agree(pairs):
        pairs = {}

    kept_a_value = _names(_parameters_of(listed.keys() - new.keys()) | (before & now))
    always_differ = (_names(before) & _names(now)) - kept_a_value
    unstable = {name for name in always_differ if name.lower() not in _ID_PARAMETERS}
    more = pair_without(unstable | came_or_went, was_open) if unstable else {}
    if titles_agree(more) and more.keys() - pairs.keys():
        return Renames(pair_without(unstable, gone) | pairs | more, tuple(sorted(unstable)))
    return Renames(pairs)


def _after_every_link_moved(new: Rows, gone: Postings) -> Pairing:
    """The same title, on a link that still has the words that set the old link apart."""
    old = {key: words for key, p in gone.items() if p.is_open and (words := _link_words(key))}
    in_every_link = set.intersection(*old.values()) if old else set()
    by_title_and_word: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for key, job in new.items():
        for word in _link_words(key):
            by_title_and_word[job.title, word].add(key)
    claims: dict[str, list[str]] = defaultdict(list)
    for was, words in old.items():
        if own := words - in_every_link:
            fitting = set.intersection(*(by_title_and_word[gone[was].title, word] for word in own))
            if len(fitting) == 1:
                claims[fitting.pop()].append(was)
    return {key: claimants[0] for key, claimants in claims.items() if len(claimants) == 1}


def _link_words(key: str) -> set[str]:
    after_host = "".join(key.split("/", 3)[3:]) if is_web_url(key) else ""
    return set(re.findall(r"[^\W_]+", after_host.lower()))


def _parameters_of(keys: Collection[str]) -> set[tuple[str, str]]:
    return {pair for key in keys if "?" in key and is_web_url(key) for pair in parameters(key)}


def _names(found: set[tuple[str, str]]) -> set[str]:
    return {name for name, _ in found}


def _pair(new: Collection[str], gone: Collection[str], shape: Callable[[str], str]) -> Pairing:
    """Match keys that have the same shape, where that shape is unique on both sides."""
    if not gone:
        return {}
    old = _by_unique_shape(gone, shape)
    return {key: old[form] for form, key in _by_unique_shape(new, shape).items() if form in old}


def _by_unique_shape(keys: Collection[str], shape: Callable[[str], str]) -> dict[str, str]:
    forms = {key: shape(key) for key in keys}
    counts = Counter(forms.values())
    return {form: key for key, form in forms.items() if counts[form] == 1}
