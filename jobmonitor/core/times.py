"""Times and waits. A time is seconds since the epoch inside, and ISO 8601 in UTC outside."""

from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import TypeAlias

from jobmonitor.core.limits import HOST_WAIT_SECONDS

Clock: TypeAlias = Callable[[], float]

MINUTE = 60.0
HOUR = 3_600.0
DAY = 86_400.0


@lru_cache(maxsize=1024)  # All that one run recorded has the same time.
def iso(at: float | None) -> str | None:
    if at is None:
        return None
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def from_iso(text: str) -> float:
    """Read an ISO 8601 time; one without an offset is in UTC. Raises ValueError."""
    moment = datetime.fromisoformat(text)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def span(seconds: float) -> str:
    """A duration as people say it: `45s`, `10m`, `3h`, `2d`."""
    for unit, size, least in (("d", DAY, 2), ("h", HOUR, 2), ("m", MINUTE, 2)):
        if seconds >= least * size:
            return f"{round(seconds / size)}{unit}"
    return f"{round(seconds, 1):g}s"


def seconds_to_wait(retry_after: str | None, now: float, date: str | None = None) -> float:
    """At most a week, and 0 for a header that is missing, unreadable or in the past.

    A time is measured from the response's `date` header if there is one, because the server's
    clock may differ from ours.
    """
    try:
        wait = float(retry_after or 0)
    except ValueError:
        until = _http_time(retry_after)
        wait = until - (_http_time(date) or now) if until else 0
    return min(wait, HOST_WAIT_SECONDS) if wait > 0 else 0


def _http_time(text: str | None) -> float | None:
    try:
        moment = parsedate_to_datetime(text or "")
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
