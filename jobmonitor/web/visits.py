"""When the user last looked at the Inbox.

A look is kept in the browser's cookie, so a dashboard that only reads knows it too. "Mark all as
seen" is kept in the database, for every browser.
"""

from typing import NamedTuple

from flask import Response, request

from jobmonitor.core.times import DAY, MINUTE
from jobmonitor.store import key_values, news
from jobmonitor.web.site import site

_SAME_VISIT = 30 * MINUTE
_KEPT = 400 * DAY  # As long as browsers allow.
_SEEN = "inbox_seen"


class Look(NamedTuple):
    change: int  # The latest one that was recorded by then.
    at: int


_NEVER = Look(0, 0)


class Visit:
    """Looks less than half an hour apart are one visit, through which the same jobs stay new."""

    def __init__(self) -> None:
        store = site().store
        self.now = Look(news.latest_change(store), int(store.clock()))
        before, last = self._from_cookie()
        self._before = before if self.now.at - last.at < _SAME_VISIT else last
        self.cleared = Look(*(key_values.get(store, _SEEN) or _NEVER))

    @property
    def last_look(self) -> Look | None:
        look = max(self._before, self.cleared)
        return None if look == _NEVER else look

    def remember(self, response: Response) -> Response:
        value = ".".join(map(str, (*self._before, *self.now)))
        response.set_cookie(_cookie(), value, int(_KEPT), httponly=True, samesite="Lax")
        return response

    def _from_cookie(self) -> tuple[Look, Look]:
        parts = request.cookies.get(_cookie(), "").split(".")
        if len(parts) != 4 or not all(part.isdecimal() and len(part) < 19 for part in parts):
            return _NEVER, _NEVER
        looks = Look(int(parts[0]), int(parts[1])), Look(int(parts[2]), int(parts[3]))
        # A look from the future was at another database, or under a clock that was wrong.
        is_past = all(look.change <= self.now.change and look.at <= self.now.at for look in looks)
        return looks if is_past else (_NEVER, _NEVER)


def mark_seen(up_to: int) -> None:
    """`up_to` is the latest change that the page knew of, so what came since stays new."""
    store = site().store
    key_values.put(store, _SEEN, [min(up_to, news.latest_change(store)), int(store.clock())])


def _cookie() -> str:
    return f"{site().cookie_name}-looked"
