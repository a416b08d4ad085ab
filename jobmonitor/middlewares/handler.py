"""The download itself.

Waiting happens here because a request that has passed the middlewares can still sit in Scrapy's
slot queue, from which it would leave in the middle of a pause.
"""

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.times import seconds_to_wait
from jobmonitor.core.urls import host_of, is_local_name, is_public
from jobmonitor.extract.decompress import decompress
from jobmonitor.middlewares import failures
from jobmonitor.middlewares.robots import ROBOTS
from jobmonitor.runtime.private import limit_idle_connections, read_large_replies, share_tls_context
from jobmonitor.runtime.session import Session, gates_for, run_of, session_of
from jobmonitor.spiders.engine.faults import let_go
from jobmonitor.spiders.engine.requests import ASSET
from jobmonitor.spiders.engine.run import SourceRun


class GatedHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.crawler = crawler
        share_tls_context(self)
        read_large_replies(self)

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
                response = await super().download_request(request)
            except Unreadable:
                raise
            except Exception as error:
                raise failures.explain(error, host, run.source.timeout) from None
        limit_idle_connections(self)
        if response.status in (429, 503) and (wait := _asked_to_wait(response, session.clock())):
            for name in names:
                session.hold(name, wait, "its Retry-After", run)
        return _decoded(response)


async def guard_address(session: Session, run: SourceRun, request: Request) -> None:
    """Raises Unreadable if a public source is about to reach a private address."""
    name = urlparse_cached(request).hostname or ""
    if request.meta.get("proxy"):  # The proxy resolves names, and may be the only one that can.
        private = [name] if is_local_name(name) else []
    else:
        try:
            addresses = await session.resolver.resolve(name, run.source.timeout)
        except OSError as error:
            raise failures.name_not_found(name, error) from None
        private = [address for address in addresses if not is_public(address)]
    if private and not run.site.is_private:
        raise Unreadable("private_address", f"{name} is at {private[0]}")


def _asked_to_wait(response: Response, now: float) -> float:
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
