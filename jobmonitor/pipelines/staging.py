"""What our pipelines have in common."""

from typing import Any

from jobmonitor.extensions.session import Component, spider_of
from jobmonitor.items import DetailItem, InventoryItem
from jobmonitor.spiders.engine.run import Run


class StagingPipeline(Component):
    """Passes every item on, after `inventory` or `detail` has worked on it and on its run."""

    def process_item(self, item: Any) -> Any:
        if isinstance(item, InventoryItem | DetailItem):
            traversal = spider_of(self.crawler).traversals.get(item.run_id)
            if traversal and isinstance(item, DetailItem):
                self.detail(traversal.run, item)
            elif traversal and isinstance(item, InventoryItem):
                self.inventory(traversal.run, item)
        return item

    def inventory(self, run: Run, item: InventoryItem) -> None:
        """Nothing, by default."""

    def detail(self, run: Run, item: DetailItem) -> None:
        """Nothing, by default."""
