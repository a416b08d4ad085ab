"""The base of the pipelines that work on a run in progress."""

from typing import Any

from jobmonitor.items import ItemFields, fields_of, is_inventory
from jobmonitor.runtime.session import Component, traversal_of
from jobmonitor.spiders.engine.run import SourceRun


class RunPipeline(Component):
    """Hands each item, with its run, to `inventory` or `detail`, and passes it on."""

    def process_item(self, item: Any) -> Any:
        fields = fields_of(item)
        if fields is None:  # An earlier pipeline lost it, so the run is partial.
            return item
        if traversal := traversal_of(self.crawler, fields.get("run_id")):
            if is_inventory(fields):
                self.inventory(traversal.run, fields)
            else:
                self.detail(traversal.run, fields)
        return item

    def inventory(self, run: SourceRun, item: ItemFields) -> None:
        """Nothing, by default."""

    def detail(self, run: SourceRun, item: ItemFields) -> None:
        """Nothing, by default."""
