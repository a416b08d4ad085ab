"""Jobylon's widget, whose script holds the board. A posting is known by its `id`."""

from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.scripts import value_after
from jobmonitor.extract.text import clean
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page, Reason, Reply, Source, at, rows_at
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import described, whole_page

_PAGE_SIZE = 1_000
_POSTINGS_HOST = "emp.jobylon.com"
_SWEDISH = {
    "Heltid": "Full-time",
    "Deltid": "Part-time",
    "Säsong": "Seasonal",
    "Arbete på plats": "On-site",
}


class JobylonSpider(OnePageSpider):
    name = "jobylon"
    proof = "One whole page holds the board, in a list that is closed."
    limits = (
        "No total to count against. Exactly 1,000 postings may be a cap, and is partial. "
        "How Jobylon answers for an empty board is not known, so one needs `allow_empty`."
    )

    tested_on = "recordings"
    requests_per_run = "1, and details"
    example = "emp.jobylon.com/companies/123-NAME"
    public_board = "https://cdn.jobylon.com/jobs/companies/1955/embed/v2/"
    board_forms = "`NUMBER`, or `company-groups/NUMBER`"
    domains = ("jobylon.com",)
    addresses = (
        r"^[^/]+/(?:jobs/)?companies/(\d+)[-/]",
        r"^[^/]+/(?:jobs/)?(company-groups)/(\d+)[-/]",
    )
    board_shape = r"(?:company-groups/)?[0-9]+"
    boards_are_codes = True
    script_signs = (("jbl_company_id", r"jbl_company_id\W{1,6}([0-9]+)"),)

    def hosts(self, source: Source) -> list[str]:
        return [_POSTINGS_HOST]

    def list_request(self, source: Source) -> Fetch:
        owner = source.board if "/" in (source.board or "") else f"companies/{source.board}"
        return Fetch(f"https://cdn.jobylon.com/jobs/{owner}/embed/v2/?page_size={_PAGE_SIZE}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        whole_page(reply)
        rows = rows_at(value_after(reply.text, "JBL.embed_v2['jobs'] ="))
        doubts = [Reason("capped", "the page is full")] if len(rows) == _PAGE_SIZE else []
        return Page([row for row in rows if at(row, "is_internal") is not True], doubts=doubts)

    def read_row(self, source: Source, row: Any) -> Job:
        classes = row.get("klass") or ()
        languages = (name.removeprefix("job-lang-") for name in classes if "job-lang-" in name)
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("url"), f"https://{_POSTINGS_HOST}/"),
            company=clean(row.get("company")),
            locations=fields.locations(row.get("locations")),
            department=_label(row, "function") or fields.first_text(row.get("departments")),
            employment_type=fields.employment_type(_label(row, "employment_type")),
            workplace=fields.workplace(_label(row, "workspace")),
            posted_at=parse_date(row.get("published_date")),
            extra=extra(
                level=_label(row, "experience"),
                language=next(languages, None),
                valid_through=row.get("to_date"),
            ),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup = described(reply)
        return replace(job.over(markup), posted_at=markup.posted_at)


def _label(row: Any, key: str) -> str | None:
    """Labels are in the board's language, and a missing one can be the word "None"."""
    text = clean(row.get(key))
    return None if text in (None, "None") else _SWEDISH.get(text or "", text)
