"""How much the market asks of a vendor, when it leaves the vendor alone, and when it says so.

- A vendor has a budget of requests for any 24 hours. Boards that have matched get what they need
  of it, up to half. The others share the rest, but nothing is kept back from a board's first read.
- A refusal rests the vendor. Each further refusal, with no board read in between, doubles the rest.
- When many boards fail in a row, the vendor is down. It is then tried ever less often.
- The user is told once when a vendor is down or keeps refusing, and once when it works again.
- A board that was failing while others were read says nothing of its vendor.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from jobmonitor.core.market.boards import MATCHED_WAIT, BoardSchedule, Priority, ReadResult
from jobmonitor.core.times import DAY, HOUR, MINUTE

FIRST_REST = 15 * MINUTE
LONGEST_REST = 12 * HOUR
LONGEST_PAUSE = HOUR  # Of a vendor that is down.
NEW_HOST_GAP = 0.3  # Seconds. At two look-ups a name, well under what home resolvers allow.

_FAILURES_UNTIL_DOWN = 10
_REFUSALS_UNTIL_TOLD = 3


def gate_name(spider: str) -> str:
    """Of the gate that only the market's requests to a vendor pass. No host has such a name."""
    return f"market {spider}"


class Budget(NamedTuple):
    """In requests."""

    daily: int
    matched_cost: int = 0  # Of reading every board that has matched, once.
    spent: int = 0  # In the last 24 hours.
    spent_on_matched: int = 0

    @property
    def matched_wait(self) -> float:
        return max(MATCHED_WAIT, DAY * self.matched_cost / (self.daily / 2))

    def left_for(self, priority: int) -> float:
        left = self.daily - self.spent
        if priority in (Priority.MATCHED, Priority.UNREAD):
            return left
        reserved = self.matched_cost * DAY / self.matched_wait
        return left - max(reserved - self.spent_on_matched, 0)

    def after_spending(self, requests: int, priority: int) -> "Budget":
        on_matched = requests if priority == Priority.MATCHED else 0
        return self._replace(
            spent=self.spent + requests, spent_on_matched=self.spent_on_matched + on_matched
        )


@dataclass(frozen=True, slots=True)
class VendorState:
    rest_until: float = 0  # It asked for this.
    pause_until: float = 0  # It is down, or we are offline. `sweep --all` does not wait for this.
    setbacks: int = 0  # Rests and pauses since a board was last read.
    set_back_at: float = 0
    failures: int = 0  # Boards in a row.
    read_at: float = 0
    failing_since: float | None = None
    error: str | None = None
    told: bool = False


def is_down(vendor: VendorState, boards: int) -> bool:
    """`boards` is how many it has. A few may each have to fail three times."""
    return vendor.failures >= min(_FAILURES_UNTIL_DOWN, 3 * max(boards, 1))


def is_failing(vendor: VendorState, boards: int) -> bool:
    return is_down(vendor, boards) or vendor.setbacks >= _REFUSALS_UNTIL_TOLD


class BoardRun(NamedTuple):
    board: BoardSchedule  # As it was before the run.
    result: ReadResult
    started_at: float
    error: str | None
    held_the_gate: bool = False  # For the first rest, as long as any Retry-After said.


def after_run(vendor: VendorState, run: BoardRun, boards: int, now: float) -> VendorState:
    # Runs that were under way together met the same trouble, which counts once.
    is_later = run.started_at > vendor.set_back_at
    if run.result is ReadResult.READ:
        if vendor.rest_until and not is_later:
            return vendor
        return VendorState(vendor.rest_until if vendor.rest_until > now else 0, read_at=now)
    if run.result is ReadResult.KEPT_OUT:
        return replace(vendor, rest_until=max(vendor.rest_until, now + MINUTE))
    if run.result is ReadResult.OFFLINE:
        return replace(vendor, pause_until=now + MINUTE)
    if not _speaks_of_the_vendor(vendor, run, now):
        return vendor
    vendor = replace(vendor, failing_since=vendor.failing_since or now, error=run.error)
    if run.result is ReadResult.REFUSED:
        return _rested(vendor, run, now) if is_later else vendor
    vendor = replace(vendor, failures=vendor.failures + 1)
    if is_down(vendor, boards) and is_later:
        pause = min(MINUTE * 2 ** min(vendor.setbacks, 10), LONGEST_PAUSE)
        return replace(
            vendor, pause_until=now + pause, setbacks=vendor.setbacks + 1, set_back_at=now
        )
    return vendor


def _speaks_of_the_vendor(vendor: VendorState, run: BoardRun, now: float) -> bool:
    board = run.board
    if run.result not in (ReadResult.REFUSED, ReadResult.FAILED, ReadResult.GONE):
        return False
    is_a_stale_row = run.result is ReadResult.GONE and board.read_at is None
    if is_a_stale_row and now - vendor.read_at < MINUTE:  # Other boards are being read.
        return False
    return board.priority != Priority.DEAD and not fails_alone(vendor, board)


def fails_alone(vendor: VendorState, board: BoardSchedule) -> bool:
    """Whether another of the vendor's boards has been read since this one began to fail."""
    return board.failing_since is not None and board.failing_since < vendor.read_at


def _rested(vendor: VendorState, run: BoardRun, now: float) -> VendorState:
    rest = min(FIRST_REST * 2 ** min(vendor.setbacks, 10), LONGEST_REST)
    if run.held_the_gate and not vendor.setbacks:
        rest = 0
    return replace(vendor, rest_until=now + rest, setbacks=vendor.setbacks + 1, set_back_at=now)
