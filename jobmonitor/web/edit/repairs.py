"""Repairing a board: look, show the change, and make it only when asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.config.editing import as_toml
from jobmonitor.core.shapes import Json
from jobmonitor.services import boards
from jobmonitor.web import arguments
from jobmonitor.web.edit.boards import read_soon
from jobmonitor.web.edit.tasks import Task, find_task, new_task, refreshing
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, only_once, only_when_editing, writes

routes = Blueprint("repairs", __name__)

_REPAIRING = "repairing"


@dataclass
class RepairAttempt:
    source: str
    url: str  # The careers page, if the user gave one.
    found: Json | None = None


@writes(routes, "/boards/repair")
def look() -> ResponseReturnValue:
    name = site().config.source(request.form.get("name", "")).name
    attempt = RepairAttempt(name, request.form.get("url", "").strip())
    workspace, origin = site().workspace, site().editing.origin

    def work() -> None:
        attempt.found = boards.propose_repair(workspace, name, attempt.url, origin)

    task = new_task(_REPAIRING, attempt)
    task.run(work)
    return done(None, url_for("repairs.proposal", **_fields_of(task)))


@routes.get("/boards/repair/found")
def proposal() -> Response:
    only_when_editing()
    task: Task[RepairAttempt] | None = find_task(_REPAIRING, arguments.required("id"))
    if task is None:
        return refreshing(_forgotten(request.args), again=False)
    running, found = task.is_running, task.state.found
    tables = {}
    if found and found["after"]:
        tables = {side: _shown(task.state.source, found[side]) for side in ("before", "after")}
    page = render_template(
        "repair.html",
        sent=_fields_of(task),
        is_forgotten=False,
        problem=task.problem,
        running=running,
        found=found,
        tables=tables,
    )
    return refreshing(page, again=running)


@writes(routes, "/boards/repair/apply")
@only_once
def apply() -> ResponseReturnValue:
    task: Task[RepairAttempt] | None = find_task(_REPAIRING, request.form.get("id", ""))
    if task is None:
        return _forgotten(request.form), 409
    attempt = task.state
    if not attempt.found or attempt.found["result"] != "proposed":
        abort(400, "There is no repair to make. Look for one again.")
    attempt.found = boards.repair(site().workspace, attempt.found)
    site().follow_config()
    if not site().config.source(attempt.source).paused:
        read_soon([attempt.source])
    said = f"Saved the repair of {attempt.source}. Its next run shows whether it holds."
    return done(said, url_for("sources.source", name=attempt.source), "info")


def _fields_of(task: Task[RepairAttempt]) -> dict[str, Any]:
    """Its page carries what the user gave, since a restart forgets the task."""
    url = site().config.secrets.redact(task.state.url)
    return {"id": task.id, "name": task.state.source, "url": url}


def _forgotten(sent: Mapping[str, str]) -> str:
    site().config.source(sent.get("name", ""))
    return render_template(
        "repair.html", sent=sent, is_forgotten=True, problem=None, running=False, found=None
    )


def _shown(name: str, table: Json) -> str:
    """Without `headers`, where a key may stand in plain text."""
    shown = {key: value for key, value in table.items() if key != "headers"}
    return as_toml(name, shown)
