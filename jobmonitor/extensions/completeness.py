"""The completeness extension: it watches for losses, and alone sets `discovery_complete`.

- A run ends once each of its requests has been answered and each item has left the pipelines.
- If Scrapy goes idle before that, something was dropped, and the run is not complete.
- An exception in a spider or pipeline degrades the run.
- `DropItem` on a posting is no loss: the posting is listed, and not wanted.
"""

from dataclasses import replace
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from jobmonitor.config.market import MarketSource
from jobmonitor.core.completeness.verdict import judge, learn
from jobmonitor.items import is_inventory
from jobmonitor.runtime.session import Component, traversal_behind, traversals_of
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.engine.traversal import Traversal
from jobmonitor.store.leases import Lease


class Completeness(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        for handler, signal in (
            (self._idle, signals.spider_idle),
            (self._item_scraped, signals.item_scraped),
            (self._item_dropped, signals.item_dropped),
            (self._pipeline_failed, signals.item_error),
            (self._spider_failed, signals.spider_error),
            (self._judge, events.run_ended),
        ):
            crawler.signals.connect(handler, signal)

    async def _judge(self, run: SourceRun, lease: Lease, traversal: Traversal | None) -> None:
        if self.crawler.settings.getbool("HTTPCACHE_ENABLED"):
            run.add_reason("cached")
        run.verdict = judge(
            run.evidence,
            run.profile,
            now=run.started_at,
            allow_empty=run.source.allow_empty or _is_an_idle_market_board(run),
            collapse_hold=run.source.collapse_hold,
        )
        profile = learn(run.evidence, run.profile, run.verdict, run.started_at)
        run.profile = replace(
            profile, last_page=traversal.page_to_remember() if traversal else None
        )
        await events.send(self.crawler, events.run_judged, run=run, lease=lease)

    def _idle(self) -> None:
        """Scrapy has nothing left to do, so whatever a run still waits for was dropped."""
        for traversal in traversals_of(self.crawler).values():
            if not traversal.settled.is_set():
                if traversal.open_requests:
                    traversal.run.add_reason("request_lost")
                traversal.settled.set()

    def _item_scraped(self, response: Any) -> None:
        if traversal := traversal_behind(self.crawler, response):
            traversal.item_settled()

    def _item_dropped(self, item: Any, response: Any) -> None:
        if traversal := traversal_behind(self.crawler, response):
            fields, run = ItemAdapter(item), traversal.run
            key = None if is_inventory(fields) else fields.get("id")
            # Once the diff pipeline has had a posting, dropping it only keeps it out of feeds.
            if key in run.listed and key not in run.evidence.details_staged:
                traversal.details.note_dropped(key, fields.get("error"))
                run.evidence.items_staged += 1
            traversal.item_settled()

    def _pipeline_failed(self, response: Any, failure: Failure) -> None:
        if (traversal := traversal_behind(self.crawler, response)) and failure.value:
            traversal.note_exception(failure.value, "a pipeline raised ")
            traversal.item_settled()

    def _spider_failed(self, response: Any, failure: Failure) -> None:
        if (traversal := traversal_behind(self.crawler, response)) and failure.value:
            traversal.note_exception(failure.value)
            traversal.settled.set()


def _is_an_idle_market_board(run: SourceRun) -> bool:
    """Nobody can confirm that a stranger's board is empty, and with nothing open nothing closes."""
    is_market = isinstance(run.source, MarketSource)
    return is_market and not any(posting.is_open for posting in run.known.values())
