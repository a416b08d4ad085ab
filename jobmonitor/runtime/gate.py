"""A gate is a host's rate limiter: every request to it, from any source, waits its turn here.

Some vendors limit a visitor across all their boards' hosts. Such a vendor has a gate too, which a
request passes after its host's. It keeps the vendor's pace, unless the source has a `delay` under
the usual second: then its user has chosen a faster one.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from scrapy.core.downloader import Slot

from jobmonitor.config.vendors import SharedLimit
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.times import Clock, iso, span
from jobmonitor.spiders.engine.run import SourceRun

_USUAL_DELAY = 1.0


@dataclass(frozen=True, slots=True)
class Pace:
    """How short waits are measured and made."""

    now: Clock = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    shared: bool = False  # Take turns with other processes, at a database write for each request.


class Gate:
    def __init__(
        self, clock: Clock, pace: Pace, take_turn: Callable[[float], Awaitable[float]]
    ) -> None:
        self._take_turn = take_turn
        self.crawl_delay = 0.0
        self.shared: SharedLimit | None = None  # Set at a vendor's gate.
        self.throttle = Slot(concurrency=1, delay=0)  # AutoThrottle sets its delay.
        self._clock, self._pace = clock, pace
        self._turns = asyncio.Lock()
        self._last_delay = 0.0
        self._earlier: deque[float] = deque()  # When the last request left, or the last few.
        self._held_until = -math.inf
        self._held_for: str | None = None
        self._why = ""

    def hold(self, seconds: float, why: str, run: SourceRun | None = None) -> None:
        """Let nothing through for so long. `run` is the one that the host said it to."""
        until = self._pace.now() + seconds
        # A wait that we stored is read back slightly shifted. It must not count as a new one.
        if until > self._held_until + (0 if run else 1):
            self._held_until, self._why, self._held_for = until, why, run.id if run else None

    async def enter(self, run: SourceRun, *behind: "Gate") -> None:
        """Return when a request may leave. Raises Unreadable for a wait over `max_wait`."""
        source, delay = run.source, self._delay_for(run.source.delay)
        counted = self.shared.counted_over if self.shared else 1
        async with self._turns:
            while True:
                now = self._pace.now()
                self.refuse_if_held(run)
                crawl_delay = self.crawl_delay if self.crawl_delay <= source.max_wait else 0
                gap = max(delay, self._last_delay, crawl_delay, self.throttle.delay)
                is_full = len(self._earlier) == counted
                turn = self._earlier[0] + counted * gap if is_full else now
                wait = max(turn, self._held_until) - now
                if wait <= 0 and self._pace.shared and (least := max(delay, crawl_delay)):
                    wait, now = await self._take_turn(least), self._pace.now()
                    self.refuse_if_held(run)
                    wait = max(wait, self._held_until - now)
                if wait <= 0:
                    break
                await self._pace.sleep(wait)
            for gate in behind:
                await gate.enter(run)
                now = self._pace.now()  # Our gap counts from when the request really leaves.
            self._last_delay = delay
            self._earlier.append(now)
            if len(self._earlier) > counted:
                self._earlier.popleft()

    def _delay_for(self, configured: float) -> float:
        if self.shared is None:
            return configured
        return self.shared.gap if configured >= _USUAL_DELAY else min(configured, self.shared.gap)

    def has_queue(self) -> bool:
        """Whether a request is waiting for its turn."""
        return self._turns.locked()

    def refuse_if_held(self, run: SourceRun) -> None:
        left = self._held_until - self._pace.now()
        if left > run.source.max_wait:
            run.not_before = self._clock() + left
            detail = f"{self._why}: {span(left)}, until {iso(run.not_before)}"
            raise Unreadable("rate_limited" if self._held_for == run.id else "host_wait", detail)
