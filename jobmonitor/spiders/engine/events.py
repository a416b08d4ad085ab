"""Our Scrapy signals, in the order in which a run sends them."""

from inspect import isawaitable
from typing import Any

from scrapy.crawler import Crawler
from twisted.python.failure import Failure

page_lost = object()
"""`traversal`: its inventory item was dropped before it reached the dedupe pipeline."""
listing_read = object()
"""`run`, `reader`, `is_window`: a walk has come to its end, so the inventory is all there."""
run_ended = object()
"""`run`, `lease`, `traversal`: nothing is left to fetch. `traversal` may be None."""
run_judged = object()
"""`run`, `lease`: the completeness extension has set the verdict."""
run_planned = object()
"""`plan`, `lease`: the diff pipeline has worked out the changes."""


def send(crawler: Crawler, signal: object, **arguments: Any) -> list[Any]:
    """Returns what the handlers returned, or raises what one raised. Scrapy would only log it."""
    answers = crawler.signals.send_catch_log(signal, dont_log=Exception, **arguments)
    for _handler, result in answers:
        if isinstance(result, Failure):
            result.raiseException()
    return [result for _handler, result in answers]


async def send_async(crawler: Crawler, signal: object, **arguments: Any) -> None:
    """As `send`, and await the handlers in turn. Scrapy's own way makes a task for each."""
    for result in send(crawler, signal, **arguments):
        if isawaitable(result):
            await result
