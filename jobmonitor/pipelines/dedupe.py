"""Keeps each posting once, however many pages list it and however its link is spelt."""

from itemadapter import ItemAdapter

from jobmonitor.items import InventoryItem
from jobmonitor.pipelines.staging import StagingPipeline
from jobmonitor.spiders.engine.run import Run


class DedupePipeline(StagingPipeline):
    """Where a board has no ids, an item's ids are canonical URLs, so equal ones are one posting."""

    def inventory(self, run: Run, item: InventoryItem) -> None:
        fields = ItemAdapter(item)
        fields["ids"] = [key for key in dict.fromkeys(fields["ids"]) if key not in run.staged_ids]
        run.staged_ids.update(fields["ids"])
