"""The key that each listed row goes by: the board's id, else its link, else its name."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.links import is_link
from jobmonitor.core.postings.content import Job, content_hash, fingerprint, job_values
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.urls import canonical

_INDEXABLE_BYTES = 1_500
_STAND_IN = "it has no link, unlike earlier postings; if it is real, run `jobmonitor accept`"


class RowIdentity(NamedTuple):
    """What a row offers to be known by. `id` is the board's own, if it gives one."""

    id: str | None
    job: Job
    hidden: bool = False
    page_url: str = ""
    digest: str = ""  # The hash of its text, a dot, and the hash of its link.


class Identity(NamedTuple):
    """`key` is None for a row that is no posting. A row with a `problem` cannot be stored."""

    key: str | None
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class IdentityContext:
    """What rows are identified against."""

    known: Mapping[str, StoredPosting]
    reader: str = ""  # Names the code and selectors that read the rows.
    ignore: Collection[str] = ()  # Parameters that the user calls noise.
    noise: Collection[str] = ()  # Parts of links that the board has shown to be noise.
    was_complete: bool = True  # Whether the source has had a complete run since the last `accept`.


def bounded(key: str) -> str:
    """`key`, shortened without losing distinctness where a database index could not hold it."""
    if len(key) * 4 <= _INDEXABLE_BYTES or len(key.encode()) <= _INDEXABLE_BYTES:
        return key
    return f"{key[:200]}~{fingerprint(key)}"


def url_key(
    url: str, page_url: str, ignore: Collection[str] = (), noise: Collection[str] = ()
) -> str | None:
    """The identity that a link gives a posting. A link back to its listing page gives none."""
    key = canonical(url, ignore)
    return None if key == canonical(page_url, ignore) else bounded(links.without(key, noise))


def name_key(job: Job) -> str | None:
    """The identity of a posting that has neither an id nor a link."""
    return bounded(" | ".join([job.title, *sorted(job.locations)])) if job.title else None


def text_hash(digest: str | None) -> str:
    """The half of a row's digest that leaves its link out."""
    return (digest or "").partition(".")[0]


def says_the_same(row: RowIdentity, posting: StoredPosting) -> bool:
    """Whether the row's text is what was stored. A bare link has no text to go by."""
    if not row.job.title:
        return False
    if row.digest and text_hash(row.digest) == text_hash(posting.row_hash):
        return True
    return content_hash(row.job.as_content()) == posting.content_hash


def identify(
    rows: Sequence[RowIdentity], context: IdentityContext, earlier: Mapping[str, str | None]
) -> list[Identity | None]:
    """Each row's identity, or None for a hidden row that is no posting we know.

    `rows` are one page, and `earlier` has the key and title of each row of the pages before it.
    """
    known, keys = context.known, keys_of(rows, context, earlier)
    unlisted = _unlisted_links_by_title(keys, known, earlier)
    are_stand_ins = not earlier and _are_stand_ins(rows, keys, context)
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


def keys_of(
    rows: Sequence[RowIdentity],
    context: IdentityContext,
    earlier: Mapping[str, str | None] | None = None,
) -> list[str | None]:
    """Each row's key. Whether a link is a row's own depends on the other rows that have it."""
    keys: list[str | None] = []
    by_link = defaultdict(list)
    pages = {url: canonical(url, context.ignore) for url in {row.page_url for row in rows}}
    for index, row in enumerate(rows):
        keys.append(links.without(row.id, context.noise) if row.id else name_key(row.job))
        if row.job.url and not row.id:
            link = canonical(row.job.url, context.ignore)
            if link != pages[row.page_url]:
                by_link[bounded(links.without(link, context.noise))].append(index)
            elif anchor := _telling_anchor(row, link, context, is_needed=False):
                keys[index] = keys[index] if keys[index] in context.known else anchor

    were_retitled = _most_were_retitled(by_link, rows, context.known)
    anchors_tell = _anchors_tell_rows_apart(by_link, rows)
    holders: dict[str, str] = {}
    for link, indexes in by_link.items():
        sharing = [rows[index] for index in indexes]
        is_shared = _is_shared(link, sharing, (earlier or {}).get(link), context.known)
        is_needed = is_shared or (anchors_tell and link not in context.known)
        anchors = [_telling_anchor(row, link, context, is_needed=is_needed) for row in sharing]
        own = _own_anchors(anchors, sharing)
        for index, row, anchor in zip(indexes, sharing, anchors, strict=True):
            name = keys[index]
            wanted = anchor if anchor and anchor in own else link
            stored = context.known.get(wanted)
            if name is None or (stored and _is_stored_as(row, stored, context.known.get(name))):
                keys[index] = wanted
            elif is_shared and wanted == link:
                continue
            elif _keeps_name(name, wanted, context) and holders.setdefault(name, wanted) == wanted:
                continue  # It came to be known by its name while it had no link of its own.
            elif not stored or were_retitled or not _took_over(row, stored, context.reader):
                keys[index] = wanted
    return keys


def fullness(job: Job) -> tuple[int, str]:
    """Ranks two rows of one posting, so that the same one wins whichever came first."""
    tie_break = repr(job_values(replace(job, locations=(), url=None, posted_at=None)))
    return sum(map(bool, job_values(job))), tie_break


def _is_stored_as(row: RowIdentity, by_link: StoredPosting, by_name: StoredPosting | None) -> bool:
    """Whether the row is the posting stored under its link, and not a namesake in another place."""
    if by_name and by_name.is_open and says_the_same(row, by_name):
        return says_the_same(row, by_link)
    return titles.same(by_link.title, row.job.title)


def _keeps_name(name: str, link: str, context: IdentityContext) -> bool:
    """An open posting gives up its name for a link with an id or a slug, which outlasts edits."""
    if name not in context.known or not context.known[name].is_open:
        return False
    if link in context.known or not is_link(link):
        return True
    has_slug = not links.words_in(links.parts_of(link)).isdisjoint(titles.words(name))
    return not (has_slug or links.plain_ids(link))


def _is_shared(
    link: str,
    rows: Sequence[RowIdentity],
    earlier_title: str | None,
    known: Mapping[str, StoredPosting],
) -> bool:
    """Whether unlike postings have this link in common, as with one application form for all."""
    if len(rows) == 1 and earlier_title is None:
        return False
    found = {titles.plain(row.job.title) for row in rows} | {titles.plain(earlier_title)}
    found.discard("")
    if len(found) < 2 or titles.differ_by_badges(found):
        return False
    # A link with an id is one posting's, and a teaser may shorten that posting's title.
    shortest = min(found, key=len)
    is_teaser = all(shortest in title for title in found) and _has_id(link, rows[0])
    if not is_teaser or len({_anchor(row) for row in rows}) > 1:
        return True
    # It is no teaser if both titles are already open postings, or are in different places.
    names = {name_key(row.job) or "" for row in rows}
    open_titles = {known[name].title for name in names if name in known and known[name].is_open}
    return len(open_titles) > 1 or _are_in_other_places(rows)


def _are_in_other_places(rows: Sequence[RowIdentity]) -> bool:
    """Whether the rows' titles come with places that have no word in common."""
    places: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        places[titles.plain(row.job.title)].update(titles.words(" ".join(row.job.locations)))
    named = [words for words in places.values() if words]
    return len(named) > 1 and not set.intersection(*named)


def _has_id(link: str, row: RowIdentity) -> bool:
    in_the_list = links.numbers_in(links.parts_of(row.page_url)) if is_link(row.page_url) else set()
    return is_link(link) and bool(links.numbers_in(links.parts_of(link)) - in_the_list)


def _anchor(row: RowIdentity) -> str:
    return (row.job.url or "").partition("#")[2]


def _anchors_tell_rows_apart(by_link: Mapping[str, list[int]], rows: Sequence[RowIdentity]) -> bool:
    """Whether each row has its own anchor, beside a link that may differ only by a session."""
    anchors = {_anchor(row) for row in rows}
    if len(anchors) < max(len(rows), 2) or "" in anchors:
        return False
    return not any(map(links.plain_ids, by_link))


def _telling_anchor(
    row: RowIdentity, link: str, context: IdentityContext, *, is_needed: bool
) -> str | None:
    """The link with its anchor, if that is like `#weaver` and not like `#apply`."""
    if "#" in link or not _anchor(row):
        return None
    anchored = canonical(row.job.url or "", context.ignore, keep_fragment=True)
    anchored = bounded(links.without(anchored, context.noise))
    if anchored == link:
        return None
    if is_needed or anchored in context.known:
        return anchored
    names_the_row = not set(titles.words(_anchor(row))).isdisjoint(titles.words(row.job.title))
    return anchored if names_the_row and not _has_id(link, row) else None


def _own_anchors(anchors: Sequence[str | None], rows: Sequence[RowIdentity]) -> set[str]:
    found = defaultdict(set)
    for anchor, row in zip(anchors, rows, strict=True):
        if anchor:
            found[anchor].add(titles.plain(row.job.title))
    return {anchor for anchor, names in found.items() if titles.differ_by_badges(names)}


def _took_over(row: RowIdentity, stored: StoredPosting, reader: str) -> bool:
    """Whether the row is another posting than the one stored under its link, such as `/apply`."""
    if not stored.title or not is_link(stored.id) or says_the_same(row, stored):
        return False
    if stored.is_open and stored.reader != reader:
        return False  # Other selectors may well read another title.
    if _has_id(stored.id, row):
        return False
    in_the_link = links.words_in(links.parts_of(stored.id))
    if in_the_link.intersection(titles.words(f"{stored.title} {row.job.title}")):
        return False
    return not titles.alike(stored.title, row.job.title)


def _most_were_retitled(
    by_link: Mapping[str, list[int]],
    rows: Sequence[RowIdentity],
    known: Mapping[str, StoredPosting],
) -> bool:
    """As happens when a board is served in another language."""
    retitled = sum(
        link in known and known[link].title != rows[indexes[0]].job.title
        for link, indexes in by_link.items()
    )
    return retitled >= 3 and 2 * retitled > len(by_link)


def _are_stand_ins(
    rows: Sequence[RowIdentity], keys: Sequence[str | None], context: IdentityContext
) -> bool:
    """Whether a list that had links now holds only rows such as "Loading" or "Sorry"."""
    if not context.was_complete or any(row.id for row in rows):
        return False
    if any(key and (key in context.known or is_link(key)) for key in keys):
        return False
    if any(row.job.url and url_key(row.job.url, row.page_url, context.ignore) for row in rows):
        return False
    linked = [is_link(key) for key, posting in context.known.items() if posting.is_open]
    return 2 * sum(linked) > len(linked)


def _unlisted_links_by_title(
    keys: Sequence[str | None], known: Mapping[str, StoredPosting], earlier: Collection[str]
) -> dict[str | None, str]:
    """Open postings that are known by their link and have not been listed so far."""
    if all(key is None or key in known or is_link(key) for key in keys):
        return {}
    listed = set(keys)
    return {
        posting.title: key
        for key, posting in known.items()
        if posting.is_open and is_link(key) and key not in listed and key not in earlier
    }
