"""`/jobs` and a posting's page."""

from itertools import groupby

from flask import Blueprint, abort, render_template, url_for

from jobmonitor.api.status import statuses
from jobmonitor.core.posting import Change, State
from jobmonitor.store.postings import (
    STATES,
    ChangeFilter,
    PostingFilter,
    find_changes,
    find_postings,
)
from jobmonitor.store.shapes import Json
from jobmonitor.web import arguments
from jobmonitor.web.differences import differences
from jobmonitor.web.site import site

routes = Blueprint("jobs", __name__)

_PER_PAGE = 50
_HISTORY = 200


@routes.get("/jobs")
def search() -> str:
    query = arguments.job_query()
    return render_template(
        "jobs.html",
        wanted=query.wanted,
        page=query.page(arguments.cursor(), _PER_PAGE),
        names=sorted(arguments.workspace().source_names(), key=str.casefold),
        states=STATES,
        feed=_feed_address(),
    )


def _feed_address() -> str:
    filters = arguments.job_filters()
    return url_for("feed.atom", q=filters.pop("text", None), **filters)


@routes.get("/posting")
def posting() -> str:
    store, source, key = site().store, arguments.required("source"), arguments.required("id")
    found = [
        posting
        for state in ("all", State.REMEMBERED.value)
        for posting in find_postings(store, PostingFilter(source=source, state=state, id=key))
    ]
    if not found:
        abort(404, f'The source "{source}" has no posting "{key}". Try a search.')
    changes = list(find_changes(store, ChangeFilter(source, posting_id=key), _HISTORY))
    return render_template(
        "posting.html",
        posting=found[0],
        status=next(s for s in statuses(site().config, store) if s["source"] == source),
        history=_history(changes),
        cut=len(changes) == _HISTORY,
    )


def _history(changes: list[Json]) -> list[Json]:
    """Newest first, with consecutive failed readings merged into one event."""
    events = []
    for kind, group in groupby(reversed(changes), key=lambda change: change["change"]):
        alike = list(group)
        if kind == Change.FETCH_FAILED:
            events.append(alike[0] | {"times": len(alike), "differences": []})
        else:
            events += [c | {"times": 1, "differences": differences(c)} for c in alike]
    return events
