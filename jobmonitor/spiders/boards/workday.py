"""The API behind a Workday careers site: `/wday/cxs/TENANT/SITE/jobs`.

Rows have no id. A posting is known by the requisition number that ends its path, which outlives
edits to the title and place before it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from jobmonitor.core.postings.posting import StoredPosting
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
    Search,
    Source,
    Walk,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted, posting_at
from jobmonitor.spiders.facets import Filters, counts_of

_COPY_NUMBER = re.compile(r"-\d{1,2}$")
_WHOLE_NUMBER = re.compile(r"(?<!\d)(?!20\d\d$)\d{3,}$")  # Unlike the start of `R-2026-17`.
_CODE = re.compile(r"[A-Z0-9]+(?:-[A-Z0-9]+)*|[A-Za-z]{1,3}")


def posting_id(row: Any) -> str:
    """Titles and requisition numbers may both hold underscores. A bullet usually settles it."""
    if found := _bullet_in_path(row):
        return found[1]
    *before, last = _slug(row).split("_")
    parts = [last]
    while len(before) > 1 and _CODE.fullmatch(before[-1]):
        parts.insert(0, before.pop())
    return "_".join(parts)


def requisition(row: Any) -> str | None:
    found = _bullet_in_path(row)
    return found[2] if found else None


def former_ids(new: Mapping[str, Any], gone: Mapping[str, StoredPosting]) -> dict[str, str]:
    """Pair each new row with the one posting that it can be, if no other row can be that too."""
    open_by_requisition = defaultdict(set)
    for key, posting in gone.items():
        if posting.is_open:
            open_by_requisition[key].add(key)
            open_by_requisition[_COPY_NUMBER.sub("", key)].add(key)
    claims = defaultdict(list)
    for key, row in new.items():
        # Posting a requisition anew, as a change of title does, gives it another copy number.
        fitting = open_by_requisition.get(requisition(row) or "", set())
        if not fitting and requisition(row) is None:  # With no bullet, the title must vouch for it.
            number, title = _COPY_NUMBER.sub("", key), clean(row.get("title"))
            if _WHOLE_NUMBER.search(number):
                fitting = {was for was in open_by_requisition[number] if gone[was].title == title}
        # A database may know the posting by the last part of its id alone.
        last_part = key.rpartition("_")[2]
        if last_part in gone and gone[last_part].title == clean(row.get("title")):
            fitting = {last_part}
        if len(fitting) == 1:
            claims[next(iter(fitting))].append(key)
    return {keys[0]: was for was, keys in claims.items() if len(keys) == 1}


def _slug(row: Any) -> str:
    slug: str = row["externalPath"].rpartition("/")[2]
    return slug


def _bullet_in_path(row: Any) -> re.Match[str] | None:
    """The longest bullet that ends the path: with its copy number, and without."""
    bullets = [bullet for bullet in each(row.get("bulletFields")) if isinstance(bullet, str)]
    slug = _slug(row)
    for bullet in sorted(filter(None, bullets), key=len, reverse=True):
        if bullet in slug and (found := re.search(rf"_(({re.escape(bullet)})(?:-\d+)?)$", slug)):
            return found
    return None


CAP = 2_000
PAGE_SIZE = 20

# A posting has at most one value of each, so none of these can count more than there are.
_ONE_EACH = ("jobFamilyGroup", "jobFamily", "workerSubType", "timeType")


def _search(api: str, *, may_split: bool) -> Walk:
    def request(filters: Filters, offset: int) -> Fetch:
        facets = {name: [value] for name, value in filters.items()}
        query = {"appliedFacets": facets, "limit": PAGE_SIZE, "offset": offset, "searchText": ""}
        return Fetch(f"{api}/jobs", json=query)

    return Search(request, CAP, _true_total, may_split=may_split).walk()


def _facets(listed: Any) -> Iterator[tuple[str, dict[str, int]]]:
    """Each facet with its counts. The values of a group, such as that of places, are facets too."""
    waiting = each(listed)
    for facet in waiting:
        name, values = at(facet, "facetParameter"), at(facet, "values")
        waiting += [value for value in each(values) if at(value, "facetParameter")]
        counts = counts_of(zip(each(values, "id"), each(values, "count"), strict=True))
        if isinstance(name, str) and counts:
            yield name, counts


def _true_total(page: Page) -> int:
    """The largest sum, since a facet leaves out the postings that have no value for it.

    Places come last, because they count a posting once for each that it has.
    """
    sums = {name: sum(counts.values()) for name, counts in page.facets.items()}
    one_each = [count for name, count in sums.items() if name in _ONE_EACH]
    no_places = [count for name, count in sums.items() if "location" not in name.lower()]
    largest = (max(group, default=0) for group in (one_each, no_places, sums.values()))
    return next((count for count in largest if count >= CAP), CAP)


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
    daily_budget = 10_000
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
            return (yield from _search(_api(host, tenant, site), may_split=not window))
        except BadStatus as refusal:
            # A host cannot hold the underscore that its tenant may have.
            other = tenant.replace("-", "_") if "-" in tenant else tenant.replace("_", "-")
            if refusal.status != 422 or other == tenant:
                raise
            return (yield from _search(_api(host, other, site), may_split=not window))

    def read_page(self, source: Source, reply: Reply) -> Page:
        slots, total = rows_at(reply.json, "jobPostings"), at(reply.json, "total")
        tenant = {_TENANT: reply.fetch.url.split("/")[-3]}
        rows = [noted(row, tenant) for row in slots if not _is_stub(row)]
        stubs = len(slots) - len(rows)
        if reply.fetch.json["offset"]:
            return Page(rows, total or None, stubs=stubs)  # Later pages say 0.
        facets = dict(_facets(at(reply.json, "facets")))
        return Page.counted(rows, total, stubs=stubs, facets=facets)

    def row_id(self, row: Any) -> object:
        return posting_id(row)

    def renamed(self, new: Mapping[str, Any], gone: Mapping[str, StoredPosting]) -> dict[str, str]:
        return former_ids(new, gone)

    def read_row(self, source: Source, row: Any) -> Job:
        host, tenant, site = _parts_of(source, row)
        front = f"recruiting/{tenant}/{site}" if host.endswith(".myworkdaysite.com") else site
        return Job(
            title=clean(row.get("title")),
            url=fields.link(f"https://{host}/{front}{_path(row)}", ""),
            locations=fields.locations(row.get("locationsText")),
            employment_type=fields.employment_type(row.get("timeType")),
            workplace=fields.workplace(row.get("remoteType")),
            extra=extra(requisition=requisition(row), remote_status=row.get("remoteType")),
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
