"""The requests and trial runs of one search, and what went wrong with them."""

import re
from urllib.parse import urlsplit

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.urls import origin_of
from jobmonitor.discovery.addresses import is_local, web_address
from jobmonitor.discovery.findings import Asking, NothingFound, SearchResult, Table, stop_if_asked
from jobmonitor.discovery.proposals import sitemaps
from jobmonitor.spiders import Reply

_REDIRECT = re.compile(r"\(to (https?://\S+?)(, when asked for robots\.txt)?\)\.")


class Attempts:
    def __init__(self, url: str) -> None:
        """`url` is where the search starts."""
        self._url = url
        self.problems: list[str] = []
        self.refusal: NothingFound | None = None

    def fetch(self, url: str) -> Asking[Reply | Unreadable]:
        if not self.may_ask(url):
            return Unreadable("private_address", "we do not follow a page to such an address")
        reply: Reply | Unreadable = yield url
        stop_if_asked(reply.code if isinstance(reply, Unreadable) else None)
        return reply

    def named_sitemaps(self, url: str) -> Asking[list[str]]:
        robots = yield from self.fetch(f"{origin_of(url)}/robots.txt")
        return sitemaps.sitemaps_in(robots.text, url) if isinstance(robots, Reply) else []

    def trial(self, table: Table, *, tell: bool = False) -> Asking[SearchResult | None]:
        if not self.may_ask(table["url"]):
            return None
        found = SearchResult(table | {"url": web_address(table["url"])}, (yield table))
        if found.failure and tell:
            self.problems.append(f"{table['url']}: {found.why_it_failed}")
        stop_if_asked(found.failure)
        return found if found.titles and not found.failure else None

    def may_ask(self, url: str) -> bool:
        """The crawler trusts a source's own address, and this one may be a stranger's choice."""
        if not web_address(url) or urlsplit(url).username is not None:
            return False
        return is_local(self._url) or not is_local(url)

    def note_refusal(self, code: str, message: str) -> None:
        refusal = NothingFound(f"the site refuses us: {message}", refused=code)
        self.refusal = self.refusal or refusal


def moved_to(error: Unreadable, url: str) -> str | None:
    """Where a redirect led that the crawler would not follow, being off the site."""
    found = _REDIRECT.search(error.detail) if error.code == "redirected" else None
    if found and found[2] and found[1].endswith("/robots.txt"):
        path = url.split("/", 3)[3:]
        return web_address(found[1].removesuffix("robots.txt") + "".join(path))
    return found and web_address(found[1])
