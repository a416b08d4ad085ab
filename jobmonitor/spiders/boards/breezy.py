"""Breezy's list of positions: `/json`. A posting is known by its `id`."""

from typing import Any

from jobmonitor.core.postings.content import Workplace
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source, at, each, rows_at
from jobmonitor.spiders.boards._extra import extra


class BreezySpider(OnePageSpider):
    name = "breezy"
    proof = "One reply holds the board, as a whole JSON array."
    limits = "No total to count against. Pay is read from display text."
    empty_reply = "Breezy sent an empty list of positions"
    version = 2
    has_light_list = True

    tested_on = "recordings"
    example = "NAME.breezy.hr"
    daily_budget = 4_000
    in_market = True
    public_board = "https://alt-legal.breezy.hr"
    shared_pace = 4
    domains = ("breezy.hr",)
    addresses = ("{board}.breezy.hr",)
    board_shape = "{label}"
    name_joiners = ("-",)

    def list_request(self, source: Source) -> Fetch:
        query = "" if source.thin else "?verbose=true"
        return Fetch(f"https://{source.board}.breezy.hr/json{query}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(rows_at(reply.json))

    def read_row(self, source: Source, row: Any) -> Job:
        places = each(row.get("locations")) or [row.get("location")]
        kinds = set(map(_workplace, places))
        return Job(
            title=clean(row.get("name")),
            url=fields.link(row.get("url"), ""),
            company=clean(at(row, "company", "name")),
            locations=fields.locations(*map(_name, places)),
            department=clean(row.get("department")),
            employment_type=fields.employment_type(at(row, "type", "name")),
            workplace=kinds.pop() if len(kinds) == 1 else None,
            salary=parse_salary(row.get("salary")),
            description=html_to_text(row.get("description")),
            posted_at=parse_date(row.get("published_date")),
            extra=extra(
                places=map(_address, places),
                applicant_places=[_name(place) for place in places if _is_remote_within(place)],
                level=at(row, "experience", "name"),
            ),
        )


def _name(place: Any) -> object:
    parts = (at(place, "city"), at(place, "state", "name"), at(place, "country", "name"))
    return at(place, "name") or fields.place(*parts)


def _address(place: Any) -> tuple[object, object, object]:
    country = at(place, "country", "id") or at(place, "country", "name")
    return at(place, "city"), at(place, "state", "name"), country


def _is_remote_within(place: Any) -> bool:
    kind = at(place, "remote_details", "value")
    return at(place, "is_remote") is True and kind == "remote-location"


def _workplace(place: Any) -> Workplace | None:
    if at(place, "is_remote") is not True:
        return None
    return fields.workplace(at(place, "remote_details", "value")) or "remote"
