"""JazzHR's plain list: `/apply/jobs`, which no theme changes. A posting is known by its code."""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector

from jobmonitor.extract import fields
from jobmonitor.extract.text import html_to_text
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reason, Reply, Source, Unreadable
from jobmonitor.spiders.boards._markup import marked_up, text_in, whole_page

_CODE = re.compile(r"/apply/(?:jobs/details/)?(\w+)", re.ASCII)


class JazzHrSpider(OnePageSpider):
    name = "jazzhr"
    proof = "One whole page holds the board, and its table has every posting of its second layout."
    limits = "No total to count against. Pay and dates come only from pages that have markup."

    requests_per_run = "1, and details"
    example = "NAME.applytojob.com/apply"
    domains = ("applytojob.com",)
    addresses = ("{board}.applytojob.com",)
    host_is_board = True
    board_forms = "`NAME`, or the employer's own host"
    board_shape = "{label}|{host}"
    url_signs = (r"^/apply/(?:jobs/details/)?([A-Za-z0-9]{10})(?:[/?]|$)",)
    names_company = False

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"{_site(source)}/apply/jobs")

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = whole_page(reply)
        if not (table := page.css("table#jobs_table")):
            raise Unreadable("container_missing", "the page has no table of jobs")
        rows = [_row(row) for row in table.xpath(".//tr[starts-with(@id, 'row_job_') or td//a]")]
        repeated = {_code(row) for row in page.css("#jobs_column .jobs_row")} - {None}
        if lacking := repeated - {row["id"] for row in rows}:
            doubt = Reason("total_mismatch", f"the second layout has {len(lacking)} more")
            return Page(rows, doubts=[doubt])
        return Page(rows, empty="JazzHR's table has no jobs")

    def read_row(self, source: Source, row: Any) -> Job:
        places = fields.locations(row["place"])
        return Job(
            title=row["title"] or None,
            url=f"{_site(source)}/apply/{row['id']}",
            locations=places,
            department=row["department"] or None,
            workplace=fields.workplace_of(places),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup, page = marked_up(reply) or Job(), reply.html
        text = html_to_text(page.css("#job-description, #resumator-job-description").get())
        if not (text or markup.description):
            raise Unreadable("container_missing", "the page has no description")
        kind = text_in(page.css("#resumator-job-employment, #resumator-job-type")[:1])
        return replace(
            markup,
            employment_type=markup.employment_type or fields.employment_type(kind),
            description=text or markup.description,
        )


def _site(source: Source) -> str:
    board = source.board or ""
    return f"https://{board}" if "." in board else f"https://{board}.applytojob.com"


def _code(row: Selector) -> str | None:
    return row.css("a::attr(href)").re_first(_CODE)


def _row(row: Selector) -> dict[str, Any]:
    return {
        "id": _code(row),
        "title": text_in(row.css("a")[:1]),
        "department": text_in(row.css(".resumator_department")),
        "place": text_in(row.xpath("td[2]")),
    }
