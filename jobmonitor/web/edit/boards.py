"""What can be done to one board."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from jobmonitor.config.removal import NeededByRule
from jobmonitor.config.values import as_list
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.services import boards, rounds
from jobmonitor.services.config_forms import FormEdit, version_of
from jobmonitor.services.rounds import run_soon
from jobmonitor.services.status import status_of
from jobmonitor.web import arguments
from jobmonitor.web.edit import fields
from jobmonitor.web.edit.fields import Problem
from jobmonitor.web.edit.tasks import new_task
from jobmonitor.web.site import site
from jobmonitor.web.terms import join_terms, split_terms
from jobmonitor.web.writing import done, only_once, only_when_editing, writes

routes = Blueprint("boards", __name__)

READING = "reading"
"""The kind of task that crawls, where no watcher does."""


@routes.get("/boards/manage")
def manage() -> str:
    only_when_editing()
    name = site().config.source(arguments.required("name")).name
    table = fields.written("sources", name) or {}
    return _page(name, join_terms(as_list(table.get("tags"))), version_of(_untouched(table)))


@writes(routes, "/boards/tag")
def tag() -> ResponseReturnValue:
    name, typed = site().config.source(_name()).name, request.form.get("tags", "")
    version = fields.sent_version() or version_of(_untouched(fields.written("sources", name) or {}))
    try:
        edit = FormEdit({"tags": split_terms(typed) or None}, version, _untouched)
        boards.set_tags(site().workspace, name, edit)
    except UserError as error:
        problems = fields.problems_in(error, f"sources.{name}", {"tags": "Tags"})
        return _page(name, typed, fields.version_after(error), problems), 400
    return _done("Saved the tags.")


@writes(routes, "/boards/pause")
def pause() -> Response:
    boards.set_paused(site().workspace, [_known_name()], True)
    return _done(f"Paused {_name()}. Its jobs stay as they were last seen.")


@writes(routes, "/boards/resume")
def resume() -> Response:
    boards.set_paused(site().workspace, [_known_name()], False)
    return _done(f"Resumed {_name()}.")


@writes(routes, "/boards/run")
def run() -> Response:
    """The board with that `name`, or without one all that are due."""
    names = request.form.getlist("name")
    read_soon(names)
    if not names:
        return done(None)
    return _done(f"Reading {_name()}. Reload its page in a moment to see the run.")


def read_soon(names: Sequence[str]) -> None:
    workspace = site().workspace
    run_soon(workspace, names)
    if not site().editing.watching:
        sources = rounds.choose(workspace, names, due=not names)

        def crawl() -> None:
            rounds.crawl(workspace, sources)
            rounds.finish(workspace, send=True)

        new_task(READING, None).run(crawl)


@writes(routes, "/boards/accept")
def accept() -> Response:
    accepted = boards.accept(site().workspace, _name())
    said = []
    if accepted.closed:
        said.append(f"Closed {counted(accepted.closed, 'posting')}.")
    if accepted.released:
        waiting = counted(accepted.released, "posting")
        said.append(f"{waiting} will close if the next complete run misses them.")
    return _done(
        " ".join(said) or "No posting was on hold. The next run takes the pages as they are."
    )


@routes.get("/boards/removing")
def removing() -> str:
    only_when_editing()
    name = site().config.source(arguments.required("name")).name
    try:
        rules = boards.rules_listing(site().workspace, name)
    except NeededByRule as needed:
        return render_template("removing.html", name=name, needed=needed)
    return render_template("removing.html", name=name, needed=None, rules=rules)


@writes(routes, "/boards/remove")
@only_once
def remove() -> ResponseReturnValue:
    try:
        rules = boards.remove(site().workspace, [_known_name()]).rules
    except NeededByRule as needed:
        return render_template("removing.html", name=_name(), needed=needed), 409
    site().follow_config()
    also = "".join(f', and from the rule "{rule}"' for rule in rules)
    said = f"Removed {_name()} from the config{also}."
    return _done(said) if status_of(site().workspace, _name()) else done(said)


@writes(routes, "/boards/add-again")
def add_again() -> Response:
    boards.add_again(site().workspace, _name())
    return _done(f"Added {_name()} again, as it was.")


def _untouched(table: Mapping[str, Any]) -> dict[str, Any]:
    return {"tags": as_list(table.get("tags")) or None}


def _name() -> str:
    return request.form.get("name", "")


def _known_name() -> str:
    site().workspace.known_source(_name())
    return _name()


def _done(message: str) -> Response:
    return done(message, url_for("sources.source", name=_name()))


def _page(name: str, tags: str, version: str | None, problems: Sequence[Problem] = ()) -> str:
    config = site().config
    return render_template(
        "board.html",
        status=status_of(site().workspace, name),
        form={"tags": tags},
        known_tags=sorted({tag for source in config.sources.values() for tag in source.tags}),
        version=version,
        problems=problems,
    )
