"""The download itself.

- A request first waits for its turn at the host. That happens here, and not in a middleware,
  because a request past the middlewares can still sit in Scrapy's queue and leave during a pause.
- A public source may not connect to a private address.
- `timeout` measures silence. A body that keeps coming may take as long as the run.
- A Retry-After on a 429 or 503 pauses every request to that host.
- A body that does not decompress whole is a failure. Each failure is given a plain cause.
"""

import asyncio
import errno
import re
import socket
import time

from scrapy import Request, exceptions, signals
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import ConnectError, NoRouteError

from jobmonitor.config.market import MarketSource
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.health import offline
from jobmonitor.core.times import seconds_to_wait, span
from jobmonitor.core.urls import host_of, is_local_name, is_public
from jobmonitor.extract.decompress import decompress, too_large
from jobmonitor.middlewares.retry import FINAL
from jobmonitor.middlewares.robots import ROBOTS
from jobmonitor.runtime.private import limit_idle_connections, read_large_replies, share_tls_context
from jobmonitor.runtime.session import Session, gates_for, run_of, session_of
from jobmonitor.spiders.engine.faults import let_go
from jobmonitor.spiders.engine.requests import ASSET
from jobmonitor.spiders.engine.run import SourceRun

_SHARE_TO_RETRY = 0.1  # Of the time that a download may take.


class GatedHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.crawler = crawler
        share_tls_context(self)
        read_large_replies(self)
        self._downloads: dict[Request, tuple[asyncio.Timeout, float]] = {}
        crawler.signals.connect(self._heard, signals.headers_received)
        crawler.signals.connect(self._heard, signals.bytes_received)

    async def download_request(self, request: Request) -> Response:
        session, run = session_of(self.crawler), run_of(self.crawler, request)
        host, names = host_of(request.url), gates_for(self.crawler, run, request.url)
        gate, *behind = map(session.gate, names)
        with run.stoppable():
            if request.meta.get(ASSET):
                for each in (gate, *behind):
                    each.refuse_if_held(run)
            else:
                await gate.enter(run, *behind)
            try:
                await guard_address(session, run, request)
                if not request.meta.get(ROBOTS):
                    run.requests += 1
                    if gate.crawl_delay > run.source.max_wait:
                        session.hold(host, gate.crawl_delay, "its Crawl-delay", run)
                response = await self._download(request, run.source.timeout)
            except Unreadable:
                raise
            except Exception as error:
                raise why_download_failed(error, host, run.source.timeout) from None
        limit_idle_connections(self)
        if response.status in (429, 503) and (wait := asked_to_wait(response, session.clock())):
            # The market's `origin` stands in for many vendors, of which one has spoken.
            is_stand_in = isinstance(run.source, MarketSource) and run.source.origin
            for name in names[1:] if is_stand_in else names:
                session.hold(name, wait, "its Retry-After", run)
        return _decoded(response)

    async def _download(self, request: Request, longest_silence: float) -> Response:
        began, longest = time.monotonic(), request.meta["download_timeout"]
        try:
            async with asyncio.timeout(longest_silence) as silence:
                self._downloads[request] = silence, longest_silence
                return await super().download_request(request)
        except exceptions.DownloadTimeoutError:
            if time.monotonic() - began < longest:  # The system gave up on connecting.
                raise
            raise Unreadable(
                "timeout", f"the page was still coming after {span(longest)}"
            ) from None
        finally:
            del self._downloads[request]
            if time.monotonic() - began > max(2 * longest_silence, _SHARE_TO_RETRY * longest):
                request.meta[FINAL] = True  # More tries would leave no time for another route.

    def _heard(self, request: Request) -> None:
        if request in self._downloads:
            silence, longest_silence = self._downloads[request]
            if not silence.expired():
                silence.reschedule(asyncio.get_running_loop().time() + longest_silence)


async def guard_address(session: Session, run: SourceRun, request: Request) -> None:
    """Raises Unreadable if a public source is about to reach a private address."""
    name = urlparse_cached(request).hostname or ""
    if request.meta.get("proxy"):  # The proxy resolves names, and may be the only one that can.
        private = [name] if is_local_name(name) else []
    else:
        try:
            addresses = await session.resolver.resolve(name, run.source.timeout)
        except OSError as error:
            raise name_not_found(name, error) from None
        private = [address for address in addresses if not is_public(address)]
    if private and not run.site.is_private:
        raise Unreadable("private_address", f"{name} is at {private[0]}")


def asked_to_wait(response: Response, now: float) -> float:
    def header(name: str) -> str:
        return (response.headers.get(name) or b"").decode("latin-1")

    return seconds_to_wait(header("Retry-After"), now, header("Date"))


def _decoded(response: Response) -> Response:
    encodings = b",".join(response.headers.getlist("Content-Encoding")).decode("latin-1")
    if not encodings:
        return response
    try:
        body = decompress(response.body, encodings)
    except Unreadable as error:
        let_go(error)  # Of what was unpacked so far, before the next reply is.
        if response.status < 300:
            raise
        body = b""  # The status says more than the body could.
    del response.headers["Content-Encoding"]
    return response.replace(body=body)


_CERTIFICATE = re.compile(r"certificate|VerificationError|DNSMismatch|IPAddressMismatch", re.I)
_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL)


def name_not_found(name: str, error: OSError | None = None) -> Unreadable:
    detail = f"the name {name} {offline.NAME_NOT_FOUND}"
    if isinstance(error, TimeoutError) or (error and error.errno == socket.EAI_AGAIN):
        detail += f", because {offline.NO_NAME_SERVICE}"
    return Unreadable("connection_failed", detail)


def why_download_failed(error: Exception, host: str, timeout: float) -> Unreadable:
    for reason in getattr(error.__cause__, "reasons", ()):  # What stopped Twisted's parser.
        if isinstance(reason.value, Unreadable):
            return Unreadable(reason.value.code, reason.value.detail)
    text = f"{error} {error.__cause__!r} {getattr(error.__cause__, 'reasons', '')}"
    if isinstance(error, exceptions.DownloadTimeoutError | TimeoutError):
        return Unreadable("timeout", f"{host} sent nothing for {span(timeout)}")
    if isinstance(error, exceptions.ResponseDataLossError):
        return Unreadable("body_cut", "the connection closed before the whole page had come")
    if isinstance(error, exceptions.DownloadCancelledError):
        return too_large()
    if isinstance(error, exceptions.DownloadConnectionRefusedError):
        return Unreadable("connection_failed", f"{host} refused it")
    if isinstance(error, exceptions.CannotResolveHostError):
        return name_not_found(host)
    if isinstance(error, NoRouteError) or (
        isinstance(error, ConnectError) and error.osError in _NO_ROUTE
    ):
        return Unreadable("connection_failed", f"{offline.NO_ROUTE} to {host}")
    if _CERTIFICATE.search(text):
        return Unreadable("bad_certificate", host)
    if "SSL" in text:
        return Unreadable("connection_failed", f"no secure connection could be made to {host}")
    if isinstance(error, exceptions.DownloadFailedError):
        return Unreadable("connection_failed", f"{host} closed it without a proper answer")
    return Unreadable("connection_failed", f"{host}: {error or type(error).__name__}")
