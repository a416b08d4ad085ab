"""A board's sitemap, as another route to its list or to the postings that a walk missed.

A sitemap may be stale or cut at a round number. So it is read by lookups, which prove nothing, and
its rows join the listing only once they have been checked.
"""

from collections import deque
from collections.abc import Callable, Collection, Generator
from dataclasses import dataclass
from typing import Any, NamedTuple

from lxml import etree

from jobmonitor.core.completeness.evidence import End
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.secrets import shortened
from jobmonitor.extract import fields
from jobmonitor.extract.decompress import decompress
from jobmonitor.extract.documents import parse_xml
from jobmonitor.spiders.pages import Fetch, Link, Page, Sitemap, Walk
from jobmonitor.spiders.paging import look_up
from jobmonitor.spiders.reply import Reply

_MOST_SITEMAPS = 100
_ROUND_NUMBERS = (500, 10_000, 50_000)  # Where vendors, and the format itself, stop a sitemap.

RowId = Callable[[Any], object]


@dataclass(frozen=True, slots=True, kw_only=True)
class LookedUp(Fetch):
    """A listing page that lookups have already read, so that nothing is sent for it."""

    page: Page


class SitemapFile(NamedTuple):
    is_index: bool
    entries: list[etree._Element]
    links: list[str | None]  # One for each entry.


def read_sitemap(reply: Reply) -> SitemapFile:
    """Raises Unreadable unless the reply is a whole sitemap, or an index of them."""
    packed = reply.body.startswith(b"\x1f\x8b")
    root = parse_xml(decompress(reply.body, "gzip") if packed else reply.body)
    kind = root.tag.rpartition("}")[2]
    if kind not in ("urlset", "sitemapindex"):
        raise Unreadable("bad_format", f"the XML is <{shortened(kind, 40)}>, and not a sitemap")
    is_index = kind == "sitemapindex"
    entries = list(root.iterfind("{*}sitemap" if is_index else "{*}url"))
    links = [fields.link(entry.findtext("{*}loc"), reply.url) for entry in entries]
    if is_index and not all(links):
        raise Unreadable("bad_format", "the index names a sitemap without its address")
    if not (is_index or entries) and root.find("*") is not None:
        raise Unreadable("container_missing", "the sitemap's entries are not <url>")
    return SitemapFile(is_index, entries, links)


def by_sitemap(sitemap: Sitemap, row_id: RowId, total: int | None = None) -> Walk:
    """The whole list from the sitemap. `total` is the board's, if another page declares it."""
    rows, entries = yield from _rows(sitemap, row_id)
    if not rows:
        raise Unreadable("container_missing", "the sitemap names no jobs")
    yield LookedUp(sitemap.url, step=1, page=Page(list(rows.values()), total))
    cap = next((size for size in (entries, len(rows)) if size in _ROUND_NUMBERS), None)
    if cap and total != len(rows):
        return Reason("capped", f"its sitemap stops at {cap:,}")
    return End("the sitemap was read to its end")


def fill_in(sitemap: Sitemap, row_id: RowId, met: Collection[str], missing: int) -> Walk:
    """The postings that a walk missed, if the sitemap has those it `met` and just so many more."""
    try:
        rows, _ = yield from _rows(sitemap, row_id)
    except Unreadable:
        return None
    others = [row for key, row in rows.items() if key not in met]
    if len(others) == missing and len(rows) == len(met) + missing:
        yield LookedUp(sitemap.url, step=1, page=Page(others))
    return None


def _rows(sitemap: Sitemap, row_id: RowId) -> Generator[Fetch, Any, tuple[dict[str, Link], int]]:
    """The rows by their ids, and the number of entries in the last file, where a cut would show."""
    waiting, asked = deque([sitemap.url]), {sitemap.url}
    rows: dict[str, Link] = {}
    entries = 0
    while waiting:
        file = yield from look_up(Fetch(waiting.popleft()), read_sitemap)
        links = list(dict.fromkeys(filter(None, file.links)))
        if file.is_index:
            waiting += [link for link in links if link not in asked]
            asked.update(links)
            if len(asked) > _MOST_SITEMAPS:
                raise Unreadable("limit_exceeded", f"it has over {_MOST_SITEMAPS} sitemaps")
            continue
        entries = len(file.entries)
        for row in filter(None, map(sitemap.row, links)):
            rows.setdefault(str(row_id(row)), row)
    return rows, entries
