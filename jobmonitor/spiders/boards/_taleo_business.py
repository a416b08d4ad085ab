"""Taleo Business Edition's search pages. A posting is known by the `rid` in its link."""

import re
from typing import Any

from parsel import Selector

from jobmonitor.extract import fields
from jobmonitor.extract.documents import parse_html
from jobmonitor.spiders import (
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Unreadable,
    Walk,
)
from jobmonitor.spiders.boards._markup import text_in, whole_page

_PAGE_SIZE = 10


def walk(source: Source) -> Walk:
    first = page = yield Fetch(_address(source, "searchResults"))
    offset = len(page.rows)
    if offset >= _PAGE_SIZE and first.total is None and not first.next:
        return Reason("total_missing", "a full page has no total and no link to a next one")
    while page.fresh and (page.next if first.total is None else offset < first.total):
        following = page.next or f"{_address(source, 'searchResults')}&rowFrom={offset}"
        # With no total, a full last page may still have a link.
        page = yield Fetch(following, may_be_empty=first.total is None, step=1)
        if page.rows and not page.fresh:
            return Reason("page_repeated", f"the rows from {offset} held nothing new")
        offset += len(page.rows)
    return End("the last page was reached")


def read_page(source: Source, reply: Reply) -> Page:
    page = _later_page(reply) if reply.fetch.step else whole_page(reply)
    links = page.css("a.viewJobLink")
    total = re.sub(r"[^0-9]", "", text_in(page.css(".oracletaleocwsv2-panel-number")[:1]))[:9]
    is_past_end = reply.fetch.step and page.css("[class*=oracletaleocwsv2]")
    if not links and ("viewRequisition" in reply.text or not (total or is_past_end)):
        raise Unreadable("container_missing", "the page has no list of jobs")
    titles: dict[str | None, str] = {}
    for link in links:  # A button may repeat the title's link.
        key = link.xpath("@href").re_first(r"[?&]rid=(\d+)")
        titles[key] = titles.get(key) or text_in(link)
    following = page.css("a.jscroll-next, .jscroll-next a").xpath("@href").get()
    rows = [{"jobId": key, "title": title} for key, title in titles.items()]
    return Page(rows, int(total) if total else None, next=fields.link(following, reply.url))


def read_row(source: Source, row: Any) -> Job:
    url = f"{_address(source, 'viewRequisition')}&rid={row['jobId']}"
    return Job(title=row["title"] or None, url=url)


def _later_page(reply: Reply) -> Selector:
    """It is added to the first as the visitor scrolls, so it may be bare rows."""
    text = reply.text.lower()
    if "<html" in text:
        return whole_page(reply)
    if text.count("<div") != text.count("</div"):
        raise Unreadable("body_cut", "the rows end inside an element")
    return parse_html(reply.body, reply.headers.get("content-type"), reply.url)


def _address(source: Source, page: str) -> str:
    host, instance, site, organisation = (source.board or "").split("/")
    return f"https://{host}/{instance}/ats/careers/v2/{page}?org={organisation}&cws={site}"
