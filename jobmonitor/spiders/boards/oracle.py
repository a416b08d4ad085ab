"""The API behind an Oracle Recruiting site: `recruitingCEJobRequisitions`. Known by `Id`."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Walk,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._parts import posting_at, segment

_PAGE_SIZE = 200
_WINDOW = 10_000  # Past it, Oracle answers with no rows and a total of 0.
_SHORT_BY = 2
_SECTIONS = ("ExternalDescriptionStr", "ExternalResponsibilitiesStr", "ExternalQualificationsStr")


class OracleSpider(BoardSpider):
    name = "oracle"
    proof = (
        "The postings add up to a total that every page declares alike, "
        "or end one or two under it with the same ids on a second walk."
    )
    limits = (
        "No pay. A site with over 10,000 postings is partial. "
        "For a site number that does not exist, Oracle lists every posting on the host."
    )
    id_key = "Id"

    tested_on = "recordings"
    requests_per_run = "1 for each 200, and details"
    example = "NAME.fa.REGION.oraclecloud.com/hcmUI/CandidateExperience/en/sites/SITE"
    board_forms = "`HOST/SITE`"
    domains = (r"^(?:.*\.)?fa\.(?:[^.]+\.)*oraclecloud\d*\.(?:com|eu)$",)
    addresses = (
        r"^{board}/hcmUI/CandidateExperience/(?:[^/]+/)?sites/{board}",
        r"^{board}/\?siteNumber={board}",
    )
    paths_on_any_host = True
    board_shape = "{host}/{token}"
    name_part = 0
    boards_are_codes = True

    def walk(self, source: Source) -> Walk:
        found, total = yield from _pages(source, again=False)
        if total is not None and total > _WINDOW:
            return Reason("capped", f"Oracle stops at {_WINDOW:,} of {total:,}")
        if total is not None and 0 < total - found <= _SHORT_BY and found:
            yield from _pages(source, again=True)
        return End("every page up to the declared total was read", short_by=_SHORT_BY)

    def read_page(self, source: Source, reply: Reply) -> Page:
        search = at(reply.json, "items", 0)  # The outer `count` and `hasMore` are not about jobs.
        rows, size = rows_at(reply.json, "items", 0, "requisitionList"), search.get("Limit")
        step = size if type(size) is int and 0 < size < _PAGE_SIZE else _PAGE_SIZE
        return Page.counted(rows, search.get("TotalJobsCount"), next=step)

    def read_row(self, source: Source, row: Any) -> Job:
        host, _, site = (source.board or "").partition("/")
        page = f"hcmUI/CandidateExperience/en/sites/{site}/job/{segment(row.get('Id'))}"
        others = sorted(fields.locations(each(row.get("secondaryLocations"), "Name")))
        teams = [row.get(key) for key in ("Department", "JobFamily", "Category", "JobFunction")]
        return Job(
            title=clean(row.get("Title")),
            url=f"https://{host}/{page}",
            company=clean(row.get("LegalEmployer")),
            locations=fields.locations(row.get("PrimaryLocation"), others),
            department=fields.first_text(teams),
            employment_type=fields.employment_type(row.get("JobSchedule")),
            workplace=fields.workplace(row.get("WorkplaceTypeCode") or row.get("WorkplaceType")),
            posted_at=parse_date(row.get("ExternalPostedStartDate") or row.get("PostedDate")),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        finder = f"ById;Id=%22{segment(row['Id'])}%22,siteNumber={_site(source)}"
        return Fetch(_api(source, "recruitingCEJobRequisitionDetails", "all", finder))

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = posting_at(reply.json, "items", 0, needs=_SECTIONS[0])  # Unknown is a 200 too.
        text = join_html(*map(posting.get, _SECTIONS))
        return replace(self.read_row(source, posting), url=None, description=text)


def _pages(source: Source, *, again: bool) -> Generator[Fetch, Page, tuple[int, int | None]]:
    """One walk. Returns the postings found and the total. A short page is not the end."""
    offset = found = 0
    total = None
    while offset < _WINDOW and (total is None or offset < total):
        paging = f"limit={min(_PAGE_SIZE, _WINDOW - offset)},offset={offset}"
        finder = f"findReqs;siteNumber={_site(source)},{paging},sortBy=POSTING_DATES_DESC"
        expand = "requisitionList.secondaryLocations"
        url = _api(source, "recruitingCEJobRequisitions", expand, finder)
        page = yield Fetch(url, again=again, may_be_empty=not total or total - offset <= _SHORT_BY)
        total = page.total if total is None else total
        offset, found = offset + page.next, found + page.fresh
        if not page.fresh:
            break
    return found, total


def _site(source: Source) -> str:
    return (source.board or "").partition("/")[2]


def _api(source: Source, resource: str, expand: str, finder: str) -> str:
    host, query = (source.board or "").partition("/")[0], f"expand={expand}&finder={finder}"
    return f"https://{host}/hcmRestApi/resources/latest/{resource}?onlyData=true&{query}"
