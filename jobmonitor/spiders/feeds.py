"""CSV feeds. A table has one header, so it holds the postings and not the listing pages."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson
from itemadapter import ItemAdapter
from scrapy.exporters import CsvItemExporter
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobmonitor.core.display import inert
from jobmonitor.core.money import format_salary


def set_up_csv_feeds(settings: BaseSettings) -> None:
    """Keep inventory items out of each CSV feed that does not choose its own items."""
    feeds = settings.getdict("FEEDS")
    for uri, options in feeds.items():
        is_csv = options.get("format", Path(str(uri)).suffix.removeprefix(".")) == "csv"
        if is_csv and not options.keys() & {"item_classes", "item_filter"}:
            feeds[uri] = {**options, "item_filter": f"{__name__}.PostingsOnly"}
    # Above the command line, whose `-O` Scrapy merges in once more after this.
    settings.set("FEEDS", feeds, priority=SETTINGS_PRIORITIES["cmdline"] + 1)


class PostingsOnly:
    def __init__(self, feed_options: Mapping[str, Any]) -> None:
        self._wants_pages = "ids" in (feed_options.get("fields") or ())

    def accepts(self, item: Any) -> bool:
        return self._wants_pages or "ids" not in ItemAdapter(item)


class PostingCsvExporter(CsvItemExporter):
    """Writes places and pay as people read them, and keeps a board's text from being a formula."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if name == "salary" and ItemAdapter.is_item(value):
            value = format_salary(ItemAdapter(value).asdict())
        elif name == "locations" and isinstance(value, list | tuple):
            value = "; ".join(value)
        elif name == "extra":
            value = orjson.dumps(value).decode() if value else ""
        else:
            value = super().serialize_field(field, name, value)
        return inert(value) if isinstance(value, str) else value
