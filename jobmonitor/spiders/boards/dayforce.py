"""A Dayforce board's search, with the token and cookie that the site hands every visitor.

A posting is known by its `jobPostingId`.
"""

import re
from typing import Any

from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import salary_from
from jobmonitor.extract.text import clean, html_to_text, join_html
from jobmonitor.spiders import (
    BoardSpider,
    Fetch,
    Job,
    Page,
    Reply,
    Source,
    Unreadable,
    Walk,
    at,
    by_offset,
    each,
    look_up,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import posting_at, segment

_SITE = "https://jobs.dayforcehcm.com"
_TEXTS = ("jobDescriptionHeader", "jobDescription", "jobDescriptionFooter")


class DayforceSpider(BoardSpider):
    name = "dayforce"
    proof = "The postings add up to a total that every page declares alike."
    limits = (
        "No company name. A language that the board lacks also has a total of 0, "
        "so an empty board needs `allow_empty`."
    )
    id_key = "jobPostingId"
    zero_confirms_empty = False
    keeps_cookies = True

    tested_on = "recordings"
    requests_per_run = "1, 1 for each 25, and details"
    example = "jobs.dayforcehcm.com/en-US/NAME/CANDIDATEPORTAL"
    public_board = "https://jobs.dayforcehcm.com/en-US/pca/CANDIDATEPORTAL"
    board_forms = "`NAME/BOARD`, or `NAME/fr-CA/BOARD` in another language"
    domains = ("dayforcehcm.com",)
    # A board has its name first, and so before the language that an address starts with.
    addresses = (
        r"^[^/]+/CandidatePortal/(?=[a-z]{2}-[a-z]{2}/{board})(?:en-US|{board})/[^/]+"
        r"(?:/Site/{board})?",
        r"^jobs\.[^/]+/(?=[a-z]{2}-[a-z]{2}/{board})(?:en-US|{board})/[^/]+(?:/(?!jobs/){board})?",
        r"^jobs\.[^/]+/(?!(?:api|_next|[a-z]{2}-[a-z]{2})/){board}(?:/(?!jobs/){board})?",
    )
    board_shape = "{token}(?:/[a-z]{2}-[a-z]{2})?(?:/{token})?"
    names_company = False
    same_board_without = "(?i)/en-us(?=/|$)|/candidateportal$"
    name_part = 0

    def walk(self, source: Source) -> Walk:
        culture, name, board = _parts(source)
        token = yield from look_up(Fetch(f"{_SITE}/api/auth/csrf"), _token)
        query = {"clientNamespace": name, "jobBoardCode": board, "cultureCode": culture}

        def request(offset: int, number: int) -> Fetch:
            url = f"{_SITE}/api/geo/{name}/jobposting/search"
            return Fetch(url, query | {"paginationStart": offset}, tokens={"X-CSRF-TOKEN": token})

        return (yield from by_offset(request))

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "jobPostings"), at(reply.json, "maxCount"))

    def read_row(self, source: Source, row: Any) -> Job:
        sites = each(row.get("postingLocations"))
        return Job(
            title=clean(row.get("jobTitle")),
            url=f"{_SITE}/{'/'.join(_parts(source))}/jobs/{segment(row['jobPostingId'])}",
            locations=fields.locations([_location(site) for site in sites]),
            workplace="remote" if row.get("hasVirtualLocation") is True else None,
            description=html_to_text(row.get("jobDescription")),  # It may be cut short.
            posted_at=parse_date(row.get("postingStartTimestampUTC")),
            extra=extra(
                places=map(_place, sites),
                requisition=row.get("jobReqId"),
                valid_through=row.get("postingExpiryTimestampUTC"),
            ),
        )

    def detail_request(self, source: Source, row: Any, job: Job) -> Fetch:
        culture, name, _ = _parts(source)
        posting = f"{segment(row.get('jobBoardId') or 1)}/{segment(row['jobPostingId'])}"
        return Fetch(f"{_SITE}/api/geo/{name}/jobposting/{name}/{culture}/{posting}")

    def read_detail(self, source: Source, reply: Reply, job: Job) -> Job:
        content = posting_at(reply.json, "jobPostingContent", needs="jobDescription")
        attributes = each(reply.json.get("jobPostingAttributes"))
        stated = {clean(at(one, "name")): at(one, "value") for one in attributes}
        # A `PayType` of "Salary" also stands beside hourly rates, so it names no period.
        period = "hour" if stated.get("PayType") == "Hourly" else None
        least, most = stated.get("HiringMinRate"), stated.get("HiringMaxRate")
        return Job(
            department=clean(stated.get("JobFamily") or stated.get("JobFunction")),
            employment_type=fields.employment_type(stated.get("PayClass")),
            salary=salary_from(least, most, reply.json.get("isoCurrencyRegion"), period),
            description=join_html(*(content.get(name) for name in _TEXTS)),
        )


def _parts(source: Source) -> tuple[str, str, str]:
    """The board's culture, namespace and code."""
    name, *rest = (source.board or "").split("/")
    culture = "en-US"
    if rest and re.fullmatch("[a-z]{2}-[a-z]{2}", rest[0], re.IGNORECASE):
        language, country = rest.pop(0).split("-")
        culture = f"{language.lower()}-{country.upper()}"
    return culture, name, rest[0] if rest else "CANDIDATEPORTAL"


def _token(reply: Reply) -> str:
    if not (token := clean(at(reply.json, "csrfToken"))):
        raise Unreadable("container_missing", 'the reply has no "csrfToken"')
    return token


def _place(site: Any) -> tuple[object, object, object]:
    return at(site, "cityName"), at(site, "stateCode"), at(site, "isoCountryCode")


def _location(site: Any) -> object:
    """The formatted address may name a building and its street, so a city is preferred."""
    return fields.place(*_place(site)) if at(site, "cityName") else at(site, "formattedAddress")
