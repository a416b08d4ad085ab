"""Ashby's posting API: `/posting-api/job-board/BOARD`. A posting is known by its `id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary, salary_from
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Salary,
    Source,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import html_or_plain, segment, widest


class AshbySpider(OnePageSpider):
    name = "ashby"
    proof = "One reply holds the board, as a whole JSON document."
    limits = (
        "No total to count against, and no company name. Unlisted postings are left out. "
        "A renamed board's old name can stay up and look empty."
    )
    empty_reply = "Ashby sent no listed jobs"
    version = 2
    text_keys = ("descriptionHtml", "descriptionPlain")

    tested_on = "recordings"
    example = "jobs.ashbyhq.com/NAME"
    daily_budget = 10_000
    in_market = True
    public_board = "https://jobs.ashbyhq.com/browserbase"
    domains = ("ashbyhq.com",)
    addresses = ("jobs.*.ashbyhq.com/{board}", "api.*.ashbyhq.com/posting-api/job-board/{board}")
    own_paths = ("api", "embed")
    board_shape = r"[\w-][\w .&'+,()!-]*"
    url_signs = (r"[?&]ashby_jid=([0-9a-f-]{36})",)
    names_company = False
    name_joiners = ("", "-", ".", " ")
    is_common = True

    def list_request(self, source: Source) -> Fetch:
        board, query = segment(source.board), "includeCompensation=true"
        return Fetch(f"https://api.ashbyhq.com/posting-api/job-board/{board}?{query}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows = rows_at(reply.json, "jobs")
        return Page([row for row in rows if at(row, "isListed") is not False])

    def read_row(self, source: Source, row: Any) -> Job:
        # `isRemote` is true for hybrid jobs too, so it only stands in for a missing type.
        is_remote = row.get("isRemote") is True and "hybrid" not in str(row.get("location")).lower()
        workplace = row.get("workplaceType") or (is_remote and "remote")
        text = html_or_plain(row.get("descriptionHtml"), row.get("descriptionPlain"))
        places = [row, *each(row.get("secondaryLocations"))]
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("jobUrl"), ""),
            locations=fields.locations(*map(_place, places)),
            department=clean(row.get("department")) or clean(row.get("team")),
            employment_type=fields.employment_type(row.get("employmentType")),
            workplace=fields.workplace(workplace),
            salary=_salary(row.get("compensation")),
            description=html_to_text(text),
            posted_at=parse_date(row.get("publishedAt")),
            extra=extra(places=map(_address, places), remote_status=row.get("workplaceType")),
        )


def _place(place: Any) -> object:
    return at(place, "location") or fields.place(*_address(place))


def _address(place: Any) -> tuple[object, object, object]:
    address = at(place, "address", "postalAddress") or at(place, "address")
    city, region = at(address, "addressLocality"), at(address, "addressRegion")
    return city, region, at(address, "addressCountry")


def _salary(pay: Any) -> Salary | None:
    ranges = (
        salary_from(*(part.get(k) for k in ("minValue", "maxValue", "currencyCode", "interval")))
        for part in each(at(pay, "summaryComponents"))
        if at(part, "compensationType") == "Salary"
    )
    stated = widest(ranges, at(pay, "compensationTierSummary"))
    return stated or parse_salary(at(pay, "scrapeableCompensationSalarySummary"))
