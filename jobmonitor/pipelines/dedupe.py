"""Decides which posting each listed row is, and keeps each posting once.

A posting is the board's own id, else its canonical URL, however many pages list it and however
its link is spelt. The spider waits for each page to come through here, because only the distinct
postings tell it whether to go on. Once the listing is read, its rows are identified as a whole.
"""

from weakref import WeakKeyDictionary

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from jobmonitor.pipelines.base import RunPipeline
from jobmonitor.pipelines.intake import Intake
from jobmonitor.spiders.engine import events
from jobmonitor.spiders.engine.rows import RowReader
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.engine.traversal import Traversal


class DedupePipeline(RunPipeline):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._intakes: WeakKeyDictionary[SourceRun, Intake] = WeakKeyDictionary()
        crawler.signals.connect(self._page_lost, events.page_lost)
        crawler.signals.connect(self._settle, events.listing_read)

    def inventory(self, traversal: Traversal, item: ItemAdapter) -> None:
        """Leave in the item the ids of the postings that no earlier page listed."""
        listing = traversal.listing
        if listing.in_hand is None:  # An unchanged page, whose ids are those that were stored.
            return
        traversal.run.evidence.ids_lost += len(set(listing.in_hand.labels) - set(item["ids"]))
        item["ids"] = self._intake(traversal.run).add(listing.in_hand, listing.reader)

    def _page_lost(self, traversal: Traversal) -> None:
        """The run will be partial, but the page's new postings are still worth announcing."""
        listing = traversal.listing
        assert listing.in_hand is not None
        self._intake(traversal.run).add(listing.in_hand, listing.reader)

    def _settle(self, run: SourceRun, reader: RowReader, is_window: bool) -> None:
        self._intake(run).settle(reader, is_window=is_window)

    def _intake(self, run: SourceRun) -> Intake:
        if run not in self._intakes:
            self._intakes[run] = Intake(run.profile.identity)
        return self._intakes[run]
