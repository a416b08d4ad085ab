"""A Jibe site (an iCIMS career site): `/api/jobs`. A posting is known by its `slug`."""

from functools import partial
from typing import Any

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
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import segment

_LANGUAGES = "languages"  # For each slug, those in which the walk has met it.


class JibeSpider(BoardSpider):
    name = "jibe"
    proof = "The postings, each once for each of its languages, add up to the declared total."
    limits = (
        "Some sites repeat a page after 5,100 postings, and are then partial. "
        "Their robots.txt asks for 5 seconds between requests."
    )
    id_key = "slug"

    tested_on = "recordings"
    requests_per_run = "1 for each 100"
    example = "NAME.jibeapply.com"
    public_board = "https://jobs.jcp.com/jobs"
    board_forms = "`NAME`, or the employer's own host"
    domains = ("jibeapply.com",)
    addresses = ("{board}.jibeapply.com",)
    host_is_board = True
    board_shape = "{label}|{host}"
    asset_signs = ("jibecdn.com", "jibeapply.com")
    url_signs = (r"^/careers-home/jobs(?:/(\d+))?", r"^/jobs/(\d+)\?lang=[a-z]{2}-", r"[?&]icims=1")

    def walk(self, source: Source) -> Walk:
        return by_offset(partial(_page, source, {}))

    def read_page(self, source: Source, reply: Reply) -> Page:
        rows, translations = each(rows_at(reply.json, "jobs"), "data"), 0
        for row in rows:
            met = reply.fetch.meta[_LANGUAGES].setdefault(clean(at(row, "slug")), set())
            language = clean(at(row, "language"))
            translations += bool(met) and language not in met
            met.add(language)
        return Page.counted(rows, at(reply.json, "totalCount"), stubs=translations)

    def read_row(self, source: Source, row: Any) -> Job:
        address = (row.get("city"), row.get("state"), row.get("country_code"))
        named = clean(row.get("full_location")) or fields.place(*address) or ""
        places = fields.locations(named.split(";"))
        least, most = (row.get(f"salary_{end}_value") or None for end in ("min", "max"))
        return Job(
            title=clean(row.get("title")),
            url=f"{_site(source)}/jobs/{segment(row['slug'])}",
            company=clean(row.get("hiring_organization")),
            locations=places,
            department=fields.first_text(
                [each(row.get("categories"), "name"), row.get("department")]
            ),
            employment_type=fields.employment_type(row.get("employment_type")),
            workplace=fields.workplace_of(places),
            salary=salary_from(
                least, most, row.get("salary_currency"), row.get("salary_frequency")
            ),
            description=html_to_text(row.get("description")),
            posted_at=parse_date(row.get("posted_date")),
            extra=extra(
                places=[address] if len(places) < 2 else [],
                language=row.get("language"),
                requisition=row.get("req_id"),
            ),
        )


def _site(source: Source) -> str:
    board = source.board or ""
    return f"https://{board}" if "." in board else f"https://{board}.jibeapply.com"


def _page(source: Source, languages: dict[str, set[str]], offset: int, number: int) -> Fetch:
    url = f"{_site(source)}/api/jobs?page={number + 1}&limit=100"
    return Fetch(url, meta={_LANGUAGES: languages})
