"""A UKG Pro (UltiPro) board's search: `LoadSearchResults`. A posting is known by its `Id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.scripts import value_after
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OffsetSpider,
    Page,
    Reply,
    Salary,
    Source,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import posting_at, segment

_WORKPLACES = {"0": "hybrid", "1": "onsite", "2": "remote"}
_HOURS = {"True": "full-time", "False": "part-time"}


class UkgSpider(OffsetSpider):
    name = "ukg"
    proof = "The postings add up to a total that every page declares alike."
    limits = "Its robots.txt keeps us out unless the source has `permission`. No company name."
    id_key = "Id"

    tested_on = "recordings"
    requests_per_run = "1 for each 50, and details"
    example = "recruiting.ultipro.com/CODE/JobBoard/ID"
    public_board = (
        "https://recruiting.ultipro.com/TEC1006TESER/JobBoard/18180d88-ced0-4361-bd09-d5eef66dab24"
    )
    board_forms = "`HOST/ID/CODE`"
    domains = (r"^recruiting\d*\.ultipro\.(?:com|ca)$",)
    # The code comes last in a board, where it keeps its capitals.
    addresses = (r"^{board}/(?=[^/]+/JobBoard/{board}){board}",)
    board_shape = r"{host}/{token}/{token}"
    names_company = False
    boards_are_codes = True
    needs_permission = True
    notice = (
        "UKG's robots.txt keeps us out of its lists, so its sources stay degraded unless you have "
        "the owner's leave and write that down as `permission`."
    )

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        search = {"Top": 50, "Skip": offset, "QueryString": "", "OrderBy": [], "Filters": []}
        return Fetch(
            f"{_board(source)}/JobBoardView/LoadSearchResults", {"opportunitySearch": search}
        )

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "opportunities"), at(reply.json, "totalCount"))

    def read_row(self, source: Source, row: Any) -> Job:
        sites = each(row.get("Locations"))
        names = [at(site, "LocalizedName") or at(site, "LocalizedDescription") for site in sites]
        places = [_place(site) for site in sites]
        return Job(
            title=clean(row.get("Title")),
            url=f"{_board(source)}/OpportunityDetail?opportunityId={segment(row['Id'])}",
            locations=fields.locations(
                [fields.place(*place) or name for place, name in zip(places, names, strict=True)]
            ),
            department=clean(row.get("JobCategoryName")),
            employment_type=fields.employment_type(_HOURS.get(str(row.get("FullTime")))),
            workplace=fields.workplace(_WORKPLACES.get(str(row.get("JobLocationType")))),
            posted_at=parse_date(row.get("PostedDate")),
            extra=extra(places=places, offices=names, requisition=row.get("RequisitionNumber")),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        data = value_after(reply.text, "CandidateOpportunityDetail(")
        posting = posting_at(data, needs="Description")
        return Job(salary=_pay(posting), description=html_to_text(posting["Description"]))


def _board(source: Source) -> str:
    host, board_id, code = (source.board or "").split("/")
    return f"https://{host}/{code}/JobBoard/{board_id}"


def _place(site: Any) -> tuple[object, object, object]:
    address = at(site, "Address")
    return at(address, "City"), at(address, "State", "Name"), at(address, "Country", "Name")


def _pay(posting: dict[str, Any]) -> Salary | None:
    for word, period in (("Annual", "year"), ("Hourly", "hour")):
        least, most = (posting.get(f"Compensation{word}{end}") for end in ("Minimum", "Maximum"))
        if pay := salary_from(least, most, posting.get("CompensationCurrencyCode"), period):
            return pay
    if posting.get("PayRangeVisible") is not True:
        return None
    least, most = (at(posting, "PayRange", f"PayRange{end}") for end in ("Minimum", "Maximum"))
    return salary_from(least, most, posting.get("PayRangeCurrencyCode"), None)
