"""A source's page, and a run's."""

from datetime import UTC

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.config.board_address import board_address
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.market.boards import OTHER_WAIT
from jobmonitor.core.postings.posting import KINDS
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.services import boards, history
from jobmonitor.services.status import is_edited, listed_counts, market_board, status_of
from jobmonitor.web import arguments, chart
from jobmonitor.web.site import site

routes = Blueprint("sources", __name__)

_DAYS = ("1", "7", "30", "90", "365")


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
