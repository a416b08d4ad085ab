"""`/trends`: openings and closings over time, and by company, role, country or level."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.figures import CalendarPeriod
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, iso
from jobmonitor.facts import LEVELS
from jobmonitor.facts.exchange import convert
from jobmonitor.facts.places import country_name
from jobmonitor.services.queries import ANY_RULE, JobQuery
from jobmonitor.services.stats import Figures, Grouping, TooMany, months_watched
from jobmonitor.web import arguments, facets
from jobmonitor.web.chart import round_levels
from jobmonitor.web.formats import here, word
from jobmonitor.web.site import site

routes = Blueprint("trends", __name__)

_PERIOD_FOR_DAYS = {"30": "day", "90": "week", "365": "month"}
_GROUPS = ("company", "role", "country", "level")
_FIELDS = ("q", "location", "company", "level", "rule")
_SORTS = ("opened", "open", "closed", "days", "pay", "name")
_MOST_READ = 10_000  # Past this, the user is asked before being kept waiting.
_PER_PAGE = 50


@routes.get("/trends")
def trends() -> ResponseReturnValue:
    months = {each.name: each for each in reversed(months_watched(site().workspace))}
    month = months.get(arguments.choice("month", months) or "")
    days = None if month else arguments.choice("days", _PERIOD_FOR_DAYS) or "30"
    group, period = arguments.choice("by", _GROUPS) or "company", _PERIOD_FOR_DAYS[days or "30"]
    sort, bounds = arguments.choice("sort", _SORTS) or _SORTS[0], _bounds(month, days)
    page = _form(months) | {"days": days, "ranges": _PERIOD_FOR_DAYS, "by": group, "sort": sort}
    by_period, by_group, by_both = Grouping(period), Grouping(group), Grouping(period, group)
    try:
        filters = arguments.job_filters() | bounds
        figures = _figures(filters, [by_period, by_group, by_both])
    except TooMany:
        return render_template("trends.html", problem=None, too_many=_MOST_READ, **page)
    except UserError as error:
        problem, status = arguments.refusal_in_form(error)
        return render_template("trends.html", problem=problem, **page), status
    periods = figures.rows(by_period)
    currencies = {row["pay_currency"] for row in periods} - {None}
    if len(currencies) > 1:  # A column that changes its currency cannot be read down.
        currency = max(periods, key=lambda row: row["with_pay"])["pay_currency"]
        periods = figures.rows(by_period, currency)
    over_time: dict[str | None, dict[str, Json]] = defaultdict(dict)
    for row in figures.rows(by_both):
        over_time[row[group]][row[period]] = row
    rows = [row | {"label": _label(group, row)} for row in figures.rows(by_group)]
    rows.sort(key=lambda row: _sort_key(row, sort))
    number, as_of = arguments.page(), filters.get("as_of")
    return render_template(
        "trends.html",
        problem=None,
        too_many=None,
        period=period,
        periods=periods,
        has_ended=as_of is not None,
        by_period={row[period]: row for row in periods},
        top=round_levels(max((max(r["opened"], r["closed"]) for r in periods), default=0))[-1],
        any_rows=bool(rows),
        rows=[
            row | _links(group, row, as_of) | {"over_time": over_time[row[group]]}
            for row in rows[(number - 1) * _PER_PAGE : number * _PER_PAGE]
        ],
        page=number,
        pages=math.ceil(len(rows) / _PER_PAGE),
        **page,
    )


def _bounds(month: CalendarPeriod | None, days: str | None) -> dict[str, Any]:
    now = site().workspace.clock()
    if month is None:
        return {"since": str(iso(now - (int(days or 1) - 1) * DAY))[:10]}
    return {"since": iso(month.start)} | ({"as_of": iso(month.end - 1)} if month.end < now else {})


def _figures(filters: Mapping[str, Any], groupings: Sequence[Grouping]) -> Figures:
    workspace, most = site().workspace, None if arguments.text("all") else _MOST_READ
    ever = JobQuery(workspace, {"state": "all", **filters, "since": None, "as_of": None})
    if most and not ever.wanted.has_rules and ever.count(most).more:  # An index tells sooner.
        raise TooMany
    return Figures(workspace, filters, groupings, most=most)


def _form(months: Mapping[str, CalendarPeriod]) -> dict[str, Any]:
    rules = site().config.written.get("alerts", {})
    return {
        "chips": facets.chips(),
        "carried": arguments.carried(_FIELDS),
        "groups": _GROUPS,
        "months": {"": "None"} | {name: name for name in months},
        "levels": {"": "Any"} | {level: word(level) for level in (*LEVELS, UNSTATED)},
        "rules": rules and {"": "Every posting", ANY_RULE: "Any rule"} | {n: n for n in rules},
    }


def _sort_key(row: Json, sort: str) -> Any:
    """The most first; but names from A, and the quickest to close first."""
    if sort == "name":
        return row["label"].casefold()
    if sort == "days":
        return math.inf if row["median_days_open"] is None else row["median_days_open"]
    if sort == "pay":
        return -(
            (row["median_pay"] and convert(row["median_pay"], row["pay_currency"], "EUR")) or 0
        )
    return -row[sort]


def _label(group: str, row: Json) -> str:
    value = row[group]
    if value is None or group == "level":
        return word(value or UNSTATED)
    if group == "role":
        return facets.role_label(value)
    return country_name(value) if group == "country" else str(value)


def _links(group: str, row: Json, as_of: str | None) -> dict[str, str | None]:
    """The addresses of a row's own trends, and of the postings that it counts as open."""
    only: dict[str, object]
    if group == "company":
        only = {"company": arguments.as_typed("company", row["company_terms"])}
    elif group == "level":
        only = {"level": row["level"] or UNSTATED}
    elif group == "role" and row["role"] and not arguments.text("title"):
        only = {"role": row["role"]}
    elif row.get("country"):
        only = {
            "place": list(dict.fromkeys([*arguments.texts("place"), f"country:{row['country']}"]))
        }
    else:
        return {"url": None, "jobs_url": None}
    # A list at a moment, even the present one, has hidden postings, as the figures do.
    own = dict.fromkeys(("days", "month", "by", "sort", "all", "since"))
    return {
        "url": here(**only),
        "jobs_url": here("jobs.search", **own, as_of=as_of or "0s", **only),
    }
