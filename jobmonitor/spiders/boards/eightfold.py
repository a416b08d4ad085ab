"""An Eightfold career site, by whichever of two APIs it serves. A posting is known by its `id`."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BadStatus,
    BoardSpider,
    Fetch,
    Job,
    Link,
    Page,
    Reply,
    Sitemap,
    Source,
    Unreadable,
    Walk,
    at,
    by_offset,
    by_routes,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import described, labelled, text_in, whole_page
from jobmonitor.spiders.boards._parts import noted, posting_at, segment

_PCSX, _OLDER = "pcsx/search", "apply/v2/jobs"
_PCSX_BY_NAME = re.compile(rb"PCSX|(?<![^ \"])[Pp]csx")  # A firewall may quote our path.
_SHARED_HOST = "app.eightfold.ai"
_NAME = r"([\w-]+(?:\.[\w-]+)+)"


class EightfoldSpider(BoardSpider):
    name = "eightfold"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "No pay and no company name. Pages hold 10 postings, and a long walk may be asked to wait. "
        "What a shifting order hides is taken from the sitemap, or from further walks. "
        "Some tenants' firewalls refuse crawlers."
    )

    tested_on = "recordings"
    requests_per_run = "1 for each 10, and details; 1 more with no `domain`"
    example = "NAME.eightfold.ai/careers"
    public_board = "https://morganstanley.eightfold.ai/careers?domain=morganstanley.com"
    board_forms = "`NAME`, `HOST` or `HOST/DOMAIN`"
    shared_pace = 1
    limit_statuses = (403, 405)
    domains = ("eightfold.ai",)
    addresses = (r"^({host})/\?domain={board}", r"^({tenant}\.eightfold\.ai)/")
    host_is_board = True
    paths_on_any_host = True
    board_shape = "{host}(?:/{host})?"
    board_suffix = ".eightfold.ai"
    # A tenant's domain chooses among its brands. That of its own name is the usual one.
    same_board_without = (
        r"^([^./]+)\.eightfold\.ai/(?=\1\.com$)|\.eightfold\.ai$|\.com(?=/|$)"
        r"|(?<!\.eightfold\.ai)/.*"
    )
    name_part = 0
    names_company = False
    page_signs = ('id="pcsx-data"', 'id="smartApplyData"')
    url_signs = (r"^/careers/job/(\d{12,})", r"^/careers/?\?(?:.*&)?domain=")

    def walk(self, source: Source) -> Walk:
        host, _, domain = (source.board or "").partition("/")
        domain = domain or (yield from look_up(Fetch(f"https://{host}/careers"), _domain))
        routes = (by_offset(partial(_search, host, domain, api)) for api in (_PCSX, _OLDER))
        return (yield from by_routes(*routes, when=_is_other_api))

    def read_page(self, source: Source, reply: Reply) -> Page:
        notes = dict(reply.fetch.meta)
        found = at(reply.json, "data") if notes["_api"] == _PCSX else reply.json
        rows = [noted(row, notes) for row in rows_at(found, "positions")]
        address = f"https://{notes['_host']}/careers/sitemap.xml?domain={notes['_domain']}"
        sitemap = Sitemap(address, partial(_linked, notes))
        return Page.counted(rows, at(found, "count"), sitemap=sitemap)

    def read_row(self, source: Source, row: Any) -> Job:
        query = f"?domain={row['_domain']}" if row["_host"] == _SHARED_HOST else ""
        url = f"https://{row['_host']}/careers/job/{segment(row['id'])}{query}"
        return replace(_position(row), url=url)

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        if row["_api"] == _OLDER:
            return Fetch(job.url or "")
        query = f"position_id={segment(row['id'])}&domain={row['_domain']}"
        return Fetch(f"https://{row['_host']}/api/pcsx/position_details?{query}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        if "/api/" not in reply.fetch.url:
            return job.over(described(reply))
        posting = posting_at(reply.json, "data", needs="jobDescription")
        own = [(k, fields.first_text(v) or "") for k, v in posting.items() if "efcustom" in k]
        more = Job(
            employment_type=fields.employment_type(labelled(own, "(?:Time|Employment)Type$")),
            description=html_to_text(posting["jobDescription"]),
            extra=extra(level=labelled(own, "Level$|Seniority$")),
        )
        return more if job.title else more.over(_position(posting))


def _position(row: Any) -> Job:
    standard = (place.split(", ") for place in fields.locations(row.get("standardizedLocations")))
    where = row.get("workLocationOption") or row.get("work_location_option")
    return Job(
        title=clean(row.get("name")),
        locations=fields.locations(row.get("locations") or row.get("location")),
        department=fields.first_text(row.get("department")),
        workplace=fields.workplace(where),
        posted_at=parse_date(row.get("postedTs") or row.get("t_create")),
        extra=extra(
            places=[(each[0], each[1], each[2]) for each in standard if len(each) == 3],
            requisition=row.get("displayJobId") or row.get("display_job_id"),
        ),
    )


def _linked(notes: dict[str, Any], link: str) -> Link | None:
    found = re.search(r"/careers/job/(\d+)", link)
    return Link(notes, id=found[1]) if found else None


def _is_other_api(error: Unreadable) -> bool:
    """The refusal is in the tenant's language, but for that name. Any other is a firewall's."""
    if not isinstance(error, BadStatus):
        return error.code == "robots_denied"
    return error.status < 500 and bool(_PCSX_BY_NAME.search(error.said))


def _domain(reply: Reply) -> str:
    """The API wants the employer's domain, which the host does not give."""
    page = whole_page(reply)
    stated = re.findall(rf'"domain":\s*"{_NAME}"', text_in(page.css("code")))[:1]
    linked = set(re.findall(rf"[?&]domain={_NAME}", f"{reply.url} {reply.text}"))
    if len(found := stated or linked) != 1:
        raise Unreadable("container_missing", "the careers page names no `domain`")
    return str(found.pop())


def _search(host: str, domain: str, api: str, offset: int, number: int) -> Fetch:
    url = f"https://{host}/api/{api}?domain={domain}&start={offset}&num=10&sort_by=timestamp"
    return Fetch(url, meta={"_host": host, "_domain": domain, "_api": api})
