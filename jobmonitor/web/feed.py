"""`/feed.atom`, new postings for a feed reader, and `/feed`, which explains it."""

import json
import uuid

from flask import Blueprint, Response, render_template, request

from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.services.queries import JobQuery
from jobmonitor.web import arguments, facets
from jobmonitor.web.site import site

routes = Blueprint("feed", __name__)

_ENTRIES = 100


@routes.get("/feed")
def about() -> str:
    postings = _postings()
    return render_template(
        "feed.html", origin=_origin(), postings=postings, most=_ENTRIES, chips=facets.chips()
    )


@routes.get("/feed.atom")
def atom() -> Response:
    given, postings = arguments.job_filters(), _postings()
    given.pop("order", None)
    filters = [given.pop(name, None) for name in ("text", "source", "state", "since")]
    filters += [f"{name}: {_joined(value)}" for name, value in given.items()]
    body = render_template(
        "feed.xml",
        origin=_origin(),
        feed_id=_urn("feed", *filters),
        filters=[value for value in filters if value],
        updated=max((posting["opened_at"] for posting in postings), default=iso(0)),
        entries=[(_urn(posting["source"], posting["id"]), posting) for posting in postings],
    )
    response = Response(body, mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _postings() -> list[Json]:
    filters = arguments.job_filters() | {"order": "opened"}
    return JobQuery(site().workspace, filters, news_only=True).page(None, _ENTRIES).items


def _origin() -> str:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    return f"{scheme}://{request.host}"


def _joined(value: object) -> str:
    return " or ".join(value) if isinstance(value, list) else str(value)


def _urn(*names: str | None) -> str:
    """The same wherever the dashboard is served, so that a reader shows no posting twice."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "jobmonitor:" + json.dumps(names)).urn
