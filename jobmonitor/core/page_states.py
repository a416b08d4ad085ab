"""What a posting's own page says of its end. It marks the posting, and never closes it."""

from collections.abc import Iterable
from datetime import UTC, datetime

from jobmonitor.core.content import Job
from jobmonitor.core.posting import Posting
from jobmonitor.core.times import DAY

GONE, EXPIRED = "gone", "expired"
_GRACE = 1.5 * DAY  # A bare date lasts until that day has ended in every time zone.
_MOST = 0.8


def by_date(job: Job, now: float) -> str | None:
    """EXPIRED once `valid_through` has passed. One that is not after `posted_at` is a filler."""
    last, posted = _moment(job.extra.get("valid_through")), _moment(job.posted_at)
    if last is None or last < DAY or (posted is not None and last <= posted):
        return None
    return EXPIRED if now > last + _GRACE else None


def are_telling(listed: Iterable[Posting]) -> bool:
    """False on a board whose template makes nearly every page look dead."""
    states = [each.page_state for each in listed if each.read_at or each.page_state]
    marked = sum(map(bool, states))
    return marked < 2 or marked < _MOST * len(states)


def _moment(text: object) -> float | None:
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
