"""Telling an older copy of a page, as a cache or a lagging mirror sends, from a changed board.

A page is stale if its content differs and its Age or Last-Modified puts it before the last page
that was accepted. Such a page changes nothing.
"""

from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

from jobmonitor.core.times import DAY

_LEEWAY = 60.0
_LARGE_AGE = 600.0
# An earlier date can also be the truth, as after a rollback, so it is doubted only for a while.
_DOUBT_WITHOUT_A_CACHE = 4_500.0


class PageAge(NamedTuple):
    body_hash: str
    made_at: float  # When the board itself gave it out, by our clock.
    modified: float | None  # Its Last-Modified, by the board's clock.


def copy_of(body_hash: str, headers: Mapping[str, str], now: float) -> PageAge:
    age = headers.get("age", "").strip()
    seconds = int(age) if age.isascii() and age.isdigit() and len(age) < 11 else 0
    modified = None
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("last-modified", "")):
            modified = mktime_tz(date)
    return PageAge(body_hash, now - seconds, modified)


def why_older(copy: PageAge, last: PageAge, now: float) -> str | None:
    """What shows that `copy` dates from before `last`, the one that was last accepted."""
    if copy.body_hash == last.body_hash or last.made_at > now:
        return None
    predates = copy.made_at < last.made_at - _LEEWAY
    if copy.modified is None or last.modified is None:
        return "its Age shows that a cache kept it since before then" if predates else None
    if copy.modified >= last.modified:
        return None
    doubt = DAY if now - copy.made_at >= _LARGE_AGE else _DOUBT_WITHOUT_A_CACHE
    return "its Last-Modified is earlier" if predates or now - last.made_at < doubt else None


def to_keep(copy: PageAge, last: PageAge | None, now: float) -> PageAge:
    """An old copy of the same content does not make what we know any older."""
    if last and last.body_hash == copy.body_hash and copy.made_at < last.made_at <= now:
        return last
    return copy
