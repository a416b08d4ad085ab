"""How long a server's Retry-After header asks us to wait."""

from datetime import UTC
from email.utils import parsedate_to_datetime

from jobmonitor.core.limits import HOST_WAIT_SECONDS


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
