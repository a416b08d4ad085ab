"""One test for each private name in `jobmonitor.runtime.private`. An upgrade fails here first."""

import asyncio
import inspect
import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider, signals
from scrapy.core.downloader import Slot
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.extensions.throttle import AutoThrottle
from scrapy.http import Response
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import Clock
from twisted.protocols.tls import TLSMemoryBIOFactory

from jobmonitor.runtime import private
from jobmonitor.testing.server import Answer

pytestmark = pytest.mark.in_reactor


def changed(name):
    return f"An upgrade has changed the private {name}: mend jobmonitor/runtime/private.py."


@pytest.fixture
def handler():
    return HTTP11DownloadHandler(Crawler(Spider, {"DOWNLOAD_VERIFY_CERTIFICATES": True}))


@ensureDeferred
async def test_the_engines_slot_tells_of_closing_before_any_signal(server, runner):
    seen, message = [], changed("ExecutionEngine._slot.closing of Scrapy")

    class Closing(Spider):
        name = "closing"

        async def start(self):
            yield Request(server.origin)

        async def parse(self, _):
            seen.append(private.is_closing(self.crawler))
            self.closing = asyncio.ensure_future(self.crawler.engine.close_spider_async())
            await asyncio.sleep(0)
            seen.append(private.is_closing(self.crawler))

    server.routes["/"] = "<html></html>"
    crawler = runner.create_crawler(Closing)

    def closed():
        seen.append("spider_closed")

    crawler.signals.connect(closed, signals.spider_closed)
    await crawler.crawl()
    assert seen == [False, True, "spider_closed"], message


@ensureDeferred
async def test_the_reactor_has_its_loop():
    from twisted.internet import reactor

    assert hasattr(reactor, "_asyncioEventloop"), changed("reactor._asyncioEventloop of Twisted")
    assert private.loop_of(reactor) is asyncio.get_running_loop()


def test_a_quick_304_shortens_the_delay_and_a_quick_error_does_not():
    throttle = private.SlotThrottle(Crawler(Spider, {"AUTOTHROTTLE_ENABLED": True}))
    throttle.mindelay, throttle.maxdelay = 0, 10
    slot = Slot(concurrency=1, delay=4)
    for status in (304, 503):
        throttle._adjust_delay(slot, 0, Response("http://board.example", status=status))
    assert slot.delay == 2, changed("AutoThrottle._adjust_delay of Scrapy")


@ensureDeferred
async def test_connections_that_are_idle_longest_are_closed(handler):
    clock = handler._pool._reactor = Clock()
    connections = [Mock(state="QUIESCENT") for _ in range(private.IDLE_CONNECTIONS + 2)]
    for host, connection in enumerate(connections):
        handler._pool._putConnection(host, connection)
    private.limit_idle_connections(handler)
    clock.advance(0)
    closed = [each for each in connections if each.transport.loseConnection.called]
    assert closed == connections[:2], changed("HTTPConnectionPool._timeouts of Twisted")


def test_autothrottle_asks_for_its_slot():
    message = changed("AutoThrottle._get_slot of Scrapy")
    assert "self._get_slot(request, spider)" in inspect.getsource(AutoThrottle), message


def test_the_handler_keeps_its_tls_policy(handler):
    message = changed("HTTP11DownloadHandler._contextFactory of Scrapy")
    assert hasattr(getattr(handler, "_contextFactory", None), "creatorForNetloc"), message
    assert "self._contextFactory" in inspect.getsource(handler.download_request), message


def test_connections_share_a_tls_context_but_not_a_host_name(handler):
    message = changed("ClientTLSOptions._createConnection of Twisted")
    private.share_tls_context(handler)

    def connection(name):
        """In memory: nothing is sent."""
        options = handler._contextFactory.creatorForNetloc(name, 443)
        factory = TLSMemoryBIOFactory(options, True, Factory.forProtocol(Protocol))
        return options.clientConnectionForTLS(factory.buildProtocol(None))

    try:
        one, other = connection(b"one.example"), connection(b"other.example")
    except (AttributeError, TypeError):
        pytest.fail(message)
    assert one.get_context() is other.get_context(), message
    assert (one.get_servername(), other.get_servername()) == (b"one.example", b"other.example")


@ensureDeferred
async def test_the_parser_and_the_bodys_buffer_can_be_reached(handler, server, monkeypatch):
    message = changed("HTTP11ClientProtocol._parser of Twisted, or _ResponseReader._bodybuf")
    monkeypatch.setattr(private.Spool, "getvalue", lambda _: b"spooled")
    server.routes["/"] = Answer(b"body", headers={"Long": "x" * 20_000})
    private.read_large_replies(handler)
    download = deferred_from_coro(handler.download_request(Request(server.origin)))
    response = await download.addErrback(lambda _: pytest.fail(message))
    await deferred_from_coro(handler.close())
    assert response.body == b"spooled", message


def test_no_other_module_uses_a_private_name_of_these_libraries():
    theirs = re.compile(
        r"\b(engine|reactor|handler|crawler|downloader|scraper)\._[a-z]"
        r"|from (scrapy|twisted)\S*(\._| import .*\b_)"
    )
    package = Path(private.__file__).parents[1]
    users = {path.name for path in package.rglob("*.py") if theirs.search(path.read_text("utf-8"))}
    assert users == {"private.py"}
