"""`/feed.atom`: new postings for a feed reader."""

import json
import uuid

from flask import Blueprint, Response, render_template, request

from jobmonitor.api.queries import JobQuery
from jobmonitor.core.times import iso
from jobmonitor.web import arguments

routes = Blueprint("feed", __name__)

_ENTRIES = 100


@routes.get("/feed.atom")
def atom() -> Response:
    given = arguments.job_filters()
    query = JobQuery(arguments.workspace(), given | {"order": "opened"}, news_only=True)
    postings = query.page(None, _ENTRIES).items
    given.pop("order", None)
    filters = [given.pop(name, None) for name in ("text", "source", "state", "since")]
    filters += [f"{name}: {_joined(value)}" for name, value in given.items()]
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    body = render_template(
        "feed.xml",
        origin=f"{scheme}://{request.host}",
        feed_id=_urn("feed", *filters),
        filters=[value for value in filters if value],
        updated=max((posting["opened_at"] for posting in postings), default=iso(0)),
        entries=[(_urn(posting["source"], posting["id"]), posting) for posting in postings],
    )
    response = Response(body, mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _joined(value: str | list[str]) -> str:
    return value if isinstance(value, str) else " or ".join(value)


def _urn(*names: str | None) -> str:
    """The same wherever the dashboard is served, so that a reader shows no posting twice."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "jobmonitor:" + json.dumps(names)).urn
