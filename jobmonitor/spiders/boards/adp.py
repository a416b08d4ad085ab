"""ADP Workforce Now's `job-requisitions`, where a posting is known by its `itemID`.

A board is a client's id, then its career center unless that is the default one, then perhaps a
language. A center lists postings only in its own languages, so these are looked up.

A board that is a name and no id is on ADP MyJobs, where a posting is known by its `reqId`.
"""

import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlencode

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, html_to_text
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
    by_offset,
    each,
    is_not_there,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards import _adp_myjobs as myjobs
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import noted, posting_at, segment

_SITE = "https://workforcenow.adp.com/mascsr/default"
_PAGE = f"{_SITE}/mdf/recruitment/recruitment.html"
_API = f"{_SITE}/careercenter/public/events/staffing/v1"
_LIST = f"{_API}/job-requisitions"
_USUAL_LOCALE = "en_US"
_LOCALE = "_locale"  # Noted in each row: the language in which it was listed.


class AdpSpider(BoardSpider):
    name = "adp"
    proof = "In each language, the postings add up to a total that every page declares alike."
    limits = (
        "Workforce Now gives no company name. A center's languages were tested on mocks alone: "
        "if it names none, an empty board needs `allow_empty`."
    )
    robots_behind_login = True

    tested_on = "recordings"
    requests_per_run = (
        "1, 1 for each 20 in each language, and details; on MyJobs 1, and 1 for each 50"
    )
    example = "workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html?cid=ID"
    public_board = "https://myjobs.adp.com/guitarcenterexternal"
    board_forms = "`ID`, `ID/CENTER`, either with `/fr_CA`, or `NAME` on MyJobs"
    domains = ("workforcenow.adp.com", "workforcenow.cloud.adp.com", "myjobs.adp.com")
    addresses = (
        r"^workforcenow\.\?cid={board}&ccId={board}&lang={board}",
        r"^workforcenow\.\?cid={board}&ccId={board}",
        r"^workforcenow\.\?cid={board}&lang={board}",
        r"^workforcenow\.\?cid={board}",
        "myjobs.adp.com/public/staffing/v1/career-site/{board}",
        "myjobs.adp.com/{board}",
    )
    own_paths = ("public", "assets", "static")
    board_shape = "[0-9a-f-]{36}(?:/[0-9][0-9_]*)?(?:/[a-z]{2}[_-][A-Za-z]{2})?|{token}"
    default_parts = "/(?:19000101_000001|undefined|null)(?=/|$)"
    same_board_without = "(?i)/en[_-]us$"
    name_part = 0
    boards_are_codes = True
    false_signs = ("workforcenow.adp.com/workforcenow/login", "workforcenow.adp.com/public/")
    names_company = False

    def hosts(self, source: Source) -> Iterable[str]:
        return (myjobs.HOST,) if _is_myjobs(source) else ()

    def has_details(self, source: Source) -> bool:
        return not _is_myjobs(source)

    def walk(self, source: Source) -> Walk:
        if _is_myjobs(source):
            return myjobs.walk(source)
        return _walk(source)

    def read_page(self, source: Source, reply: Reply) -> Page:
        if _is_myjobs(source):
            return myjobs.read_page(reply)
        rows, total = rows_at(reply.json, "jobRequisitions"), at(reply.json, "meta", "totalNumber")
        listing: _Shared = reply.fetch.meta["listing"]
        if not rows:
            return Page([], total, empty=listing.confirms_empty)
        # A posting is taken in the first language that has it.
        locale, first_in = reply.fetch.meta[_LOCALE], listing.first_in
        own = [row for row in rows if first_in.setdefault(str(self.row_id(row)), locale) == locale]
        own = [noted(row, {_LOCALE: locale}) for row in own]
        return Page.counted(own, total, stubs=len(rows) - len(own))

    def row_id(self, row: Any) -> object:
        return at(row, "reqId") or at(row, "itemID")

    def read_row(self, source: Source, row: Any) -> Job:
        if _is_myjobs(source):
            return myjobs.read_row(source, row)
        sites, pay = each(row.get("requisitionLocations")), row.get("payGradeRange")
        names = [
            clean(at(s, "nameCode", "shortName")) or fields.place(*myjobs.place(s)) for s in sites
        ]
        least, most = at(pay, "minimumRate"), at(pay, "maximumRate")
        places = fields.locations(names)
        return Job(
            title=clean(row.get("requisitionTitle")),
            url=f"{_PAGE}?{_query(source, lang=row[_LOCALE])}&jobId={_number(row)}",
            locations=places,
            department=_custom(row, "HomeDepartment") or _custom(row, "JobClass"),
            employment_type=fields.employment_type(at(row, "workLevelCode", "shortName")),
            workplace=fields.workplace_of(places),
            salary=salary_from(
                at(least, "amountValue"),
                at(most, "amountValue"),
                at(least or most, "currencyCode"),
                _custom(row, "SalaryType", "codeFields", "shortName"),
            ),
            posted_at=parse_date(row.get("postDate")),
            extra=extra(
                places=map(myjobs.place, sites), requisition=row.get("clientRequisitionID")
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        return Fetch(f"{_LIST}/{_number(row)}?{_query(source, locale=row[_LOCALE])}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = posting_at(reply.json, needs="itemID")  # An unknown id is answered without one.
        return Job(description=html_to_text(posting.get("requisitionDescription")))


def _is_myjobs(source: Source) -> bool:
    return not re.match("[0-9a-f]{8}-[0-9a-f-]{27}(?:/|$)", source.board or "", re.IGNORECASE)


@dataclass
class _Shared:
    """What the pages of one walk share."""

    confirms_empty: str | None = None
    first_in: dict[str, str] = field(default_factory=dict)  # Each posting's language.


def _walk(source: Source) -> Walk:
    listing = _Shared()
    locales = yield from _locales(source, listing)
    for locale in locales:
        part = "" if locale == locales[0] else locale
        ending = yield from by_offset(partial(_page, source, listing, locale, part))
        if not isinstance(ending, End):
            break
    return ending


def _page(source: Source, listing: _Shared, locale: str, part: str, offset: int, _: int) -> Fetch:
    url = f"{_LIST}?{_query(source, locale=locale)}&$top=20&$skip={offset + 1}"  # From 1.
    return Fetch(url, part=part, meta={"listing": listing, _LOCALE: locale})


def _locales(source: Source, listing: _Shared) -> Generator[Fetch, Any, list[str]]:
    """The board's language, and the center's others unless the board names one of those."""
    stated = re.search(r"/([a-z]{2})[_-](\w\w)$", source.board or "")
    asked = f"{stated[1]}_{stated[2].upper()}" if stated else _USUAL_LOCALE

    def several(reply: Reply) -> str:
        named = set(_locales_in(reply.json))
        if not named:
            raise Unreadable("container_missing", "the career center names no language")
        listing.confirms_empty = "the career center exists, and lists nothing in its languages"
        if named == {asked} or (stated and asked in named):
            return ""
        others = sorted(named - {asked}, key=lambda one: (one[:2] != asked[:2], one))
        return " ".join([asked, *others])

    try:
        center = Fetch(f"{_API}/content-links/career-center?{_query(source, locale=asked)}")
        return (yield from look_up(center, several, sets_scope=True)).split() or [asked]
    except Unreadable as error:
        if not is_not_there(error):
            raise
        return [asked]


def _locales_in(reply: Any) -> Iterator[str]:
    """Every value that is a language's code, wherever it stands. None, if it is not published."""
    found, waiting = [], [reply]
    for value in waiting:
        if isinstance(value, dict):
            is_switch = at(value, "nameCode", "codeValue") == "PublishedIndicator"
            if is_switch and value.get("indicatorValue") is False:
                return
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, str) and re.fullmatch(r"(?:[a-z]{2}[_-][A-Z]{2}[,; ]*)+", value):
            found += re.findall(r"[a-z]{2}_[A-Z]{2}", value.replace("-", "_"))
    yield from found


def _query(source: Source, **more: str) -> str:
    client, *rest = (source.board or "").split("/")
    center = {"ccId": rest[0]} if rest and rest[0][0].isdigit() else {}
    return urlencode({"cid": client} | center | more)


def _custom(
    row: Any, name: str, group: str = "stringFields", key: str = "stringValue"
) -> str | None:
    stated = each(at(row, "customFieldGroup", group))
    return next(
        (clean(at(one, key)) for one in stated if at(one, "nameCode", "codeValue") == name), None
    )


def _number(row: Any) -> str:
    return segment(_custom(row, "ExternalJobID") or row["itemID"])
