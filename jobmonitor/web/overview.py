"""`/sources`: how each source stands."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template

from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json
from jobmonitor.core.words import fold
from jobmonitor.services import history
from jobmonitor.services.status import listed_counts, statuses
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("overview", __name__)

HEALTHS = tuple(health.value for health in Health)
STRIP_RUNS = 24
_PER_PAGE = 50


@routes.get("/sources")
def sources() -> str:
    found, sought = worst_first(), fold(arguments.text("q") or "").strip()
    healths = Counter(status["health"] for status in found)
    health = arguments.choice("health", HEALTHS)
    found = [s for s in found if (s["health"] == health if health else s["watched"])]
    if sought:
        found = [s for s in found if sought in fold(f"{s['source']} {_company(s) or ''}")]
    page = arguments.page()
    return render_template(
        "sources.html",
        shown=with_runs(found[(page - 1) * _PER_PAGE : page * _PER_PAGE]),
        healths={name: healths[name] for name in HEALTHS if healths[name]},
        page=page,
        pages=math.ceil(len(found) / _PER_PAGE),
    )


def worst_first() -> list[Json]:
    def rank(status: Json) -> tuple[Any, ...]:
        health = status["health"]
        trouble = HEALTHS.index(health) if health in ("broken", "failing") else 2
        calm = (not status["held"], not status["overdue"], health == "paused")
        return trouble, *calm, fold(_company(status) or status["source"])

    listed = listed_counts(site().workspace)
    found = sorted(statuses(site().workspace), key=rank)
    return [status | {"listed": listed.get(status["source"], 0)} for status in found]


def _company(status: Json) -> str | None:
    source = site().config.sources.get(status["source"])
    return source.company if source else None


def with_runs(found: Sequence[Json]) -> list[Json]:
    points = history.latest_runs(
        site().workspace, [status["source"] for status in found], STRIP_RUNS
    )
    return [s | {"runs": points[s["source"]], "company": _company(s)} for s in found]
