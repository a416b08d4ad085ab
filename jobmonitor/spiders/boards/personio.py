"""Personio's XML feed: `/xml`. A posting is known by its `id`.

The English feed has no text for a posting that was written in another language. That comes from
the feed in the employer's own language.
"""

from collections.abc import Iterable
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import BoardSpider, End, Fetch, Job, Page, Reply, Source, Walk
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import children, sections, segment

_ENGLISH = "personio_english"


class PersonioSpider(BoardSpider):
    name = "personio"
    proof = "One reply holds the board, as a whole XML document."
    limits = (
        "No total to count against. A posting that is written neither in English nor in the "
        "employer's main language has no description. An employer can turn the feed off."
    )
    empty_reply = "Personio sent a feed with no positions"
    robots_behind_login = True  # A departed tenant leads to personio.com, which answers 429.
    version = 2

    tested_on = "recordings"
    requests_per_run = "1, or 2 if a text is not in English"
    example = "NAME.jobs.personio.de"
    daily_budget = 5_000
    in_market = True
    public_board = "https://rtc-rath-gmbh.jobs.personio.de"
    board_forms = "`NAME`, the whole host, or the employer's own"
    shared_pace = 4
    domains = ("personio.de", "personio.com")
    addresses = (r"^([^./]+\.jobs\.personio\.\w+)/",)
    host_is_board = True
    board_shape = "{host}"
    board_suffix = ".jobs.personio.de"
    same_board_without = r"(?<=\.personio)\.(?:de|com)$"
    name_joiners = ("-",)

    def walk(self, source: Source) -> Walk:
        page = yield Fetch(f"https://{source.board}/xml?language=en")
        if page.next:
            yield Fetch(f"https://{source.board}/xml", part="texts", meta={_ENGLISH: page.next})
        return End("one reply holds the whole board")

    def hosts(self, source: Source) -> Iterable[str]:
        tenant, found, _ = (source.board or "").partition(".jobs.personio.")
        return [f"{tenant}.jobs.personio.{end}" for end in ("de", "com") if found]

    def read_page(self, source: Source, reply: Reply) -> Page:
        positions = children(reply.xml, "workzag-jobs", "position")
        if english := reply.fetch.meta.get(_ENGLISH):
            return Page(_with_texts(english, positions))
        if source.max_pages == 1 or all(map(_has_text, positions)):
            return Page(positions)
        return Page([], next=positions)  # They are listed with the next page, once they have texts.

    def row_id(self, row: Any) -> object:
        return row.findtext("id")

    def read_row(self, source: Source, row: Any) -> Job:
        places = fields.locations(row.xpath("office/text() | additionalOffices/office/text()"))
        hours, kind = row.findtext("schedule"), row.findtext("employmentType")
        keys = ("min", "max", "currencyCode", "type")
        parts = row.iterfind("jobDescriptions/jobDescription")
        return Job(
            title=clean(row.findtext("name")),
            url=f"https://{source.board}/job/{segment(row.findtext('id'))}",
            company=clean(row.findtext("subcompany")),
            locations=places,
            department=clean(row.findtext("department")),
            employment_type=fields.employment_type(
                hours if hours and kind == "permanent" else [hours, kind]
            ),
            workplace=fields.workplace_of(places),
            salary=salary_from(*(row.findtext(f"salaryInformation/{key}") for key in keys)),
            description=sections((part.findtext("name"), part.findtext("value")) for part in parts),
            posted_at=parse_date(row.findtext("createdAt")),
            extra=extra(offices=list(places), level=row.findtext("seniority")),
        )


def _has_text(position: Any) -> bool:
    return bool(position.xpath("jobDescriptions/jobDescription/value[normalize-space()]"))


def _with_texts(english: list[Any], others: list[Any]) -> list[Any]:
    by_id = {other.findtext("id"): other for other in others}
    for position in english:
        other = by_id.get(position.findtext("id"))
        if other is not None and not _has_text(position):
            position.extend(other.findall("jobDescriptions"))
    return english
