"""The sources that one Crawler is to run. More may be added while it works."""

import asyncio
from collections.abc import Callable, Iterable

from jobmonitor.config import Source


class SourceQueue:
    def __init__(
        self,
        sources: Iterable[Source] = (),
        on_begin: Callable[[Source], None] = lambda source: None,
    ) -> None:
        self.stays_open = False
        """Whether the Crawler waits for more once it has run all that it was given."""
        self.waiting: dict[str, Source] = {}
        """The sources that have not begun, by name."""
        self.has_begun = False
        self.changed = asyncio.Event()
        self._on_begin = on_begin
        self._new: list[Source] = []
        self.add(sources)

    def add(self, sources: Iterable[Source]) -> None:
        for source in sources:
            self.waiting[source.name] = source
            self._new.append(source)
        self.changed.set()

    def take_new(self) -> list[Source]:
        """The sources that were added since the last call."""
        new, self._new = self._new, []
        return new

    def begin(self, source: Source) -> bool:
        """Note that the source's turn has come. False if it is no longer wanted."""
        if self.waiting.pop(source.name, None) is None:
            return False
        self.has_begun = True
        self._on_begin(source)
        return True

    def close(self) -> None:
        """Begin no more sources. The Crawler closes when those in progress have ended."""
        self.stays_open = False
        self.waiting.clear()
        self.changed.set()
