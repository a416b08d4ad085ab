"""Amazon's search: `/en/search.json`, read in parts. A posting is known by its `id_icims`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.documents import parse_json
from jobmonitor.extract.text import clean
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
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import sections
from jobmonitor.spiders.facets import Filters, counts_of

_SITE = "https://www.amazon.jobs"
_CAP = 10_000
_FACETS = ("business_category", "normalized_country_code")
_SECTIONS = ("basic_qualifications", "preferred_qualifications")


class AmazonSpider(BoardSpider):
    name = "amazon"
    proof = "Past 10,000, each part adds up to its own total, and all of them to the facet's sum."
    limits = (
        "No pay. The whole board often changes while it is read, which is partial: "
        '`board = "amazon/DEU"` reads one country, by its three-letter code.'
    )
    id_key = "id_icims"
    zero_confirms_empty = False

    tested_on = "recordings"
    requests_per_run = "1 for each 100"
    example = "www.amazon.jobs"
    public_board = "https://www.amazon.jobs"
    board_forms = "`amazon`, or `amazon/COUNTRY`"
    domains = ("amazon.jobs",)
    addresses = (r"^(?:www\.|account\.)?(amazon)\.jobs/",)
    board_shape = "amazon(?:/[A-Za-z]{3})?"
    name_part = 0

    def walk(self, source: Source) -> Walk:
        country = (source.board or "").partition("/")[2].upper()
        filters = {"normalized_country_code": country} if country else {}
        return Search(_request, _CAP, _true_total).walk(filters)

    def read_page(self, source: Source, reply: Reply) -> Page:
        if error := clean(at(reply.json, "error")):
            raise Unreadable("container_missing", f"Amazon answers: {error}")
        facets = {name: _counts(at(reply.json, "facets", f"{name}_facet")) for name in _FACETS}
        return Page.counted(rows_at(reply.json, "jobs"), at(reply.json, "hits"), facets=facets)

    def read_row(self, source: Source, row: Any) -> Job:
        sites = list(_sites(row))
        parts = [(name.replace("_", " ").capitalize(), row.get(name)) for name in _SECTIONS]
        kinds = {"remote" if kind == "VIRTUAL" else kind for kind in each(sites, "type")}
        places = [
            (at(s, "city"), at(s, "normalizedStateName"), at(s, "countryIso2a")) for s in sites
        ]
        first = row.get("normalized_location") or row.get("location")
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row["job_path"], _SITE),
            company=clean(row.get("company_name")),
            locations=fields.locations(
                first, sorted(fields.locations(each(sites, "normalizedLocation")))
            ),
            department=clean(row.get("job_category")),
            employment_type=fields.employment_type(row.get("job_schedule_type")),
            workplace=fields.workplace(kinds.pop()) if len(kinds) == 1 else None,
            description=sections([(None, row.get("description")), *parts]),
            posted_at=parse_date(row.get("posted_date")),
            extra=extra(
                places=places or [(row.get("city"), row.get("state"), row.get("country_code"))]
            ),
        )


def _request(filters: Filters, offset: int) -> Fetch:
    offset = min(offset, _CAP - 100)  # A page that reaches past the cap is an error.
    query = [("offset", str(offset)), ("result_limit", "100"), ("sort", "recent")]
    query += [(f"{name}[]", value) for name, value in filters.items()]
    query += [("facets[]", name) for name in _FACETS if not offset]
    return Fetch(f"{_SITE}/en/search.json?{urlencode(query)}")


def _true_total(page: Page) -> int:
    return max(_CAP, sum(page.facets["business_category"].values()))


def _counts(facet: Any) -> dict[str, int]:
    """A facet is a list of objects, each of one value and its count."""
    return counts_of(pair for one in each(facet) if isinstance(one, dict) for pair in one.items())


def _sites(row: Any) -> Iterator[Any]:
    """Each of `locations` is JSON inside a string."""
    for text in each(row.get("locations")):
        with suppress(Unreadable):
            yield parse_json(text.encode()) if isinstance(text, str) else text
