"""One page as a source would be given it: with its headers and body, or shown in the browser."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from jobmonitor.core.errors import Unreadable
from jobmonitor.spiders import BoardSpider, End, Fetch, Page, Reply, Source, Walk
from jobmonitor.spiders.tab import SEEN, VISIT, Tab, Traffic, Visit


@dataclass(frozen=True, slots=True)
class Peek:
    """With `traffic`, the page is shown in the browser, and its requests are noted there."""

    fetch: Fetch
    keys: Mapping[str, Any] = field(default_factory=dict)  # Of a source, such as `allowed_hosts`.
    traffic: Traffic | None = None


def peeker(peeks: Mapping[str, Peek], replies: dict[str, Reply]) -> type[BoardSpider]:
    """A spider that carries out each source's peek. Both tables go by the source's name."""

    class Peeker(BoardSpider):
        name = "peek"

        def walk(self, source: Source) -> Walk:
            peek = peeks[source.name]
            meta = {VISIT: Visit(_as_shown, traffic=peek.traffic)} if peek.traffic else {}
            yield replace(peek.fetch, meta=meta)
            return End("one page was asked for")

        def read_page(self, source: Source, reply: Reply) -> Page:
            replies[source.name] = reply.meta.get(SEEN, reply)
            return Page([])

    return Peeker


async def _as_shown(tab: Tab) -> Reply:
    view = await tab.settled(bool)
    with suppress(Unreadable):  # Some lists are loaded only once they are scrolled to.
        await tab.scroll("body")
        view = await tab.settled(bool)
    return view
