"""AutoThrottle, acting on the host's gate, where `delay` and Crawl-delay are its floor."""

from scrapy import Request, Spider
from scrapy.core.downloader import Slot
from scrapy.extensions.throttle import AutoThrottle

from jobmonitor.core.urls import host_of
from jobmonitor.runtime.session import session_of


class GateThrottle(AutoThrottle):
    def _get_slot(self, request: Request, spider: Spider) -> tuple[str | None, Slot | None]:
        host = host_of(request.url)
        return host, session_of(self.crawler).gate(host).throttle
