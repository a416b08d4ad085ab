"""A HiBob careers site: `/api/job-ad`. A posting is known by its `id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Source,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import sections, segment

_SECTIONS = ("responsibilities", "requirements", "benefits")
_PAY = ("MinSalary", "MaxSalary", "SalaryCurrency", "SalaryPayPeriod")


class HiBobSpider(OnePageSpider):
    name = "hibob"
    proof = "One whole document holds the board."
    limits = (
        "No total to count against, and no company name. An unknown board answers 401. "
        "What an empty one answers is not known, so it needs `allow_empty`."
    )

    example = "NAME.careers.hibob.com"
    in_market = True
    domains = ("careers.hibob.com",)
    addresses = ("{board}.careers.hibob.com",)
    board_shape = "{label}"
    names_company = False

    def list_request(self, source: Source) -> Fetch:
        return Fetch(
            f"{_site(source)}/api/job-ad", headers={"companyIdentifier": source.board or ""}
        )

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json, "jobAdDetails"))

    def read_row(self, source: Source, row: Any) -> Job:
        site, country = clean(row.get("site")), clean(row.get("country"))
        names_country = site and country and country in site
        parts = [(name.title(), row.get(name)) for name in _SECTIONS]
        return Job(
            title=clean(row.get("title")),
            url=f"{_site(source)}/jobs/{segment(row['id'])}",
            locations=fields.locations(site if names_country else fields.place(site, country)),
            department=clean(row.get("department")),
            employment_type=fields.employment_type(row.get("employmentType")),
            workplace=fields.workplace(row.get("workspaceTypeId")),
            salary=salary_from(*(row.get(f"payTransparency{name}") for name in _PAY)),
            description=sections([(None, row.get("description")), *parts]),
            posted_at=parse_date(row.get("publishedAt")),
            extra=extra(places=[(None, None, country)], offices=site),
        )


def _site(source: Source) -> str:
    return f"https://{source.board}.careers.hibob.com"
