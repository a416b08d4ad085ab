"""`/marks`, a page for each stage; the form that marks a job; and undoing."""

import math

from flask import Blueprint, abort, get_template_attribute, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.postings.posting import MARKS
from jobmonitor.services import inbox, marking
from jobmonitor.services.workspace import UnknownName
from jobmonitor.web import arguments
from jobmonitor.web.jobs import posting_page
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, writes

routes = Blueprint("marks", __name__)

_PER_PAGE = 50


@routes.app_template_global()
def latest_action() -> object:
    return marking.last_action(site().workspace)


@routes.get("/marks")
def stage() -> str:
    workspace, page = site().workspace, arguments.page()
    counts = marking.counts(workspace)
    mark = arguments.choice("mark", MARKS) or next((m for m in MARKS[:-1] if counts[m]), MARKS[0])
    return render_template(
        "marks.html",
        mark=mark,
        counts=counts,
        jobs=marking.marked_jobs(workspace, mark, (page - 1) * _PER_PAGE, _PER_PAGE),
        page=page,
        pages=math.ceil(counts[mark] / _PER_PAGE),
    )


@writes(routes, "/marks/set")
def set_mark() -> ResponseReturnValue:
    """Changes the mark if a mark's button was pressed, and the note if it was edited."""
    form, keys = request.form, sent_keys()
    note, shown_note = (form.get(name) for name in ("note", "note_shown"))
    is_typed = note is not None and marking.tidy(note) != marking.tidy(shown_note)
    wanted = marking.MarkEdit(
        form.get("mark"), note if is_typed else None, form.get("mark_shown"), shown_note
    )
    own_page = url_for("jobs.posting", source=keys[0][0], id=keys[0][1])
    try:
        marking.edit(site().workspace, keys, wanted)
    except (StoreError, UnknownName):
        raise
    except UserError as error:
        is_stale = isinstance(error, marking.ChangedElsewhere)
        if is_stale and not is_typed:
            return answer(keys, own_page, str(error))
        page = posting_page(*keys[0], problem=str(error), typed=note if is_typed else None)
        return page, 409 if is_stale else 400
    return answer(keys, own_page)


@writes(routes, "/undo")
def undo() -> ResponseReturnValue:
    number = request.form.get("action", "")
    if not (number.isdecimal() and len(number) < 19):
        abort(400, "`action` must be the number of an action.")
    said = marking.undo(site().workspace, int(number))
    return done(f"Undone: {said}".replace("`", "'") if said else "That was undone already.")


def sent_keys() -> list[tuple[str, str]]:
    """The form names a posting, then the copies that its row showed."""
    keys = list(zip(request.form.getlist("source"), request.form.getlist("id"), strict=False))
    return keys or abort(400, "Say which posting, by `source` and `id`.")


def answer(
    keys: list[tuple[str, str]], otherwise: str, problem: str | None = None
) -> ResponseReturnValue:
    """Go back to the form's page. The script stays there, and is sent the parts that changed."""
    if "in_place" not in request.form:
        return done(problem, otherwise, "warn")
    workspace, back = site().workspace, request.form.get("back")
    tray = request.form.get("tray") if problem else _tray_after()
    buttons = get_template_attribute("entries.html", "marking")
    last_action = get_template_attribute("forms.html", "last_action")
    unread, read = inbox.counts(workspace) if tray else (0, 0)
    return {
        "marking": str(buttons(marking.postings_with(workspace, keys), back, tray, problem)),
        "last": str(last_action(back)),
        "counts": {"unread": f"{unread:,}", "read": f"{read:,}"} if tray else {},
    }


def _tray_after() -> str | None:
    """Whether the job is now "read" or "unread". None for a row outside the Inbox."""
    form = request.form
    if not form.get("tray"):
        return None
    if "unread" in form:
        return "unread"
    return "read" if request.endpoint == "inbox.read" or "mark" in form else form["tray"]
