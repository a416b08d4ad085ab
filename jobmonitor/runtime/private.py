"""Every private name of Scrapy's and Twisted's that we use, each for want of a public one.

An upgrade may change any of them. tests/components/test_private.py says which one it was.
"""

import asyncio
from typing import Any

from scrapy import Request, Spider
from scrapy.core.downloader import Slot
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer


def is_closing(crawler: Crawler) -> bool:
    """Whether the spider has begun to close. Scrapy signals that only once downloads have ended."""
    slot = crawler.engine._slot
    return slot is None or slot.closing is not None


def loop_of(reactor: Any) -> asyncio.AbstractEventLoop:
    """The loop beneath an asyncio reactor, whoever installed it."""
    loop: asyncio.AbstractEventLoop = reactor._asyncioEventloop
    return loop


class SlotThrottle(AutoThrottle):
    """AutoThrottle, setting the delay of a slot that the subclass picks."""

    def slot_for(self, request: Request) -> tuple[str, Slot]:
        """The slot's name for the log, and the slot."""
        raise NotImplementedError

    def _get_slot(self, request: Request, spider: Spider) -> tuple[str | None, Slot | None]:
        return self.slot_for(request)

    def _adjust_delay(self, slot: Slot, latency: float, response: Response) -> None:
        # Scrapy lets only a 200 shorten the delay. At a host whose boards all answer 304, one
        # slow answer would then set the pace for good.
        if response.status == 304:
            response = Response(response.url)
        super()._adjust_delay(slot, latency, response)


def share_tls_context(handler: HTTP11DownloadHandler) -> None:
    """Make the handler use one TLS context for all its connections.

    Scrapy builds one for each, and each reads the system's certificates again: about 15 ms, which
    is more than the rest of a quiet board's run. The setting that could change this is deprecated.
    """
    policy: Any = _SharedContext(handler._contextFactory)
    handler._contextFactory = policy


@implementer(IPolicyForHTTPS)
class _SharedContext:
    def __init__(self, policy: Any) -> None:
        self._policy = policy
        self._first: Any = None

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        """The first connection's options, with this connection's host name to check."""
        self._first = self._first or self._policy.creatorForNetloc(hostname, port)
        if not hasattr(self._first, "_createConnection"):  # Slower, but still right.
            return self._policy.creatorForNetloc(hostname, port)
        return type(self._first)(self._first._createConnection, hostname.decode("ascii"))
