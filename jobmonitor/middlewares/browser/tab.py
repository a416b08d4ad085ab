"""A page in Chromium: waiting until it has settled, reading it, and asking it for more."""

import asyncio
import time
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from jobmonitor.core import limits
from jobmonitor.core.errors import Unreadable
from jobmonitor.extract.decompress import too_large
from jobmonitor.extract.queries import as_xpath
from jobmonitor.middlewares.browser.relay import Relay
from jobmonitor.spiders.engine.run import SourceRun
from jobmonitor.spiders.pages import Fetch
from jobmonitor.spiders.reply import Reply

QUIET = 0.5  # With no request and no change for so long, a page has settled.
QUIET_WHILE_BUSY = 5.0  # The same, for a page that has a timer running or says that it is busy.
_POLL = 0.1
_REQUESTS_WAITED_FOR = 100  # Each has its own timeout, and may wait at its gate beyond ours.
_HTML: Mapping[str, str] = {"content-type": "text/html; charset=utf-8"}


def patience(run: SourceRun) -> float:
    """How long Chromium itself may take over one step, on a busy machine too."""
    return max(run.source.timeout, 20)


class ChromiumTab:
    def __init__(self, page: Page, relay: Relay) -> None:
        self._page, self._relay = page, relay

    @staticmethod
    async def prepare(page: Page) -> None:
        await page.add_init_script((files(__package__) / "static" / "page.js").read_text("utf-8"))

    @property
    def suspect(self) -> str | None:
        return self._relay.suspect

    @property
    def script_errors(self) -> int:
        return self._relay.script_errors

    @property
    def foreign_scripts(self) -> list[str]:
        return sorted(self._relay.foreign_scripts)

    async def settled(self, read: Callable[[Reply], Any], veiled: str | None = None) -> Reply:
        relay, timeout = self._relay, self._relay.run.source.timeout
        view: Reply | None = None
        html: str | None = None
        state: object = None
        first = counted = relay.finished
        changed = active = progressed = time.monotonic()
        while True:
            seen = await self._call("look", veiled and as_xpath(veiled))
            if relay.failure:
                raise relay.failure
            if seen and seen["html"] != html:
                view = self._view(html := seen["html"])
                before, state = state, read(view)
                changed = changed if state == before else time.monotonic()
            now = time.monotonic()
            if not seen or relay.open or relay.finished != counted:
                active, counted = now, relay.finished
                if seen and counted - first < _REQUESTS_WAITED_FOR:
                    progressed = now
            is_quiet = now - max(active, changed) >= QUIET
            is_busy = not seen or (seen["busy"] and now - changed < QUIET_WHILE_BUSY)
            is_late = now - progressed > timeout + QUIET
            if view and is_quiet and (is_late or (state is not None and not is_busy)):
                return view
            if is_late and now - progressed > patience(relay.run):
                asking = "".join(f", asking {url}" for url in list(relay.open.values())[:1])
                raise Unreadable("browser_failed", f"the page never came to rest{asking}")
            await asyncio.sleep(_POLL)

    async def count(self, query: str) -> int:
        return int(await self._call("count", as_xpath(query)) or 0)

    async def press(self, query: str) -> bool:
        pressed = await self._call("press", as_xpath(query))
        if pressed is None:
            raise Unreadable("browser_failed", "the page left while it was being read")
        return bool(pressed)

    async def scroll(self, query: str) -> None:
        await self._call("scroll", as_xpath(query))

    async def _call(self, name: str, argument: str | None) -> Any:
        """One of page.js's functions. None while one document gives way to the next."""
        call = "([name, argument]) => window.__jobmonitor[name](argument)"
        try:
            async with asyncio.timeout(patience(self._relay.run)):
                return await self._page.evaluate(call, [name, argument])
        except PlaywrightError as error:
            if "context was destroyed" in error.message:
                return None
            raise

    def _view(self, html: str) -> Reply:
        if len(html) > limits.RESPONSE_BYTES:
            raise too_large()
        url = self._page.url
        fetch, body = Fetch(self._relay.first_url), html.encode(errors="replace")
        return Reply(fetch, url, 200, body, _HTML, at=self._relay.run.started_at)
