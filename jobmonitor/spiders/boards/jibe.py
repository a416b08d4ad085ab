"""A Jibe site (an iCIMS career site): `/api/jobs`. A posting is known by its `slug`."""

from collections import defaultdict
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BoardSpider,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Search,
    Source,
    Walk,
    at,
    by_offset,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import segment
from jobmonitor.spiders.facets import Filters, counts_of
from jobmonitor.spiders.paging import up_to

_CAP = 5_100  # On some sites.
_PAGE_SIZE = 100
_LANGUAGES = "languages"  # For each slug, those in which the walk has met it.


class JibeSpider(BoardSpider):
    name = "jibe"
    proof = "The postings, each once for each of its languages, add up to the declared total."
    limits = (
        "Some sites repeat a page after 5,100 postings. They are then read by state, which was "
        "tested on mocks alone, and are partial unless the states add up. "
        "Their robots.txt asks for 5 seconds between requests."
    )
    id_key = "slug"

    tested_on = "recordings"
    requests_per_run = "1 for each 100"
    example = "NAME.jibeapply.com"
    public_board = "https://jobs.jcp.com/jobs"
    board_forms = "`NAME`, or the employer's own host"
    domains = ("jibeapply.com",)
    addresses = ("{board}.jibeapply.com",)
    host_is_board = True
    board_shape = "{label}|{host}"
    asset_signs = ("jibecdn.com", "jibeapply.com")
    url_signs = (r"^/careers-home/jobs(?:/(\d+))?", r"^/jobs/(\d+)\?lang=[a-z]{2}-", r"[?&]icims=1")

    def walk(self, source: Source) -> Walk:
        met: dict[str, set[str]] = {}
        plain = by_offset(lambda _, number: _page(source, met, {}, number))
        ending = yield from up_to(_CAP, plain, or_while_fresh=True)
        if not (isinstance(ending, Reason) and ending.code == "capped"):
            return ending
        met_in: dict[str, dict[str, set[str]]] = defaultdict(dict)

        def request(filters: Filters, offset: int) -> Fetch:
            fetch = _page(source, met_in[repr(filters)], filters, offset // _PAGE_SIZE)
            return replace(fetch, step=1)

        return (yield from Search(request, _CAP, page_size=_PAGE_SIZE).walk())

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows, translations = each(rows_at(reply.json, "jobs"), "data"), 0
        for row in rows:
            met = reply.fetch.meta[_LANGUAGES].setdefault(clean(at(row, "slug")), set())
            language = clean(at(row, "language"))
            translations += bool(met) and language not in met
            met.add(language)
        states = at(reply.json, "filter", "facetList", "state")
        counts = counts_of(zip(each(states, "term"), each(states, "count"), strict=True))
        total = at(reply.json, "totalCount")
        return Page.counted(rows, total, stubs=translations, facets={"state": counts})

    def read_row(self, source: Source, row: Any) -> Job:
        address = (row.get("city"), row.get("state"), row.get("country_code"))
        named = clean(row.get("full_location")) or fields.place(*address) or ""
        places = fields.locations(named.split(";"))
        least, most = (row.get(f"salary_{end}_value") or None for end in ("min", "max"))
        return Job(
            title=clean(row.get("title")),
            url=f"{_site(source)}/jobs/{segment(row['slug'])}",
            company=clean(row.get("hiring_organization")),
            locations=places,
            department=fields.first_text(
                [each(row.get("categories"), "name"), row.get("department")]
            ),
            employment_type=fields.employment_type(row.get("employment_type")),
            workplace=fields.workplace_of(places),
            salary=salary_from(
                least, most, row.get("salary_currency"), row.get("salary_frequency")
            ),
            description=html_to_text(row.get("description")),
            posted_at=parse_date(row.get("posted_date")),
            extra=extra(
                places=[address] if len(places) < 2 else [],
                language=row.get("language"),
                requisition=row.get("req_id"),
            ),
        )


def _site(source: Source) -> str:
    board = source.board or ""
    return f"https://{board}" if "." in board else f"https://{board}.jibeapply.com"


def _page(source: Source, languages: dict[str, set[str]], filters: Filters, number: int) -> Fetch:
    query = urlencode({"page": number + 1, "limit": _PAGE_SIZE} | filters)
    return Fetch(f"{_site(source)}/api/jobs?{query}", meta={_LANGUAGES: languages})
