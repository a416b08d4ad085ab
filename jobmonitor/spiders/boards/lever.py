"""Lever's postings API: `/v0/postings/BOARD`. A posting is known by its `id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source, at, each, rows_at
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import html_or_plain, sections, segment


class LeverSpider(OnePageSpider):
    name = "lever"
    proof = "One reply holds the board, as a whole JSON array."
    limits = "No total to count against, and no company name. An abandoned board looks empty."
    empty_reply = "Lever sent an empty list of postings"
    version = 2
    text_keys = ("description", "descriptionPlain", "lists", "additional", "additionalPlain")

    tested_on = "recordings"
    example = "jobs.lever.co/NAME"
    daily_budget = 10_000
    in_market = True
    public_board = "https://jobs.lever.co/leverdemo"
    board_forms = "`NAME`, or `eu/NAME` for `jobs.eu.lever.co`"
    domains = ("lever.co",)
    addresses = (
        r"^jobs\.(?:(eu)\.)?[^/]+/{board}",
        r"^api\.(?:(eu)\.)?[^/]+/v0/postings/{board}",
    )
    board_shape = "(?:eu/)?{token}"
    case_matters = True
    script_signs = (("lever", r"leverJobsOptions\s*=\s*\{[^}]{0,300}?accountName\W+([\w.-]+)"),)
    names_company = False
    name_joiners = ("", "-")
    is_common = True
    regions = (("eu/", "jobs.eu.lever.co/NAME"),)

    def list_request(self, source: Source) -> Fetch:
        region, _, site = (source.board or "").rpartition("/")
        host = "api.eu.lever.co" if region else "api.lever.co"
        return Fetch(f"https://{host}/v0/postings/{segment(site)}?mode=json")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json))

    def read_row(self, source: Source, row: Any) -> Job:
        kinds, pay = row.get("categories"), row.get("salaryRange")
        places = fields.locations(at(kinds, "location"), at(kinds, "allLocations"))
        figures = (at(pay, key) for key in ("min", "max", "currency", "interval"))
        return Job(
            title=clean(row.get("text")),
            url=fields.link(row.get("hostedUrl"), ""),
            locations=places,
            department=clean(at(kinds, "department")) or clean(at(kinds, "team")),
            employment_type=fields.employment_type(at(kinds, "commitment")),
            workplace=fields.workplace(row.get("workplaceType")) or fields.workplace_of(places),
            salary=salary_from(*figures) if pay else None,
            description=_description(row),
            posted_at=parse_date(row.get("createdAt")),
            extra=extra(
                places=[(None, None, row.get("country"))],
                level=at(kinds, "level"),
                remote_status=row.get("workplaceType"),
            ),
        )


def _description(row: dict[str, Any]) -> str | None:
    opening, *closing = (
        (None, html_or_plain(row.get(key), row.get(f"{key}Plain")))
        for key in ("description", "salaryDescription", "additional")
    )
    lists = [(at(part, "text"), at(part, "content")) for part in each(row.get("lists"))]
    return sections([opening, *lists, *closing])
