"""`/sources`, which says how each source stands; a source's page; and a run's."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.config.board_address import board_address
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.health.status import Health
from jobmonitor.core.market.boards import OTHER_WAIT
from jobmonitor.core.postings.posting import KINDS
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.core.words import fold
from jobmonitor.services import boards, history
from jobmonitor.services.status import is_edited, listed_counts, market_board, status_of, statuses
from jobmonitor.web import arguments, chart
from jobmonitor.web.site import site

routes = Blueprint("sources", __name__)

_HEALTHS = tuple(health.value for health in Health)
_STRIP_RUNS = 24
_PER_PAGE = 50
_DAYS = ("1", "7", "30", "90", "365")


@routes.get("/sources")
def source_list() -> str:
    found, sought = worst_first(), fold(arguments.text("q") or "").strip()
    healths = Counter(status["health"] for status in found)
    health = arguments.choice("health", _HEALTHS)
    found = [s for s in found if (s["health"] == health if health else s["watched"])]
    if sought:
        found = [s for s in found if sought in fold(f"{s['source']} {_company(s) or ''}")]
    page = arguments.page()
    return render_template(
        "sources.html",
        shown=with_runs(found[(page - 1) * _PER_PAGE : page * _PER_PAGE]),
        healths={name: healths[name] for name in _HEALTHS if healths[name]},
        page=page,
        pages=math.ceil(len(found) / _PER_PAGE),
    )


def worst_first() -> list[Json]:
    def rank(status: Json) -> tuple[Any, ...]:
        health = status["health"]
        trouble = _HEALTHS.index(health) if health in ("broken", "failing") else 2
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
        site().workspace, [status["source"] for status in found], _STRIP_RUNS
    )
    return [s | {"runs": points[s["source"]], "company": _company(s)} for s in found]


@routes.get("/source")
def source() -> ResponseReturnValue:
    workspace, config, name = site().workspace, site().config, arguments.required("name")
    if not market_board(workspace, name):
        workspace.known_source(name)
    settings, days = config.sources.get(name), arguments.choice("days", _DAYS) or "30"
    now, policy = workspace.clock(), settings or config.defaults
    since = now - int(days) * DAY
    url = board_address(settings, vendors_of(config)) if settings else None
    status, in_market = status_of(workspace, name), market_board(workspace, name)
    if in_market and in_market.own in config.sources and not (status and status["last_run"]):
        return redirect(url_for("sources.source", name=in_market.own))  # Its history has moved.
    if status is None:
        abort(404, f'The source "{name}" was removed before it was ever read.')
    if in_market:
        url, policy = in_market.url, policy.model_copy(update={"interval": OTHER_WAIT})
    past = history.of_source(workspace, name, since, arguments.cursor())
    # A removed board is not one that we failed to see.
    until = now if status["watched"] or not past.points else past.points[-1].at
    return render_template(
        "source.html",
        status=status,
        in_market=in_market,
        is_edited=status["health"] in ("failing", "broken") and is_edited(workspace, name),
        can_add_again=not status["watched"] and boards.as_it_was(workspace, name) is not None,
        listed=listed_counts(workspace, name).get(name, 0),
        planned=status["next_run"] and from_iso(status["next_run"]) > now,
        settings=settings,
        policy=policy,
        board_url=url if url and config.secrets.redact(url) == url else None,
        chart=chart.draw(past.points, since, until, policy.interval),
        zone=config.top.timezone or UTC,
        days=days,
        ranges=_DAYS,
        closing=past.time_to_close,
        latest=past.latest_news,
        missing=past.missing if status["watched"] else [],
        runs=past.runs,
    )


@routes.get("/run")
def run() -> str:
    config, name, run_id = site().config, arguments.required("source"), arguments.required("id")
    found, page = history.of_run(site().workspace, name, run_id, arguments.cursor())
    return render_template(
        "run.html",
        run=found,
        policy=config.sources.get(name, config.defaults),
        page=page,
        total=sum(found["changes"][kind] for kind in KINDS),
    )
