"""Keeps every request, redirects and retries included, on its source's own hosts."""

from scrapy import Request

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import host_of
from jobmonitor.middlewares.robots import may_ask
from jobmonitor.runtime.session import Component, run_of


class BoundaryMiddleware(Component):
    def process_request(self, request: Request) -> None:
        run = run_of(self.crawler, request)
        if not may_ask(run, request, request.url):
            raise Unreadable("host_not_allowed", host_of(request.url) or shortened(request.url, 80))
        if contact := self.session.config.top.contact:
            agent = self.crawler.settings["USER_AGENT"].removesuffix(")")
            request.headers.setdefault("User-Agent", f"{agent}; {' '.join(contact.split())})")
