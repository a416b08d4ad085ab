"""Which posting a listed row is."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

from jobmonitor.core.content import Job, fingerprint, link_hash
from jobmonitor.core.posting import Posting
from jobmonitor.core.urls import canonical, is_web_url, parameters

_INDEXABLE_BYTES = 1_500
_SCHEME_AND_WWW = re.compile(r"^https?://(www\.)?")
_ID_PARAMETERS = {"id", "jid", "gh_jid", "job", "jobid", "job_id", "jobreqid", "reqid", "token"}


def bounded(key: str) -> str:
    """`key`, shortened without losing distinctness where a database index could not hold it."""
    if len(key) * 4 <= _INDEXABLE_BYTES or len(key.encode()) <= _INDEXABLE_BYTES:
        return key
    return f"{key[:200]}~{fingerprint(key)}"


def url_key(url: str, page_url: str, ignore: Collection[str] = ()) -> str | None:
    """The identity that a link gives a posting. A link back to its listing page gives none."""
    key = canonical(url, ignore)
    return None if key == canonical(page_url, ignore) else bounded(key)


def name_key(job: Job) -> str | None:
    """The identity of a posting that has neither an id nor a link."""
    return bounded(" | ".join([job.title, *sorted(job.locations)])) if job.title else None


@dataclass(frozen=True, slots=True)
class Renames:
    """Known postings that are listed under a new key: `{new key: known id}`."""

    keys: dict[str, str] = field(default_factory=dict)
    unstable_parameters: tuple[str, ...] = ()


def find_renames(
    known: Mapping[str, Posting],
    listed: Mapping[str, Job],
    *,
    ignore: Collection[str],
    reader: str,
) -> Renames:
    """Recognise postings whose key changed although the board's postings did not.

    Keys move when `ignore` grows, when the user's selectors change, and when the board spells its
    links or ids anew.
    """
    fresh = {key: job.title for key, job in listed.items() if key not in known}
    if not fresh:
        return Renames()
    gone = {key: posting for key, posting in known.items() if key not in listed}
    keys = _pair(fresh, gone, partial(canonical, ignore=ignore))

    stale = {p.id: p.title for p in gone.values() if p.is_open and p.reader != reader}
    if stale and not any(key in known for key in listed):
        keys = _pair(fresh, stale, lambda key: fresh.get(key) or stale.get(key) or key) | keys

    keys = keys or _renumbered({key: listed[key] for key in fresh}, gone)
    taken = set(keys.values())
    fresh = {key: title for key, title in fresh.items() if key not in keys}
    gone = {key: posting for key, posting in gone.items() if key not in taken}
    if not fresh or not gone:
        return Renames(keys)
    relinked = _relinked(fresh, gone, listed, ignore)
    if not (keys or relinked.keys or any(key in known for key in listed)):
        keys = _moved(fresh, gone)
    return Renames(keys | relinked.keys, relinked.unstable_parameters)


def _pair(
    fresh: Collection[str], gone: Collection[str], shape: Callable[[str], str]
) -> dict[str, str]:
    """Match keys that have the same shape, where that shape is unique on both sides."""
    if not gone:
        return {}
    new, old = _unique(fresh, shape), _unique(gone, shape)
    return {key: old[form] for form, key in new.items() if form in old}


def _unique(keys: Collection[str], shape: Callable[[str], str]) -> dict[str, str]:
    forms = {key: shape(key) for key in keys}
    counts = Counter(forms.values())
    return {form: key for key, form in forms.items() if counts[form] == 1}


def _renumbered(fresh: Mapping[str, Job], gone: Mapping[str, Posting]) -> dict[str, str]:
    """Several ids came, went or changed at once, under the very same links, dates and titles."""
    old = {key: posting.link_hash for key, posting in gone.items() if posting.is_open}
    if len(old) < 2 or len(fresh) < 2:
        return {}
    links = old | {key: link_hash(job.as_content()) for key, job in fresh.items()}
    matched = _pair(fresh, old, lambda key: links[key] or key)
    same = {new: key for new, key in matched.items() if fresh[new].title == gone[key].title}
    return same if len(same) > 1 else {}


def _moved(fresh: Mapping[str, str | None], gone: Mapping[str, Posting]) -> dict[str, str]:
    """After every link changed: the same title, on a link with the words that set the old apart."""

    def words(key: str) -> set[str]:
        after_host = "".join(key.split("/", 3)[3:]) if is_web_url(key) else ""
        return set(re.findall(r"[^\W_]+", after_host.lower()))

    old = {key: found for key, p in gone.items() if p.is_open and (found := words(key))}
    common = set.intersection(*old.values()) if old else set()
    having: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for key, title in fresh.items():
        for word in words(key):
            having[title, word].add(key)
    claims: dict[str, list[str]] = defaultdict(list)
    for key, found in old.items():
        if own := found - common:
            heirs = set.intersection(*(having[gone[key].title, word] for word in own))
            if len(heirs) == 1:
                claims[heirs.pop()].append(key)
    return {new: olds[0] for new, olds in claims.items() if len(olds) == 1}


def _relinked(
    fresh: Mapping[str, str | None],
    gone: Mapping[str, Posting],
    listed: Collection[str],
    ignore: Collection[str],
) -> Renames:
    """Links that the board spells anew: a parameter came, went or keeps changing its value."""

    def pairs(keys: Collection[str]) -> set[tuple[str, str]]:
        return {pair for key in keys if "?" in key and is_web_url(key) for pair in parameters(key)}

    def paired(among: Collection[str], names: set[str]) -> dict[str, str]:
        dropped = {*ignore, *names}
        return _pair(fresh, among, lambda key: _SCHEME_AND_WWW.sub("//", canonical(key, dropped)))

    def titles_agree(matched: Mapping[str, str]) -> bool:
        same = sum(fresh[new] in (gone[old].title, None) for new, old in matched.items())
        return bool(same) and 2 * same >= len(matched)

    was_open = [key for key, posting in gone.items() if not posting.is_closed]
    before, now = pairs(was_open), pairs(fresh)
    had, has = {name for name, _ in before}, {name for name, _ in now}
    steady = {name for name, _ in pairs([key for key in listed if key not in fresh]) | before & now}
    unstable = {name for name in (had & has) - steady if name.lower() not in _ID_PARAMETERS}
    matched = paired(was_open, had ^ has)
    keys = matched if titles_agree(matched) else {}
    if (
        unstable
        and titles_agree(more := paired(was_open, unstable | (had ^ has)))
        and more.keys() - keys.keys()
    ):
        return Renames(paired(gone, unstable) | keys | more, tuple(sorted(unstable)))
    return Renames(keys)
