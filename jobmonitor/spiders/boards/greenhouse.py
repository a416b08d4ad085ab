"""Greenhouse's job board API: `/v1/boards/BOARD/jobs`. A posting is known by its `id`."""

import re
from functools import lru_cache
from typing import Any

from jobmonitor.core.money import CURRENCIES
from jobmonitor.core.postings.content import Period, Workplace
from jobmonitor.extract import fields
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.text import clean, html_to_text
from jobmonitor.spiders import (
    Fetch,
    Job,
    OnePageSpider,
    Page,
    Reply,
    Salary,
    Source,
    at,
    each,
    rows_at,
)
from jobmonitor.spiders.boards._extra import extra
from jobmonitor.spiders.boards._parts import segment, widest

# Employers name their own metadata and pay ranges.
_METADATA = {
    "employment_type": r"(?:employment|time|job|contract) (?:type|status)|commitment",
    "workplace": r"(?:location|workplace|remote) (?:type|status)|workplace|remote\??"
    r"|work(?:ing)? (?:arrangement|location|mode|model|setting)",
    "level": r"(?:(?:career|experience|job|seniority) )?level|seniority",
}
_PERIODS: dict[Period, str] = {
    "year": r"annual|annum|year",
    "month": r"month",
    "week": r"week",
    "day": r"daily|per day|day rate",
    "hour": r"hour",
}
_NO_PLACES = {"hybrid", "in-office", "in office", "on-site", "onsite"}
_ESCAPES = (("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&#39;", "'"), ("&amp;", "&"))


class GreenhouseSpider(OnePageSpider):
    name = "greenhouse"
    proof = "One reply holds the board, and its postings add up to the declared total."
    limits = "Employment type and workplace come from the employer's own labels, if it has any."
    empty_reply = "Greenhouse sent an empty list of jobs"
    version = 2
    has_light_list = True

    tested_on = "recordings"
    example = "job-boards.greenhouse.io/NAME"
    daily_budget = 20_000
    in_market = True
    public_board = "https://job-boards.greenhouse.io/anthropic"
    domains = ("greenhouse.io",)
    addresses = (
        "(job-boards|boards).*.greenhouse.io/embed?for={board}",
        "(boards-api|api|boards).*.greenhouse.io/v1/boards/{board}",
        "(job-boards|boards).*.greenhouse.io/{board}",
    )
    own_paths = ("embed", "v1")
    url_signs = (r"[?&]gh_jid=(\d+)",)
    script_signs = (
        ("greenhouse", r"(?:boardToken|board_token|ghSlug)['\"]?\s*[:=]\s*['\"]([\w-]+)"),
    )
    name_joiners = ("",)
    is_common = True

    def list_request(self, source: Source) -> Fetch:
        board = segment(source.board)
        query = "pay_transparency=true" if source.thin else "content=true&pay_transparency=true"
        return Fetch(f"https://boards-api.greenhouse.io/v1/boards/{board}/jobs?{query}")

    def read_page(self, source: Source, reply: Reply) -> Page:
        return Page.counted(rows_at(reply.json, "jobs"), at(reply.json, "meta", "total"))

    def read_row(self, source: Source, row: Any) -> Job:
        places, workplace = _places(clean(at(row, "location", "name")) or "")
        said = _metadata(row["metadata"]) if row.get("metadata") else {}
        if "workplace" in said:
            stated = said["workplace"]
            workplace = "remote" if stated is True else fields.workplace(stated) or workplace
        teams = {clean(name) for name in each(row.get("departments"), "name")} - {"No Department"}
        pay = row.get("pay_input_ranges")
        return Job(
            title=clean(row.get("title")),
            url=fields.link(row.get("absolute_url"), ""),
            company=clean(row.get("company_name")),
            locations=places or fields.locations(each(row.get("offices"), "name")),
            department=", ".join(sorted(filter(None, teams))) or None,
            employment_type=fields.employment_type(said.get("employment_type")) if said else None,
            workplace=workplace,
            salary=widest(map(_pay, each(pay))) if pay else None,
            description=html_to_text(_markup(row.get("content"))),
            posted_at=parse_date(row.get("first_published")),
            extra=extra(
                offices=_offices(row.get("offices")),
                level=said.get("level"),
                language=row.get("language"),
                # `requisition_id` is free text, which many employers fill with "N/A" or the like.
                requisition=row.get("internal_job_id"),
                valid_through=row.get("application_deadline"),
                remote_status=said.get("workplace"),
            ),
        )


@lru_cache(maxsize=1024)
def _places(text: str) -> tuple[tuple[str, ...], Workplace | None]:
    named = fields.locations(re.split(r"[|;•]", text))
    return tuple(name for name in named if name.lower() not in _NO_PLACES), fields.workplace_of(
        named
    )


def _offices(offices: Any) -> list[object]:
    """An office may be called "HQ", and have its place in `location`."""
    names = [at(office, key) for office in each(offices) for key in ("name", "location")]
    return [name for name in names if name != "No Office"]


def _metadata(entries: Any) -> dict[str, Any]:
    """By field. Where two labels name one field, the order they came in does not choose."""
    values = {str(at(e, "name")): e["value"] for e in each(entries) if at(e, "value")}
    return {field: values[name] for name in sorted(values) if (field := _field(name))}


@lru_cache(maxsize=1024)
def _field(name: str) -> str | None:
    label = name.strip().lower()
    return next((field for field, form in _METADATA.items() if re.fullmatch(form, label)), None)


def _pay(stated: Any) -> Salary | None:
    amounts = (at(stated, "min_cents"), at(stated, "max_cents"))
    low, high = (n if type(n) is int and 0 < n < 10**14 else None for n in amounts)
    if not (low or high) or (low and high and low > high):
        return None
    code = clean(stated.get("currency_type"))
    period = _period(clean(stated.get("title")) or "")
    return Salary(low, high, code if code in CURRENCIES else None, period)


@lru_cache(maxsize=256)
def _period(title: str) -> Period | None:
    named = [per for per, form in _PERIODS.items() if re.search(rf"\b(?:{form})", title, re.I)]
    return named[0] if len(named) == 1 and not re.search(r"\b(?:bi|semi)\b", title, re.I) else None


def _markup(content: object) -> object:
    """`content` is escaped HTML, now and then twice. `html.unescape` takes far longer than this."""
    if isinstance(content, str) and "<" not in content:
        content = _unescaped(content)
        if "<" not in content and "&lt;/" in content:
            return _unescaped(content)
    return content


def _unescaped(text: str) -> str:
    for escaped, plain in _ESCAPES:
        text = text.replace(escaped, plain)
    return text
