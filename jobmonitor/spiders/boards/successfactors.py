"""A SuccessFactors career site: its feed `/sitemal.xml` (so spelt), search pages or sitemap.

A posting is known by the number that ends its path, on which every route agrees. Brands that share
a host each have all of these under a path of their own.
"""

import html
import re
from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text, join_html
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Link,
    Page,
    Reason,
    Reply,
    Sitemap,
    Source,
    Unreadable,
    Walk,
    by_routes,
    by_sitemap,
    is_not_there,
    look_up,
)
from jobmonitor.spiders.boards._markup import marked_up, text_in, whole_page
from jobmonitor.spiders.paging import calls_for_another_route

_TOTAL = "search_total"
_OWN_PATHS = (
    "search|jobs?|go|viewalljobs|content|services|talentcommunity|errorpage|careers?|home"
    "|tile-search-results|[a-z]{2}(?:[-_][a-z]{2})?"
)
_BRAND = rf"(?!(?i:{_OWN_PATHS})(?:/|$))[A-Za-z0-9_-]+"


class SuccessFactorsSpider(BoardSpider):
    name = "successfactors"
    proof = (
        "The feed is a whole document, with no fewer postings than the search page declares. "
        "If it is missing, cut or too slow, the search pages or the sitemap add up to it."
    )
    limits = (
        "The feed was tested on mocks alone. A site with no feed and no total is partial. "
        "The shared `career*.successfactors.*` hosts refuse crawlers and are not read."
    )
    version = 2

    tested_on = "recordings"
    requests_per_run = "2; with no feed, 1 more for each page, and details"
    example = "jobs.EMPLOYER.com/search"
    public_board = "https://jobs.sap.com/search/"
    board_forms = "The employer's own host, or `HOST/BRAND`"
    addresses = (rf"^({{host}})/({_BRAND})/(?:$|(?:search|job|go|viewalljobs)/|sitema[lp]\.xml/)",)
    host_is_board = True
    paths_on_any_host = True
    board_shape = f"{{host}}(?:/{_BRAND})?"
    name_part = 0
    asset_signs = ("rmkcdn.successfactors.com", "/j2w/")
    url_signs = (r"/job/[^/]+/(\d{9,10})/", r"/go/[^/]+/\d+/")

    def walk(self, source: Source) -> Walk:
        search = f"https://{source.board}/search/?startrow="
        try:
            total = yield from look_up(Fetch(f"{search}0"), _total)
        except Unreadable as error:
            if not is_not_there(error):
                raise
            total = None
        site = f"https://{source.board}"
        routes = (
            _feed(f"{site}/sitemal.xml", total),
            _search_pages(search),
            by_sitemap(_sitemap(source), self.row_id, total),
            _feed(f"{site}/sitemap.xml", total),  # On some sites that is the feed.
        )
        return (yield from by_routes(*routes, when=_has_another_route))

    def read_page(self, source: Source, reply: Reply) -> Page:
        if _TOTAL in reply.fetch.meta:
            if reply.xml.tag != "rss":
                raise Unreadable("container_missing", "the reply is no RSS feed")
            empty = "the search page has no results" if reply.fetch.meta[_TOTAL] == 0 else None
            return Page([_from_item(item) for item in reply.xml.iterfind("*/item")], empty=empty)
        rows = [
            {
                "link": fields.link(row.css("a.jobTitle-link::attr(href)").get(), reply.url),
                "title": text_in(row.css("a.jobTitle-link")[:1]),
                "location": text_in(row.css(".jobLocation")[-1:]),
            }
            for row in whole_page(reply).css("tr.data-row, li.job-tile")
        ]
        total = _total(reply)
        if not rows and total != 0 and reply.fetch.url.endswith("startrow=0"):
            raise Unreadable("container_missing", "the search page has no rows")
        return Page.counted(rows, total, sitemap=_sitemap(source))

    def row_id(self, row: Any) -> object:
        return _number_in(row["link"] or "")

    def read_row(self, source: Source, row: Any) -> Job:
        place = clean(row.get("location"))
        return Job(
            title=(clean(row.get("title")) or "").removesuffix(f" ({place})") or None,
            url=fields.link(row["link"], ""),
            company=clean(row.get("employer")),
            locations=fields.locations(place),
            department=clean(row.get("job_function")),
            description=html_to_text(_unescaped(row.get("description"))),
            posted_at=parse_date(row.get("pubDate")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch | None:
        return None if job.description or not job.url else Fetch(job.url)

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup, page = marked_up(reply) or Job(), reply.html
        text = markup.description or join_html(*page.css("[itemprop=description]").getall())
        if not text:
            raise Unreadable("container_missing", "the page has no description")
        team = text_in(page.css("[data-careersite-propertyid=department]")[:1])
        title = job.title or markup.title or text_in(page.css("[itemprop=title]")[:1]) or None
        place = text_in(page.css(".jobGeoLocation, [data-careersite-propertyid=location]")[:1])
        return replace(
            markup,
            title=markup.title or title,
            locations=markup.locations or job.locations or fields.locations(place),
            department=markup.department or team or None,
            description=text,
        )


def _has_another_route(error: Unreadable) -> bool:
    """Some sites answer 403 for a feed that is turned off."""
    return calls_for_another_route(error) or error.code == "access_refused"


def _feed(url: str, total: int | None) -> Walk:
    # The site writes the feed as it sends it, which can take many minutes.
    feed = yield Fetch(url, meta={_TOTAL: total}, step=2, has_fallback=True)
    if total is not None and feed.fresh < total:
        return Reason("total_mismatch", f"{feed.fresh} of {total}")
    return End("the feed holds the whole board")


def _sitemap(source: Source) -> Sitemap:
    def row(link: str) -> Link | None:
        return Link(link=link) if "/job/" in link and _number_in(link) else None

    return Sitemap(f"https://{source.board}/sitemap.xml", row)


def _number_in(link: str) -> str | None:
    found = re.search(r"/(\d+)(?:-[a-z]{2}_[A-Z]{2})?/?(?:$|[?#])", link)
    return found[1] if found else None


def _unescaped(text: str | None) -> str | None:
    """The feed's HTML is usually escaped once more, inside CDATA."""
    if text and re.search(r"&lt;/?[a-zA-Z]", text) and not re.search(r"</?[a-zA-Z][^<>]*>", text):
        return html.unescape(text)
    return text


def _search_pages(search: str) -> Walk:
    offset = found = 0
    while True:
        # `step` tells the first page from the lookup of the same address.
        page = yield Fetch(f"{search}{offset}", step=1, may_be_empty=True)
        offset, found = offset + len(page.rows), found + page.fresh
        if not page.fresh or (page.total is not None and found >= page.total):
            return End("the last search page was reached")


def _total(reply: Reply) -> int | None:
    page = whole_page(reply)
    if page.css("#noresults"):
        return 0
    digits = re.sub(r"[^0-9]", "", text_in(page.css(".paginationLabel b")[-1:]))
    return int(digits) if 0 < len(digits) < 10 else None


def _from_item(item: Any) -> dict[str, Any]:
    values = {child.tag.rpartition("}")[2]: child.text for child in item.iterfind("*")}
    return {"link": None} | values
