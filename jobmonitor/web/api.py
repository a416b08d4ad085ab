"""JSON for programs: `/api/jobs`, `/api/changes` and `/healthz`."""

from flask import Blueprint

from jobmonitor.core.shapes import Json, ResultPage
from jobmonitor.services.status import check_database
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("api", __name__)


@routes.get("/api/jobs")
def jobs() -> Json:
    return _reply(arguments.job_query().page(arguments.cursor(), _limit()))


@routes.get("/api/changes")
def changes() -> Json:
    return _reply(arguments.change_query().page(arguments.cursor(), _limit()))


@routes.get("/healthz")
def healthz() -> Json:
    """Whether this server works. Broken boards show in `/metrics`: a restart mends none."""
    check_database(site().workspace)
    return {"status": "ok"}


def _limit() -> int:
    return arguments.number("limit", 1, 1_000) or 100


def _reply(page: ResultPage) -> Json:
    cursor = None if page.cursor is None else str(page.cursor)
    return {"items": page.items, "cursor": cursor, "more": page.more}
