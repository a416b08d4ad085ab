"""`/why`: what became of any job, by its link."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.services import why
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("fates", __name__)


@routes.get("/why")
def ask() -> ResponseReturnValue:
    link, fates, problem, status = arguments.text("link"), [], None, 200
    try:
        fates = why.fates_of(site().workspace, link) if link else []
    except UserError as error:  # The form stays, with what was typed.
        problem, status = arguments.refusal(error)
    typed = site().config.secrets.redact(link or "")
    page = render_template(
        "fates.html", typed=typed, fates=fates, problem=problem, stages=why.STAGES
    )
    return page, status


@routes.get("/api/why")
def answer() -> Json:
    return {"items": why.fates_of(site().workspace, arguments.required("link"))}
