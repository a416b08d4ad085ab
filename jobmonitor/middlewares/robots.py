"""robots.txt as RFC 9309 has it: a 4xx means no rules; a 5xx, a 429 or no answer means stop."""

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobmonitor.core import limits
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import host_of, origin_of
from jobmonitor.middlewares.retry import FINAL
from jobmonitor.runtime.session import Component, run_of, session_of, spider_of
from jobmonitor.spiders.engine.requests import briefly, to_request
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import BadStatus

AGENT = "jobmonitor"
ROBOTS = "jobmonitor_robots"
_MAY_LEAVE = "jobmonitor_may_leave"

# Failures of the run that asked, not of the host, so they are not cached for other runs.
_NOT_CACHED = (
    *("host_wait", "time_limit", "interrupted", "crawl_stopped", "request_lost"),
    *("private_address", "redirected", "rate_limited", "vendor_refused"),
)


class RobotsMiddleware(Component):
    async def process_request(self, request: Request) -> None:
        if not request.meta.get(ROBOTS):
            try:
                await obey_robots(self.crawler, run_of(self.crawler, request), request.url)
            except Unreadable:
                request.meta[FINAL] = True
                raise


def may_ask(run: SourceRun, request: Request, url: str) -> bool:
    """Whether `request` may go to `url`, as far as its host is concerned."""
    may_leave = request.meta.get(_MAY_LEAVE)
    return run.site.allows_for_robots(url) if may_leave else run.site.allows(url)


async def obey_robots(crawler: Crawler, run: SourceRun, url: str) -> None:
    """Raises Unreadable unless `url` may be fetched."""
    if run.source.permission:
        return
    session, origin = session_of(crawler), origin_of(url)
    if origin not in session.robots:
        async with session.robots_turns[origin]:
            if origin not in session.robots:
                session.robots[origin] = await _rules(crawler, run, origin)
    rules = session.robots[origin]
    if isinstance(rules, Unreadable):
        raise Unreadable(rules.code, rules.detail)
    if rules and not rules.can_fetch(url, AGENT):
        raise Unreadable("robots_denied", run.site.shown(url).partition("?")[0])


async def _rules(crawler: Crawler, run: SourceRun, origin: str) -> Protego | Unreadable | None:
    session = session_of(crawler)
    text = await session.run_store.cached_robots(origin)
    if text is None:
        try:
            text = _text(await _download(crawler, run, origin))
        except Unreadable as error:
            if error.code == "redirected" and spider_of(crawler).robots_behind_login:
                return None  # RFC 9309 has it that redirects which lead nowhere mean no rules.
            failure = Unreadable(error.code, f"{error.detail}, when asked for robots.txt")
            if error.code in _NOT_CACHED:
                raise failure from None
            return failure
        await session.run_store.save_robots(origin, text)
    if not text:
        return None
    rules = Protego.parse(text)
    delay = rules.crawl_delay(AGENT) or 0
    gate = session.gate(host_of(origin))
    gate.crawl_delay = min(delay, limits.HOST_WAIT_SECONDS) if delay > 0 else 0
    return rules


async def _download(crawler: Crawler, run: SourceRun, origin: str) -> Response:
    meta = {ROBOTS: True, "autothrottle_dont_adjust_delay": True, **briefly(run)}
    meta[_MAY_LEAVE] = not spider_of(crawler).robots_behind_login
    return await crawler.engine.download_async(to_request(run, Fetch(f"{origin}/robots.txt"), meta))


def _text(response: Response) -> str:
    status = response.status
    if status == 429:
        raise BadStatus(status)
    if status >= 500 or status < 200 or 300 <= status < 400:
        raise Unreadable("robots_unreadable", BadStatus(status).detail)
    body = response.body[: limits.ROBOTS_BYTES] if status < 300 else b""
    return body.decode("utf-8-sig", "replace").replace("\0", "")
