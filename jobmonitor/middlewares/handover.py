"""Makes a spider wait until its inventory item has been through the pipelines.

Scrapy takes a callback's next output without waiting for that, but the next step of a walk
depends on what the dedupe pipeline makes of the page. This is the spider middleware nearest to
the engine, so an item that it has passed on is sure to be processed.
"""

from collections.abc import AsyncIterator
from typing import Any

from scrapy.http import Response

from jobmonitor.items import InventoryItem
from jobmonitor.runtime.session import Component, traversal_of


class HandoverMiddleware(Component):
    async def process_spider_output(
        self, response: Response, result: AsyncIterator[Any]
    ) -> AsyncIterator[Any]:
        async for output in result:
            is_page = isinstance(output, InventoryItem)
            traversal = traversal_of(self.crawler, output.run_id) if is_page else None
            settling = traversal.expect_settled() if traversal else None
            yield output
            if settling:
                await settling.wait()
