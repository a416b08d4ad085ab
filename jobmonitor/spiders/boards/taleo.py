"""A Taleo Enterprise career section's search: `searchjobs`. A posting is known by its `jobId`.

A board of four parts is on Taleo Business Edition, which is another product.
"""

import re
from collections.abc import Generator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.documents import parse_json
from jobmonitor.extract.scripts import value_after
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    each,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards import _taleo_business as business
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import marked_up
from jobmonitor.spiders.boards._parts import segment

_SEARCH = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {"KEYWORD": "", "LOCATION": ""}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}


class TaleoSpider(BoardSpider):
    name = "taleo"
    proof = (
        "The postings add up to the declared total, or two walks of all its pages agree: the total "
        "often overstates. Business Edition's pages reach their total, or lead to no other."
    )
    limits = (
        'Postings are asked for in English, unless `options = { lang = "fr" }` says otherwise. '
        "What an unknown board answers is not known, so an empty one needs `allow_empty`."
    )
    version = 2
    id_key = "jobId"
    zero_confirms_empty = False
    keeps_cookies = True

    requests_per_run = "1, 1 or 2 for each 25, and details; Business Edition 1 for each 10"
    example = "NAME.taleo.net/careersection/SECTION/jobsearch.ftl"
    board_forms = "`HOST/SECTION`, or `HOST/INSTANCE/CWS/ORG` on Business Edition"
    domains = ("taleo.net",)
    addresses = (
        r"^{board}/careersection/(?!(?:rest|iam|[^/]+\.(?:ftl|jsf))/){board}",
        r"^{board}/{board}/ats/careers/\?cws={board}&org={board}",
    )
    paths_on_any_host = True
    board_shape = "{host}/(?:{token}/[0-9]+/)?{token}"
    name_part = 0
    boards_are_codes = True
    url_signs = (r"^/careersection/[^/]+/job(?:search|detail)\.ftl",)
    names_company = False

    def walk(self, source: Source) -> Walk:
        if _is_business(source):
            return (yield from business.walk(source))
        portal = yield from look_up(Fetch(_address(source, "jobsearch")), _portal)
        query = f"lang={_language(source)}&portal={portal}"
        host = (source.board or "").partition("/")[0]
        url = f"https://{host}/careersection/rest/jobboard/searchjobs?{query}"
        found, total = yield from _pages(url, again=False)
        if 0 < found < total:
            yield from _pages(url, again=True)
        return End("every page up to the declared total was read", short_by=total)

    def read_page(self, source: Source, reply: Reply) -> Page:
        if _is_business(source):
            return business.read_page(source, reply)
        rows, paging = rows_at(reply.json, "requisitionList"), at(reply.json, "pagingData")
        size = at(paging, "pageSize")
        return Page.counted(rows, at(paging, "totalCount"), next=size if type(size) is int else 0)

    def read_row(self, source: Source, row: Any) -> Job:
        if _is_business(source):
            return business.read_row(source, row)
        # Each tenant orders its columns, and only the title's and the places' are pointed out.
        columns, title_at = row["column"], row.get("linkedColumn") or 0
        places_at = each(row.get("locationsColumns"))
        others = [text for n, text in enumerate(columns) if n != title_at and n not in places_at]
        dates = (parse_date(text) for text in others if re.search(r"\D", str(text)))
        return Job(
            title=clean(columns[title_at]),
            url=f"{_address(source, 'jobdetail')}&job={segment(row['jobId'])}",
            locations=fields.locations([_places(columns[n]) for n in places_at]),
            posted_at=min(filter(None, dates), default=None),  # A later one is the closing date.
            extra=extra(requisition=row.get("contestNo")),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = marked_up(reply)
        if posting is None and _is_business(source):
            posting = business.read_detail(reply, job)
        posting = posting or Job(description=_description(reply.text))
        if not posting.description:
            raise Unreadable("container_missing", "the page has no description")
        return posting


def _is_business(source: Source) -> bool:
    return (source.board or "").count("/") > 1


def _language(source: Source) -> str:
    return segment(source.options.get("lang", "en"))


def _address(source: Source, page: str) -> str:
    host, section = (source.board or "").split("/")
    return f"https://{host}/careersection/{section}/{page}.ftl?lang={_language(source)}"


def _portal(reply: Reply) -> str:
    if not (found := re.search(r"portalNo\W{1,10}(\d+)", reply.text)):
        raise Unreadable("container_missing", "the search page gives no portal number")
    return found[1]


def _pages(url: str, *, again: bool) -> Generator[Fetch, Page, tuple[int, int]]:
    """How many postings one walk found, and how many the board declared.

    The total counts postings that are never listed. It only bounds the pages, any of which may be
    short or empty.
    """
    number = found = total = 0
    while True:
        number += 1
        query = _SEARCH | {"pageNo": number}
        page = yield Fetch(url, query, {"tz": "GMT+00:00"}, again=again, may_be_empty=True)
        found, total = found + page.fresh, total or page.total or 0
        is_bounded = total and page.next
        if 0 < total <= max(found, number * page.next) or not (page.fresh or is_bounded):
            return found, total


def _places(column: Any) -> Any:
    """A JSON array inside a string, or else one place."""
    with suppress(Unreadable):
        return parse_json(str(column).encode())
    return column


def _description(page: str) -> str | None:
    """The percent-encoded HTML among the values that the page's script fills in, each once."""
    values = []
    for call in page.split("api.fillList(")[1:]:
        with suppress(Unreadable):
            values += each(value_after("=[" + call.partition("[")[2], "="))
    texts = [unquote(value).replace("\\:", ":") for value in values if isinstance(value, str)]
    marked = [text.removeprefix("!*!") for text in texts if re.search(r"^!\*!|</\w|<br", text)]
    return join_html(*dict.fromkeys(marked))
