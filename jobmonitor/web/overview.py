"""`/` and `/sources`: what is new, and how each source stands."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, render_template

from jobmonitor.api.status import statuses
from jobmonitor.core.health import Health
from jobmonitor.core.messages import Status
from jobmonitor.core.posting import Change
from jobmonitor.core.times import DAY
from jobmonitor.core.words import fold
from jobmonitor.store import news
from jobmonitor.store.health import unsent_alerts
from jobmonitor.store.outbox import channel_states
from jobmonitor.store.postings import OPENINGS
from jobmonitor.store.shapes import Json
from jobmonitor.store.timeline import latest_points
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("overview", __name__)

HEALTHS = tuple(health.value for health in Health)
STRIP_RUNS = 24
_ON_HOME = 20
_PER_PAGE = 50
_MOST_COUNTED = 10_000


@routes.get("/")
def home() -> str:
    store, found = site().store, [status for status in _worst_first() if status["watched"]]
    now, closing = store.clock(), (Change.DELETED.value,)
    counts = {
        "day": news.count_news(store, OPENINGS, now - DAY, _MOST_COUNTED),
        "week": news.count_news(store, OPENINGS, now - 7 * DAY, _MOST_COUNTED),
        "closed": news.count_news(store, closing, now - 7 * DAY, _MOST_COUNTED),
    }
    channels = site().config.channels
    return render_template(
        "home.html",
        statuses=found,
        shown=_with_runs(found[:_ON_HOME]),
        healths=Counter(status["health"] for status in found),
        counts={key: f"{n:,}+" if n == _MOST_COUNTED else f"{n:,}" for key, n in counts.items()},
        openings=news.latest_news(store, OPENINGS, 10),
        others=news.latest_news(store, (Change.MODIFIED.value, *closing), 6),
        failed=sum(n for (_, status), n in unsent_alerts(store).items() if status == Status.FAILED),
        down=[name for name, c in channel_states(store).items() if c.failures and name in channels],
    )


@routes.get("/sources")
def sources() -> str:
    found, sought = _worst_first(), fold(arguments.text("q") or "").strip()
    healths = Counter(status["health"] for status in found)
    if health := arguments.choice("health", HEALTHS):
        found = [status for status in found if status["health"] == health]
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
        return (
            not status["watched"],
            trouble,
            *calm,
            not status["configured"],
            status["source"].casefold(),
        )

    return sorted(statuses(site().config, site().store), key=rank)


def _company(status: Json) -> str | None:
    source = site().config.sources.get(status["source"])
    return source.company if source else None


def _with_runs(found: Sequence[Json]) -> list[Json]:
    points = latest_points(site().store, [status["source"] for status in found], STRIP_RUNS)
    return [s | {"runs": points[s["source"]], "company": _company(s)} for s in found]
