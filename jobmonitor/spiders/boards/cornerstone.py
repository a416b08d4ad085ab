"""A Cornerstone career site's search, with the token that its page hands every visitor.

A posting is known by its `requisitionId`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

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
from jobmonitor.spiders.boards._markup import whole_page
from jobmonitor.spiders.boards._parts import noted, segment

_TOKENS = "visitor_tokens"


class CornerstoneSpider(BoardSpider):
    name = "cornerstone"
    proof = "That site's own page loads, and the postings add up to the declared total."
    limits = (
        "Postings are asked for in US English. Its robots.txt asks for 10 seconds between details, "
        "so the token may expire before the last. Some empty sites answer 404, which is degraded."
    )
    id_key = "requisitionId"
    keeps_cookies = True

    requests_per_run = "1, 1 for each 100, and details"
    example = "NAME.csod.com/ux/ats/careersite/1/home"
    board_forms = "`NAME/NUMBER`"
    domains = ("csod.com",)
    addresses = (
        "{board}.csod.com/ux/ats/careersite/{board}",
        "{board}.csod.com/ats/careersite?site={board}",
    )
    board_shape = "{label}/[0-9]{1,9}"
    names_company = False
    name_part = 0
    false_signs = ("csod.com/client/", "csod.com/samldefault", "csod.com/lms/")

    def hosts(self, source: Source) -> Iterable[str]:
        return ("*.api.csod.com",)

    def walk(self, source: Source) -> Walk:
        name, site = _parts(source)
        cloud, token = yield from look_up(Fetch(f"{_home(source)}?c={name}"), _context)
        tokens = {"Authorization": f"Bearer {token}"}
        query = {
            "careerSiteId": site,
            "careerSitePageId": site,
            "cultureId": 1,
            "cultureName": "en-US",
        }

        def request(offset: int, number: int) -> Fetch:
            page = query | {"pageNumber": number + 1, "pageSize": 100}
            url = f"{cloud}/rec-job-search/external/jobs"
            return Fetch(url, page, tokens=tokens, meta={_TOKENS: tokens})

        return (yield from by_offset(request))

    def read_page(self, source: Source, reply: Reply) -> Page:
        notes = {_TOKENS: reply.fetch.meta[_TOKENS]}  # For the details. Such rows are not stored.
        rows = [noted(row, notes) for row in rows_at(reply.json, "data", "requisitions")]
        return Page.counted(rows, at(reply.json, "data", "totalCount"))

    def read_row(self, source: Source, row: Any) -> Job:
        places = [
            (at(one, "city"), at(one, "state"), at(one, "country"))
            for one in each(row.get("locations"))
        ]
        return Job(
            title=clean(row.get("displayJobTitle")),
            url=f"{_home(source)}/requisition/{segment(row['requisitionId'])}?c={_parts(source)[0]}",
            locations=fields.locations([fields.place(*place) for place in places]),
            description=html_to_text(row.get("externalDescription")),  # Only a part.
            posted_at=parse_date(_month_first(row.get("postingEffectiveDate"))),
            extra=extra(
                places=places, valid_through=_month_first(row.get("postingExpirationDate"))
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        name, site = _parts(source)
        path = f"CareerSite/{site}/JobRequisitions/{segment(row['requisitionId'])}"
        url = f"https://{name}.csod.com/Services/API/ATS/{path}?useMobileAd=false&cultureId=1"
        return Fetch(url, headers={"Accept": "application/json"}, tokens=row[_TOKENS])

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        # No recording shows how the reply nests, so the text is found by its key.
        texts = [html_to_text(value) or "" for value in _advertisements(reply.json)]
        if not any(texts):
            raise Unreadable("container_missing", "the reply has no description")
        return Job(description=max(texts, key=len))


def _parts(source: Source) -> tuple[str, int]:
    name, site = (source.board or "").split("/")
    return name, int(site)


def _home(source: Source) -> str:
    name, site = _parts(source)
    return f"https://{name}.csod.com/ux/ats/careersite/{site}/home"


def _context(reply: Reply) -> tuple[str, str]:
    """The search's origin and token. A wrong site would search well, and find a total of 0."""
    site = reply.fetch.url.partition("/home?")[0]
    if not f"{reply.url.partition('?')[0]}/".lower().startswith(f"{site}/"):
        raise Unreadable("not_found", "Cornerstone has no career site of that number")
    context = script_value(whole_page(reply), "csod.context")
    cloud, token = clean(at(context, "endpoints", "cloud")), clean(at(context, "token"))
    if not (cloud and token):
        raise Unreadable("container_missing", "the page gives no token, or no address to search")
    return cloud.rstrip("/"), token


def _month_first(date: object) -> str:
    return re.sub(
        r"^(\d\d?)/(\d\d?)/(\d{4})$", lambda m: f"{m[3]}-{m[1]:0>2}-{m[2]:0>2}", clean(date) or ""
    )


def _advertisements(value: Any) -> Iterator[str]:
    for key, part in value.items() if isinstance(value, dict) else enumerate(each(value)):
        if not isinstance(part, str):
            yield from _advertisements(part)
        elif re.fullmatch("(?:job|external)?(?:ad|description)", str(key), re.IGNORECASE):
            yield part
