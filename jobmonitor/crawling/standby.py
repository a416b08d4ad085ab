"""Crawlers that stay open, with their connections, and run sources as they are handed in."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable

from jobmonitor.config import Source
from jobmonitor.crawling.crawls import crawler_for
from jobmonitor.runtime.feed import Feed
from jobmonitor.runtime.session import Session
from jobmonitor.spiders import BoardSpider
from jobmonitor.spiders.loader import is_built_in


class Standby:
    """One Crawler for each kind of spider. Use it on the reactor's loop only."""

    def __init__(self, session: Session, on_begin: Callable[[Source], None]) -> None:
        self._session, self._on_begin = session, on_begin
        self._feeds: dict[type[BoardSpider], Feed] = {}
        self._crawls: set[asyncio.Task[None]] = set()
        self._closed = asyncio.Event()

    def add(self, sources: Iterable[tuple[type[BoardSpider], Source]]) -> None:
        if self._closed.is_set():
            return
        self._session.forget_robots()
        groups = defaultdict(list)
        for spider, source in sources:
            groups[spider].append(source)
        for spider, group in groups.items():
            if spider not in self._feeds:
                self._open(spider)
            self._feeds[spider].add(group)
            if any(getattr(source, "browser", False) for source in group):
                self._feeds[spider].stays_open = False  # Chromium is too large to keep waiting.

    def close(self) -> None:
        """Begin no more sources. Those in progress go on, unless the session is stopping."""
        self._closed.set()
        for feed in self._feeds.values():
            feed.close()

    async def wait_closed(self) -> None:
        await self._closed.wait()
        await asyncio.gather(*self._crawls)

    def _open(self, spider: type[BoardSpider]) -> None:
        self._feeds[spider] = feed = Feed(on_begin=self._on_begin)
        # A user's spider and its pipelines may leave work, such as a feed, until it closes.
        feed.stays_open = is_built_in(spider)
        task = asyncio.ensure_future(self._crawl(spider, feed))
        self._crawls.add(task)
        task.add_done_callback(self._crawls.discard)

    async def _crawl(self, spider: type[BoardSpider], feed: Feed) -> None:
        session = self._session
        try:
            await crawler_for(spider).crawl_async(session=session, feed=feed)
            if feed.waiting and not feed.has_begun and not session.stopping:
                raise RuntimeError(f'the spider "{spider.name}" closed before it ran a source')
        except Exception as error:
            session.fail(error)
        del self._feeds[spider]
        if session.stopping:
            self.close()
        elif feed.waiting:  # They came while the Crawler was closing.
            self.add((spider, source) for source in feed.waiting.values())
