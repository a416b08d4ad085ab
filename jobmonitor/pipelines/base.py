"""What our pipelines have in common."""

from typing import Any

from itemadapter import ItemAdapter

from jobmonitor.runtime.session import Component, traversal_of
from jobmonitor.spiders.engine.traversal import Traversal


class RunPipeline(Component):
    """Works on the items of a run in progress, and passes every item on.

    Items are told apart by their fields, since an earlier pipeline may have changed their class.
    """

    def process_item(self, item: Any) -> Any:
        try:
            fields = ItemAdapter(item)
        except TypeError:  # An earlier pipeline returned no item. The run will find one lost.
            return item
        if traversal := traversal_of(self.crawler, fields.get("run_id")):
            if "ids" in fields.field_names():
                self.inventory(traversal, fields)
            else:
                self.detail(traversal, fields)
        return item

    def inventory(self, traversal: Traversal, item: ItemAdapter) -> None:
        """Nothing, by default."""

    def detail(self, traversal: Traversal, item: ItemAdapter) -> None:
        """Nothing, by default."""
