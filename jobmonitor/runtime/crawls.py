"""Crawls many sources in this process: one Crawler for each kind of spider, one session for all.

- `crawl` and `check` run the sources that they are given, and return. `check` records nothing,
  and leaves out the project's own pipelines and feeds.
- `CrawlerPool` keeps Crawlers open, with their connections, for sources that are handed in later.
- An error outside a run, such as a full disk, stops every Crawler and is raised to the caller.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from scrapy.crawler import Crawler

from jobmonitor.config import Config, Source
from jobmonitor.core.shapes import Json
from jobmonitor.runtime import loop
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.project import NO_OUTPUT, OUR_MODULE, project_settings
from jobmonitor.runtime.redaction import redacted_logs
from jobmonitor.runtime.run_store import NoRunStore, RunStore
from jobmonitor.runtime.session import Session
from jobmonitor.runtime.source_queue import SourceQueue
from jobmonitor.spiders import BoardSpider, End, Fetch, Page, Reply, Walk
from jobmonitor.spiders.loader import Loader, is_built_in
from jobmonitor.store import Store


def crawl(
    config: Config,
    store: Store,
    sources: Sequence[Source],
    *,
    on_report: Callable[[Json], None] | None = None,
    pace: Pace | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Session:
    """Crawl and record the sources. The session has their `reports`, and tells of `stopping`.

    `settings` override the project's Scrapy settings, as `scrapy crawl -s` does.
    """
    session = Session(config, RunStore(store), store.clock, pace or Pace(), on_report)
    _drive(session, _by_spider(config, sources), settings)
    return session


def check(
    config: Config,
    sources: Sequence[Source],
    waits: Mapping[str, float] | None = None,
    wrap: Callable[[type[BoardSpider]], type[BoardSpider]] = lambda spider: spider,
) -> list[Json]:
    """Each source's run, with `postings` and `evidence`. Nothing is written anywhere."""
    session = Session(config, NoRunStore(waits))
    groups = _by_spider(config, sources)
    _drive(session, {wrap(spider): group for spider, group in groups.items()}, None)
    if session.stopping:
        raise KeyboardInterrupt
    return session.reports


def fetcher(replies: dict[str, Reply]) -> type[BoardSpider]:
    """A spider that puts each source's one page into `replies`, under the source's name."""

    class Fetcher(BoardSpider):
        name = "fetch"

        def walk(self, source: Source) -> Walk:
            yield Fetch(source.url or "")
            return End("one page was asked for")

        def read_page(self, source: Source, reply: Reply) -> Page:
            replies[source.name] = reply
            return Page([])

    return Fetcher


def _by_spider(config: Config, sources: Sequence[Source]) -> dict[type[BoardSpider], list[Source]]:
    by_name = defaultdict(list)
    for source in sources:
        by_name[source.spider].append(source)
    loader = Loader.from_config(config)
    return {loader.board_spider(name): group for name, group in by_name.items()}


def _drive(
    session: Session,
    groups: Mapping[type[BoardSpider], list[Source]],
    overrides: Mapping[str, Any] | None,
) -> None:
    async def crawl_one(spider: type[BoardSpider], sources: list[Source]) -> None:
        try:
            crawler = crawler_for(spider, session, overrides)
            await crawler.crawl_async(session=session, sources=sources)
        except Exception as error:  # The others must end too, or they would wake in the next call.
            session.fail(error)

    async def crawl_all() -> None:
        await asyncio.gather(*(crawl_one(*group) for group in groups.items()))

    drive(session, crawl_all)
    order = {source.name: source for sources in groups.values() for source in sources}
    places = {name: at for at, name in enumerate({**session.config.sources, **order})}
    session.reports.sort(key=lambda run: places[run["source"]])


def drive(session: Session, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Do the session's `work` on the reactor's loop. Raises what stopped the session."""

    async def with_a_safe_log() -> None:
        with redacted_logs(session.config.secrets), _no_log_by_default():
            await work()

    try:
        loop.wait(with_a_safe_log, lambda: setattr(session, "stopping", True))
    finally:
        session.run_store.close()
    if session.error:
        raise session.error


@contextmanager
def _no_log_by_default() -> Iterator[None]:
    """Runs say what went wrong. Python would print it too, in a program that has set up no log."""
    loggers = [logging.getLogger(name) for name in ("scrapy", "jobmonitor")]
    handler = logging.NullHandler()
    for logger in loggers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)


def crawler_for(
    spider: type[BoardSpider], session: Session, overrides: Mapping[str, Any] | None = None
) -> Crawler:
    settings = project_settings(session.config.path)
    if type(session.run_store) is NoRunStore:  # `check` and `add` record nothing.
        settings.setdict(NO_OUTPUT, priority="project")
    settings.setdict(dict(overrides or {}), priority="cmdline")
    return Crawler(spider, settings)


class CrawlerPool:
    """One Crawler for each kind of spider. Use it on the reactor's loop only."""

    def __init__(self, session: Session, on_begin: Callable[[Source], None]) -> None:
        self._session, self._on_begin = session, on_begin
        self._queues: dict[type[BoardSpider], SourceQueue] = {}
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
            if spider not in self._queues:
                self._open(spider)
            self._queues[spider].add(group)
            if any(getattr(source, "browser", False) for source in group):
                self._queues[spider].stays_open = False  # Chromium is too large to keep waiting.

    def close(self) -> None:
        """Begin no more sources. Those in progress go on, unless the session is stopping."""
        self._closed.set()
        for queue in self._queues.values():
            queue.close()

    async def wait_closed(self) -> None:
        await self._closed.wait()
        await asyncio.gather(*self._crawls)

    def _open(self, spider: type[BoardSpider]) -> None:
        self._queues[spider] = queue = SourceQueue(on_begin=self._on_begin)
        queue.stays_open = True
        task = asyncio.ensure_future(self._crawl(spider, queue))
        self._crawls.add(task)
        task.add_done_callback(self._crawls.discard)

    async def _crawl(self, spider: type[BoardSpider], queue: SourceQueue) -> None:
        session = self._session
        try:
            crawler = crawler_for(spider, session)
            # A user's spider or pipeline may leave work, such as a feed, until the spider closes.
            if not is_built_in(spider) or crawler.settings["SETTINGS_MODULE"] != OUR_MODULE:
                queue.stays_open = False
            await crawler.crawl_async(session=session, queue=queue)
            if queue.waiting and not queue.has_begun and not session.stopping:
                raise RuntimeError(f'the spider "{spider.name}" closed before it ran a source')
        except Exception as error:
            session.fail(error)
        del self._queues[spider]
        if session.stopping:
            self.close()
        elif queue.waiting:  # They came while the Crawler was closing.
            self.add((spider, source) for source in queue.waiting.values())
