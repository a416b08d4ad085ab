import asyncio

from jobmonitor.config.values import seconds
from jobmonitor.core.times import from_iso


class Clock:
    """Stands still until it is told to move."""

    def __init__(self, start="2026-03-02T09:00:00Z"):
        self.now = from_iso(start)

    def __call__(self):
        return self.now

    def advance(self, duration):
        self.now += seconds(duration) if isinstance(duration, str) else duration

    async def sleep(self, duration):
        self.now += max(duration, 1e-6)  # Less would be lost in rounding.
        await asyncio.sleep(0)
