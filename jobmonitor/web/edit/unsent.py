"""Retrying and dropping alerts in the outbox."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from jobmonitor.core.display import counted
from jobmonitor.services import alerts
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, writes

routes = Blueprint("unsent", __name__)


@writes(routes, "/outbox/retry")
def retry() -> Response:
    """The alerts with an `id` given, or all that are unsent, of one `channel` or of all."""
    queued, problem = alerts.retry(site().workspace, _ids(), request.form.get("channel") or None)
    if not queued:
        tone = "bad" if problem else "plain"
        return done(problem or "There was nothing to retry.", url_for("outbox.outbox"), tone)
    sender = "" if site().editing.watching else " `jobmonitor watch` or `send` delivers them."
    said = f"Queued {counted(len(queued), 'alert')} again.{sender} {problem}".strip()
    return done(said, url_for("outbox.outbox"), "warn" if problem else "good")


@writes(routes, "/outbox/drop")
def drop() -> Response:
    ids, channel, status = _ids(), request.form.get("channel"), request.form.get("status")
    if not (ids or channel or status) or status not in (None, "", "pending", "failed"):
        abort(400, "Say which alerts: by `id`, `channel`, or a `status` of pending or failed.")
    dropped = alerts.drop(site().workspace, ids, channel or None, status or None)
    return done(f"Dropped {counted(len(dropped), 'alert')}.", url_for("outbox.outbox"))


def _ids() -> list[int]:
    values = request.form.getlist("id")
    if not all(value.isdecimal() and len(value) < 19 for value in values):
        abort(400, "`id` must be the number of an alert.")
    return [int(value) for value in values]
