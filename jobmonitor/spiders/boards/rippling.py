"""Rippling's board API: `/platform/api/ats/v1/board/BOARD/jobs`. A posting is known by `uuid`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Source,
    at,
    each,
    grouped,
    rows_at,
)
from jobmonitor.spiders.boards._parts import posting_at, segment, widest

_PAY = ("rangeStart", "rangeEnd", "currency", "frequency")


class RipplingSpider(OnePageSpider):
    name = "rippling"
    proof = "One reply holds the board, as a whole JSON array."
    limits = (
        "No total to count against. How Rippling answers for an empty board is not known, "
        "so one needs `allow_empty`."
    )

    tested_on = "recordings"
    requests_per_run = "1, and details"
    example = "ats.rippling.com/NAME/jobs"
    daily_budget = 4_000
    in_market = True
    public_board = "https://ats.rippling.com/pythian/jobs"
    shared_pace = 100 / 600
    pace_counted_over = 100
    domains = ("rippling.com",)
    addresses = (
        r"^(?:api|ats)\.[^/]+/(?:platform/)?api/(?:ats/)?v\d/board/{board}",
        r"^ats\.[^/]+/(?:{locale}/(?!jobs/))?(?:embed/)?(?!{locale}/$|api/|embed/){board}",
    )
    name_joiners = ("-",)

    def list_request(self, source: Source) -> Fetch:
        return Fetch(_api(source))

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(grouped(rows_at(reply.json), "uuid"))  # A row for each place.

    def row_id(self, row: Any) -> object:
        return at(row, 0, "uuid")

    def read_row(self, source: Source, row: Any) -> Job:
        return Job(
            title=clean(row[0].get("name")),
            url=fields.link(row[0].get("url"), ""),
            locations=_sorted(each(row, "workLocation", "label")),
            department=clean(at(row, 0, "department", "label")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(f"{_api(source)}/{segment(self.row_id(row))}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = posting_at(reply.json, needs="description")
        text, ranges = posting["description"], each(posting.get("payRangeDetails"))
        places = job.locations or _sorted(posting.get("workLocations"))
        # Rippling has these two the wrong way round.
        code, words = (clean(at(posting, "employmentType", key)) for key in ("label", "id"))
        usual = fields.employment_type(code)
        return Job(
            title=clean(posting.get("name")),
            company=clean(posting.get("companyName")),
            locations=places,
            department=job.department or clean(at(posting, "department", "name")),
            employment_type=usual if usual != code else words or code,
            workplace=fields.workplace_of(places),
            salary=widest(salary_from(*(at(pay, key) for key in _PAY)) for pay in ranges),
            description=join_html(at(text, "company"), at(text, "role"), text),
            posted_at=parse_date(posting.get("createdOn")),
        )


def _api(source: Source) -> str:
    return f"https://api.rippling.com/platform/api/ats/v1/board/{segment(source.board)}/jobs"


def _sorted(places: object) -> tuple[str, ...]:
    return tuple(sorted(fields.locations(places)))
