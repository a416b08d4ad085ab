"""How many sources run at once. Their number is what bounds memory and open sockets."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager

MOST_RUNS = 64
MOST_RUNS_ON_A_HOST = 8
SLOW_AFTER = 2.0  # Seconds.
MOST_SLOW = 128
MOST_SLOW_ON_A_HOST = 8


class SourceLimiter:
    """A run needs two slots: one of the process's, and one of its host's.

    A slow run gives its slots to the next in line and carries on, so that slow boards do not
    keep quick ones waiting.
    """

    def __init__(self, has_queue: Callable[[str], bool]) -> None:
        """`has_queue` says whether requests are waiting for their turn at a host."""
        self._has_queue = has_queue
        self._slots = asyncio.Semaphore(MOST_RUNS)
        self._slots_on: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(MOST_RUNS_ON_A_HOST)
        )
        self._slow = 0
        self._slow_on: Counter[str] = Counter()

    @asynccontextmanager
    async def slot(self, host: str) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle
        with ExitStack() as on_host, ExitStack() as in_process, ExitStack() as as_slow:
            await self._slots_on[host].acquire()
            on_host.callback(self._slots_on[host].release)
            await self._slots.acquire()
            in_process.callback(self._slots.release)

            def release_if_slow() -> None:
                nonlocal timer
                if self._slow >= MOST_SLOW:
                    timer = loop.call_later(SLOW_AFTER, release_if_slow)
                    return
                in_process.close()
                self._slow += 1
                self._slow_on[host] += 1
                as_slow.callback(self._forget_slow, host)
                # Where the host's `delay` is what makes runs slow, one more would only wait too.
                if self._slow_on[host] <= MOST_SLOW_ON_A_HOST and not self._has_queue(host):
                    on_host.close()

            timer = loop.call_later(SLOW_AFTER, release_if_slow)
            try:
                yield
            finally:
                timer.cancel()

    def _forget_slow(self, host: str) -> None:
        self._slow -= 1
        self._slow_on[host] -= 1
