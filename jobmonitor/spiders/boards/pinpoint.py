"""Pinpoint's list of postings: `/postings.json`. A posting is known by its own `id`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import (
    BoardSpider,
    End,
    Fetch,
    Job,
    Page,
    Reason,
    Reply,
    Source,
    Walk,
    at,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import sections

_SUSPECTED_CAP = 1_000
_SECTIONS = ("description", "key_responsibilities", "skills_knowledge_expertise", "benefits")
_PAY = ("_minimum", "_maximum", "_currency", "_frequency", "")


class PinpointSpider(BoardSpider):
    name = "pinpoint"
    proof = "One reply holds the board, as a whole JSON document. An empty one must come twice."
    limits = (
        "No total to count against, no company name and no posting date. "
        "Exactly 1,000 postings may be a cap, and is partial."
    )
    empty_reply = "Pinpoint sent an empty list of postings"
    version = 2

    tested_on = "recordings"
    example = "NAME.pinpointhq.com"
    in_market = True
    public_board = "https://aria.pinpointhq.com"
    shared_pace = 4
    domains = ("pinpointhq.com",)
    addresses = ("{board}.pinpointhq.com",)
    board_shape = "{label}"
    names_company = False
    name_joiners = ("",)

    def walk(self, source: Source) -> Walk:
        url = f"https://{source.board}.pinpointhq.com/postings.json"
        page = yield Fetch(url)
        if not page.rows:  # Now and then a board with postings answers so.
            page = yield Fetch(url, part="asked again")
        if len(page.rows) == _SUSPECTED_CAP:
            return Reason("capped", f"Pinpoint may stop at {_SUSPECTED_CAP:,}")
        return End("one reply holds the whole board")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json, "data"))

    def read_row(self, source: Source, row: Any) -> Job:
        where = row.get("location")
        town = at(where, "city") or at(where, "name")
        pay = (row.get(f"compensation{end}") for end in _PAY)
        hours = row.get("employment_type_text") or row.get("employment_type")
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("url"), ""),
            locations=fields.locations(fields.place(town, at(where, "province"))),
            department=clean(at(row, "job", "department", "name")),
            employment_type=fields.employment_type(hours),
            workplace=fields.workplace(row.get("workplace_type") or row.get("workplace_type_text")),
            salary=salary_from(*pay) if row.get("compensation_visible") is True else None,
            description=sections((row.get(f"{key}_header"), row.get(key)) for key in _SECTIONS),
            extra=extra(
                places=[(at(where, "city"), at(where, "province"), at(where, "country"))],
                offices=at(where, "name"),
                requisition=at(row, "job", "id"),
                valid_through=row.get("deadline_at"),
                remote_status=row.get("workplace_type") or row.get("workplace_type_text"),
            ),
        )
