"""Keeps each posting once in a run, however many rows and pages list it.

It reads nothing but the item:

- Rows with the same `id` are one posting, and the first of them stays.
- A row that an earlier pipeline took out of `ids` is taken out of `rows` too.
- `ids` leaves with the ids of the rows that stayed.
"""

from collections import defaultdict
from typing import Any

from scrapy.crawler import Crawler

from jobmonitor.items import ItemFields, fields_of, is_inventory
from jobmonitor.runtime.session import Component
from jobmonitor.spiders.engine import events


class DedupePipeline(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._seen: dict[str, set[str]] = defaultdict(set)  # Postings' ids, by the run's id.
        crawler.signals.connect(self._forget, events.run_ended)

    def process_item(self, item: Any) -> Any:
        if (page := fields_of(item)) is not None and is_inventory(page):
            self._drop_repeats(page)
        return item

    def _drop_repeats(self, page: ItemFields) -> None:
        seen, named = self._seen[page["run_id"]], set(page["ids"])
        kept = []
        for row in page.get("rows", ()):
            is_named = row["id"] in named or row["link"] in named or row["title"] in named
            if is_named and row["id"] not in seen:
                seen.add(row["id"])
                kept.append(row)
        page["rows"] = kept
        page["ids"] = [row["id"] for row in kept]

    def _forget(self, run_id: str) -> None:
        self._seen.pop(run_id, None)
