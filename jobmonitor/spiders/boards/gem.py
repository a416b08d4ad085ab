"""Gem's public job board API. A posting is known by its `id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source, at, each, rows_at
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import html_or_plain, segment


class GemSpider(OnePageSpider):
    name = "gem"
    proof = "One reply holds the board, as a whole JSON array."
    limits = (
        "No total to count against, no pay and no company name. "
        "How Gem answers for an empty board is not known, so one needs `allow_empty`."
    )
    text_keys = ("content", "content_plain")

    example = "jobs.gem.com/NAME"
    in_market = True
    domains = ("jobs.gem.com", "api.gem.com")
    addresses = ("jobs.gem.com/{board}", "api.gem.com/job_board/v0/{board}")
    own_paths = ("api", "assets", "static")
    names_company = False
    name_joiners = ("-",)

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"https://api.gem.com/job_board/v0/{segment(source.board)}/job_posts/")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json))

    def read_row(self, source: Source, row: Any) -> Job:
        offices = [
            clean(at(office, "location", "name")) or at(office, "name")
            for office in each(row.get("offices"))
        ]
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("absolute_url"), "")
            or f"https://jobs.gem.com/{segment(source.board)}/{segment(row['id'])}",
            locations=fields.locations(at(row, "location", "name")) or fields.locations(offices),
            department=fields.first_text(each(row.get("departments"), "name")),
            employment_type=fields.employment_type(row.get("employment_type")),
            workplace=fields.workplace(row.get("location_type")),
            description=html_to_text(html_or_plain(row.get("content"), row.get("content_plain"))),
            posted_at=parse_date(row.get("first_published_at")),
            extra=extra(offices=offices, requisition=row.get("requisition_id")),
        )
