"""A Paylocity board's page, whose script holds every posting. One is known by its `JobId`."""

import re
from dataclasses import replace
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.scripts import script_value
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Source,
    Unreadable,
    at,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._markup import marked_up, whole_page
from jobmonitor.spiders.boards._parts import noted, segment

_JOBS = "https://recruiting.paylocity.com/recruiting/jobs"
_HEADING = re.compile(
    r"\b(?:jobs?|careers?|openings|opportunities|positions|join)\b", re.IGNORECASE
)


class PaylocitySpider(OnePageSpider):
    name = "paylocity"
    proof = "One whole page holds the board."
    limits = (
        "No total to count against. A posting's own address seldom names its board. "
        "What an empty board answers is not known, so it needs `allow_empty`."
    )
    id_key = "JobId"

    tested_on = "recordings"
    requests_per_run = "1, and details"
    example = "recruiting.paylocity.com/recruiting/jobs/All/00000000-0000-0000-0000-000000000000"
    public_board = (
        "https://recruiting.paylocity.com/recruiting/jobs/All/3ecffcba-6b5a-4a7e-b71b-bbb54a4527ab"
    )
    board_forms = "`ID`"
    domains = ("recruiting.paylocity.com",)
    addresses = (
        "recruiting.paylocity.com/recruiting/jobs/All/{board}",
        "recruiting.paylocity.com/recruiting/jobs/Details/*/{board}",
        "recruiting.paylocity.com/recruiting/v2/api/feed/jobs/{board}",
    )
    board_shape = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    boards_are_codes = True

    def list_request(self, source: Source) -> Fetch:
        return Fetch(f"{_JOBS}/All/{source.board}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        if "jobnotfound" in reply.url.lower():
            raise Unreadable("not_found", "Paylocity knows no such board")
        data = script_value(whole_page(reply), "pageData")
        public = [row for row in rows_at(data, "Jobs") if at(row, "IsInternal") is not True]
        return Page([noted(row, {"company": _company(data)}) for row in public])

    def read_row(self, source: Source, row: Any) -> Job:
        site = row.get("JobLocation")
        place = at(site, "City"), at(site, "State"), at(site, "Country")
        name = clean(row.get("LocationName"))
        return Job(
            title=clean(row.get("JobTitle")),
            url=f"https://recruiting.paylocity.com/Recruiting/Jobs/Details/{segment(row['JobId'])}",
            company=row["company"],
            locations=fields.locations(
                fields.place(*place) if place[0] else name or fields.place(*place)
            ),
            department=clean(row.get("HiringDepartment")),
            workplace="remote" if row.get("IsRemote") is True else None,
            posted_at=parse_date(row.get("PublishedDate")),
            extra=extra(places=[place], offices=name),
        )

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        markup = marked_up(reply) or Job(description=_shown_text(reply))
        if not markup.description:
            raise Unreadable("container_missing", "the page has no description")
        # The markup gives the time in UTC, and labels it with the local zone.
        return replace(markup, posted_at=job.posted_at or markup.posted_at)


def _shown_text(reply: Reply) -> str | None:
    parts = whole_page(reply).css(".job-preview-details > :not(.mobile-apply-btn)")
    return html_to_text("".join(parts.getall()))


def _company(data: Any) -> str | None:
    """The board's title less its account number, unless it is a heading such as "Open Jobs"."""
    title = re.sub(r" ?[\[(]\d+[\])]$", "", clean(data.get("ModuleTitle")) or "")
    return None if _HEADING.search(title) else title or None
