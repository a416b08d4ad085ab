"""What our pipelines have in common."""

from typing import Any

from scrapy.crawler import Crawler

from jobmonitor.items import DetailItem, InventoryItem
from jobmonitor.runtime.session import Component, spider_of
from jobmonitor.spiders.engine.run import Run
from jobmonitor.spiders.engine.traversal import Traversal

_OURS = (DetailItem, InventoryItem)


def traversal_of(crawler: Crawler, item: object) -> Traversal | None:
    """None for an item that is not ours, or whose run is over."""
    return spider_of(crawler).traversals.get(item.run_id) if isinstance(item, _OURS) else None


class StagingPipeline(Component):
    """Passes every item on, after `inventory` or `detail` has worked on it and on its run."""

    def process_item(self, item: Any) -> Any:
        if traversal := traversal_of(self.crawler, item):
            (self.detail if isinstance(item, DetailItem) else self.inventory)(traversal.run, item)
        return item

    def inventory(self, run: Run, item: InventoryItem) -> None:
        """Nothing, by default."""

    def detail(self, run: Run, item: DetailItem) -> None:
        """Nothing, by default."""
