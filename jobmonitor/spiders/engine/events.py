"""Our Scrapy signals, in the order in which a run sends them."""

from typing import Any

from scrapy.crawler import Crawler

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


def send(crawler: Crawler, signal: object, **arguments: Any) -> None:
    """Send a signal, and raise what a handler raised. Scrapy would only log it."""
    _raise_failure(crawler.signals.send_catch_log(signal, dont_log=Exception, **arguments))


async def send_async(crawler: Crawler, signal: object, **arguments: Any) -> None:
    sending = crawler.signals.send_catch_log_async(signal, dont_log=Exception, **arguments)
    _raise_failure(await sending)


def _raise_failure(results: list[tuple[Any, Any]]) -> None:
    for _handler, result in results:
        error = getattr(result, "value", result)  # `send_catch_log` wraps it in a Failure.
        if isinstance(error, Exception):
            raise error
