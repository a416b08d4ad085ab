"""Every private name of Scrapy's and Twisted's that we use, each for want of a public one.

An upgrade may change any of them. tests/components/test_private.py says which one it was.
"""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from scrapy import Request, Spider
from scrapy.core.downloader import Slot
from scrapy.crawler import Crawler
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from jobmonitor.core import limits
from jobmonitor.core.errors import Unreadable
from jobmonitor.runtime.spool import Spool
from jobmonitor.runtime.trust import add_authorities

if TYPE_CHECKING:
    from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler

IDLE_CONNECTIONS = 64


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


def limit_idle_connections(handler: "HTTP11DownloadHandler") -> None:
    """Close the connections that have been idle longest, past IDLE_CONNECTIONS.

    Twisted keeps some to every host for four minutes. With hundreds of hosts, that is more sockets
    than a process may have open on macOS (256), or wait for on Windows (512).
    """
    timeouts = list(handler._pool._timeouts.values())  # In the order in which they fell idle.
    for timeout in timeouts[:-IDLE_CONNECTIONS]:
        timeout.reset(0)


def read_large_replies(handler: "HTTP11DownloadHandler") -> None:
    """Make the handler take long header lines, and gather each body in a `Spool`.

    Twisted hangs up at a line of 16 KB. Scrapy gathers a body in memory, up to the size limit.
    """
    scrapys_factory: Any = handler._pool._factory

    class Factory(scrapys_factory):  # type: ignore[misc]
        def buildProtocol(self, address: Any) -> Any:
            connection = super().buildProtocol(address)
            connection.request = partial(_request, connection)
            return connection

    handler._pool._factory = Factory


def _request(connection: Any, request: Any) -> Any:
    answer = type(connection).request(connection, request)
    connection._parser.MAX_LENGTH = limits.HEADER_BYTES
    connection._parser.lineLengthExceeded = _refuse_line
    return answer.addCallback(_spooled)


def _refuse_line(_line: bytes) -> None:
    raise Unreadable("limit_exceeded", f"a header is over {limits.HEADER_BYTES // 1024} KB")


def _spooled(response: Any) -> Any:
    def deliver_body(reader: Any) -> None:
        del response.deliverBody  # Back to the class's own.
        reader._bodybuf = spool = Spool()

        def empty(result: Any) -> Any:
            spool.truncate()
            return result

        reader._finished.addBoth(empty)
        response.deliverBody(reader)

    response.deliverBody = deliver_body
    return response


def share_tls_context(handler: "HTTP11DownloadHandler") -> None:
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
        if self._first is None:
            self._first = self._policy.creatorForNetloc(hostname, port)
            add_authorities(self._first._createConnection.__self__.getContext())
        return type(self._first)(self._first._createConnection, hostname.decode("ascii"))
