"""A source's page, and a run's."""

from datetime import UTC

from flask import Blueprint, abort, render_template

from jobmonitor.api.status import statuses
from jobmonitor.core.posting import Change
from jobmonitor.core.times import DAY, from_iso
from jobmonitor.store import news, timeline
from jobmonitor.store.health import find_runs
from jobmonitor.store.postings import KINDS, OPENINGS, ChangeFilter, find_changes
from jobmonitor.web import arguments, chart
from jobmonitor.web.site import site

routes = Blueprint("sources", __name__)

_DAYS = ("1", "7", "30", "90", "365")
_RUNS_PER_PAGE = 20
_CHANGES_SHOWN = 100


@routes.get("/source")
def source() -> str:
    store, config = site().store, site().config
    name = arguments.required("name")
    arguments.workspace().known_source(name)
    settings, days = config.sources.get(name), arguments.choice("days", _DAYS) or "30"
    now = store.clock()
    since, interval = now - int(days) * DAY, (settings or config.defaults).interval
    url = settings.url if settings else None
    told = (*OPENINGS, Change.MODIFIED.value, Change.DELETED.value)
    status = next(status for status in statuses(config, store) if status["source"] == name)
    return render_template(
        "source.html",
        status=status,
        planned=status["next_run"] and from_iso(status["next_run"]) > now,
        settings=settings,
        board_url=url if url and config.secrets.redact(url) == url else None,
        chart=chart.draw(timeline.points_since(store, name, since), since, now, interval),
        zone=config.top.timezone or UTC,
        days=days,
        ranges=_DAYS,
        closing=news.time_to_close(store, name),
        latest=news.latest_news(store, told, 6, name),
        runs=timeline.page_of_runs(store, name, arguments.cursor(), _RUNS_PER_PAGE),
    )


@routes.get("/run")
def run() -> str:
    store, name, run_id = site().store, arguments.required("source"), arguments.required("id")
    found = list(find_runs(store, source=name, run_id=run_id))
    if not found:
        abort(404, f'The source "{name}" has no run "{run_id}". Its page lists its runs.')
    # With the exact number as its limit, the query stops at this run's last change.
    total = sum(found[0]["changes"][kind] for kind in KINDS)
    changes = find_changes(store, ChangeFilter(name, run_id), min(total, _CHANGES_SHOWN))
    return render_template("run.html", run=found[0], changes=list(changes), total=total)
