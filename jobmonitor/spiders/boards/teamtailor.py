"""Teamtailor's JSON Feed: `/jobs.json`, 100 postings a page. A posting is known by its `id`.

Only the RSS feed has a posting's workplace and department, so that is looked up first.
"""

from collections.abc import Generator
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.core import limits
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.jobposting import job_from_jsonld
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    is_not_there,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted

_PAGE_SIZE = 100
_RSS = "_rss"
_WORKPLACES = {"fully": "remote", "hybrid": "hybrid", "onsite": "onsite"}


class TeamtailorSpider(BoardSpider):
    name = "teamtailor"
    proof = (
        "Each page leads to the next until one has no `next_url`. "
        "With several pages, a second reading must agree before a posting counts as absent."
    )
    limits = "No total to count against. No employment type."
    empty_reply = "Teamtailor sent a feed with no items"
    version = 2

    tested_on = "recordings"
    requests_per_run = "2 for each 100"
    example = "NAME.teamtailor.com"
    daily_budget = 5_000
    in_market = True
    public_board = "https://leaseweb.teamtailor.com"
    board_forms = "`NAME`, the whole host, or the employer's own"
    shared_pace = 4
    domains = ("teamtailor.com",)
    addresses = (r"^((?!(?:na|au|eu)\.){tenant}\.(?:[a-z]{2}\.)?teamtailor\.com)/",)
    host_is_board = True
    board_shape = "{host}"
    board_suffix = ".teamtailor.com"
    url_signs = (r"^(?:/[a-z]{2}(?:-[a-z]{2})?)?/jobs/\d{6,8}-[\w%-]+/?(?:$|[?#])",)
    asset_signs = ("teamtailor-cdn.com",)
    name_joiners = ("",)

    def walk(self, source: Source) -> Walk:
        meta = {_RSS: (yield from _rss(source))}
        page = yield Fetch(f"https://{source.board}/jobs.json", meta=meta)
        while page.next:
            # The link may name the employer's own domain, which serves the same feed.
            link = urlsplit(page.next)._replace(scheme="https", netloc=source.board or "")
            page = yield Fetch(link.geturl(), meta=meta)
        return End("the last page leads to no other")

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows, following = rows_at(reply.json, "items"), reply.json.get("next_url")
        link = fields.link(following, reply.url)
        if following and not link:
            raise Unreadable("bad_format", "its `next_url` is not a link")
        if (rss := reply.fetch.meta.get(_RSS)) is not None:
            rows = [noted(row, {_RSS: _same_in(rss, row)}) for row in rows]
        return Page(rows, next=link)

    def read_row(self, source: Source, row: Any) -> Job:
        url, status = fields.link(row.get("url"), ""), at(row, _RSS, "status")
        item = Job(
            title=clean(row.get("title")),
            url=url,
            department=at(row, _RSS, "department"),
            workplace=fields.workplace(_WORKPLACES.get(status)),
            description=html_to_text(row.get("content_html")),
            posted_at=parse_date(row.get("date_published")),
            extra=extra(remote_status=status),
        )
        markup = at(row, "_jobposting")
        if not isinstance(markup, dict):
            return item
        unread = {"description": None} if item.description else {}  # The same text again.
        return item.over(job_from_jsonld(markup | unread, url or f"https://{source.board}/jobs"))


def _rss(source: Source) -> Generator[Fetch, Any, dict[str, Any] | None]:
    """What the RSS adds to each posting, by its guid and by its link. None if there is no RSS."""
    found: dict[str, Any] = {}
    for number in range(source.max_pages or limits.PAGES):
        query = f"per_page={_PAGE_SIZE}&offset={number * _PAGE_SIZE}"
        try:
            items = yield from look_up(Fetch(f"https://{source.board}/jobs.rss?{query}"), _items)
        except Unreadable as error:
            if not is_not_there(error):
                raise
            return None
        before = len(found)
        for item in items:
            added = {
                "status": clean(item.findtext("{*}remoteStatus")),
                "department": clean(item.findtext("{*}department")),
            }
            names = (clean(item.findtext(tag)) for tag in ("guid", "link"))
            found |= {name: added for name in names if name}
        if len(items) < _PAGE_SIZE or len(found) == before:
            break
    return found


def _items(reply: Reply) -> list[Any]:
    if reply.xml.tag != "rss":
        raise Unreadable("container_missing", "the reply is no RSS feed")
    return reply.xml.findall("channel/item")


def _same_in(rss: dict[str, Any], row: Any) -> Any:
    return rss.get(str(at(row, "id"))) or rss.get(str(at(row, "url")))
