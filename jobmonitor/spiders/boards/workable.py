"""Workable's widget API: `/api/v1/widget/accounts/BOARD`. A posting is known by its `shortcode`."""

from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Source,
    at,
    each,
    grouped,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import segment


class WorkableSpider(OnePageSpider):
    name = "workable"
    proof = "One reply holds the board, as a whole JSON document."
    limits = (
        "No total to count against, and no pay. Hybrid is not told from on-site. "
        "All boards share one host, which is quick to ask for a wait."
    )
    empty_reply = "Workable sent an empty list of jobs"
    version = 2
    has_light_list = True

    tested_on = "recordings"
    example = "apply.workable.com/NAME"
    daily_budget = 6_000
    in_market = True
    public_board = "https://apply.workable.com/blueground"
    shared_pace = 0.75
    domains = ("workable.com",)
    addresses = (
        r"^(?:apply|www)\.[^/]+/api/(?:v\d/)?(?:widget/)?accounts/{board}",
        "apply.*.workable.com/{board}",
        "{board}.workable.com",
    )
    script_signs = (("whr_embed", r"whr_embed\(\s*([0-9]+)"),)
    own_paths = ("j", "api", "oops")
    name_joiners = ("-", "")

    def list_request(self, source: Source) -> Fetch:
        board, query = segment(source.board), "" if source.thin else "?details=true"
        return Fetch(f"https://apply.workable.com/api/v1/widget/accounts/{board}{query}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        groups = grouped(rows_at(reply.json, "jobs"), "shortcode")  # A row for each place.
        return Page([{"company": reply.json.get("name"), "rows": rows} for rows in groups])

    def row_id(self, row: Any) -> object:
        return at(row, "rows", 0, "shortcode")

    def read_row(self, source: Source, row: Any) -> Job:
        rows, first = row["rows"], row["rows"][0]
        places = _places(rows)
        return Job(
            title=clean(first.get("title")),
            url=fields.link(first.get("url"), ""),
            company=clean(row["company"]),
            locations=fields.locations(sorted(places)),
            department=clean(first.get("department")),
            employment_type=fields.employment_type(first.get("employment_type")),
            workplace="remote" if True in each(rows, "telecommuting") else None,
            description=html_to_text(first.get("description")),
            posted_at=parse_date(first.get("published_on") or first.get("created_at")),
            extra=extra(
                places=[_address(places[name]) for name in sorted(places)],
                level=first.get("experience"),
                language=first.get("language"),
            ),
        )


def _places(rows: list[Any]) -> dict[str, Any]:
    """By name, each row's own place and those it lists, less the ones that the employer hides."""
    places = [*rows, *(place for row in rows for place in each(row.get("locations")))]
    hidden = {_name(place) for place in places if at(place, "hidden") is True}
    return {name: place for place in places if (name := _name(place)) and name not in hidden}


def _address(place: Any) -> tuple[object, object, object]:
    region = at(place, "region") or at(place, "state")
    return at(place, "city"), region, at(place, "countryCode") or at(place, "country")


def _name(place: Any) -> str | None:
    region = at(place, "region") or at(place, "state")
    return fields.place(at(place, "city"), region, at(place, "country"))
