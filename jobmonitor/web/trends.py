"""`/trends`: openings and closings over time, and by company, role, country or level."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, iso
from jobmonitor.facts import LEVELS
from jobmonitor.facts.places import country_name
from jobmonitor.services.queries import ANY_RULE, JobQuery
from jobmonitor.services.stats import Figures, Grouping, TooMany
from jobmonitor.web import arguments, facets
from jobmonitor.web.chart import round_levels
from jobmonitor.web.formats import here, word
from jobmonitor.web.site import site

routes = Blueprint("trends", __name__)

_PERIOD_FOR_DAYS = {"30": "day", "90": "week", "365": "month"}
_GROUPS = ("company", "role", "country", "level")
_FIELDS = ("q", "location", "company", "level", "rule")
_MOST_READ = 10_000  # Past this, the user is asked before being kept waiting.
_ROWS = 50


@routes.get("/trends")
def trends() -> ResponseReturnValue:
    days = arguments.choice("days", _PERIOD_FOR_DAYS) or "30"
    group, period = arguments.choice("by", _GROUPS) or "company", _PERIOD_FOR_DAYS[days]
    first_day = iso(site().workspace.clock() - (int(days) - 1) * DAY)
    filters = arguments.job_filters() | {"since": first_day and first_day[:10]}
    page = _form() | {"days": days, "ranges": _PERIOD_FOR_DAYS, "by": group, "groups": _GROUPS}
    by_period, by_group, by_both = Grouping(period), Grouping(group), Grouping(period, group)
    try:
        figures = _figures(filters, [by_period, by_group, by_both])
    except TooMany:
        return render_template("trends.html", problem=None, too_many=_MOST_READ, **page)
    except UserError as error:
        problem, status = arguments.refusal(error)
        return render_template("trends.html", problem=problem, **page), status
    periods = figures.rows(by_period)
    currencies = {row["pay_currency"] for row in periods} - {None}
    if len(currencies) > 1:  # A column that changes its currency cannot be read down.
        currency = max(periods, key=lambda row: row["with_pay"])["pay_currency"]
        periods = figures.rows(by_period, currency)
    over_time: dict[str | None, dict[str, Json]] = defaultdict(dict)
    for row in figures.rows(by_both):
        over_time[row[group]][row[period]] = row
    rows = figures.rows(by_group)
    return render_template(
        "trends.html",
        problem=None,
        too_many=None,
        period=period,
        periods=periods,
        by_period={row[period]: row for row in periods},
        top=round_levels(max((max(r["opened"], r["closed"]) for r in periods), default=0))[-1],
        rows=[
            row | _named(group, row) | {"over_time": over_time[row[group]]} for row in rows[:_ROWS]
        ],
        more_rows=len(rows[_ROWS:]),
        **page,
    )


def _figures(filters: Mapping[str, Any], groupings: Sequence[Grouping]) -> Figures:
    workspace, most = site().workspace, None if arguments.text("all") else _MOST_READ
    ever = JobQuery(workspace, {"state": "all", **filters, "since": None})
    if most and not ever.wanted.has_rules and ever.count(most).more:  # An index tells sooner.
        raise TooMany
    return Figures(workspace, filters, groupings, most=most)


def _form() -> dict[str, Any]:
    rules = site().config.written.get("alerts", {})
    return {
        "chips": facets.chips(),
        "carried": arguments.carried(_FIELDS),
        "levels": {"": "Any"} | {level: word(level) for level in (*LEVELS, UNSTATED)},
        "rules": rules and {"": "Every posting", ANY_RULE: "Any rule"} | {n: n for n in rules},
    }


def _named(group: str, row: Json) -> dict[str, Any]:
    """A row's label, and the addresses of its own trends and of its open postings."""
    value = row[group]
    if group == "level":
        label, only = word(value or UNSTATED), {"level": value or UNSTATED}
    elif value is None or len(value) > facets.LONGEST_TERM:
        return {"label": value or word(UNSTATED), "url": None, "jobs_url": None}
    elif group == "role":
        label, only = facets.role_label(value), {"role": value}
    elif group == "country":
        label, only = country_name(value), facets.place_filter(country_name(value))
    else:
        label, only = value, {"company": value}
    jobs_url = here("jobs.search", days=None, by=None, all=None, **only)
    return {"label": label, "url": here(**only), "jobs_url": jobs_url}
