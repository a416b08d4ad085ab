"""Postings that came into view or left it, and so neither opened nor closed.

An edit to a source's paging or selectors shows or hides rows that were there all along. So does a
feed that has room for an older entry, or a board with no links that changes its language. Such a
row is held back, and the closing of such a posting is not announced.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from jobmonitor.core import links, titles
from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.times import DAY, iso

ROW_SETTINGS = ("container", "item")
PAGING_SETTINGS = ("next", "page_param", "offset_param", "cursor_param", "browser")
TOO_MANY_FOR_CHANCE = 5

_FEWEST_WORDS = 20
_SHARED_BETWEEN_LANGUAGES = 0.25


class Placed(NamedTuple):
    """A listed posting. `was_id` is the id that it is stored under, if it is known."""

    key: str
    was_id: str | None
    page: int = 1


class Shift(NamedTuple):
    """The keys that came into view and the ids that left it."""

    came: Collection[str] = ()
    left: Collection[str] = ()


def differ(before: Mapping[str, Any], now: Mapping[str, Any], names: Collection[str]) -> bool:
    return any(before.get(name) != now.get(name) for name in names)


def after_paging_edit(
    listed: Sequence[Placed], missing: Collection[str], pages_before: int
) -> Shift:
    """The user has changed how pages are followed, and more or fewer of them were read."""
    pages = max((row.page for row in listed), default=0)
    if pages < pages_before:
        return Shift(left=missing)
    # An opening pushes known rows on to later pages, and what stands before them was in view.
    last_known = max((index for index, row in enumerate(listed) if row.was_id), default=-1)
    return Shift([row.key for row in listed[last_known + 1 :] if row.page > pages_before])


def after_selector_edit(
    listed: Sequence[Placed], missing: Collection[str], in_former_view: Collection[str] | None
) -> Shift:
    """The user has changed which rows are read.

    `in_former_view` are the keys that the former selectors find on today's pages. With none, the
    edit mended a source that a redesign had broken, and what changed meanwhile is news. It is None
    where they cannot be tried.
    """
    newcomers = [row.key for row in listed if not row.was_id]
    if in_former_view is None:
        came, left = (
            keys if len(keys) >= TOO_MANY_FOR_CHANCE else () for keys in (newcomers, missing)
        )
        return Shift(came, left)
    stored = [*missing, *(row.was_id for row in listed), *(row.key for row in listed if row.was_id)]
    if not any(key in in_former_view for key in stored):
        return Shift()
    return Shift(
        [key for key in newcomers if key not in in_former_view],
        [key for key in missing if key in in_former_view],
    )


def after_rereading(
    listed: Sequence[Placed], known: Mapping[str, StoredPosting], reader: str
) -> Shift:
    """Other code stored the rows at `/roles#weaver` and `/roles#dyer` as one posting, `/roles`."""
    merged = {
        row.was_id
        for row in listed
        if row.was_id == row.key.partition("#")[0] != row.key and known[row.was_id].reader != reader
    }
    return Shift(
        [row.key for row in listed if not row.was_id and row.key.partition("#")[0] in merged]
    )


def stored_twice(
    listed: Collection[str], missing: Collection[str], noise: Collection[str]
) -> Shift:
    """Until a part of the links was known as noise, a pinned row may have seemed another job."""
    return Shift(left=[key for key in missing if links.without(key, noise) in listed])


def is_another_language(before: Iterable[str], now: Iterable[str]) -> bool:
    return is_same_language(before, now) is False


def is_same_language(before: Iterable[str], now: Iterable[str]) -> bool | None:
    """Texts in one language share many small words, whatever they are about. None if too short."""
    known, words = set(titles.words(" ".join(before))), titles.words(" ".join(now))
    if min(len(known), len(set(words))) < _FEWEST_WORDS:
        return None
    return sum(word in known for word in words) >= _SHARED_BETWEEN_LANGUAGES * len(words)


def slid_in(
    newcomers: Mapping[str, str | None], oldest: str, room: int, first_look: float
) -> list[str]:
    """The old entries that a window, such as a feed, shows because it has room for them.

    `newcomers` have their dates, and `oldest` is the earliest date of the rows that we knew. `room`
    is the number of postings that have just left the window.
    """
    before_us = iso(first_look - DAY) or ""
    older = {
        key: date
        for key, date in newcomers.items()
        if date and (date < oldest or date == oldest < before_us)
    }
    if len(older) <= room - (len(newcomers) - len(older)):
        return list(older)
    # The window has grown. A few such entries may instead be new jobs that carry an old date.
    earlier = [key for key, date in older.items() if date < (iso(first_look) or "")]
    return earlier if len(earlier) >= TOO_MANY_FOR_CHANCE else []
