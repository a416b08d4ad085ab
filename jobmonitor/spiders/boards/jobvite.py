"""Jobvite's search pages, since its `/jobs` page can be short. A posting is known by its code."""

import re
from dataclasses import replace
from typing import Any

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.completeness.walks import as_total
from jobmonitor.extract import fields
from jobmonitor.extract.elements import is_hidden, lineage
from jobmonitor.extract.more import total_in
from jobmonitor.spiders import Fetch, Job, LinkSpider, Page, Reply, Source, Unreadable
from jobmonitor.spiders.boards._cards import cards
from jobmonitor.spiders.boards._markup import described, text_in, whole_page
from jobmonitor.spiders.boards._parts import segment

_JOB_LINK = re.compile(r"^[^?]*/job/([A-Za-z0-9]{8})(?![\w-])")


class JobviteSpider(LinkSpider):
    name = "jobvite"
    proof = "The last page has no next link, and the postings add up to the declared total."
    limits = (
        "A board that lists one posting twice falls short of its total, and is partial. An empty "
        "board needs `allow_empty` unless it says so in English. Paging was tested on mocks alone."
    )

    tested_on = "recordings"
    requests_per_run = "1 for each 50, and details"
    example = "jobs.jobvite.com/NAME"
    public_board = "https://jobs.jobvite.com/feedingamerica"
    domains = ("jobvite.com",)
    addresses = (
        r"^jobs\.jobvite\.com/careers/(?!jobs?/|search/){board}/",
        "jobs.jobvite.com/{board}",
    )
    own_paths = ("__assets__", "api", "careers", "cdn-cgi")
    url_signs = (r"[?&]p=job(?:%2F|/)([A-Za-z0-9]{8})",)

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"{_site(source)}/search?p=0")

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = whole_page(reply)
        rows = [
            {"id": card.id, "title": card.title, "places": card.values("location")}
            for card in cards((_id_in(each.root), each.root) for each in page.css("a, [onclick]"))
        ]
        shown_up_to, total = _counter(page)
        if rows or total == 0:
            link = fields.link(page.css("a.jv-pagination-next::attr(href)").get(), reply.url)
            return Page.counted(rows, total, next=None if total and shown_up_to == total else link)
        if total or not page.css("[class*=jv-]"):
            raise Unreadable("container_missing", "the page has no links to jobs")
        return Page([], empty="Jobvite says that it has no jobs" if _says_none(page) else None)

    def read_row(self, source: Source, row: Any) -> Job:
        places = fields.locations(row["places"])
        return Job(
            title=row["title"],
            url=f"{_site(source)}/job/{row['id']}",
            locations=places,
            workplace=fields.workplace_of(places),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup = described(reply, ".jv-job-detail-description")
        # The line under the title has the department, and then each place.
        line = reply.html.css(".jv-job-detail-meta")[:1].xpath("text()").getall()
        team, *places = fields.locations(line) or [None]
        return replace(
            markup,
            locations=markup.locations or job.locations or fields.locations(places),
            department=markup.department
            or (team if places and team not in job.locations else None),
        )


def _site(source: Source) -> str:
    return f"https://jobs.jobvite.com/{segment(source.board)}"


def _id_in(element: HtmlElement) -> str | None:
    links = (_JOB_LINK.match(element.get(name, "")) for name in ("href", "onclick"))
    return next((found[1] for found in links if found), None)


def _counter(page: Selector) -> tuple[int | None, int | None]:
    """The last two numbers of "1-50 of 2,831", whose word is in the board's language."""
    text = text_in(page.css(".jv-pagination-text")[:1])
    numbers = re.findall(r"[0-9]+(?:[,. ][0-9]{3}(?![0-9]))*", text)
    counts = [as_total(re.sub(r"\D", "", number)) for number in numbers]
    return (counts[1], counts[2]) if len(counts) == 3 else (None, None)


def _says_none(page: Selector) -> bool:
    """Whether a line such as "No results found" is shown, and not merely kept for a script."""
    for line in page.css("p, div, h2, h3, h4, span, td"):
        text = " ".join(" ".join(line.xpath("text()").getall()).split())
        if total_in(text) == 0 and not any(map(_may_be_unseen, lineage(line.root))):
            return True
    return False


def _may_be_unseen(element: HtmlElement) -> bool:
    return is_hidden(element) or bool({"ng-if", "ng-show", "ng-hide"} & {*element.attrib})
