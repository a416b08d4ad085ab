"""An iCIMS portal's search pages: `/jobs/search`. A posting is known by the number in its path."""

import re
from collections.abc import Generator
from dataclasses import replace
from typing import Any

from parsel import Selector

from jobmonitor.extract import fields
from jobmonitor.extract.jobposting import job_from_jsonld
from jobmonitor.extract.salary import parse_salary
from jobmonitor.extract.text import join_html
from jobmonitor.spiders import (
    BadStatus,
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
    look_up,
)
from jobmonitor.spiders.boards._markup import labelled, posting_node, text_in, whole_page

_JOB_PATH = re.compile(r"/jobs/(\d+)/(?:[^/?#]+/)?job\b")


class IcimsSpider(BoardSpider):
    name = "icims"
    proof = (
        'The walk reaches the last page of "Page X of Y", and has every posting of the '
        "portal's sitemap if it has one."
    )
    limits = "No total to count against. Some portals' robots.txt refuses all crawlers."

    tested_on = "recordings"
    requests_per_run = "1 for each page, 1, and details"
    example = "NAME.icims.com/jobs"
    public_board = "https://careers-buspatrol.icims.com/jobs"
    domains = ("icims.com",)
    addresses = (r"^({tenant})\.icims\.com/(?:jobs/|$)",)
    board_shape = "{label}"

    def walk(self, source: Source) -> Walk:
        listed, number, has_more = set(), 0, True
        while has_more:
            page = yield Fetch(f"{_portal(source)}/jobs/search?ss=1&in_iframe=1&pr={number}")
            listed |= {row["id"] for row in page.rows}
            number, has_more = number + 1, page.next
        if unlisted := (yield from _in_sitemap(source)) - listed:
            return Reason("total_mismatch", f"the sitemap has {len(unlisted)} more")
        return End("the last page was reached")

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = whole_page(reply)
        rows = [_row(card) for card in page.css(".iCIMS_JobCardItem")]
        if not rows:
            if "no jobs were found" not in text_in(page.css(".iCIMS_GenericMessage")):
                raise Unreadable("container_missing", "the page has no job cards")
            return Page([], empty="iCIMS says that no jobs were found")
        # The words are in the portal's language, so only the numbers are read.
        numbers = re.findall(r"\d+", text_in(page.css(".iCIMS_SubHeader_Jobs")))[-2:]
        doubts = [] if len(numbers) == 2 else [Reason("total_missing", "it counts no pages")]
        has_more = len(set(numbers)) == 2 or bool(page.css("link[rel=next]"))
        return Page(rows, next=has_more, doubts=doubts)

    def read_row(self, source: Source, row: Any) -> Job:
        places = labelled(row["values"], r"location(?! type)|standort|lieu|ubicaci") or ""
        kind = labelled(row["values"], r"(?:position|job|employment) type")
        is_remote = labelled(row["values"], r"^remote") == "Yes"
        return Job(
            title=row["title"] or None,
            url=_portal(source) + row["path"],
            locations=fields.locations(places.split("|")),
            department=labelled(row["values"], r"category|department"),
            employment_type=fields.employment_type(kind),
            workplace="remote" if is_remote else None,
            salary=parse_salary(labelled(row["values"], r"salary range|pay range")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(f"{job.url}?in_iframe=1")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        # iCIMS makes up `validThrough`, and any `datePosted` that has milliseconds.
        node = _available(posting_node(reply)) | {"validThrough": None}
        if not str(node.get("datePosted")).endswith(".000Z"):
            node["datePosted"] = None
        markup = job_from_jsonld(node, reply.url)
        text = markup.description or join_html(*reply.html.css(".iCIMS_InfoMsg_Job").getall())
        if not text:
            raise Unreadable("container_missing", "the page has no description")
        places = max(markup.locations, job.locations, key=len)
        salary = job.salary or markup.salary
        return replace(markup, url=None, locations=places, salary=salary, description=text)


def _portal(source: Source) -> str:
    return f"https://{source.board}.icims.com"


def _row(card: Selector) -> dict[str, Any]:
    """Each tenant chooses its cards' fields. Those of the heading and the list have labels."""
    link = _JOB_PATH.search(" ".join(card.css("a::attr(href)").getall()))
    values = [
        (text_in(label), text_in(label.xpath("following-sibling::*[1]")))
        for label in card.css(".header .field-label, dt")
    ]
    title = text_in(card.css("h2, h3")[:1])
    return {"id": link and link[1], "path": link and link[0], "title": title, "values": values}


def _in_sitemap(source: Source) -> Generator[Fetch, Any, set[str]]:
    def ids(reply: Reply) -> set[str]:
        links = (each.text or "" for each in reply.xml.iter("{*}loc"))
        return {found[1] for link in links if (found := _JOB_PATH.search(link))}

    try:
        return (yield from look_up(Fetch(f"{_portal(source)}/sitemap.xml"), ids))
    except BadStatus as refusal:
        if refusal.status not in (403, 404):
            raise
        return set()


def _available(value: Any) -> Any:
    """JSON without iCIMS's word for a missing value."""
    if isinstance(value, dict):
        return {key: _available(part) for key, part in value.items() if part != "UNAVAILABLE"}
    return [_available(part) for part in value] if isinstance(value, list) else value
