"""Amazon's search: `/en/search.json`, read in parts. A posting is known by its `id_icims`."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.documents import parse_json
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
    Unreadable,
    Walk,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import sections

_SITE = "https://www.amazon.jobs"
_CAP = 10_000
_FACETS = ("business_category", "normalized_country_code")
_SECTIONS = ("basic_qualifications", "preferred_qualifications")


class AmazonSpider(BoardSpider):
    name = "amazon"
    proof = "Each business category adds up to its own total, and all of them to the facet's sum."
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
        first = yield _request(filters, 0)
        total = sum(first.next["business_category"].values())
        if first.total is None or (first.total < _CAP and total <= first.total):
            yield from _rest(filters, first)
            return End("the declared total was reached")
        if total >= first.total and (yield from _split(filters, first, total)):
            return End("the parts of a facet add up to the whole", total=total)
        yield from _rest(filters, first)
        return Reason("capped", f"Amazon stops at {_CAP:,}, and no facet splits the rest")

    def read_page(self, source: Source, reply: Reply) -> Page:
        if error := clean(at(reply.json, "error")):
            raise Unreadable("container_missing", f"Amazon answers: {error}")
        facets = {name: _counts(at(reply.json, "facets", f"{name}_facet")) for name in _FACETS}
        return Page.counted(rows_at(reply.json, "jobs"), at(reply.json, "hits"), next=facets)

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


def _request(filters: dict[str, str], offset: int, part: str = "", **more: Any) -> Fetch:
    query = [("offset", str(offset)), ("result_limit", "100"), ("sort", "recent")]
    query += [(f"{name}[]", value) for name, value in filters.items()]
    query += [("facets[]", name) for name in _FACETS if not offset]
    return Fetch(f"{_SITE}/en/search.json?{urlencode(query)}", part=part, **more)


def _rest(filters: dict[str, str], page: Page, part: str = "") -> Generator[Fetch, Page, None]:
    offset, end = len(page.rows), min(_CAP, _CAP if page.total is None else page.total)
    while page.fresh and offset < end:
        offset = min(offset, _CAP - 100)  # A page that reaches past the cap is an error.
        page = yield _request(filters, offset, part, may_be_empty=page.total != end)
        offset += len(page.rows)


def _split(filters: dict[str, str], page: Page, total: int) -> Generator[Fetch, Page, bool]:
    """Read the `total` postings of a capped query by another facet. False if it cannot be."""
    fitting = [n for n in _FACETS if n not in filters and sum(page.next[n].values()) == total]
    for name in fitting[:1]:
        for value, count in page.next[name].items():
            narrower = filters | {name: value}
            part = " ".join(narrower.values()) if count < _CAP else ""
            first = yield _request(narrower, 0, part, may_be_empty=True)
            if first.total != _CAP:
                yield from _rest(narrower, first, part)
            elif part or not (yield from _split(narrower, first, count)):
                return False
    return bool(fitting)


def _counts(facet: Any) -> dict[str, int]:
    """A facet is a list of objects, each of one value and its count."""
    pairs = (next(iter(one.items())) for one in each(facet) if isinstance(one, dict) and one)
    return {value: count for value, count in pairs if type(count) is int and count > 0}


def _sites(row: Any) -> Iterator[Any]:
    """Each of `locations` is JSON inside a string."""
    for text in each(row.get("locations")):
        with suppress(Unreadable):
            yield parse_json(text.encode()) if isinstance(text, str) else text
