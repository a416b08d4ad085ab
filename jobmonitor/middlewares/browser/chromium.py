"""One Chromium for a crawl, started when it is first needed, with a fresh profile for each page.

We call scrapy-playwright's handler ourselves, and do not list it in DOWNLOAD_HANDLERS. There it
would start Playwright for every crawl, and Chromium would fetch by itself: its redirects and its
page's requests would pass no check of host, robots.txt or address, no gate and no size limit.
"""

import asyncio
import logging
import os
import secrets
from contextlib import suppress
from copy import copy
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import Settings
from scrapy.signalmanager import SignalManager
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.provider import PlaywrightBrowserProvider

from jobmonitor.core.errors import Unreadable
from jobmonitor.middlewares.browser.finding import find_chromium
from jobmonitor.middlewares.browser.programs import allow_programs
from jobmonitor.middlewares.browser.relay import Relay
from jobmonitor.middlewares.browser.tab import ChromiumTab, patience
from jobmonitor.runtime.session import session_of
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.tab import Visit

PAGES_AT_ONCE = 4

_CLOSING_SECONDS = 15
_ARGUMENTS = [
    # No name or address resolves, so nothing leaves that the relay does not carry.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
]

logger = logging.getLogger(__name__)


class Chromium:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._handler: Any = None
        self._starting: asyncio.Task[None] | None = None
        self._room = asyncio.Semaphore(PAGES_AT_ONCE)
        self._assets: dict[tuple[str, str], Response] = {}

    async def show(self, run: SourceRun, request: Request, response: Response, visit: Visit) -> Any:
        """What `visit` makes of the page. Raises Unreadable."""
        self._starting = self._starting or asyncio.ensure_future(self._start())
        relay = Relay(self._crawler, run, request, response, visit, self._assets)
        opening = _opening(relay, request)
        try:
            await asyncio.shield(self._starting)
            async with self._room:
                try:
                    async with asyncio.timeout(patience(run)):
                        await self._handler.download_request(opening)
                    return await visit.read(ChromiumTab(opening.meta["playwright_page"], relay))
                finally:
                    relay.close()
                    await self._close_profile(opening.meta["playwright_context"])
        except (PlaywrightError, TimeoutError) as error:
            why = str(error).partition("\n")[0] or "the page stopped answering"
            raise relay.failure or Unreadable("browser_failed", why) from None

    async def close(self) -> None:
        if self._starting:
            with suppress(Unreadable, PlaywrightError):
                await self._starting
        if self._handler:
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(self._handler.close(), _CLOSING_SECONDS)

    async def _start(self) -> None:
        # The handler reads a crawler's settings, and starts with its engine. Ours are frozen, and
        # our engine is long under way, so the handler gets a copy with its own of each.
        crawler = copy(self._crawler)
        crawler.settings = _settings(self._crawler)
        crawler.signals = SignalManager(crawler)
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        self._handler.config.target_closed_max_retries = 0  # A relay serves one page only.
        if self._handler.config.use_threaded_loop:  # On Windows.
            self._handler.config.use_threaded_loop = False
            allow_programs(asyncio.get_running_loop())
        sent = crawler.signals.send_catch_log_async(signals.engine_started, dont_log=Exception)
        for _, result in await sent:
            if isinstance(result, Unreadable | PlaywrightError):
                raise result
            if isinstance(result, Exception):
                raise Unreadable("browser_failed", f"Playwright did not start: {result}")

    async def _close_profile(self, name: str) -> None:
        if opened := self._handler.context_wrappers.get(name):
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(opened.context.close(), _CLOSING_SECONDS)


class _Provider(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Launches Chromium in its sandbox, or without one on a system that allows none."""

    async def launch_browser(self) -> Any:
        options = self.config.launch_options
        try:
            return await super().launch_browser()
        except PlaywrightError as error:
            if not (options["chromium_sandbox"] and "sandbox" in error.message.lower()):
                path = options["executable_path"]
                raise Unreadable("browser_failed", f"{path} did not start") from None
        logger.warning("Chromium's sandbox does not work here, so it runs without one")
        options["chromium_sandbox"] = False
        return await super().launch_browser()


def _settings(crawler: Crawler) -> Settings:
    launch_options = {
        "executable_path": find_chromium(session_of(crawler).config),
        "args": _ARGUMENTS,
        "chromium_sandbox": not (hasattr(os, "geteuid") and os.geteuid() == 0),
        **dict.fromkeys(("handle_sigint", "handle_sigterm", "handle_sighup"), False),
    }
    ours = {
        "PLAYWRIGHT_BROWSER_PROVIDER": _Provider,
        "PLAYWRIGHT_LAUNCH_OPTIONS": launch_options,
        "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 1,
        # This profile is never used. It makes Chromium start now, and not on a page's time.
        "PLAYWRIGHT_CONTEXTS": {"idle": {}},
    }
    return Settings({**crawler.settings, **ours})


def _opening(relay: Relay, request: Request) -> Request:
    async def prepare(page: Page, _: Request) -> None:
        await relay.attach(page)
        await ChromiumTab.prepare(page)

    profile = {
        "user_agent": (request.headers.get("User-Agent") or b"").decode(),
        "service_workers": "block",
        "accept_downloads": False,
    }
    meta = {
        "playwright": True,
        "playwright_include_page": True,
        "playwright_context": secrets.token_hex(6),
        "playwright_context_kwargs": profile,
        "playwright_page_init_callback": prepare,
        "playwright_page_goto_kwargs": {"wait_until": "commit", "timeout": 0},
    }
    return Request(relay.first_url, meta=meta)
