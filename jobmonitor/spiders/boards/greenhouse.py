"""Greenhouse's job board API."""

from html import unescape
from typing import Any
from urllib.parse import quote

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source, at, rows_at


class GreenhouseSpider(OnePageSpider):
    name = "greenhouse"
    proof = "One reply holds the board, and its postings add up to the declared total."

    def list_request(self, source: Source) -> Fetch:
        board = quote(source.board or "", safe="")
        query = "content=true&pay_transparency=true"
        return Fetch(f"https://boards-api.greenhouse.io/v1/boards/{board}/jobs?{query}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json, "jobs"), total=at(reply.json, "meta", "total"))

    def read_row(self, source: Source, row: Any) -> Job:
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("absolute_url"), ""),
            company=clean(row.get("company_name")),
            locations=fields.locations(at(row, "location", "name")),
            department=clean(at(row, "departments", 0, "name")),
            description=html_to_text(unescape(row.get("content") or "")),
            posted_at=parse_date(row.get("first_published")),
        )
