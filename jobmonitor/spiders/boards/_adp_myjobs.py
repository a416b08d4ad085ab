"""ADP MyJobs: a career site's list, with the token that the site hands every visitor."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    by_offset,
    each,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted, segment

HOST = "my.adp.com"

_LIST = (
    f"https://{HOST}/myadp_prefix/mycareer/public/staffing/v1/job-requisitions/apply-custom-filters"
)
_FIELDS = (
    "reqId,jobTitle,publishedJobTitle,jobDescription,jobQualifications,workLevelCode,"
    "clientRequisitionID,postingDate,requisitionLocations"
)


def walk(source: Source) -> Walk:
    site = Fetch(f"https://myjobs.adp.com/public/staffing/v1/career-site/{segment(source.board)}")
    company, tokens = yield from look_up(site, _visit)

    def request(offset: int, number: int) -> Fetch:
        url = f"{_LIST}?$top=50&$skip={offset}&$select={_FIELDS}"
        return Fetch(url, tokens=tokens, meta={"company": company})

    return (yield from by_offset(request))


def read_page(reply: Reply) -> Page:
    notes = {"company": reply.fetch.meta["company"]}
    rows = [noted(row, notes) for row in rows_at(reply.json, "jobRequisitions")]
    return Page.counted(rows, at(reply.json, "count"))


def read_row(source: Source, row: Any) -> Job:
    places = [place(site) for site in each(row.get("requisitionLocations"))]
    return Job(
        title=clean(row.get("publishedJobTitle") or row.get("jobTitle")),
        url=f"https://myjobs.adp.com/{segment(source.board)}/cx/job-details?reqId={segment(row['reqId'])}",
        company=row["company"],
        locations=fields.locations([fields.place(*parts) for parts in places]),
        employment_type=fields.employment_type(row.get("workLevelCode")),
        description=join_html(row.get("jobDescription"), row.get("jobQualifications")),
        posted_at=parse_date(row.get("postingDate")),
        extra=extra(places=places, requisition=row.get("clientRequisitionID")),
    )


def place(site: Any) -> tuple[object, object, object]:
    """Workforce Now writes an address in the same way."""
    address = at(site, "address")
    region = at(address, "countrySubdivisionLevel1", "codeValue")
    return at(address, "cityName"), region, at(address, "country", "longName")


def _visit(reply: Reply) -> tuple[str | None, dict[str, str]]:
    token, organisation = clean(at(reply.json, "myJobsToken")), clean(at(reply.json, "orgoid"))
    if not (token and organisation):
        raise Unreadable("container_missing", 'the reply has no "myJobsToken" or no "orgoid"')
    tokens = {"myjobstoken": token, "orgoid": organisation, "rolecode": "manager"}
    return clean(reply.json.get("clientName")), tokens
