"""Our Scrapy signals, in the order in which a run sends them."""

from inspect import isawaitable
from typing import Any

from scrapy.crawler import Crawler
from twisted.python.failure import Failure

run_ended = object()
"""`run_id`, `run`, `lease`, `traversal` (or None): nothing is left to fetch."""
run_judged = object()
"""`run`, `lease`: the completeness extension has set the verdict."""
run_planned = object()
"""`plan`, `lease`: the diff pipeline has worked out the changes."""


async def send(crawler: Crawler, signal: object, **arguments: Any) -> None:
    """Await the handlers in turn, and raise what one raises. Scrapy would only log it."""
    for _handler, result in crawler.signals.send_catch_log(signal, dont_log=Exception, **arguments):
        if isinstance(result, Failure):
            result.raiseException()
        if isawaitable(result):
            await result
