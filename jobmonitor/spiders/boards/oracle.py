"""The API behind an Oracle Recruiting site: `recruitingCEJobRequisitions`. Known by `Id`."""

import re
from collections.abc import Generator
from dataclasses import replace
from functools import partial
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
    Reply,
    Search,
    Source,
    Unreadable,
    Walk,
    at,
    each,
    is_not_there,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted, posting_at, segment
from jobmonitor.spiders.facets import Filters, counts_of

_PAGE_SIZE = 200
_WINDOW = 10_000  # Past it, Oracle answers with no rows and a total of 0.
_SITE = "_site"  # Noted in each row: the site's number.
_FACETS = ("categories", "locations", "organizations")
_SECTIONS = ("ExternalDescriptionStr", "ExternalResponsibilitiesStr", "ExternalQualificationsStr")


class OracleSpider(BoardSpider):
    name = "oracle"
    proof = (
        "The postings add up to a total that every page declares alike, "
        "or end under it by at most 2% or two, with the same ids on a second walk."
    )
    limits = (
        "No pay. A site with over 10,000 postings is read by its facets, which was tested on mocks "
        "alone, and is partial unless they add up. "
        "If the careers page gives no site number, the site in the address is taken for it, "
        "and for a number that does not exist Oracle lists every posting on the host."
    )
    id_key = "Id"
    version = 2

    tested_on = "recordings"
    requests_per_run = "1, 1 for each 200, and details"
    example = "NAME.fa.REGION.oraclecloud.com/hcmUI/CandidateExperience/en/sites/SITE"
    public_board = (
        "https://fa-euwp-saasfaprod1.fa.ocs.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1"
    )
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
    url_signs = (r"[/#][a-z]{2}(?:-[a-z]{2})?/sites/[\w-]+/(?:job/(\w+)|jobs\b|requisitions\b)",)
    site_sign = r"/sites/([\w-]+)"

    def walk(self, source: Source) -> Walk:
        site = yield from _site_number(source)
        found, total = yield from _pages(source, site, again=False)
        if total is not None and total > _WINDOW:
            request = partial(_faceted, source, site)
            return (yield from Search(request, _WINDOW, page_size=_PAGE_SIZE).walk())
        if total is not None and 0 < total - found <= _short_by(total) and found:
            yield from _pages(source, site, again=True)
        return End("every page up to the declared total was read", short_by=_short_by(total or 0))

    def read_page(self, source: Source, reply: Reply) -> Page:
        search = at(reply.json, "items", 0)  # The outer `count` and `hasMore` are not about jobs.
        rows, size = rows_at(reply.json, "items", 0, "requisitionList"), search.get("Limit")
        step = size if type(size) is int and 0 < size < _PAGE_SIZE else _PAGE_SIZE
        rows = [noted(row, {_SITE: reply.fetch.meta.get(_SITE)}) for row in rows]
        facets = {name: _counts(search.get(f"{name}Facet")) for name in _FACETS}
        return Page.counted(rows, search.get("TotalJobsCount"), next=step, facets=facets)

    def read_row(self, source: Source, row: Any) -> Job:
        others = sorted(fields.locations(each(row.get("secondaryLocations"), "Name")))
        countries = each(row.get("secondaryLocations"), "CountryCode")
        teams = [row.get(key) for key in ("Department", "JobFamily", "Category", "JobFunction")]
        return Job(
            title=clean(row.get("Title")),
            url=f"{_careers(source)}/job/{segment(row.get('Id'))}",
            company=clean(row.get("LegalEmployer")),
            locations=fields.locations(row.get("PrimaryLocation"), others),
            department=fields.first_text(teams),
            employment_type=fields.employment_type(row.get("JobSchedule")),
            workplace=fields.workplace(row.get("WorkplaceTypeCode") or row.get("WorkplaceType")),
            posted_at=parse_date(row.get("ExternalPostedStartDate") or row.get("PostedDate")),
            extra=extra(
                places=[(None, None, c) for c in (row.get("PrimaryLocationCountry"), *countries)],
                level=row.get("JobLevel") or row.get("ManagerLevel"),
                requisition=row.get("Id"),
                valid_through=row.get("ExternalPostedEndDate") or row.get("PostingEndDate"),
                remote_status=row.get("WorkplaceType"),
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        finder = f"ById;Id=%22{segment(row['Id'])}%22,siteNumber={row[_SITE]}"
        return Fetch(_api(source, "recruitingCEJobRequisitionDetails", "all", finder))

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = posting_at(reply.json, "items", 0, needs=_SECTIONS[0])  # Unknown is a 200 too.
        text = join_html(*map(posting.get, _SECTIONS))
        return replace(self.read_row(source, posting), url=None, description=text)


def _site_number(source: Source) -> Generator[Fetch, Any, str]:
    """The site in an address may be an alias, even one that looks like a number."""
    written = (source.board or "").partition("/")[2]

    def other_number(reply: Reply) -> str:
        number = reply.html.css("base::attr(data-sitenumber)").get("").strip()
        if not re.fullmatch(r"[\w.-]{1,100}", number, re.ASCII):
            raise Unreadable("container_missing", "the careers page gives no site number")
        return "" if number == written else number

    try:
        other = yield from look_up(Fetch(_careers(source)), other_number, sets_scope=True)
    except Unreadable as error:
        if not is_not_there(error):
            raise
        return written
    return other or written


def _short_by(total: int) -> int:
    return max(2, total * 2 // 100)


def _pages(
    source: Source, site: str, *, again: bool
) -> Generator[Fetch, Page, tuple[int, int | None]]:
    """One walk. Returns the postings found and the total. A short page is not the end."""
    offset = found = 0
    total = None
    while offset < _WINDOW and (total is None or offset < total):
        url = _list(source, site, offset)
        may_end = not total or total - offset <= _short_by(total)
        page = yield Fetch(url, again=again, may_be_empty=may_end, meta={_SITE: site})
        total = page.total if total is None else total
        offset, found = offset + page.next, found + page.fresh
        if not page.rows or (total or 0) > _WINDOW or (may_end and not page.fresh):
            break
    return found, total


def _list(source: Source, site: str, offset: int, more: str = "") -> str:
    paging = f"limit={min(_PAGE_SIZE, _WINDOW - offset)},offset={offset}"
    finder = f"findReqs;siteNumber={site},{more}{paging},sortBy=POSTING_DATES_DESC"
    return _api(source, "recruitingCEJobRequisitions", "requisitionList.secondaryLocations", finder)


def _faceted(source: Source, site: str, filters: Filters, offset: int) -> Fetch:
    asked = [f"selected{name.title()}Facet={segment(value)}," for name, value in filters.items()]
    facets = f"facetsList={'%3B'.join(_FACETS).upper()},"
    return Fetch(_list(source, site, offset, facets + "".join(asked)), meta={_SITE: site})


def _counts(facet: Any) -> dict[str, int]:
    return counts_of(zip(each(facet, "Id"), each(facet, "TotalCount"), strict=True))


def _careers(source: Source) -> str:
    host, _, site = (source.board or "").partition("/")
    return f"https://{host}/hcmUI/CandidateExperience/en/sites/{site}"


def _api(source: Source, resource: str, expand: str, finder: str) -> str:
    host, query = (source.board or "").partition("/")[0], f"expand={expand}&finder={finder}"
    return f"https://{host}/hcmRestApi/resources/latest/{resource}?onlyData=true&{query}"
