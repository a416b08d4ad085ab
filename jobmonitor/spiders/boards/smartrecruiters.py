"""SmartRecruiters' posting API: `/v1/companies/BOARD/postings`. A posting is known by its `id`."""

from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import Fetch, Job, OffsetSpider, Page, Reply, Source, at, rows_at
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import posting_at, sections, segment

_SECTIONS = ("companyDescription", "jobDescription", "qualifications", "additionalInformation")


class SmartRecruitersSpider(OffsetSpider):
    name = "smartrecruiters"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "Its robots.txt keeps us out unless the source has `permission`. "
        "An unknown company also has a total of 0, so an empty board needs `allow_empty`."
    )
    zero_confirms_empty = False
    version = 2

    tested_on = "recordings"
    requests_per_run = "1 for each 100, and details"
    example = "careers.smartrecruiters.com/NAME"
    public_board = "https://careers.smartrecruiters.com/Equinox"
    domains = ("smartrecruiters.com",)
    addresses = (
        "api.*.smartrecruiters.com/v1/companies/{board}",
        "*.smartrecruiters.com/(oneclick-ui|external-referrals)/company/{board}",
        r"^(?:careers|jobs)\.[^/]+/(?:ni/)?"
        r"(?!(?:oneclick-ui|external-referrals|my-applications|sr-jobs|ni)/){board}",
    )
    needs_permission = True
    notice = (
        "SmartRecruiters' robots.txt keeps us out, so its sources stay degraded unless you have "
        "its leave and write that down as `permission`. It also answers a total of 0 for a "
        "company it does not know, so a total of 0 confirms nothing."
    )

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        return Fetch(f"{_api(source)}?limit=100&offset={offset}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "content"), at(reply.json, "totalFound"))

    def read_row(self, source: Source, row: Any) -> Job:
        where = row.get("location")
        full = (clean(at(where, "fullLocation")) or "").split(",")  # As in "Warsaw, , Poland".
        country = (clean(at(where, "country")) or "").upper()
        place = fields.place(*full) or fields.place(at(where, "city"), at(where, "region"), country)
        flags = {kind: at(where, kind) for kind in ("hybrid", "remote")}
        flags["onsite"] = all(flag is False for flag in flags.values())
        company = segment(at(row, "company", "identifier") or source.board)
        level = at(row, "experienceLevel", "id")
        return Job(
            title=clean(row.get("name")),
            url=f"https://jobs.smartrecruiters.com/{company}/{segment(row.get('id'))}",
            company=clean(at(row, "company", "name")),
            locations=fields.locations(place),
            department=clean(at(row, "department", "label")),
            employment_type=fields.employment_type(at(row, "typeOfEmployment", "label")),
            workplace=fields.workplace(next((kind for kind in flags if flags[kind] is True), None)),
            posted_at=parse_date(row.get("releasedDate")),
            extra=extra(
                places=[(at(where, "city"), at(where, "region"), country)],
                level=None if level == "not_applicable" else level,
                language=at(row, "language", "code"),
                requisition=row.get("refNumber"),
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(f"{_api(source)}/{segment(row['id'])}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        ad = posting_at(reply.json, "jobAd", needs="sections")["sections"]
        pay = reply.json.get("compensation")
        return replace(
            self.read_row(source, reply.json),
            url=fields.link(reply.json.get("postingUrl"), ""),
            salary=salary_from(*(at(pay, key) for key in ("min", "max", "currency", "period"))),
            description=sections((at(ad, key, "title"), at(ad, key, "text")) for key in _SECTIONS),
        )


def _api(source: Source) -> str:
    return f"https://api.smartrecruiters.com/v1/companies/{segment(source.board)}/postings"
