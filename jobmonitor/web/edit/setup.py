"""`/setup`: adding companies, what was found, and the first matches."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import UserError
from jobmonitor.discovery.additions import Addition
from jobmonitor.discovery.lists.rows import CompanyRow
from jobmonitor.services import adding
from jobmonitor.services.boards import active_boards
from jobmonitor.services.queries import JobQuery
from jobmonitor.web import arguments
from jobmonitor.web.edit.boards import READING
from jobmonitor.web.edit.fields import Problem, split_terms
from jobmonitor.web.edit.tasks import Task, find_task, new_task, refreshing, tasks_of
from jobmonitor.web.site import site
from jobmonitor.web.writing import UPLOAD_MEGABYTES, done, only_when_editing, writes

routes = Blueprint("setup", __name__)

_ADDING = "adding"
_MATCHES_SHOWN = 20


@dataclass
class SetupProgress:
    total: int
    skipped: list[str]  # Rows of the list in which no company was found.
    additions: list[Addition] = field(default_factory=list)

    @property
    def left_over(self) -> int:
        """How many are not watched: not found, or still to be chosen."""
        return sum(each.result in ("ambiguous", "unrecognised") for each in self.additions)


@routes.get("/setup")
def companies() -> str:
    only_when_editing()
    return _form()


@writes(routes, "/setup/add")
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
        listing = adding.read_entries(site().workspace, lists, tags)
    except UserError as error:
        return _form([Problem(str(error))]), 400
    task = new_task(_ADDING, SetupProgress(len(listing.entries), listing.skipped))
    _look_for(task, listing.entries)
    return done(None, url_for("setup.found", id=task.id))


@routes.get("/setup/found")
def found() -> Response:
    only_when_editing()
    task: Task[SetupProgress] = find_task(_ADDING, arguments.required("id"))
    running, additions = task.is_running, list(task.state.additions)
    page = render_template(
        "found.html",
        task=task,
        running=running,
        additions=additions,
        notices=adding.notices_for(site().workspace, additions),
    )
    return refreshing(page, again=running)


@writes(routes, "/setup/choose")
def choose() -> ResponseReturnValue:
    """Add the `candidate` of the list's `row`. Both count from 0."""
    task: Task[SetupProgress] = find_task(_ADDING, request.form.get("id", ""))
    additions, row = task.state.additions, request.form.get("row", -1, type=int)
    if not 0 <= row < len(additions):
        abort(400, "`row` must be a row of the list.")
    found_page = url_for("setup.found", id=task.id)
    if additions[row].result != "ambiguous":
        return done("You have chosen that company's board already.", found_page, "plain")
    candidate = request.form.get("candidate", -1, type=int)
    origin = site().editing.origin
    additions[row] = adding.choose(site().workspace, additions[row], candidate, origin)
    # To the next choice, so that a long list of them needs no scrolling.
    later = (at for at in range(row, len(additions)) if additions[at].result == "ambiguous")
    return done(None, found_page + next((f"#row-{at}" for at in later), ""))


@routes.get("/setup/matches")
def matches() -> Response:
    only_when_editing()
    config, boards = site().config, active_boards(site().workspace)
    unread = sum(status["last_run"] is None for status in boards)
    rule = next(reversed(config.written.get("alerts", {})), None)
    query = JobQuery(site().workspace, {"rule": rule})
    readings = tasks_of(READING)
    is_reading = site().editing.watching or any(task.is_running for task in readings)
    looking = [task for task in tasks_of(_ADDING) if task.is_running]
    page = render_template(
        "matches.html",
        boards=boards,
        unread=unread,
        is_reading=is_reading,
        problem=readings[-1].problem if readings else None,
        looking=looking,
        last_list=next(reversed(tasks_of(_ADDING)), None),
        rule=rule,
        count=query.count(),
        postings=list(query.find(_MATCHES_SHOWN)),
    )
    return refreshing(page, again=bool(looking or (unread and is_reading)))


def _look_for(task: Task[SetupProgress], entries: Sequence[CompanyRow]) -> None:
    workspace, origin = site().workspace, site().editing.origin

    def work() -> None:
        for batch in adding.add(workspace, entries, origin):
            task.state.additions.extend(batch)

    task.run(work)


def _form(problems: Sequence[Problem] = ()) -> str:
    return render_template(
        "setup.html",
        form=request.form,
        problems=problems,
        latest=next(reversed(tasks_of(_ADDING)), None),
        megabytes=UPLOAD_MEGABYTES,
        most=adding.MOST_ENTRIES,
    )
