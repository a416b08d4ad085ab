"""The API behind a BambooHR careers page: `/careers/list`. A posting is known by its `id`."""

from dataclasses import replace
from typing import Any

from jobmonitor.core.postings.content import Workplace
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source, at, rows_at
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import posting_at, segment

_WORKPLACES: dict[str | None, Workplace] = {"0": "onsite", "1": "remote", "2": "hybrid"}


class BambooHrSpider(OnePageSpider):
    name = "bamboohr"
    proof = "One reply holds the board, and its postings add up to the declared total."
    limits = "No company name. A customer that does not use the hosted board looks empty."
    version = 2

    tested_on = "recordings"
    requests_per_run = "1, and details"
    example = "NAME.bamboohr.com/careers"
    daily_budget = 8_000
    in_market = True
    public_board = "https://curtinmaritime.bamboohr.com/careers"
    shared_pace = 4
    domains = ("bamboohr.com", "bamboohr.co.uk")
    addresses = ("{board}.bamboohr.(com|co.uk)",)
    board_shape = "{label}"
    false_signs = (".bamboohr.com/login", ".bamboohr.com/home", ".bamboohr.com/employee")
    names_company = False
    name_joiners = ("",)

    def list_request(self, source: Source) -> Fetch:
        # A lapsed or closed account redirects to a notice or a login on its own host.
        return Fetch(f"{_careers(source)}/list", stays_under="/careers/")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "result"), at(reply.json, "meta", "totalCount"))

    def read_row(self, source: Source, row: Any) -> Job:
        remote = row.get("isRemote") is True
        place = _place(row.get("location"), row.get("atsLocation"))
        return Job(
            title=clean(row.get("jobOpeningName")),
            url=f"{_careers(source)}/{segment(row.get('id'))}",
            locations=fields.locations(fields.place(*place)),
            department=clean(row.get("departmentLabel")),
            employment_type=fields.employment_type(row.get("employmentStatusLabel")),
            workplace=_WORKPLACES.get(clean(row.get("locationType")), "remote" if remote else None),
            extra=extra(places=[place], level=row.get("minimumExperience")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(f"{_careers(source)}/{segment(row['id'])}/detail")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        opening = posting_at(reply.json, "result", "jobOpening", needs="description")
        return replace(
            self.read_row(source, opening),
            url=None,
            salary=parse_salary(opening.get("compensation")),
            description=html_to_text(opening["description"]),
            posted_at=parse_date(opening.get("datePosted")),
        )


def _careers(source: Source) -> str:
    return f"https://{source.board}.bamboohr.com/careers"


def _place(office: Any, other: Any) -> tuple[object, object, object]:
    """A remote posting has no office, and names its place in `atsLocation`."""
    where = office if at(office, "city") or at(office, "state") else other
    region = at(where, "state") or at(where, "province")
    country = at(where, "country") or at(where, "addressCountry")
    return at(where, "city"), region, country
