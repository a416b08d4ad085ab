"""What the crawls of one process share: the config, the database, and each host's gate."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self, cast

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobmonitor.config import Config
from jobmonitor.config.market import MarketSource
from jobmonitor.config.vendors import SharedLimit, shared_limit
from jobmonitor.core.errors import Unreadable, UserError
from jobmonitor.core.market.vendors import gate_name
from jobmonitor.core.times import Clock
from jobmonitor.core.urls import host_of
from jobmonitor.runtime.gate import Gate, Pace
from jobmonitor.runtime.limiter import SourceLimiter
from jobmonitor.runtime.resolver import Resolver
from jobmonitor.runtime.run_store import NoRunStore
from jobmonitor.spiders.base import RUN, BoardSpider
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.engine.traversal import Traversal

ROBOTS_KEPT_FOR = 600.0  # Seconds. After that the database is asked again.

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Session:
    config: Config
    run_store: NoRunStore
    clock: Clock = time.time
    pace: Pace = field(default_factory=Pace)
    on_report: Callable[[dict[str, Any]], None] | None = None

    reports: list[dict[str, Any]] = field(default_factory=list)
    error: Exception | None = None  # What stopped the crawl, such as a full disk.
    stopping: bool = False

    resolver: Resolver = field(default_factory=Resolver)
    robots: dict[str, Protego | Unreadable | None] = field(default_factory=dict)
    robots_turns: dict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    _upkeep: asyncio.Task[None] | None = None
    _gates: dict[str, Gate] = field(default_factory=dict)
    _robots_since: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.limiter = SourceLimiter(lambda host: self.gate(host).has_queue())

    def gate(self, host: str) -> Gate:
        if host not in self._gates:
            self._gates[host] = Gate(self.clock, self.pace, partial(self.run_store.take_turn, host))
        return self._gates[host]

    def hold(self, host: str, seconds: float, why: str, run: SourceRun) -> None:
        """Keep this process and every other away from `host` for so long."""
        self.gate(host).hold(seconds, why, run)
        self.run_store.save_wait(host, self.clock() + seconds)

    async def learn_waits(self) -> None:
        """Take on the waits that hosts have asked of other processes."""
        for host, until in (await self.run_store.waits()).items():
            self.gate(host).hold(until - self.clock(), "it said so earlier")

    def keep_up(self) -> None:
        """Call this often: about once a second it renews leases and looks for new waits."""
        if self._upkeep is None or self._upkeep.done():
            self._upkeep = asyncio.ensure_future(self._keep_up())

    async def _keep_up(self) -> None:
        try:
            await self.learn_waits()
            await self.run_store.renew()
        except UserError as error:  # If it lasts, the commit fails too, and says so.
            logger.warning("%s", error)
        await asyncio.sleep(1)

    def end_upkeep(self) -> None:
        if self._upkeep:
            self._upkeep.cancel()

    def forget_robots(self) -> None:
        """For a session that lasts: ask again for a robots.txt that failed, or may have changed."""
        if time.monotonic() - self._robots_since > ROBOTS_KEPT_FOR:
            self.robots, self._robots_since = {}, time.monotonic()
        self.robots = {at: r for at, r in self.robots.items() if not isinstance(r, Unreadable)}

    def report(self, run: dict[str, Any]) -> None:
        self.reports.append(run)
        if self.on_report:
            self.on_report(run)

    def fail(self, error: Exception) -> None:
        self.error, self.stopping = self.error or error, True


class Component:
    """A Scrapy component that serves board spiders only."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not issubclass(crawler.spidercls, BoardSpider):
            raise NotConfigured
        return cls(crawler)

    @property
    def session(self) -> Session:
        return session_of(self.crawler)


def spider_of(crawler: Crawler) -> BoardSpider:
    assert isinstance(crawler.spider, BoardSpider)
    return crawler.spider


def session_of(crawler: Crawler) -> Session:
    session: Session = spider_of(crawler).arguments["session"]
    return session


def gates_for(crawler: Crawler, run: SourceRun, url: str) -> list[str]:
    """The gates on the way to `url`: its host's, then perhaps its vendor's and the market's."""
    names = [host_of(url)]
    if not run.site.allows(url):  # robots.txt may lead to a stranger's host.
        return names
    limit = shared_limit(spider_of(crawler), host_of(run.site.shown(url)))
    limits = [limit] if limit else []
    if isinstance(run.source, MarketSource):  # Its gate sets no pace, and only keeps the rests.
        limits.append(SharedLimit(gate_name(run.source.spider), 0, 1))
    for each in limits:
        session_of(crawler).gate(each.name).shared = each
    return names + [each.name for each in limits]


def traversals_of(crawler: Crawler) -> dict[str, Traversal]:
    """The crawler's runs in progress, by their ids."""
    return cast("dict[str, Traversal]", spider_of(crawler).traversals)


def traversal_of(crawler: Crawler, run_id: Any) -> Traversal | None:
    """None once the run is over."""
    return traversals_of(crawler).get(run_id)


def traversal_behind(crawler: Crawler, response: Any) -> Traversal | None:
    """`response` is as Scrapy's signals give it: a Failure where an errback was called."""
    request = getattr(response, "request", None)
    return traversal_of(crawler, request.meta.get(RUN)) if request else None


def run_of(crawler: Crawler, request: Request) -> SourceRun:
    traversal = traversal_of(crawler, request.meta.get(RUN))
    if traversal is None:
        raise Unreadable("request_lost", "it belongs to no source that is running")
    return traversal.run
