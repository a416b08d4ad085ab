"""The API behind a Workday careers site: `/wday/cxs/TENANT/SITE/jobs`.

Rows have no id. A posting is known by the requisition number that ends its path, which outlives
edits to the title and place before it.
"""

from collections.abc import Mapping
from typing import Any

from jobmonitor.core.posting import Posting
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BadStatus,
    BoardSpider,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Walk,
    at,
    rows_at,
)
from jobmonitor.spiders.boards import _workday_ids
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted, posting_at
from jobmonitor.spiders.boards._workday_walk import CAP, PAGE_SIZE, Walker

_JSON = {"Accept": "application/json"}
_TENANT = "_tenant"  # Noted in each row: the spelling that Workday answered to.


class WorkdaySpider(BoardSpider):
    name = "workday"
    proof = (
        "Postings and stub rows add up to the first page's total. At the cap of 2,000, "
        "the site is read by a facet whose parts must add up to the whole."
    )
    limits = (
        "No department or pay. A capped site that no facet splits is partial. "
        "The company is the hiring legal entity unless the source sets `company`."
    )
    version = 2

    tested_on = "recordings"
    requests_per_run = "1 for each 20, and details"
    example = "NAME.wd5.myworkdayjobs.com/en-US/SITE"
    public_board = "https://workday.wd5.myworkdayjobs.com/Workday"
    board_forms = "`HOST/TENANT/SITE`"
    shared_pace = 4
    pace_for_each = r"\bwd\d+(?=\.myworkday)"
    domains = ("myworkdayjobs.com", "myworkdaysite.com")
    addresses = (
        r"^{board}/wday/cxs/{board}/{board}",
        r"^([^/]+site\.com)/(?:{locale}/)?recruiting/{board}/{board}",
        r"^(([^./]+)\.[^./]+\.myworkdayjobs\.com)/(?:{locale}/)?"
        r"(?!{locale}|(?:wday|job|robots\.txt)/){board}",
    )
    paths_on_any_host = True
    board_shape = "{host}/{token}/{token}"
    # A tenant is one tenant on either of Workday's domains, and with "-" or "_".
    same_board_without = "^[^/]*/|[-_](?=[^/]*/)"
    name_part = 1
    robots_names_boards = True

    def walk(self, source: Source) -> Walk:
        window = source.max_pages is not None and source.max_pages * PAGE_SIZE <= CAP
        host, tenant, site = (source.board or "").split("/")
        try:
            return (yield from Walker(f"{_api(host, tenant, site)}/jobs", not window).walk())
        except BadStatus as refusal:
            # A host cannot hold the underscore that its tenant may have.
            other = tenant.replace("-", "_") if "-" in tenant else tenant.replace("_", "-")
            if refusal.status != 422 or other == tenant:
                raise
            return (yield from Walker(f"{_api(host, other, site)}/jobs", not window).walk())

    def read_page(self, source: Source, reply: Reply) -> Page:
        slots, total = rows_at(reply.json, "jobPostings"), at(reply.json, "total")
        tenant = {_TENANT: reply.fetch.url.split("/")[-3]}
        rows = [noted(row, tenant) for row in slots if not _is_stub(row)]
        stubs = len(slots) - len(rows)
        if reply.fetch.json["offset"]:
            return Page(rows, total or None, stubs=stubs)  # Later pages say 0.
        return Page.counted(rows, total, stubs=stubs, next=at(reply.json, "facets"))

    def row_id(self, row: Any) -> object:
        return _workday_ids.posting_id(row)

    def renamed(self, new: Mapping[str, Any], gone: Mapping[str, Posting]) -> dict[str, str]:
        return _workday_ids.former_ids(new, gone)

    def read_row(self, source: Source, row: Any) -> Job:
        host, tenant, site = _parts_of(source, row)
        front = f"recruiting/{tenant}/{site}" if host.endswith(".myworkdaysite.com") else site
        return Job(
            title=clean(row.get("title")),
            url=fields.link(f"https://{host}/{front}{_path(row)}", ""),
            locations=fields.locations(row.get("locationsText")),
            employment_type=fields.employment_type(row.get("timeType")),
            workplace=fields.workplace(row.get("remoteType")),
            extra=extra(
                requisition=_workday_ids.requisition(row), remote_status=row.get("remoteType")
            ),
        )

    def row_stamp(self, row: Any) -> object:
        return clean(row.get("locationsText"))  # "3 Locations" is no place, but it can change.

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(_api(*_parts_of(source, row)) + _path(row), headers=_JSON)

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        info = posting_at(reply.json, "jobPostingInfo", needs="jobDescription")
        places = fields.locations(info.get("location"), info.get("additionalLocations"))
        stated = fields.workplace(info.get("remoteType")) or job.workplace
        office = at(info, "jobRequisitionLocation", "country", "alpha2Code")
        country = at(info, "country", "descriptor") or office
        return Job(
            title=clean(info.get("title")),
            url=fields.link(info.get("externalUrl"), ""),
            company=clean(at(reply.json, "hiringOrganization", "name")),
            locations=places,
            employment_type=fields.employment_type(info.get("timeType")),
            workplace=stated or fields.workplace_of(places),
            description=html_to_text(info["jobDescription"]),
            posted_at=parse_date(info.get("startDate")),
            extra=extra(
                places=[(None, None, country)],
                requisition=info.get("jobReqId"),
                valid_through=info.get("endDate"),
                remote_status=info.get("remoteType"),
            ),
        )


def _parts_of(source: Source, row: Any) -> tuple[str, str, str]:
    host, tenant, site = (source.board or "").split("/")
    return host, row.get(_TENANT, tenant), site


def _api(host: str, tenant: str, site: str) -> str:
    return f"https://{host}/wday/cxs/{tenant}/{site}"


def _path(row: Any) -> str:
    return f"/{row['externalPath'].lstrip('/')}"


def _is_stub(row: Any) -> bool:
    return at(row, "bulletFields") is not None and not (row.get("title") or row.get("externalPath"))
