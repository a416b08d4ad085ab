"""`/setup`: adding companies, what was found, and the first matches."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import UserError
from jobmonitor.services import adding, lookups
from jobmonitor.services.boards import active_boards
from jobmonitor.services.queries import JobQuery
from jobmonitor.web import arguments
from jobmonitor.web.edit.boards import READING
from jobmonitor.web.edit.fields import Problem
from jobmonitor.web.edit.looking import worker
from jobmonitor.web.edit.tasks import refreshing, tasks_of
from jobmonitor.web.market import market_health
from jobmonitor.web.site import site
from jobmonitor.web.terms import split_terms
from jobmonitor.web.writing import UPLOAD_MEGABYTES, done, only_once, only_when_editing, writes

routes = Blueprint("setup", __name__)

_MATCHES_SHOWN = 20


@routes.get("/setup")
def companies() -> str:
    only_when_editing()
    return _form()


@writes(routes, "/setup/add")
@only_once
def add() -> ResponseReturnValue:
    lists = {}
    if pasted := request.form.get("companies", "").strip():
        lists["What you pasted"] = pasted.encode(errors="replace")
    if upload := request.files.get("file"):
        lists[upload.filename or "The file"] = upload.read()
    try:
        if not lists:
            raise UserError("Paste at least one company, or choose a file.")
        tags = split_terms(request.form.get("tags", ""))
        number = lookups.begin(site().workspace, lists, tags)
    except UserError as error:
        return _form([Problem(str(error))]), 400
    worker().wake()
    return done(None, url_for("setup.found", id=number))


@writes(routes, "/setup/unused")
def add_unused() -> ResponseReturnValue:
    number = lookups.begin_with_unused(site().workspace, _sent("id"))
    worker().wake()
    return done(None, url_for("setup.found", id=number))


@routes.get("/setup/found")
def found() -> Response:
    only_when_editing()
    workspace = site().workspace
    lookup = lookups.find(workspace, arguments.number("id", 1, 10**9) or 0)
    due = [row for row in lookup.rows if row.due_at is not None and row.due_at <= workspace.clock()]
    if due:
        worker().wake()
    additions = [row.addition for row in lookup.rows]
    page = render_template(
        "found.html",
        lookup=lookup,
        running=bool(due),
        problem=worker().problem if due else None,
        done=len(lookup.rows) - len(due),
        is_unfinished=any(each.id == lookup.id for each in lookups.unfinished(workspace)),
        notices=adding.notices_for(workspace, additions),
    )
    return refreshing(page, again=bool(due))


@writes(routes, "/setup/choose")
def choose() -> ResponseReturnValue:
    """Add the `candidate` of the list's `row`. Both count from 0."""
    workspace, number, row = site().workspace, _sent("id"), _sent("row")
    found_page = url_for("setup.found", id=number)
    if not lookups.choose(workspace, number, row, _sent("candidate"), site().editing.origin):
        return done("You have chosen that company's board already.", found_page, "plain")
    # To the next choice, so that a long list of them needs no scrolling.
    later = lookups.find(workspace, number).rows[row:]
    anchors = (f"#row-{each.position}" for each in later if each.addition.result == "ambiguous")
    return done(None, found_page + next(anchors, ""))


@writes(routes, "/setup/confirm")
def confirm() -> ResponseReturnValue:
    lookups.confirm(site().workspace, _sent("id"), _sent("row"), site().editing.origin)
    return done(None, url_for("setup.found", id=_sent("id"), _anchor="proposed"))


@writes(routes, "/setup/reject")
def reject() -> ResponseReturnValue:
    found_page = url_for("setup.found", id=_sent("id"))
    try:
        lookups.reject(site().workspace, _sent("id"), _sent("row"), _example())
    except UserError as error:
        return done(str(error), found_page, "bad")
    worker().wake()
    return done(None, found_page)


@writes(routes, "/setup/again")
def again() -> ResponseReturnValue:
    found_page = url_for("setup.found", id=_sent("id"))
    try:
        url = request.form.get("url", "").strip()
        lookups.try_again(site().workspace, _sent("id"), _sent("row"), url, _example())
    except UserError as error:
        return done(str(error), found_page, "bad")
    worker().wake()
    return done(None, found_page)


@writes(routes, "/setup/dismiss")
def dismiss() -> ResponseReturnValue:
    lookups.dismiss(site().workspace, _sent("id"))
    return done(None)


def _example() -> str:
    return request.form.get("example", "").strip()


def _sent(name: str) -> int:
    number = request.form.get(name, -1, type=int)
    return number if 0 <= number < 10**9 else abort(400, f"`{name}` must be a whole number.")


@routes.get("/setup/matches")
def matches() -> Response:
    only_when_editing()
    config, boards = site().config, active_boards(site().workspace)
    unread = sum(status["last_run"] is None for status in boards)
    rule = next(reversed(config.written.get("alerts", {})), None)
    query = JobQuery(site().workspace, {"rule": rule})
    readings = tasks_of(READING)
    is_reading = site().editing.watching or any(task.is_running for task in readings)
    unfinished = lookups.unfinished(site().workspace)
    looking = any(each.results["waiting"] for each in unfinished)
    market = market_health()
    sweeping = market and market.is_in_first_sweep and site().editing.watching
    page = render_template(
        "matches.html",
        boards=boards,
        unread=unread,
        is_reading=is_reading,
        problem=readings[-1].problem if readings else None,
        looking=looking,
        market=market,
        unfinished=unfinished,
        rule=rule,
        count=query.count(),
        postings=list(query.find(_MATCHES_SHOWN)),
    )
    return refreshing(page, again=bool(looking or sweeping or (unread and is_reading)))


def _form(problems: Sequence[Problem] = ()) -> str:
    return render_template(
        "setup.html",
        form=request.form,
        problems=problems,
        latest=next(iter(lookups.summaries(site().workspace)), None),
        megabytes=UPLOAD_MEGABYTES,
        most=lookups.MOST_ENTRIES,
    )
