"""Teamtailor's JSON Feed: `/jobs.json`, 100 postings a page. A posting is known by its `id`."""

from typing import Any
from urllib.parse import urlsplit

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.jobposting import job_from_jsonld
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Fetch, Job, LinkSpider, Page, Reply, Source, Unreadable, at, rows_at


class TeamtailorSpider(LinkSpider):
    name = "teamtailor"
    proof = (
        "Each page leads to the next until one has no `next_url`. "
        "With several pages, a second reading must agree before a posting counts as absent."
    )
    limits = "No total to count against. The feed has no department or employment type."
    empty_reply = "Teamtailor sent a feed with no items"
    robots_may_move = True

    tested_on = "recordings"
    requests_per_run = "1 for each 100"
    example = "NAME.teamtailor.com"
    board_forms = "`NAME`, the whole host, or the employer's own"
    domains = ("teamtailor.com",)
    addresses = (r"^((?!(?:na|au|eu)\.){tenant}\.(?:[a-z]{2}\.)?teamtailor\.com)/",)
    host_is_board = True
    board_shape = "{host}"
    board_suffix = ".teamtailor.com"
    asset_signs = ("teamtailor-cdn.com",)

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"https://{source.board}/jobs.json")

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows, following = rows_at(reply.json, "items"), reply.json.get("next_url")
        link = fields.link(following, reply.url)
        if following and not link:
            raise Unreadable("bad_format", "its `next_url` is not a link")
        return Page(rows, next=link)

    def next_request(self, source: Source, following: Any) -> Fetch:
        """The link may name the employer's own domain, which serves the same feed."""
        parts = urlsplit(following)._replace(scheme="https", netloc=source.board or "")
        return Fetch(parts.geturl())

    def read_row(self, source: Source, row: Any) -> Job:
        url = fields.link(row.get("url"), "")
        item = Job(
            title=clean(row.get("title")),
            url=url,
            description=html_to_text(row.get("content_html")),
            posted_at=parse_date(row.get("date_published")),
        )
        markup = at(row, "_jobposting")
        if not isinstance(markup, dict):
            return item
        unread = {"description": None} if item.description else {}  # The same text again.
        return item.over(job_from_jsonld(markup | unread, url or f"https://{source.board}/jobs"))
