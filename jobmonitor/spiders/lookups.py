"""Requests that a walk makes for something other than rows, such as a site's number or a token."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeVar

from jobmonitor.core.errors import Unreadable
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import BadStatus, Reply

T = TypeVar("T")

_NOT_THERE = (
    "not_found",
    "redirected",
    "host_not_allowed",
    "robots_denied",
    "bad_format",
    "container_missing",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lookup(Fetch):
    """Its reply is no listing page, so it proves nothing and `max_pages` does not count it."""

    read: Callable[[Reply], Any]
    sets_scope: bool = False


def look_up(
    fetch: Fetch, read: Callable[[Reply], T], *, sets_scope: bool = False
) -> Generator[Fetch, Any, T]:
    """In a walk, `yield from` this gives what `read` makes of the reply, or raises Unreadable.

    With `sets_scope`, the result is text that says which postings the source covers, or "" if its
    address already does. Another result starts a new baseline, and the last one stands in when
    the lookup fails.
    """
    found: T = yield Lookup(
        fetch.url,
        fetch.json,
        fetch.headers,
        meta=fetch.meta,
        tokens=fetch.tokens,
        read=read,
        sets_scope=sets_scope,
    )
    return found


def is_not_there(error: Unreadable) -> bool:
    """Whether a board does not offer what was looked up, as against failing to send it just now."""
    if isinstance(error, BadStatus) and error.status in (401, 403):
        return True
    return error.code in _NOT_THERE
