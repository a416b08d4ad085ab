"""A company's page on Comeet, whose script holds the board. A posting is known by its `uid`.

A job in several places repeats, with the place after a hyphen in its `uid`. Those are one posting.
"""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.scripts import script_value
from jobmonitor.extract.text import clean
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Source,
    Unreadable,
    at,
    each,
    grouped,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import whole_page
from jobmonitor.spiders.boards._parts import noted, sections

_JOB = "_job"  # Noted in each row: its `uid` without the place.


class ComeetSpider(OnePageSpider):
    name = "comeet"
    proof = "One whole page holds the board, and it is that company's."
    limits = (
        "No total to count against, no pay and no posting date. Internal postings are left out. "
        "The postings were tested on a recording, and the page around them on mocks."
    )
    empty_reply = "Comeet lists no positions"

    tested_on = "recordings"
    example = "www.comeet.com/jobs/NAME/A1.00B"
    in_market = True
    public_board = "https://www.comeet.com/jobs/wiliot/F6.003"
    board_forms = "`NAME/UID`"
    domains = ("comeet.com", "comeet.co")
    addresses = ("comeet.(com|co)/jobs/{board}/{board}",)
    board_shape = r"{token}/[A-Za-z0-9]+\.[A-Za-z0-9]+"
    same_board_without = r"^[^/]+/"
    name_part = 0

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"https://www.comeet.com/jobs/{source.board}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        page = whole_page(reply)
        rows = rows_at(script_value(page, "COMPANY_POSITIONS_DATA"))
        company = at(script_value(page, "COMPANY_DATA"), "company_uid")
        if str(company).lower() != (source.board or "").partition("/")[2].lower():
            raise Unreadable("redirected", "the page is another company's")
        public = (row for row in rows if at(row, "is_internal") is not True)
        return Page(grouped((noted(row, {_JOB: _job_of(row)}) for row in public), _JOB))

    def row_id(self, row: Any) -> object:
        return at(row, 0, _JOB)

    def read_row(self, source: Source, row: Any) -> Job:
        rows = sorted(row, key=lambda one: str(one["uid"]))
        first, offices = rows[0], each(rows, "location")
        addresses = [(at(one, "city"), at(one, "state"), at(one, "country")) for one in offices]
        places = (
            fields.place(*address) if address[0] else at(office, "name") or fields.place(*address)
            for office, address in zip(offices, addresses, strict=True)
        )
        parts = first.get("details") or at(first, "custom_fields", "details")
        is_remote = all(at(office, "is_remote") is True for office in offices)
        return Job(
            title=clean(first.get("name")),
            url=fields.link(first.get("url_comeet_hosted_page"), "")
            or f"https://www.comeet.com/jobs/{source.board}",
            company=clean(first.get("company_name")),
            locations=fields.locations(*places),
            department=clean(first.get("department")),
            employment_type=fields.employment_type(first.get("employment_type")),
            workplace=fields.workplace(first.get("workplace_type") or (is_remote and "remote")),
            description=sections(zip(each(parts, "name"), each(parts, "value"), strict=True)),
            extra=extra(
                places=addresses,
                offices=each(offices, "name"),
                level=first.get("experience_level"),
            ),
        )


def _job_of(row: Any) -> str | None:
    uid = at(row, "uid")
    return uid.partition("-")[0] or None if isinstance(uid, str) else None
