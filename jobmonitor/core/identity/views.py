"""Postings that came into view or left it, and so neither opened nor closed.

An edit to a source's paging or selectors shows or hides rows that were there all along. So does a
feed that has room for an older entry. Those are recorded with no alert.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from jobmonitor.core.postings.posting import StoredPosting
from jobmonitor.core.times import iso

ROW_SETTINGS = ("container", "item")
PAGING_SETTINGS = ("next", "page_param", "offset_param", "cursor_param", "browser")
TOO_MANY_FOR_CHANCE = 5


class Placed(NamedTuple):
    """A listed posting. `was_id` is the id that it is stored under, if it is known."""

    key: str
    was_id: str | None
    page: int = 1
    posted_at: str | None = None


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


def slid_in(listed: Sequence[Placed], known: Mapping[str, StoredPosting]) -> list[str]:
    """The old entries that a window, such as a feed, shows because it has room for them."""
    dates = [row.posted_at for row in listed if row.was_id]
    if not dates or not all(dates):
        return []
    oldest = min(filter(None, dates))
    older = {
        row.key: row.posted_at
        for row in listed
        if not row.was_id and row.posted_at and row.posted_at < oldest
    }
    if not older:
        return []
    still_listed = {row.was_id for row in listed}
    room = sum(p.seen_at is None and key not in still_listed for key, p in known.items())
    room -= sum(not row.was_id for row in listed) - len(older)
    if len(older) <= room:
        return list(older)
    # The window has grown. A few such entries may instead be new jobs that carry an old date.
    first_look = iso(min(posting.first_seen for posting in known.values())) or ""
    before_us = [key for key, date in older.items() if date < first_look]
    return before_us if len(before_us) >= TOO_MANY_FOR_CHANCE else []
