"""A company's page on Join, whose script holds 5 postings a page. A posting is known by its `id`.

The number in a posting's link is another one, which changes while the posting stays.
"""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.scripts import script_value
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OffsetSpider,
    Page,
    Reply,
    Source,
    Unreadable,
    at,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import marked_up, whole_page
from jobmonitor.spiders.boards._parts import noted, segment


class JoinSpider(OffsetSpider):
    name = "join"
    proof = "Every page is that company's, and the postings add up to the declared total."
    limits = "All boards share one host, which challenges a client that asks quickly."

    tested_on = "recordings"
    requests_per_run = "1 for each 5, and details"
    example = "join.com/companies/NAME"
    public_board = "https://join.com/companies/routinelabs"
    domains = ("join.com",)
    addresses = ("join.com/companies/{board}",)

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        return Fetch(f"{_company_page(source)}?page={number + 1}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        state = _state(reply)
        rows = rows_at(state, "jobs", "items")
        if str(at(state, "company", "domain")).lower() != (source.board or "").lower():
            raise Unreadable("redirected", "the page is another company's")
        rows = [noted(row, {"companyName": at(state, "company", "name")}) for row in rows]
        return Page.counted(rows, at(state, "jobs", "pagination", "total"))

    def read_row(self, source: Source, row: Any) -> Job:
        city, country = at(row, "city", "cityName"), at(row, "city", "countryName")
        return Job(
            title=clean(row.get("title")),
            url=f"{_company_page(source)}/{segment(row['idParam'])}",
            company=clean(row.get("companyName")),
            locations=fields.locations(fields.place(city, country)),
            department=clean(at(row, "category", "name")),
            employment_type=fields.employment_type(at(row, "employmentType", "name")),
            workplace=fields.workplace(row.get("workplaceType")),
            posted_at=parse_date(row.get("createdAt")),
            extra=extra(places=[(city, None, at(row, "country", "iso3166") or country)]),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting, markup = at(_state(reply), "job"), marked_up(reply) or Job()
        text = html_to_text(at(posting, "schemaDescription")) or markup.description
        if not text:
            raise Unreadable("container_missing", "the page has no description")
        level, language = at(posting, "function", "name"), at(posting, "language", "locale")
        return Job(
            employment_type=markup.employment_type,
            salary=markup.salary,
            description=text,
            extra=extra(level=level, language=language),
        )


def _company_page(source: Source) -> str:
    return f"https://join.com/companies/{segment(source.board)}"


def _state(reply: Reply) -> Any:
    data = script_value(whole_page(reply), "__NEXT_DATA__")
    return at(data, "props", "pageProps", "initialState")
