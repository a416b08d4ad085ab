"""Shows a downloaded page in Chromium, for the requests that ask for it.

Chromium has no network of its own. Whatever its page asks for is downloaded by Scrapy, so hosts,
robots.txt, gates, retries and limits hold for it as they do for everything else.
"""

from typing import TYPE_CHECKING

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobmonitor.core.errors import Unreadable
from jobmonitor.runtime.session import Component, run_of
from jobmonitor.spiders.tab import SEEN, VISIT, Visit

if TYPE_CHECKING:
    from jobmonitor.middlewares.browser.chromium import Chromium


class BrowserMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._chromium: Chromium | None = None

    def process_request(self, request: Request) -> Response | None:
        """A page that the browser has already turned to needs no download."""
        seen = request.meta.get(SEEN)
        return None if seen is None else Response(request.url, body=ascii(seen).encode())

    async def process_response(self, request: Request, response: Response) -> Response:
        visit: Visit | None = request.meta.get(VISIT)
        if visit and response.status in (200, 203):
            run = run_of(self.crawler, request)
            with run.stoppable():
                request.meta[SEEN] = await self._browser().show(run, request, response, visit)
        return response

    def _browser(self) -> "Chromium":
        if self._chromium is None:
            try:
                from jobmonitor.middlewares.browser.chromium import Chromium
            except ImportError:
                how = 'run pip install ".[browser]" in jobmonitor\'s folder'
                raise Unreadable("browser_failed", f"it needs an extra: {how}") from None
            self._chromium = Chromium(self.crawler)
            self.crawler.signals.connect(self._chromium.close, signals.spider_closed)
        return self._chromium
