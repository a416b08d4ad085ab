"""A BrassRing site's search: `ProcessSortAndShowMoreJobs`. A posting is known by its `reqid`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.documents import parse_json
from jobmonitor.extract.text import clean, join_html
from jobmonitor.spiders import (
    Fetch,
    Job,
    OffsetSpider,
    Page,
    Reply,
    Source,
    Unreadable,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import labelled, whole_page


class BrassRingSpider(OffsetSpider):
    name = "brassring"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "No posting date. Each employer chooses its fields, so a place may be a store's name, or "
        "missing. A total of 0 proves nothing, so an empty board needs `allow_empty`."
    )
    zero_confirms_empty = False

    tested_on = "recordings"
    requests_per_run = "1 for each 50, and details"
    example = "sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=12345&siteid=678"
    public_board = (
        "https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=25526&siteid=5032"
    )
    board_forms = "`HOST/PARTNER/SITE`"
    domains = ("brassring.com",)
    addresses = (r"^{board}/\?partnerid={board}&siteid={board}",)
    board_shape = "{host}/[0-9]+/[0-9]+"
    names_company = False
    name_part = 1
    boards_are_codes = True

    def page_request(self, source: Source, offset: int, number: int) -> Fetch:
        host, partner, site = (source.board or "").split("/")
        query = {
            "partnerId": partner,
            "siteId": site,
            "pageNumber": str(number + 1),
            "pageSize": "50",
        }
        unfiltered = {
            "keyword": "",
            "location": "",
            "activeFacetCategories": [],
            "selectedFacets": [],
        }
        url = f"https://{host}/TGnewUI/Search/Ajax/ProcessSortAndShowMoreJobs"
        return Fetch(url, query | unfiltered)

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "Jobs", "Job"), at(reply.json, "JobsCount"))

    def row_id(self, row: Any) -> object:
        return dict(_answers(row)).get("reqid")

    def row_stamp(self, row: Any) -> object:
        return dict(_answers(row)).get("lastupdated")

    def read_row(self, source: Source, row: Any) -> Job:
        answers = dict(_answers(row))
        return replace(
            _job(answers), title=clean(answers.get("jobtitle")), url=fields.link(row["Link"], "")
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch | None:
        return None if job.description or not job.url else Fetch(job.url)

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        data = whole_page(reply).css("#preLoadJSON, [name=preLoadJSON]").xpath("@value").get()
        state = parse_json((data or "{}").encode(errors="ignore"))
        posting = _job(dict(_answers(at(state, "Jobdetails") or state)))
        if not posting.description:
            raise Unreadable("container_missing", "the page has no description")
        return posting


def _answers(value: Any) -> Iterator[tuple[str, str]]:
    """Each question's answer at any depth, under its label and under its field's name."""
    answer = at(value, "AnswerValue") or at(value, "Value")
    if isinstance(answer, str | int):
        names = (clean(value.get(key)) for key in ("QuestionName", "VerityZone"))
        yield from ((name.lower(), str(answer)) for name in names if name)
    else:
        for part in value.values() if isinstance(value, dict) else each(value):
            yield from _answers(part)


def _job(answers: dict[str, str]) -> Job:
    def stated(label: str) -> str | None:
        return clean(labelled(answers.items(), label))

    place = stated("^city$"), stated("^state(?:$|/)"), stated("^country$")
    named = stated(r"^(?:job |work |primary )?location(?:s|\(s\))?$")
    texts = (
        text
        for name, text in answers.items()
        if re.search("description|qualifications|responsibilities", name)
    )
    return Job(
        locations=fields.locations(fields.place(*place) if place[0] else named),
        department=stated("^department$|category$"),
        employment_type=fields.employment_type(stated("^(?:job|employment|position) type$")),
        description=join_html(*dict.fromkeys(texts)),
        extra=extra(places=[place], requisition=stated("^autoreq$")),
    )
