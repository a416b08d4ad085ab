"""`/` and `/sources`: the Inbox, and how each source stands."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request
from flask.typing import ResponseReturnValue

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json
from jobmonitor.core.words import fold
from jobmonitor.services import history
from jobmonitor.services.inbox import followed_updates, mark_seen
from jobmonitor.services.queries import Count, has_rules
from jobmonitor.services.status import channel_statuses, statuses
from jobmonitor.web import arguments, inbox
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, writes

routes = Blueprint("overview", __name__)

HEALTHS = tuple(health.value for health in Health)
STRIP_RUNS = 24
_ON_HOME = 20
_PER_PAGE = 50


@routes.get("/")
def home() -> Response:
    found = [status for status in _worst_first() if status["watched"]]
    visit, channels = inbox.InboxVisit(), channel_statuses(site().workspace)
    is_open = inbox.listed()
    if is_open.size.more:  # Too many to count here, and each source knows its own.
        total = sum(status["open"] for status in found)
        is_open = is_open._replace(size=Count(total, more=False))
    page = render_template(
        "home.html",
        statuses=found,
        shown=_with_runs(found[:_ON_HOME]),
        healths=Counter(status["health"] for status in found),
        open=is_open,
        day=inbox.listed(new="24h", order="opened"),
        week=inbox.listed(new="7d", order="opened"),
        closed=inbox.listed(closed="7d"),
        visit=visit,
        matches=inbox.matches(visit),
        has_rules=has_rules(site().workspace),
        updates=followed_updates(site().workspace, visit.last_look),
        failed=sum(channel.unsent[AlertStatus.FAILED] for channel in channels.values()),
        down=[
            name
            for name, channel in channels.items()
            if channel.health in (Health.FAILING, Health.OVERDUE, Health.REMOVED)
        ],
    )
    return visit.remember(make_response(page))


@writes(routes, "/seen")
def seen() -> ResponseReturnValue:
    up_to = request.form.get("up_to", "")
    if not (up_to.isdecimal() and len(up_to) < 19):
        abort(400, "`up_to` must be the number of a change.")
    mark_seen(site().workspace, int(up_to))
    return done(None)


@routes.get("/sources")
def sources() -> str:
    found, sought = _worst_first(), fold(arguments.text("q") or "").strip()
    healths = Counter(status["health"] for status in found)
    health = arguments.choice("health", HEALTHS)
    found = [s for s in found if (s["health"] == health if health else s["watched"])]
    if sought:
        found = [s for s in found if sought in fold(f"{s['source']} {_company(s) or ''}")]
    page = arguments.number("page", 1, 10**6) or 1
    return render_template(
        "sources.html",
        shown=_with_runs(found[(page - 1) * _PER_PAGE : page * _PER_PAGE]),
        healths={name: healths[name] for name in HEALTHS if healths[name]},
        page=page,
        pages=math.ceil(len(found) / _PER_PAGE),
    )


def _worst_first() -> list[Json]:
    def rank(status: Json) -> tuple[Any, ...]:
        health = status["health"]
        trouble = HEALTHS.index(health) if health in ("broken", "failing") else 2
        calm = (not status["held"], not status["overdue"], health == "paused")
        return trouble, *calm, fold(_company(status) or status["source"])

    return sorted(statuses(site().workspace), key=rank)


def _company(status: Json) -> str | None:
    source = site().config.sources.get(status["source"])
    return source.company if source else None


def _with_runs(found: Sequence[Json]) -> list[Json]:
    points = history.latest_runs(
        site().workspace, [status["source"] for status in found], STRIP_RUNS
    )
    return [s | {"runs": points[s["source"]], "company": _company(s)} for s in found]
