"""Gathers calls that come close together, so that one transaction serves them all."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Call = TypeVar("Call")
Result = TypeVar("Result")


class Group(Generic[Call, Result]):
    """`serve` gives a result for each call. If it raises, so does every call of that group.

    A call waits for others for at most `seconds`, and not at all once `expected()` have come.
    """

    def __init__(
        self,
        serve: Callable[[list[Call]], Awaitable[Sequence[Result]]],
        seconds: float = 0,
        expected: Callable[[], int] = lambda: 1,
    ) -> None:
        self._serve, self._seconds, self._expected = serve, seconds, expected
        self._calls: list[Call] = []
        self._is_full = asyncio.Event()
        self._serving: asyncio.Task[Sequence[Result]] | None = None

    async def call(self, call: Call) -> Result:
        if self._serving is None:
            self._is_full = asyncio.Event()
            self._serving = asyncio.ensure_future(self._gather())
        at = len(self._calls)
        self._calls.append(call)
        if len(self._calls) >= self._expected():
            self._is_full.set()
        results = await asyncio.shield(self._serving)
        return results[at]

    async def _gather(self) -> Sequence[Result]:
        timer = asyncio.get_running_loop().call_later(self._seconds, self._is_full.set)
        await self._is_full.wait()
        timer.cancel()
        calls, self._calls, self._serving = self._calls, [], None
        return await self._serve(calls)
