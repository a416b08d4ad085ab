"""A SuccessFactors career site: its feed `/sitemal.xml` (so spelt), or else its search pages.

A posting is known by the number that ends its path, on which both routes agree.
"""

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
    Page,
    Reason,
    Reply,
    Source,
    Unreadable,
    Walk,
    is_not_there,
    look_up,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import marked_up, text_in, whole_page

_TOTAL = "search_total"


class SuccessFactorsSpider(BoardSpider):
    name = "successfactors"
    proof = (
        "The feed is a whole document, with no fewer postings than the search page declares. "
        "With no feed, the search pages add up to their total."
    )
    limits = (
        "The feed was tested on mocks alone. A site with no feed and no total is partial. "
        "The shared `career*.successfactors.*` hosts refuse crawlers and are not read."
    )

    tested_on = "recordings"
    requests_per_run = "2; with no feed, 1 more for each page, and details"
    example = "jobs.EMPLOYER.com/search"
    public_board = "https://jobs.sap.com/search/"
    board_forms = "The employer's own host"
    host_is_board = True
    board_shape = "{host}"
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
        try:
            feed = yield Fetch(f"https://{source.board}/sitemal.xml", meta={_TOTAL: total})
        except Unreadable as error:
            if error.code == "redirected" or not is_not_there(error):
                raise
            return (yield from _search_pages(search))
        if total is not None and feed.fresh < total:
            return Reason("total_mismatch", f"{feed.fresh} of {total}")
        return End("the feed holds the whole board")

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
        return Page.counted(rows, _total(reply))

    def row_id(self, row: Any) -> object:
        found = re.search(r"/(\d+)(?:-[a-z]{2}_[A-Z]{2})?/?(?:$|[?#])", row["link"] or "")
        return found and found[1]

    def read_row(self, source: Source, row: Any) -> Job:
        place = clean(row.get("location"))
        return Job(
            title=(clean(row.get("title")) or "").removesuffix(f" ({place})") or None,
            url=fields.link(row["link"], ""),
            company=clean(row.get("employer")),
            locations=fields.locations(place),
            department=clean(row.get("job_function")),
            description=html_to_text(row.get("description")),
            posted_at=parse_date(row.get("pubDate")),
            extra=extra(valid_through=row.get("expiration_date")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch | None:
        return None if job.description or not job.url else Fetch(job.url)

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup, page = marked_up(reply) or Job(), reply.html
        text = markup.description or join_html(*page.css("[itemprop=description]").getall())
        if not text:
            raise Unreadable("container_missing", "the page has no description")
        team = text_in(page.css("[data-careersite-propertyid=department]")[:1])
        return replace(markup, department=markup.department or team or None, description=text)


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
