"""Requests of which each depends on the last one's answer, with a crawl's manners throughout.

A `Peek` asks for one page as a source would be given it, or as the browser shows it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from jobmonitor.config import Config, Source
from jobmonitor.config.validation import build_source
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.shapes import Json
from jobmonitor.runtime.crawls import CrawlerPool, drive, fetcher
from jobmonitor.runtime.run_store import NoRunStore
from jobmonitor.runtime.session import Session
from jobmonitor.spiders import BoardSpider, End, Fetch, Page, Reply, Walk
from jobmonitor.spiders.loader import Loader
from jobmonitor.spiders.tab import SEEN, VISIT, Tab, Traffic, Visit


@dataclass(frozen=True, slots=True)
class Peek:
    """With `traffic`, the page is shown in the browser, and its requests are noted there."""

    fetch: Fetch
    keys: Mapping[str, Any] = field(default_factory=dict)  # Of a source, such as `allowed_hosts`.
    traffic: Traffic | None = None


def peeker(peeks: Mapping[str, Peek], replies: dict[str, Reply]) -> type[BoardSpider]:
    """A spider that carries out each source's peek. Both tables go by the source's name."""

    class Peeker(BoardSpider):
        name = "peek"

        def walk(self, source: Source) -> Walk:
            peek = peeks[source.name]
            meta = {VISIT: Visit(_as_shown, traffic=peek.traffic)} if peek.traffic else {}
            yield replace(peek.fetch, meta=meta)
            return End("one page was asked for")

        def read_page(self, source: Source, reply: Reply) -> Page:
            replies[source.name] = reply.meta.get(SEEN, reply)
            return Page([])

    return Peeker


async def _as_shown(tab: Tab) -> Reply:
    view = await tab.settled(bool)
    with suppress(Unreadable):  # Some lists are loaded only once they are scrolled to.
        await tab.scroll("body")
        view = await tab.settled(bool)
    return view


Work = Callable[[], Coroutine[Any, Any, None]]

_TIMEOUTS_FOR_A_PAGE = 8  # With robots.txt and retries. Someone waits, and a page may never end.
_TICK = 0.1  # Seconds between looks at whether the session was stopped.


class Inquiry:
    """Writes nothing. Each host's pace, waits and robots.txt last from one `do` to the next."""

    def __init__(self, config: Config, waits: Mapping[str, float]) -> None:
        self._config, self._loader = config, Loader.from_config(config)
        self._session = Session(config, NoRunStore(waits), on_report=self._answer)
        self._numbers = count()
        self._awaited: dict[str, asyncio.Future[Json]] = {}
        self._replies: dict[str, Reply] = {}
        self._fetcher = fetcher(self._replies)
        self._peeks: dict[str, Peek] = {}
        self._peeker = peeker(self._peeks, self._replies)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_turns: dict[str, float] = defaultdict(float)

    def do(self, works: Iterable[Work]) -> None:
        """Run them side by side on the reactor's loop, where they may await the methods below."""
        drive(self._session, lambda: self._do(works))
        if self._session.stopping:
            raise KeyboardInterrupt

    async def check(self, table: Mapping[str, Any]) -> Json:
        """The run of a source with these keys, with its postings."""
        return await self.run(self._loader.board_spider(table["spider"]), self._source(table))

    async def fetch(self, url: str, origin: str | None = None) -> Reply | Unreadable:
        keys = {"origin": origin} if origin else {}
        source = self._source({**keys, "spider": self._fetcher.name, "url": url})
        return await self._reply_to(self._fetcher, source)

    async def peek(self, peek: Peek) -> Reply | Unreadable:
        source = self._source({**peek.keys, "spider": self._peeker.name, "url": peek.fetch.url})
        self._peeks[source.name] = peek
        try:
            return await self._reply_to(self._peeker, source)
        finally:
            del self._peeks[source.name]

    async def _reply_to(self, spider: type[BoardSpider], source: Source) -> Reply | Unreadable:
        longest = min(source.max_run_time, _TIMEOUTS_FOR_A_PAGE * source.timeout + source.max_wait)
        source = source.model_copy(update={"max_run_time": longest})
        reason = (await self.run(spider, source))["reasons"][0]
        return self._replies.pop(source.name, None) or Unreadable(reason["code"], reason["message"])

    async def check_in_turn(self, table: Mapping[str, Any]) -> Json:
        """One at a time and `delay` apart for each spider, whatever hosts they go to."""
        pace, spider = self._session.pace, table["spider"]
        async with self._turns[spider]:
            await pace.sleep(max(0, self._next_turns[spider] - pace.now()))
            run = await self.check(table)
            self._next_turns[spider] = pace.now() + self._config.defaults.delay
            return run

    async def run(self, spider: type[BoardSpider], source: Source) -> Json:
        self._awaited[source.name] = asyncio.get_running_loop().create_future()
        self._standby.add([(spider, source)])
        return await self._awaited[source.name]

    def _source(self, table: Mapping[str, Any]) -> Source:
        return build_source(str(next(self._numbers)), table, self._config)

    def _answer(self, run: Json) -> None:
        self._session.reports.clear()  # Or every board's postings would stay in memory.
        answer = self._awaited.pop(run["source"])
        if not (answer.done() or self._session.stopping):
            answer.set_result(run)

    async def _do(self, works: Iterable[Work]) -> None:
        self._standby = CrawlerPool(self._session, lambda source: None)
        going = {asyncio.ensure_future(work()) for work in works}
        try:
            while going and not self._session.stopping:
                ended, going = await asyncio.wait(going, timeout=_TICK)
                for task in ended:
                    if isinstance(error := task.exception(), Exception):
                        self._session.fail(error)
        finally:
            for task in going:
                task.cancel()
            await asyncio.gather(*going, return_exceptions=True)
            self._standby.close()
            await self._standby.wait_closed()
