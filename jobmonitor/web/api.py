"""JSON for programs: `/api/jobs`, `/api/changes` and `/healthz`."""

from flask import Blueprint

from jobmonitor.store.health import check_readable
from jobmonitor.store.postings import KINDS, ChangeFilter, Page, page_of_changes, page_of_postings
from jobmonitor.store.shapes import Json
from jobmonitor.web import arguments
from jobmonitor.web.site import site

routes = Blueprint("api", __name__)


@routes.get("/api/jobs")
def jobs() -> Json:
    wanted = arguments.posting_filter()
    return _reply(page_of_postings(site().store, wanted, arguments.cursor(), _limit()))


@routes.get("/api/changes")
def changes() -> Json:
    kinds = arguments.choices("kind", KINDS)
    wanted = ChangeFilter(arguments.source(), kinds=kinds, since=arguments.since())
    return _reply(page_of_changes(site().store, wanted, arguments.cursor() or 0, _limit()))


@routes.get("/healthz")
def healthz() -> Json:
    """Of this server. A broken board is no reason to restart it; `/metrics` tells of those."""
    check_readable(site().store)
    return {"status": "ok"}


def _limit() -> int:
    return arguments.number("limit", 1, 1_000) or 100


def _reply(page: Page) -> Json:
    cursor = None if page.cursor is None else str(page.cursor)
    return {"items": page.items, "cursor": cursor, "more": page.more}
