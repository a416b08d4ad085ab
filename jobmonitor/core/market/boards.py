"""When a market board is read next. Requests go where the matches are.

- A board that has had a match is read about hourly.
- One that hires in the user's places is read daily.
- Any other is read weekly, and sooner the larger it is, since a large board opens more jobs.
- One with a posting that waits for its text is read again within half an hour.
- A dead one is tried monthly. It is dead once it stays gone, or has failed for days.
- A failure is tried again soon, and then ever later. One that was the vendor's or our own
  network's counts against no board.
"""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from jobmonitor.core.health.offline import NO_NAME_SERVICE, NO_ROUTE
from jobmonitor.core.planning import TEXTS_AGAIN_AFTER
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, HOUR, MINUTE

MATCHED_WAIT = HOUR
LOCAL_WAIT = 20 * HOUR  # Under a day, so that a read that is a little late is still daily.
OTHER_WAIT = 7 * DAY
DEAD_WAIT = 30 * DAY
FIRST_RETRY = 10 * MINUTE

_SMALL = 5  # Postings. A board twice as large is read twice as often, up to daily.
_GONE_UNTIL_DEAD = 3
_FAILURES_UNTIL_DEAD = 7
_GONE = {"not_found", "redirected", "robots_denied", "host_not_allowed"}


class Priority(IntEnum):
    """Boards that have matched go first. The others go by how long they have been due."""

    MATCHED = 0
    LOCAL = 1
    UNREAD = 2
    OTHER = 3
    DEAD = 4


GIVES_WAY_FOR = {Priority.OTHER: 2 * DAY, Priority.DEAD: 7 * DAY}
"""How long such a board may be overdue before it goes ahead of one in the user's places."""


class ReadResult(Enum):
    """What a run says of its board."""

    READ = auto()
    GONE = auto()
    FAILED = auto()
    REFUSED = auto()  # A 403, a 429 or a bot check, taken to mean that we ask too often.
    KEPT_OUT = auto()  # It met a wait that its host had asked for earlier.
    OFFLINE = auto()
    CRASHED = auto()  # Its process died, perhaps because of another board.
    BUSY = auto()
    INTERRUPTED = auto()


@dataclass(frozen=True, slots=True)
class BoardSchedule:
    priority: int = Priority.UNREAD
    due_at: float = 0
    late_at: float | None = None  # From then on it was not read on time.
    read_at: float | None = None
    failures: int = 0  # In a row.
    failing_since: float | None = None
    size: int = 0  # Postings.
    cost: int = 1  # Requests of its last read.
    has_matched: bool = False
    is_local: bool = False
    awaits_texts: bool = False


def result_of(run: Json) -> ReadResult:
    """`run` is a run's report."""
    codes = {reason["code"] for reason in run["reasons"]}
    said = " ".join(reason["message"] for reason in run["reasons"])
    if "interrupted" in codes:
        return ReadResult.INTERRUPTED
    if codes & {"vendor_refused", "challenge"}:
        return ReadResult.REFUSED
    # An empty list that proves nothing closes nothing, but the board is there and may hire again.
    if run["outcome"] in ("complete", "partial") or codes == {"empty_unconfirmed"}:
        return ReadResult.READ
    if "host_wait" in codes:
        return ReadResult.KEPT_OUT
    if run["outcome"] == "skipped":
        return ReadResult.BUSY
    if "cannot_run" in codes:
        return ReadResult.CRASHED
    if NO_ROUTE in said or NO_NAME_SERVICE in said:
        return ReadResult.OFFLINE
    return ReadResult.GONE if codes & _GONE else ReadResult.FAILED


def planned(board: BoardSchedule, matched_wait: float, jitter: float) -> BoardSchedule:
    """With the priority and the next read that its postings earn. `jitter` is from 0 to 1.

    `matched_wait` is an hour, or longer where the vendor's budget does not allow that.
    """
    if board.read_at is None or board.priority == Priority.DEAD:
        return board
    if board.has_matched:
        priority, wait = Priority.MATCHED, matched_wait
    elif board.is_local:
        priority, wait = Priority.LOCAL, LOCAL_WAIT
    else:
        sooner = _SMALL / max(board.size, _SMALL)
        priority, wait = Priority.OTHER, max(OTHER_WAIT * sooner, LOCAL_WAIT)
    late_at = board.read_at + wait + max(wait / 5, HOUR)
    if board.awaits_texts:
        priority, wait = min(priority, Priority.LOCAL), TEXTS_AGAIN_AFTER
    due_at = board.due_at if board.failures else board.read_at + wait * (1 - 0.1 * jitter)
    return replace(board, priority=priority, due_at=due_at, late_at=late_at)


def after_reading(board: BoardSchedule, size: int, requests: int, now: float) -> BoardSchedule:
    """Call `planned` next."""
    return replace(
        board,
        priority=Priority.OTHER,
        read_at=now,
        failures=0,
        failing_since=None,
        size=size,
        cost=max(requests, 1),
    )


def after_missing(
    board: BoardSchedule, result: ReadResult, now: float, jitter: float, *, vendor_is_down: bool
) -> BoardSchedule:
    """After any run that did not read it."""
    if result in (ReadResult.INTERRUPTED, ReadResult.KEPT_OUT):
        return board
    if result in (ReadResult.BUSY, ReadResult.OFFLINE):
        return replace(board, due_at=now + MINUTE)
    if board.priority == Priority.DEAD:
        return replace(board, due_at=now + DEAD_WAIT * (1 - 0.1 * jitter))
    failures = max(board.failures, 1) if vendor_is_down else board.failures + 1
    board = replace(board, failures=failures, failing_since=board.failing_since or now)
    if result is ReadResult.REFUSED and failures == 1:
        return board  # It stays due, behind the boards that have not failed.
    if not vendor_is_down and _is_dead(board, result):
        return replace(board, priority=Priority.DEAD, due_at=now + DEAD_WAIT * (1 - 0.1 * jitter))
    wait = min(FIRST_RETRY * 4 ** min(failures - 1, 10), OTHER_WAIT)
    return replace(board, due_at=now + wait * (1 + jitter))


def _is_dead(board: BoardSchedule, result: ReadResult) -> bool:
    if result is ReadResult.GONE:
        return board.read_at is None or board.failures >= _GONE_UNTIL_DEAD
    return result is ReadResult.FAILED and board.failures >= _FAILURES_UNTIL_DEAD
