"""A source's page, and a run's."""

from collections.abc import Sequence
from datetime import UTC

from flask import Blueprint, abort, render_template

from jobmonitor.config.board_address import board_address
from jobmonitor.config.validation import vendors_of
from jobmonitor.core.postings.posting import KINDS, OPENINGS, ChangeKind
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.services.status import statuses
from jobmonitor.store.postings import history
from jobmonitor.store.postings.history import Missing, find_missing
from jobmonitor.store.postings.lists import ChangeFilter, page_of_changes, postings_by_key
from jobmonitor.store.sources.health import find_runs
from jobmonitor.web import arguments, chart
from jobmonitor.web.site import site

routes = Blueprint("sources", __name__)

_DAYS = ("1", "7", "30", "90", "365")
_RUNS_PER_PAGE = 20
_CHANGES_PER_PAGE = 100
_WHOLE_SECOND = 0.999  # A run's JSON gives its time rounded down.


@routes.get("/source")
def source() -> str:
    store, config = site().store, site().config
    name = arguments.required("name")
    arguments.workspace().known_source(name)
    settings, days = config.sources.get(name), arguments.choice("days", _DAYS) or "30"
    now, policy = store.clock(), settings or config.defaults
    since = now - int(days) * DAY
    url = board_address(settings, vendors_of(config)) if settings else None
    told = (*OPENINGS, ChangeKind.MODIFIED.value, ChangeKind.DELETED.value)
    status = next((s for s in statuses(config, store) if s["source"] == name), None)
    if status is None:
        abort(404, f'The source "{name}" was removed before it was ever read.')
    runs = history.page_of_runs(store, name, arguments.cursor(), _RUNS_PER_PAGE)
    missing = find_missing(store, name, min(map(_started, runs.items), default=None))
    points = history.points_since(store, name, since)
    # A removed board is not one that we failed to see.
    until = now if status["watched"] or not points else points[-1].at
    return render_template(
        "source.html",
        status=status,
        planned=status["next_run"] and from_iso(status["next_run"]) > now,
        settings=settings,
        policy=policy,
        board_url=url if url and config.secrets.redact(url) == url else None,
        chart=chart.draw(points, since, until, policy.interval),
        zone=config.top.timezone or UTC,
        days=days,
        ranges=_DAYS,
        closing=history.time_to_close(store, name),
        latest=_with_postings(history.latest_news(store, told, 6, name)),
        missing=[each for each in missing if each.closed_at is None and status["watched"]],
        runs=runs._replace(items=[_with_missing(run, missing) for run in runs.items]),
    )


@routes.get("/run")
def run() -> str:
    store, name, run_id = site().store, arguments.required("source"), arguments.required("id")
    config, found = site().config, list(find_runs(store, source=name, run_id=run_id))
    if not found:
        abort(404, f'The source "{name}" has no run "{run_id}". Its page lists its runs.')
    page = page_of_changes(store, ChangeFilter(name, run_id), arguments.cursor(), _CHANGES_PER_PAGE)
    return render_template(
        "run.html",
        run=_with_missing(found[0], find_missing(store, name, _started(found[0]))),
        policy=config.sources.get(name, config.defaults),
        page=page._replace(items=_with_postings(page.items)),
        total=sum(found[0]["changes"][kind] for kind in KINDS),
    )


def _started(run: Json) -> float:
    return from_iso(run["started_at"])


def _with_missing(run: Json, missing: Sequence[Missing]) -> Json:
    """Adds the postings that a complete run missed once more, and left open."""
    if not run["discovery_complete"]:
        return run | {"missing": [], "still_missing": 0}
    at = _started(run) + _WHOLE_SECOND
    named = [each for each in missing if each.waited_through(run["run_id"], at)]
    # Those that have since come back leave no record but this difference.
    unlisted = run["open"] - run["listed"] - run["changes"][ChangeKind.PENDING_DELETE]
    return run | {"missing": named, "still_missing": max(len(named), unlisted)}


def _with_postings(changes: Sequence[Json]) -> list[Json]:
    """Each change with its posting as it is now."""
    now = postings_by_key(site().store, [(change["source"], change["id"]) for change in changes])
    return [change | {"posting": now[change["source"], change["id"]]} for change in changes]
