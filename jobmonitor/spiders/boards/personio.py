"""Personio's XML feed: `/xml`. A posting is known by its `id`."""

from collections.abc import Iterable
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reply, Source
from jobmonitor.spiders.boards._parts import children, sections, segment, workplace_of


class PersonioSpider(OnePageSpider):
    name = "personio"
    proof = "One reply holds the board, as a whole XML document."
    limits = (
        "No total to count against. The English feed is read, so a posting written in another "
        "language alone may have no description. An employer can turn the feed off."
    )
    empty_reply = "Personio sent a feed with no positions"

    tested_on = "recordings"
    example = "NAME.jobs.personio.de"
    board_forms = "`NAME`, the whole host, or the employer's own"
    domains = ("personio.de", "personio.com")
    addresses = (r"^([^./]+\.jobs\.personio\.\w+)/",)
    host_is_board = True
    board_shape = "{host}"
    board_suffix = ".jobs.personio.de"
    same_board_without = r"(?<=\.personio)\.(?:de|com)$"

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"https://{source.board}/xml?language=en")

    def hosts(self, source: Source) -> Iterable[str]:
        tenant, found, _ = (source.board or "").partition(".jobs.personio.")
        return [f"{tenant}.jobs.personio.{end}" for end in ("de", "com") if found]

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page(children(reply.xml, "workzag-jobs", "position"))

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
            workplace=workplace_of(places),
            salary=salary_from(*(row.findtext(f"salaryInformation/{key}") for key in keys)),
            description=sections((part.findtext("name"), part.findtext("value")) for part in parts),
            posted_at=parse_date(row.findtext("createdAt")),
        )
