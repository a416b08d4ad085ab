"""Manatal's career page API, or else the page's own list. A posting is known by its `id`."""

from collections.abc import Iterable
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import segment

_SITE = "https://www.careers-page.com"
_PAY = ("salary_min", "salary_max", "currency_code", "frequency")


class ManatalSpider(BoardSpider):
    name = "manatal"
    proof = "The last page leads to no other, and the postings add up to the declared count."
    limits = (
        "No posting date. What an unknown board answers is not known, so an empty one needs "
        "`allow_empty`. Career pages on a subdomain of their own are not read."
    )
    zero_confirms_empty = False

    tested_on = "recordings"
    requests_per_run = "1 for each 100"
    example = "www.careers-page.com/NAME"
    public_board = "https://www.careers-page.com/ghostwerks"
    domains = (r"^(?:www\.)?careers-page\.com$", "api.manatal.com")
    addresses = (
        "careers-page.com/api/*/c/{board}",
        "careers-page.com/{board}",
        "*.api.manatal.com/open/v3/career-page/{board}",
    )
    own_paths = ("api", "static", "media")

    def hosts(self, source: Source) -> Iterable[str]:
        return ("core.api.manatal.com", "www.careers-page.com")

    def walk(self, source: Source) -> Walk:
        name = segment(source.board)
        pages = f"https://api.manatal.com/open/v3/career-page/{name}/jobs/?page_size=100&page="
        try:
            page = yield Fetch(f"{pages}1")
        except Unreadable as error:
            if error.code != "not_found":
                raise
            pages = f"{_SITE}/api/v1.0/c/{name}/jobs/?page="
            page = yield Fetch(f"{pages}1")
        number = 1
        while page.next:
            number += 1
            page = yield Fetch(f"{pages}{number}")
        return End("the last page leads to no other")

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows = rows_at(reply.json, "results")
        return Page.counted(rows, at(reply.json, "count"), next=at(reply.json, "next"))

    def read_row(self, source: Source, row: Any) -> Job:
        place = (row.get("city"), row.get("state"), row.get("country"))
        shows_pay = row.get("is_salary_visible") is not False
        return Job(
            title=clean(row.get("position_name")),
            url=f"{_SITE}/{segment(source.board)}/job/{segment(row['hash'])}",
            company=clean(row.get("organization_name")),  # On an agency's board, its client.
            locations=fields.locations(row.get("location_display") or fields.place(*place)),
            employment_type=fields.employment_type(row.get("contract_details")),
            workplace="remote" if row.get("is_remote") is True else None,
            salary=salary_from(*(row.get(name) for name in _PAY)) if shows_pay else None,
            description=html_to_text(row.get("description")),
            extra=extra(places=[place]),
        )
