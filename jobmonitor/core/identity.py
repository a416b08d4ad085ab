"""Which posting a listed row is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jobmonitor.core.content import Job, fingerprint, job_values
from jobmonitor.core.posting import Posting
from jobmonitor.core.urls import canonical

_INDEXABLE_BYTES = 1_500
_STAND_IN = "it has no link, unlike earlier postings; if it is real, run `jobmonitor accept`"


class Clues(NamedTuple):
    """What a row offers to be known by. `id` is the board's own, if it gives one."""

    id: str | None
    job: Job
    hidden: bool = False


class Identity(NamedTuple):
    """`key` is None for a row that is no posting. A row with a `problem` cannot be stored."""

    key: str | None
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Memory:
    """What rows are identified against."""

    known: Mapping[str, Posting]
    listed: Collection[str]  # The keys of this run's earlier pages.
    ignore: Collection[str]  # Parameters that are noise in this source's links.
    was_complete: bool  # Whether the source has had a complete run since the last `accept`.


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


def identify(rows: Sequence[Clues], page_url: str, memory: Memory) -> list[Identity | None]:
    """Each row's identity, or None for a hidden row that is no posting we know."""
    known, shared = memory.known, _shared_links(rows)
    keys = [row.id or _key(row.job, page_url, row.job.url in shared, memory) for row in rows]
    unlisted = _unlisted_links_by_title(keys, memory)
    are_stand_ins = _are_stand_ins(rows, keys, memory)
    found: list[Identity | None] = []
    for key, row in zip(keys, rows, strict=True):
        has_only_a_title = not (row.id or row.job.url)
        if row.hidden and key not in known:
            found.append(None)
        elif key is None:
            found.append(Identity(None, "it has no title, link or id"))
        elif has_only_a_title and key not in known and row.job.title in unlisted:
            found.append(Identity(unlisted[row.job.title], "its link is gone from the list"))
        elif are_stand_ins:
            found.append(Identity(None, _STAND_IN))
        else:
            found.append(Identity(key))
    return found


def fullness(job: Job) -> tuple[int, str]:
    """Ranks two rows of one posting, so that the same one wins whichever came first."""
    tie_break = repr(job_values(replace(job, locations=(), url=None, posted_at=None)))
    return sum(map(bool, job_values(job))), tie_break


def _key(job: Job, page_url: str, link_is_shared: bool, memory: Memory) -> str | None:
    """The canonical link, unless others share it or the posting is already known by its name."""
    known, name = memory.known, name_key(job)
    link = url_key(job.url, page_url, memory.ignore) if job.url else None
    if link is None or name is None:
        return link or name
    if link_is_shared:
        return link if link in known and known[link].title == job.title else name
    return name if name in known and known[name].is_open and link not in known else link


def _is_link(key: str) -> bool:
    return "://" in key


def _shared_links(rows: Sequence[Clues]) -> set[str]:
    """Links that unlike postings have in common, such as one application form for all."""
    uses = Counter(row.job.url for row in rows)
    titles = defaultdict(set)
    for row in rows:
        if row.job.url and row.job.title and uses[row.job.url] > 1:
            titles[row.job.url].add(row.job.title.casefold())
    return {url for url, names in titles.items() if not _are_one_title(names)}


def _are_one_title(titles: Collection[str]) -> bool:
    """A featured copy of a row may add words to its title, such as "New"."""
    shortest = min(titles, key=len)
    return all(shortest in title for title in titles)


def _are_stand_ins(rows: Sequence[Clues], keys: Sequence[str | None], memory: Memory) -> bool:
    """Whether a list that had links now holds only rows such as "Loading" or "Sorry"."""
    if memory.listed or not memory.was_complete or any(row.id for row in rows):
        return False
    if any(key and (key in memory.known or _is_link(key)) for key in keys):
        return False
    linked = [_is_link(key) for key, posting in memory.known.items() if posting.is_open]
    return 2 * sum(linked) > len(linked)


def _unlisted_links_by_title(keys: Sequence[str | None], memory: Memory) -> dict[str | None, str]:
    """Open postings that are known by their link and have not been listed so far."""
    if all(key is None or _is_link(key) for key in keys):
        return {}
    listed = {*keys, *memory.listed}
    return {
        posting.title: key
        for key, posting in memory.known.items()
        if posting.is_open and _is_link(key) and key not in listed
    }
