"""`/marks`, a page for each stage, and the form that marks a posting."""

from flask import Blueprint, abort, get_template_attribute, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import StoreError, UserError
from jobmonitor.core.identity.entries import Entry, entries
from jobmonitor.core.postings.posting import HIDDEN, MARKS
from jobmonitor.services import marking
from jobmonitor.services.queries import JobQuery
from jobmonitor.services.workspace import UnknownName
from jobmonitor.web import arguments
from jobmonitor.web.jobs import posting_page
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, writes

routes = Blueprint("marks", __name__)

_PER_PAGE = 50


@routes.get("/marks")
def stage() -> str:
    counts = marking.counts(site().workspace)
    mark = arguments.choice("mark", MARKS) or next((m for m in MARKS[:-1] if counts[m]), MARKS[0])
    page = JobQuery(site().workspace, {"mark": mark}).page(arguments.cursor(), _PER_PAGE)
    # Each application stands alone, even if two of them are for copies of one job.
    shown = entries(page.items) if mark == HIDDEN else [Entry([each]) for each in page.items]
    return render_template("marks.html", mark=mark, counts=counts, page=page, entries=shown)


@writes(routes, "/marks/set")
def set_mark() -> ResponseReturnValue:
    """The form names the posting, then its copies, which are hidden and unhidden with it."""
    form, workspace = request.form, site().workspace
    keys = list(zip(form.getlist("source"), form.getlist("id"), strict=False))
    if not keys:
        abort(400, "Say which posting, by `source` and `id`.")
    mark, note = form.get("mark", ""), form.get("note")
    if note == form.get("note_shown") or mark == marking.NONE:
        note = None  # A page left open must not undo a note that was written elsewhere.
    try:
        copies = marking.mark_with_copies(workspace, keys, mark, note)
    except (StoreError, UnknownName):
        raise
    except UserError as error:
        return posting_page(*keys[0], problem=str(error), typed=form.get("note")), 400
    if "in_place" in form:  # The script swaps the posting's buttons, and the page stays.
        buttons = get_template_attribute("entries.html", "marking")
        return str(buttons(copies, form.get("back")))
    posting = copies[0]
    title = (posting["title"] or posting["id"]).replace("`", "'")[:100]
    said = f'Marked "{title}" {mark}.' if posting["mark"] else f'Cleared the mark of "{title}".'
    return done(said, url_for("jobs.posting", source=keys[0][0], id=keys[0][1]))
