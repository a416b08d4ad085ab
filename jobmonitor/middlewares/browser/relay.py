"""Carries a page's requests through Scrapy, and notes which of them failed."""

import asyncio
import json
import re
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from playwright.async_api import Request as Asked
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.secrets import shortened
from jobmonitor.core.urls import host_of
from jobmonitor.extract.documents import parse_json
from jobmonitor.spiders.engine.requests import ASSET, briefly, to_reply, to_request
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import BadStatus, Reply
from jobmonitor.spiders.tab import Call, Visit

_ASSETS = ("script", "stylesheet")
_DATA = ("xhr", "fetch")
_MOST_CALLS = 100
_KEPT_BYTES = 50 * 1024 * 1024
_OURS_TO_SEND = re.compile(r":.*|accept-encoding|content-length|host|if-.*|sec-ch-.*|user-agent")
_NOT_PASSED_ON = ("content-length", "transfer-encoding", "connection", "link", "alt-svc")
# These call for something other than a look at the page, so they keep their own advice.
_KEPT_CODES = (
    *("robots_denied", "private_address", "rate_limited", "host_wait"),
    *("time_limit", "interrupted", "crawl_stopped"),
)


class Relay:
    """`failure` spoils the page. `suspect` only keeps it from passing for an empty one."""

    def __init__(
        self,
        crawler: Crawler,
        run: SourceRun,
        request: Request,
        response: Response,
        visit: Visit,
        assets: dict[tuple[str, str], Response],
    ) -> None:
        self.run, self._crawler, self._assets = run, crawler, assets
        self._ignored, self._traffic = visit.ignored, visit.traffic
        self.first_url = run.site.shown(request.url)
        self.failure: Unreadable | None = None
        self.suspect: str | None = None
        self.script_errors = 0
        self.foreign_scripts: set[str] = set()
        self.open: dict[asyncio.Task[None], str] = {}
        self.finished = 0
        self._document: Response | None = response  # Answers the next navigation.
        self._closes_html = Reply(Fetch(""), "", response.status, response.body).closes_html

    async def attach(self, page: Page) -> None:
        self._page = page
        page.on("pageerror", self._script_failed)
        page.on("websocket", lambda _: self._doubt("the page uses a WebSocket"))
        await page.route("**", self._take)

    def close(self) -> None:
        for task in self.open:
            task.cancel()

    async def _take(self, route: Route) -> None:
        asked = route.request
        if not self._is_wanted(asked):
            with suppress(PlaywrightError):
                await route.abort()
            return
        task = asyncio.ensure_future(self._carry(route))
        self.open[task] = _short(asked.url)
        await asyncio.wait([task])
        del self.open[task]
        self.finished += 1

    def _is_wanted(self, asked: Asked) -> bool:
        if asked.is_navigation_request():
            return asked.frame == self._page.main_frame
        if asked.resource_type not in (*_ASSETS, *_DATA):
            return False
        if any(re.search(pattern, asked.url) for pattern in self._ignored):
            return False
        if not (allowed := self.run.site.allows(self.run.site.real(asked.url))):
            if self._traffic and asked.resource_type != "stylesheet":
                self._traffic.kept_out.add(host_of(asked.url))
            if asked.resource_type in _DATA:
                self._doubt(f"the page asks {host_of(asked.url)}, which is not in `allowed_hosts`")
            elif asked.resource_type == "script":
                self.foreign_scripts.add(host_of(asked.url))
        return allowed

    async def _carry(self, route: Route) -> None:
        asked = route.request
        with suppress(PlaywrightError):  # The page may have moved on.
            try:
                if asked.is_navigation_request():
                    await self._navigate(route)
                else:
                    await _answer(route, await self._resource(asked))
                return
            except Unreadable as error:
                self._fail(asked, error)
            except PlaywrightError:
                raise
            except Exception as error:  # Raised by a middleware that is not ours.
                self._fail(asked, Unreadable("request_lost", f"{type(error).__name__}: {error}"))
            await route.abort()

    async def _navigate(self, route: Route) -> None:
        response, self._document = self._document, None
        if response is None:
            response = await self._download(route.request)
            reply = self._reply(route.request.url, response)
            if self._closes_html and not reply.closes_html:
                raise Unreadable("body_cut", "the page stops in the middle")
            if reply.redirected:  # Its links are relative to where it came from.
                self._document = response
                script = f"location.replace({json.dumps(reply.url.replace('<', '%3C'))})"
                await route.fulfill(content_type="text/html", body=f"<script>{script}</script>")
                return
        await _answer(route, response)

    async def _resource(self, asked: Asked) -> Response:
        if asked.resource_type in _ASSETS:
            return await self._asset(asked)
        response = await self._download(asked)
        reply = self._reply(asked.url, response)
        kind = reply.headers.get("content-type", "").partition(";")[0]
        if reply.body and kind.endswith(("/json", "+json")):
            parse_json(reply.body.removeprefix(b")]}'").removeprefix(b","))
        elif "html" in kind and reply.closes_html:
            self._doubt(f"{_short(asked.url)} answered with a whole HTML page")
        if self._traffic and len(self._traffic.calls) < _MOST_CALLS:
            self._traffic.calls += _as_calls(asked, reply)
        return response

    async def _asset(self, asked: Asked) -> Response:
        """A run's pages share their scripts, and each page has a profile with an empty cache."""
        key = (self.run.id, asked.url)
        if (response := self._assets.get(key)) is None:
            response = self._assets[key] = await self._download(asked)
            while sum(len(kept.body) for kept in self._assets.values()) > _KEPT_BYTES:
                del self._assets[next(iter(self._assets))]
        return response

    async def _download(self, asked: Asked) -> Response:
        meta = {ASSET: asked.resource_type in _ASSETS, **briefly(self.run)}
        request = to_request(self.run, Fetch(asked.url), meta)
        request = request.replace(method=asked.method, body=asked.post_data_buffer)
        for name, value in (await asked.all_headers()).items():
            if not _OURS_TO_SEND.fullmatch(name):
                request.headers[name] = value
        response = await self._crawler.engine.download_async(request)
        if not 200 <= response.status < 300:
            raise BadStatus(response.status)
        return response

    def _reply(self, url: str, response: Response) -> Reply:
        return to_reply(self.run, Fetch(url), response)

    def _fail(self, asked: Asked, error: Unreadable) -> None:
        what = f"{_short(asked.url)} failed: {error.detail or error.code}"
        if asked.resource_type == "stylesheet":
            self._doubt(what)
        elif self._traffic and not asked.is_navigation_request():
            if asked.resource_type in _DATA:
                self._traffic.failures[asked.url] = error
        elif error.code in _KEPT_CODES:
            self.failure = self.failure or error
        else:
            self.failure = self.failure or Unreadable("browser_failed", what)

    def _script_failed(self, error: PlaywrightError) -> None:
        self.script_errors += 1
        self._doubt(f"a script failed: {shortened(error.message, 100)}")

    def _doubt(self, why: str) -> None:
        self.suspect = self.suspect or why


def _as_calls(asked: Asked, reply: Reply) -> list[Call]:
    """Nothing unless JSON answered a GET, or a POST of a JSON object."""
    with suppress(Unreadable):
        body = parse_json(asked.post_data_buffer or b"") if asked.method == "POST" else None
        if asked.method == "GET" or isinstance(body, dict):
            return [Call(asked.url, body, asked.headers, reply.json)]
    return []


async def _answer(route: Route, response: Response) -> None:
    headers = {
        name: ("\n" if name == "set-cookie" else ", ").join(v.decode("latin-1") for v in values)
        for raw, values in response.headers.items()
        if (name := raw.decode("latin-1").lower()) not in _NOT_PASSED_ON
    }
    await route.fulfill(status=response.status, headers=headers, body=response.body)


def _short(url: str) -> str:
    return shortened(url.partition("?")[0], 150)
