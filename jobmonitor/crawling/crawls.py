"""Crawl many sources in this process: one Crawler for each kind of spider, one session for all."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from scrapy.crawler import Crawler

from jobmonitor.config import Config, Source
from jobmonitor.runtime import loop
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.lean_signals import LeanSignals
from jobmonitor.runtime.ledger import Ledger, NoLedger
from jobmonitor.runtime.private import ease_scrapys_import
from jobmonitor.runtime.redaction import redacted_logs
from jobmonitor.runtime.session import Session
from jobmonitor.spiders import BoardSpider, End, Fetch, Page, Reply, Walk
from jobmonitor.spiders.components import LeanSettings
from jobmonitor.spiders.loader import Loader, is_built_in
from jobmonitor.store import Store

Json = dict[str, Any]

# These serve `scrapy crawl`'s log, options and signals. Here they would only cost time.
_UNUSED = {
    "EXTENSIONS": [
        f"scrapy.extensions.{name}"
        for name in (
            *("corestats.CoreStats", "logcount.LogCount", "logstats.LogStats"),
            *("memusage.MemoryUsage", "memdebug.MemoryDebugger", "spiderstate.SpiderState"),
            *("closespider.CloseSpider", "feedexport.FeedExporter"),
        )
    ],
    "DOWNLOADER_MIDDLEWARES": [
        f"scrapy.downloadermiddlewares.{name}"
        for name in (
            *("httpauth.HttpAuthMiddleware", "downloadtimeout.DownloadTimeoutMiddleware"),
            *("stats.DownloaderStats", "httpcache.HttpCacheMiddleware"),
        )
    ],
    "SPIDER_MIDDLEWARES": [
        f"scrapy.spidermiddlewares.{name}"
        for name in (
            *("httperror.HttpErrorMiddleware", "referer.RefererMiddleware"),
            *("urllength.UrlLengthMiddleware", "depth.DepthMiddleware"),
            *("start.StartSpiderMiddleware", "metacopy.MetaCopyDetectionMiddleware"),
        )
    ],
}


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

    With `settings`, Scrapy is set up in full, as `scrapy crawl -s` would have it.
    """
    session = Session(config, Ledger(store), store.clock, pace or Pace(), on_report)
    _drive(session, _by_spider(config, sources), settings)
    return session


def check(
    config: Config,
    sources: Sequence[Source],
    waits: Mapping[str, float] | None = None,
    wrap: Callable[[type[BoardSpider]], type[BoardSpider]] = lambda spider: spider,
) -> list[Json]:
    """Each source's run, with `postings` and `evidence`. Nothing is written anywhere."""
    session = Session(config, NoLedger(waits))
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
            await crawler_for(spider, overrides).crawl_async(session=session, sources=sources)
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
        session.ledger.close()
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


def crawler_for(spider: type[BoardSpider], overrides: Mapping[str, Any] | None = None) -> Crawler:
    ease_scrapys_import()
    settings = LeanSettings()
    settings.setmodule("jobmonitor.settings", priority="project")
    if overrides is not None:
        settings.update(dict(overrides), priority="cmdline")
    elif not spider.custom_settings:
        for name, components in _UNUSED.items():
            settings[name].update(dict.fromkeys(components))
    crawler = Crawler(spider, settings)
    if overrides is None and is_built_in(spider):
        crawler.signals = LeanSignals(crawler)
    return crawler
