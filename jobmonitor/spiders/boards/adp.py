"""ADP Workforce Now's `job-requisitions`, where a posting is known by its `itemID`.

A board that is a name and no id is on ADP MyJobs, where a posting is known by its `reqId`.
"""

import re
from collections.abc import Iterable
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
    Reply,
    Source,
    Walk,
    at,
    by_offset,
    each,
    rows_at,
)
from jobmonitor.spiders.boards import _adp_myjobs as myjobs
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import posting_at, segment

_SITE = "https://workforcenow.adp.com/mascsr/default"
_PAGE = f"{_SITE}/mdf/recruitment/recruitment.html"
_LIST = f"{_SITE}/careercenter/public/events/staffing/v1/job-requisitions"


class AdpSpider(BoardSpider):
    name = "adp"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "Workforce Now gives no company name, and answers a wrong language as it does an empty "
        "board, which so needs `allow_empty`. An address's `ccId` does not narrow the list."
    )
    robots_behind_login = True

    tested_on = "recordings"
    requests_per_run = "1 for each 20, and details; on MyJobs 1, and 1 for each 50"
    example = "workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html?cid=ID"
    public_board = "https://myjobs.adp.com/guitarcenterexternal"
    board_forms = "`ID`, `ID/fr_CA`, or `NAME` on MyJobs"
    domains = ("workforcenow.adp.com", "workforcenow.cloud.adp.com", "myjobs.adp.com")
    addresses = (
        r"^workforcenow\.\?cid={board}&lang={board}",
        r"^workforcenow\.\?cid={board}",
        "myjobs.adp.com/public/staffing/v1/career-site/{board}",
        "myjobs.adp.com/{board}",
    )
    own_paths = ("public", "assets", "static")
    board_shape = "[0-9a-f-]{36}/[a-z]{2}[_-][A-Za-z]{2}|{token}"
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
        pages = f"{_LIST}?{_query(source)}&$top=20&$skip="
        return by_offset(lambda offset, _: Fetch(f"{pages}{offset + 1}"))  # It counts from 1.

    def read_page(self, source: Source, reply: Reply) -> Page:
        if _is_myjobs(source):
            return myjobs.read_page(reply)
        rows, total = rows_at(reply.json, "jobRequisitions"), at(reply.json, "meta", "totalNumber")
        return Page.counted(rows, total) if rows else Page([], total)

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
            url=f"{_PAGE}?{_query(source, 'lang')}&jobId={_number(row)}",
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
        return Fetch(f"{_LIST}/{_number(row)}?{_query(source)}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        posting = posting_at(reply.json, needs="itemID")  # An unknown id is answered without one.
        return Job(description=html_to_text(posting.get("requisitionDescription")))


def _is_myjobs(source: Source) -> bool:
    return not re.match("[0-9a-f]{8}-[0-9a-f-]{27}(?:/|$)", source.board or "", re.IGNORECASE)


def _query(source: Source, language_key: str = "locale") -> str:
    client, _, locale = (source.board or "").partition("/")
    locale = f"{locale[:2]}_{locale[3:].upper()}" if locale else "en_US"
    return urlencode({"cid": client, language_key: locale})


def _custom(
    row: Any, name: str, group: str = "stringFields", key: str = "stringValue"
) -> str | None:
    stated = each(at(row, "customFieldGroup", group))
    return next(
        (clean(at(one, key)) for one in stated if at(one, "nameCode", "codeValue") == name), None
    )


def _number(row: Any) -> str:
    return segment(_custom(row, "ExternalJobID") or row["itemID"])
