"""The rounds extension: it runs each source of a crawl, from its lease to its verdict.

- A source waits for a free slot. Every host's first source goes before any host's second.
- It runs only while we hold its lease, and for no longer than `max_run_time`.
- However it ends, `run_ended` is sent, so that the run is judged and recorded.
- The spider stays open until the last source is done. An error in recording stops them all.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider

from jobmonitor import extract
from jobmonitor.config import Source
from jobmonitor.config.scopes import scope_of
from jobmonitor.config.vendors import shared_limit
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.identity.repairs import profile_to_expect
from jobmonitor.core.postings.content import Job, fingerprint
from jobmonitor.matching.reading import read
from jobmonitor.matching.thin import could_match
from jobmonitor.runtime.arguments import open_session
from jobmonitor.runtime.private import is_closing
from jobmonitor.runtime.session import Component, spider_of, traversals_of
from jobmonitor.runtime.source_queue import SourceQueue
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.run import Site, SourceRun
from jobmonitor.spiders.engine.traversal import Traversal, note_exception
from jobmonitor.store.leases import Lease
from jobmonitor.store.postings.homes import home_in

_TICK = 0.1


class Rounds(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.spider = spider = spider_of(crawler)
        self._owns_session = "session" not in spider.arguments
        if self._owns_session:
            spider.arguments = open_session(spider.name, spider.arguments, crawler.settings)
        arguments = spider.arguments
        self._queue: SourceQueue = arguments.get("queue") or SourceQueue(arguments["sources"])
        self._running: set[asyncio.Task[None]] = set()
        self._work: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self._stopped: Reason | None = None
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._stay_open, signals.spider_idle)
        crawler.signals.connect(self._closed, signals.spider_closed)

    def _opened(self) -> None:
        self._work = asyncio.ensure_future(self._run_all())

    def _stay_open(self) -> None:
        """Scrapy is idle between sources too. We close the spider after the last."""
        raise DontCloseSpider

    async def _closed(self) -> None:
        self._reason_to_stop()
        self._queue.changed.set()
        if self._work:
            await self._work
        if self._owns_session:
            self.session.run_store.close()

    async def _run_all(self) -> None:
        queue = self._queue
        try:
            while True:
                queue.changed.clear()
                if sources := queue.take_new():
                    await self.session.learn_waits()
                    self._start_in_order(sources)
                stopped = self._reason_to_stop()
                if self._running:
                    await self._wait_briefly()
                elif queue.stays_open and not stopped:
                    await queue.changed.wait()
                else:
                    break
        except Exception as error:
            self.session.fail(error)
            self._reason_to_stop()
            await asyncio.gather(*self._running)
        finally:
            self.session.end_upkeep()
        if not is_closing(self.crawler):
            reason = "shutdown" if self.session.stopping else "finished"
            self._closing = asyncio.ensure_future(self._close(reason))

    async def _close(self, reason: str) -> None:
        while not (self.crawler.engine.running or is_closing(self.crawler)):
            await asyncio.sleep(0)  # With nothing to do, we get here before the engine has begun.
        if not is_closing(self.crawler):
            await self.crawler.engine.close_spider_async(reason=reason)

    def _site(self, source: Source) -> Site:
        try:
            return Site(source, next(self.spider.walk(source)).url, self.spider.hosts(source))
        except Exception:  # The run meets the same fault, and reports it as that source's own.
            return Site(source, "", ())

    def _start_in_order(self, sources: list[Source]) -> None:
        """Every host's first source comes before any host's second."""
        ahead: Counter[str] = Counter()
        line = []
        for source in sources:
            site = self._site(source)
            host = self._host_of(source, site)
            line.append((ahead[host], source, site))
            ahead[host] += 1
        for _, source, site in sorted(line, key=lambda entry: entry[0]):
            task = asyncio.ensure_future(self._run_in_turn(source, site))
            self._running.add(task)
            task.add_done_callback(self._finished)

    def _host_of(self, source: Source, site: Site) -> str:
        """Boards that share a vendor's pace count as one host, or they would take every slot."""
        limit = None if source.origin else shared_limit(self.spider, site.host)
        return limit.name if limit else site.host

    async def _run_in_turn(self, source: Source, site: Site) -> None:
        async with self.session.limiter.slot(self._host_of(source, site)):
            try:
                if not self._reason_to_stop() and self._queue.begin(source):
                    await self._run_source(source, site)
            except Exception as error:
                self.session.fail(error)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not self._running:
            self._queue.changed.set()

    async def _run_source(self, source: Source, site: Site) -> None:
        session, spider = self.session, self.spider
        lease = await session.run_store.acquire(source.name)
        run = SourceRun(
            source,
            site,
            reader=fingerprint([spider.name, spider.version, extract.VERSION, source.extraction]),
            started_at=session.clock(),
            secrets=session.config.secrets,
            configured_scope=scope_of(source, session.config),
            known=lease.known,
            profile=profile_to_expect(lease.profile, source.repaired),
            eager=bool(self.crawler.settings.getdict("FEEDS")),
        )
        run.could_match = partial(self._could_match, lease)
        run.recall_scope(lease.schedule.scope)
        traversal = None
        if lease.token is None:
            run.add_reason("source_busy")
        else:
            try:
                traversal = Traversal(spider, run)
            except Exception as error:
                note_exception(run, spider, error)
        if traversal:
            await self._traverse(traversal)
        ended = {"run_id": run.id, "run": run, "lease": lease, "traversal": traversal}
        await events.send(self.crawler, events.run_ended, **ended)

    def _could_match(self, lease: Lease, key: str, job: Job) -> bool:
        rules, now = self.session.config.routing.rules, self.session.clock()
        lease.readings[key] = reading = read(job.as_content(), home_in(lease.home))
        return any(could_match(rule, lease.name, reading, now) for rule in rules)

    async def _traverse(self, traversal: Traversal) -> None:
        run, running = traversal.run, traversals_of(self.crawler)
        running[run.id] = traversal
        try:
            if not self._reason_to_stop():
                for request in traversal.begin():
                    self.crawler.engine.crawl(request)
                async with asyncio.timeout(run.source.max_run_time):
                    await traversal.settled.wait()
        except TimeoutError:
            if not traversal.listing_is_read:  # Details that are left over wait for the next run.
                run.add_reason("time_limit")
        finally:
            del running[run.id]
            traversal.stop(self._stopped or Reason("time_limit"))
        if stopped := self._reason_to_stop():
            run.add_reason(stopped.code, stopped.detail)
        elif traversal.listing_is_read:
            traversal.details.sum_up()

    async def _wait_briefly(self) -> None:
        """Wait briefly, since Scrapy sends no signal when it begins to close."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TICK):
                await self._queue.changed.wait()
        if self._running:
            self.session.keep_up()

    def _reason_to_stop(self) -> Reason | None:
        """The first time that there is one, this also stops every run in progress."""
        if not self._stopped and (self.session.stopping or is_closing(self.crawler)):
            by_setting = self.crawler.engine.running and not self.session.stopping
            self._stopped = Reason("crawl_stopped" if by_setting else "interrupted")
            for traversal in traversals_of(self.crawler).values():
                traversal.stop(self._stopped)
        return self._stopped
