"""A company's list on HRMOS. A posting is known by the end of its path."""

import re
from typing import Any

from parsel import Selector

from jobmonitor.core.completeness.walks import as_total
from jobmonitor.extract import fields
from jobmonitor.spiders import Fetch, Job, OffsetSpider, Page, Reply, Source, Unreadable
from jobmonitor.spiders.boards._markup import described, text_in, whole_page
from jobmonitor.spiders.boards._parts import segment

_KINDS = {
    "正社員": "Full-time",
    "契約社員": "Fixed-term",
    "業務委託": "Contract",
    "アルバイト": "Part-time",
    "パート": "Part-time",
    "インターン": "Internship",
}


class HrmosSpider(OffsetSpider):
    name = "hrmos"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "Postings' own pages, which give the company, pay and date, were tested on mocks alone."
    )

    tested_on = "recordings"
    requests_per_run = "1 for each 100, and details"
    example = "hrmos.co/pages/NAME/jobs"
    public_board = "https://hrmos.co/pages/visional/jobs"
    domains = ("hrmos.co",)
    addresses = ("hrmos.co/pages/{board}",)

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        return Fetch(f"{_list(source)}?page={number + 1}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = whole_page(reply)
        # "全 120 件中 100 件": 100 of 120 in all.
        total = re.search(r"全\s*([0-9,]+)\s*件", text_in(page.css(".pg-count")))
        # A board with jobs can carry this notice too.
        has_jobs = page.css(f".pg-list-cassette, a[href*='/{segment(source.board)}/jobs/']")
        if page.css(".sg-unavailable-notifier") and not (total or has_jobs):
            return Page([], empty="HRMOS shows its notice, and no list")
        if not (total or page.css("#jsi-joblist")):
            raise Unreadable("container_missing", "the page has no list of jobs")
        rows = [_row(card) for card in page.css("#jsi-joblist .pg-list-cassette")]
        return Page.counted(rows, total and as_total(total[1].replace(",", "")))

    def read_row(self, source: Source, row: Any) -> Job:
        return Job(
            title=row["title"] or None,
            url=f"{_list(source)}/{row['id']}",
            locations=fields.locations(row["places"]),
            employment_type=fields.employment_type([_KINDS.get(tag) for tag in row["tags"]]),
            description=row["text"] or None,
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        return described(reply)


def _list(source: Source) -> str:
    return f"https://hrmos.co/pages/{segment(source.board)}/jobs"


def _row(card: Selector) -> dict[str, Any]:
    return {
        "id": card.css("a::attr(href)").re_first(r"/jobs/([\w%.-]+)"),
        "title": text_in(card.css("h2")[:1]),
        "places": [text_in(tag) for tag in card.css(".sg-tag-location")],
        "tags": [text_in(tag) for tag in card.css(".sg-tags li")],
        "text": text_in(card.css(".pg-list-cassette-body")),
    }
