"""A Phenom career site: the call behind its search, or else the search pages that embed it.

A posting is known by its `jobId`.
"""

import re
from collections.abc import Generator
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.scripts import script_value
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    BoardSpider,
    Fetch,
    Job,
    Page,
    Reply,
    Search,
    Source,
    Unreadable,
    Walk,
    at,
    by_offset,
    by_routes,
    each,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import described, whole_page
from jobmonitor.spiders.boards._parts import noted, posting_at, segment
from jobmonitor.spiders.facets import Filters, counts_of
from jobmonitor.spiders.paging import is_not_offered, up_to

_CAP = 9_999  # A request that reaches past it gets no rows, and a total of 0.
_SITE = "_site"  # Noted in each row: the host, with its country and language if it has them.
_BY_CALL = "_by_call"
_FACETS = ("category", "country", "state", "city")
_WORKPLACE_KEYS = ("RemoteType", "remoteType")
_PREFIX = re.compile(r"/[a-z]{2,6}/[a-z]{2}(?:[-_][a-z]{2})?(?=/|$)")


class PhenomSpider(BoardSpider):
    name = "phenom"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "One country and language of a site. The order of a large one shifts, so it takes several "
        "walks. With 10,000 postings or more it is read by its facets."
    )
    version = 2
    id_key = "jobId"

    requests_per_run = "1, 1 for each 500 in each walk, and details"
    example = "careers.EMPLOYER.com/us/en/search-results"
    public_board = "https://careers.phenom.com/global/en/search-results"
    board_forms = "`HOST/COUNTRY/LANGUAGE`, or the employer's host alone"
    shared_pace = 1
    limit_statuses = (403, 405)
    addresses = (r"^({host})/([a-z]{2}|global)/([a-z]{2})/",)
    host_is_board = True
    paths_on_any_host = True
    board_shape = "{host}(?:/(?:[a-z]{2}|global)/[a-z]{2})?"
    name_part = 0
    names_company = False
    asset_signs = ("phenompeople.com",)
    page_signs = ("phApp.ddo",)
    url_signs = (r"^/(?:[a-z]{2}|global)/[a-z]{2}/(?:search-results|job/([^/?#]+))",)

    def walk(self, source: Source) -> Walk:
        site = yield from _site(source.board or "")
        calls = Search(partial(_search_call, site), _CAP).walk()
        return (yield from by_routes(calls, up_to(_CAP, by_offset(partial(_search_page, site)))))

    def read_page(self, source: Source, reply: Reply) -> Page:
        notes = dict(reply.fetch.meta)
        if notes[_BY_CALL]:
            found = at(reply.json, "refineSearch")
            if at(found, "totalHits") == 0 and "/" not in notes[_SITE]:
                raise Unreadable("container_missing", "no jobs, in a country that was guessed")
        else:
            found = at(script_value(whole_page(reply), "phApp.ddo"), "eagerLoadRefineSearch")
        rows = [noted(row, notes) for row in rows_at(found, "data", "jobs")]
        facets = {
            at(facet, "field"): counts_of(values.items())
            for facet in each(at(found, "data", "aggregations"))
            if at(facet, "field") in _FACETS and isinstance(values := at(facet, "value"), dict)
        }
        return Page.counted(rows, at(found, "totalHits"), facets=facets)

    def read_row(self, source: Source, row: Any) -> Job:
        address = (row.get("city"), row.get("state"), row.get("country"))
        places = fields.locations(row.get("multi_location")) or fields.locations(
            row.get("location") or fields.place(*address)
        )
        stated = next(filter(None, map(row.get, _WORKPLACE_KEYS)), None)
        return Job(
            title=clean(row.get("title")),
            url=f"https://{row[_SITE]}/job/{segment(row['jobId'])}",
            locations=places,
            department=clean(row.get("category")),  # `department` can be a manager's name.
            employment_type=fields.employment_type(row.get("type")),
            workplace=fields.workplace(stated) or fields.workplace_of(places),
            posted_at=parse_date(row.get("postedDate")),
            extra=extra(
                places=[address] if len(places) < 2 else [],
                requisition=row.get("reqId"),
                remote_status=fields.first_text(stated),
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        if row[_BY_CALL]:
            return _call(row[_SITE], "jobDetail", "job-details", {"jobId": row["jobId"]})
        return Fetch(job.url or "")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        if reply.fetch.json is None:
            return Job(description=described(reply).description)
        posting = posting_at(reply.json, "jobDetail", "data", "job", needs="description")
        return Job(description=html_to_text(posting["description"]))


def _site(board: str) -> Generator[Fetch, Any, str]:
    """A wrong or missing country and language redirect to the right ones."""

    def landing(reply: Reply) -> str:
        whole_page(reply)
        prefix = _PREFIX.match(urlsplit(reply.url).path)
        site = board.partition("/")[0] + (prefix[0] if prefix else "")
        return "" if site == board else site

    try:
        search = Fetch(f"https://{board}/search-results")
        return (yield from look_up(search, landing, sets_scope=True)) or board
    except Unreadable as error:
        if not is_not_offered(error):
            raise
        return board


def _call(site: str, key: str, page: str, asked: dict[str, Any]) -> Fetch:
    host, *prefix = site.split("/")
    country, language = prefix or ("us", "en")
    body = {"ddoKey": key, "pageName": page, "siteType": "external", "deviceType": "desktop"}
    body |= {"lang": f"{language[:2]}_{country}", "country": country}
    return Fetch(f"https://{host}/widgets", body | asked, meta={_SITE: site, _BY_CALL: True})


def _search_call(site: str, filters: Filters, offset: int) -> Fetch:
    asked = {"from": offset, "size": min(500, _CAP - offset), "keywords": ""}
    asked |= {"selected_fields": {name: [value] for name, value in filters.items()}}
    asked |= {"jobs": True, "counts": True, "global": True, "all_fields": list(_FACETS)}
    return _call(site, "refineSearch", "search-results", asked)


def _search_page(site: str, offset: int, number: int) -> Fetch:
    url = f"https://{site}/search-results?from={offset}&s=1"
    return Fetch(url, meta={_SITE: site, _BY_CALL: False})
