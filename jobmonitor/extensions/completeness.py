"""The completeness extension: it starts each source, and alone sets `discovery_complete`."""

import asyncio
import logging
from collections import defaultdict, deque
from dataclasses import replace
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from twisted.python.failure import Failure

from jobmonitor import extract
from jobmonitor.config import Source
from jobmonitor.core.content import fingerprint
from jobmonitor.core.reasons import Reason
from jobmonitor.core.verdict import judge, learn
from jobmonitor.pipelines.outbox import OutboxPipeline, outbox_is_last
from jobmonitor.runtime.arguments import open_session
from jobmonitor.runtime.redaction import redact_logs
from jobmonitor.runtime.session import SOURCES_AT_ONCE_ON_A_HOST, Component, spider_of
from jobmonitor.spiders.engine.run import RUN, Run
from jobmonitor.spiders.engine.site import Site
from jobmonitor.spiders.engine.traversal import Traversal

_TICK = 0.1

logger = logging.getLogger(__name__)


class Completeness(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.spider = spider = spider_of(crawler)
        self._owns_session = "session" not in spider.arguments
        if self._owns_session:
            spider.arguments = open_session(spider.name, spider.arguments, crawler.settings)
        redact_logs(self.session.config.secrets)
        self._work: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self._stopped: Reason | None = None
        for handler, signal in (
            (self._opened, signals.spider_opened),
            (self._idle, signals.spider_idle),
            (self._closed, signals.spider_closed),
            (self._item_settled, signals.item_dropped),
            (self._item_failed, signals.item_error),
            (self._spider_failed, signals.spider_error),
        ):
            crawler.signals.connect(handler, signal)
        if not outbox_is_last(crawler):
            crawler.signals.connect(self._item_settled, signals.item_scraped)

    def _opened(self) -> None:
        self.session.resolver.install()
        self._work = asyncio.ensure_future(self._observe_all())

    async def _observe_all(self) -> None:
        watch = asyncio.ensure_future(self._keep_watch())
        try:
            await self.session.learn_waits()
            queues: dict[str, deque[tuple[Source, Site]]] = defaultdict(deque)
            for source in self.spider.arguments["sources"]:
                site = self._site(source)
                queues[site.host].append((source, site))
            turns = range(SOURCES_AT_ONCE_ON_A_HOST)
            await asyncio.gather(
                *(self._serve(q) for turn in turns for q in queues.values() if turn < len(q))
            )
        except Exception as error:
            self.session.fail(error)
        finally:
            watch.cancel()
            self.session.end_upkeep()
        if not self._is_closing():
            reason = "shutdown" if self.session.stopping else "finished"
            self._closing = asyncio.ensure_future(self._close(reason))

    async def _close(self, reason: str) -> None:
        while not (self.crawler.engine.running or self._is_closing()):
            await asyncio.sleep(0)  # With nothing to do, we get here before the engine has begun.
        if not self._is_closing():
            await self.crawler.engine.close_spider_async(reason=reason)

    def _site(self, source: Source) -> Site:
        try:
            return Site(source, next(self.spider.walk(source)).url, self.spider.hosts(source))
        except Exception:  # The run meets the same fault, and reports it as that source's own.
            return Site(source, "", ())

    async def _serve(self, queue: deque[tuple[Source, Site]]) -> None:
        while queue:
            source, site = queue.popleft()
            async with self.session.room(site.host):
                if self._reason_to_stop():
                    return
                try:
                    await self._observe(source, site)
                except Exception as error:
                    self.session.fail(error)

    async def _observe(self, source: Source, site: Site) -> None:
        session, spider = self.session, self.spider
        lease = await session.ledger.acquire(source.name)
        run = Run(
            source,
            site,
            reader=fingerprint([spider.name, spider.version, extract.VERSION, source.extraction]),
            started_at=session.clock(),
            secrets=session.config.secrets,
            known=lease.known,
            habits=lease.habits,
            eager=bool(self.crawler.settings.getdict("FEEDS")),
        )
        last_page = None
        if lease.token is None:
            run.find("source_busy")
            self._judge(run)
        else:
            last_page = await self._traverse(run)
        assert run.verdict is not None
        habits = learn(run.evidence, run.habits, run.verdict, run.started_at)
        run.habits = replace(habits, last_page=last_page)
        outbox = self.crawler.get_item_pipeline(OutboxPipeline)
        assert outbox is not None
        report = await outbox.commit(run, lease)
        self.crawler.stats.inc_value(f"jobmonitor/{report['outcome']}")
        why = " ".join(reason["message"] for reason in report["reasons"])
        logger.info("%s: %s, %d listed. %s", source.name, report["outcome"], report["listed"], why)
        session.report(report)

    async def _traverse(self, run: Run) -> dict[str, Any] | None:
        """Crawl and judge the run. Returns what the next one may remember of its page."""
        try:
            traversal = Traversal(self.spider, run)
        except Exception as error:
            run.find("internal_error", f"{type(error).__name__}: {error}")
            self._judge(run)
            return None
        self.spider.traversals[run.id] = traversal
        try:
            if not self._reason_to_stop():
                for request in traversal.begin():
                    self.crawler.engine.crawl(request)
                async with asyncio.timeout(run.source.max_run_time):
                    await traversal.settled.wait()
        except TimeoutError:
            if not traversal.listing_is_read:  # Details that are left over are only put off.
                run.find("time_limit")
        finally:
            del self.spider.traversals[run.id]
            run.stop(self._stopped or Reason("time_limit"))
        if stopped := self._reason_to_stop():
            run.find(stopped.code, stopped.detail)
        elif traversal.listing_is_read:
            traversal.details.sum_up()
        self._judge(run)
        return traversal.unchanged.to_remember() if traversal.unchanged else None

    def _judge(self, run: Run) -> None:
        if self.crawler.settings.getbool("HTTPCACHE_ENABLED"):
            run.find("cached")
        run.evidence.ids_lost = len(run.listed.keys() - run.staged_ids)
        run.verdict = judge(
            run.evidence,
            run.habits,
            now=run.started_at,
            allow_empty=run.source.allow_empty,
            collapse_hold=run.source.collapse_hold,
        )

    async def _keep_watch(self) -> None:
        """Scrapy sends no signal when it begins to close; it first waits for our downloads."""
        while True:
            await asyncio.sleep(_TICK)
            self._reason_to_stop()
            self.session.keep_up()

    def _is_closing(self) -> bool:
        slot = self.crawler.engine._slot
        return slot is None or slot.closing is not None

    def _reason_to_stop(self) -> Reason | None:
        if not self._stopped and (self.session.stopping or self._is_closing()):
            by_setting = self.crawler.engine.running and not self.session.stopping
            self._stopped = Reason("crawl_stopped" if by_setting else "interrupted")
            for traversal in self.spider.traversals.values():
                traversal.run.stop(self._stopped)
                traversal.settled.set()
        return self._stopped

    def _idle(self) -> None:
        """Scrapy has nothing left to do, so whatever a run still waits for was dropped."""
        for traversal in self.spider.traversals.values():
            if not traversal.settled.is_set():
                if traversal.open_requests:
                    traversal.run.find("request_lost")
                traversal.settled.set()
        raise DontCloseSpider

    async def _closed(self) -> None:
        self._reason_to_stop()
        if self._work:
            await self._work
        if self._owns_session:
            self.session.ledger.close()

    def _traversal_of(self, response: Any) -> Traversal | None:
        """`response` is a Failure where the item came from an errback."""
        request = getattr(response, "request", None)
        return self.spider.traversals.get(request.meta.get(RUN)) if request else None

    def _item_settled(self, response: Any) -> None:
        if traversal := self._traversal_of(response):
            traversal.item_settled()

    def _item_failed(self, response: Any, failure: Failure) -> None:
        if traversal := self._traversal_of(response):
            traversal.run.find("internal_error", f"a pipeline raised {failure.value!r}")
        self._item_settled(response)

    def _spider_failed(self, response: Any, failure: Failure) -> None:
        if traversal := self._traversal_of(response):
            traversal.run.find("internal_error", repr(failure.value))
            traversal.settled.set()
