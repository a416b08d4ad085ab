"""AutoThrottle, acting on the host's gate, where `delay` and Crawl-delay are its floor."""

from scrapy import Request
from scrapy.core.downloader import Slot

from jobmonitor.core.urls import host_of
from jobmonitor.runtime.private import SlotThrottle
from jobmonitor.runtime.session import session_of


class GateThrottle(SlotThrottle):
    def slot_for(self, request: Request) -> tuple[str, Slot]:
        host = host_of(request.url)
        return host, session_of(self.crawler).gate(host).throttle
