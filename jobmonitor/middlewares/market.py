"""The manners of the market's requests, which go to thousands of boards.

- A host name that was not asked lately waits its turn, or a home resolver would cut us off.
- A 429, or a 403 to a list, rests the whole vendor, and the run counts against no board. The rest
  lasts as long as a Retry-After says, or else a quarter of an hour.
- A board that keeps answering 403 while others are read has a firewall of its own, and just fails.
"""

from collections import deque

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobmonitor.config.market import MarketSource
from jobmonitor.config.vendors import SharedLimit
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.market.vendors import FIRST_REST, NEW_HOST_GAP, gate_name
from jobmonitor.core.urls import host_of
from jobmonitor.middlewares.handler import asked_to_wait
from jobmonitor.middlewares.retry import has_tries_left
from jobmonitor.middlewares.robots import ROBOTS
from jobmonitor.runtime.session import Component, run_of, traversal_of
from jobmonitor.spiders.reply import BadStatus

_NEW_HOSTS = SharedLimit("new host names", 0, 1)


class MarketMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._lately: deque[str] = deque(maxlen=100)

    async def process_request(self, request: Request) -> None:
        run = run_of(self.crawler, request)
        if not isinstance(run.source, MarketSource) or not run.source.delay:
            return
        if host_of(request.url) not in self._lately:
            self._lately.append(host_of(request.url))
            gate = self.session.gate(_NEW_HOSTS.name)
            gate.shared, gate.crawl_delay = _NEW_HOSTS, NEW_HOST_GAP  # However short `delay` is.
            with run.stoppable():
                await gate.enter(run)

    async def process_response(self, request: Request, response: Response) -> Response:
        if response.status not in (403, 429):
            return response
        run = run_of(self.crawler, request)
        # The robots.txt of a dead board may lead to a stranger's host.
        if not isinstance(run.source, MarketSource) or not run.site.allows(request.url):
            return response
        if response.status == 403 and not self._is_for_a_list(run.id, request):
            return response
        wait = asked_to_wait(response, self.session.clock())
        may_be_its_own = response.status == 403 and not wait
        if may_be_its_own and await self.session.run_store.fails_alone(run.source.name):
            return response
        is_short = response.status == 429 and 0 < wait <= run.source.max_wait
        if is_short and has_tries_left(run, request):
            return response
        detail = BadStatus(response.status).detail
        self.session.hold(gate_name(run.source.spider), wait or FIRST_REST, detail, run)
        raise Unreadable("vendor_refused", detail)

    def _is_for_a_list(self, run_id: str, request: Request) -> bool:
        """A 403 to robots.txt means no rules, and one to a posting's page often that it closed."""
        traversal = traversal_of(self.crawler, run_id)
        asked = traversal.asked_for(request.meta) if traversal else None
        return not request.meta.get(ROBOTS) and not (asked and asked[1])
