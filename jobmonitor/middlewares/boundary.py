"""Keeps every request, redirects and retries included, on its source's own hosts.

- Only robots.txt may redirect elsewhere.
- A redirect that would turn a POST into a GET is refused, since the query would be lost.
- The source's own headers and password go only to the host of its first request.
"""

from urllib.parse import urljoin, urlsplit

from scrapy import Request
from scrapy.http import Response
from w3lib.url import safe_url_string

from jobmonitor.core import limits
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import host_of
from jobmonitor.middlewares.retry import REDIRECT_STATUSES
from jobmonitor.middlewares.robots import may_ask
from jobmonitor.runtime.session import Component, run_of
from jobmonitor.spiders.engine.requests import REDIRECTS, STAYS_UNDER


class BoundaryMiddleware(Component):
    def process_request(self, request: Request) -> None:
        run = run_of(self.crawler, request)
        if not may_ask(run, request, request.url):
            raise Unreadable("host_not_allowed", host_of(request.url) or shortened(request.url, 80))
        if contact := self.session.config.top.contact:
            agent = self.crawler.settings["USER_AGENT"].removesuffix(")")
            request.headers.setdefault("User-Agent", f"{agent}; {' '.join(contact.split())})")


_HARMLESS_HEADERS = (b"Accept", b"Accept-Encoding", b"Content-Type", b"User-Agent")


class RedirectMiddleware(Component):
    def process_response(self, request: Request, response: Response) -> Request | Response:
        location = response.headers.get("Location")
        if response.status not in REDIRECT_STATUSES or not location:
            return response
        run = run_of(self.crawler, request)
        site = run.site
        try:
            url = site.real(urljoin(request.url, safe_url_string(location)))
        except ValueError:
            raise Unreadable("redirected", "to an address that makes no sense") from None
        if not may_ask(run, request, url):
            raise Unreadable("redirected", f"to {shortened(url, 200)}")
        path, under = urlsplit(url).path, request.meta.get(STAYS_UNDER)
        if under and not path.startswith(under):
            raise Unreadable("not_found", f"it redirects to {shortened(path, 200)}")
        if request.method != "GET" and response.status < 307:
            raise Unreadable(
                "redirected", f"to {shortened(site.shown(url), 200)}, dropping our query"
            )
        hops = request.meta.get(REDIRECTS, 0) + 1
        if hops > limits.REDIRECTS:
            raise Unreadable("redirected", f"more than {limits.REDIRECTS} times")
        headers = {
            name: value
            for name, value in request.headers.items()
            if site.is_home(url) or name in _HARMLESS_HEADERS
        }
        meta = {**request.meta, REDIRECTS: hops, "download_slot": host_of(url)}
        return request.replace(url=url, headers=headers, meta=meta)
