"""`/feed.atom`: new postings for a feed reader."""

import json
import uuid

from flask import Blueprint, Response, render_template, request

from jobmonitor.core.times import iso
from jobmonitor.web import arguments

routes = Blueprint("feed", __name__)

_ENTRIES = 100


@routes.get("/feed.atom")
def atom() -> Response:
    postings = arguments.job_query(news_only=True).page(None, _ENTRIES).items
    filters = [arguments.text(name) for name in ("q", "source", "state", "since")]
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    body = render_template(
        "feed.xml",
        origin=f"{scheme}://{request.host}",
        feed_id=_urn("feed", *filters),
        filters=[value for value in filters if value],
        updated=max((posting["first_seen"] for posting in postings), default=iso(0)),
        entries=[(_urn(posting["source"], posting["id"]), posting) for posting in postings],
    )
    response = Response(body, mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _urn(*names: str | None) -> str:
    """The same wherever the dashboard is served, so that a reader shows no posting twice."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "jobmonitor:" + json.dumps(names)).urn
