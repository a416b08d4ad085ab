"""The Flask application: routes, templates, files and errors."""

from functools import cache
from importlib.resources import files

from flask import Flask, Response, abort, jsonify, render_template, request
from jinja2 import FunctionLoader, StrictUndefined
from werkzeug.exceptions import (
    BadHost,
    HTTPException,
    NotFound,
    Unauthorized,
    default_exceptions,
)

from jobmonitor.core.errors import UserError
from jobmonitor.services import lookups
from jobmonitor.services.channels import forget_unused_passwords
from jobmonitor.services.marking import LONGEST_NOTE
from jobmonitor.services.workspace import Workspace
from jobmonitor.web import (
    api,
    arguments,
    edit,
    fates,
    feed,
    formats,
    guard,
    inbox,
    jobs,
    market,
    marks,
    metrics,
    outbox,
    sources,
    trends,
    understood,
    writing,
)
from jobmonitor.web.edit.looking import LookupWorker
from jobmonitor.web.site import Dashboard, Editing, site

_STATIC = {
    "style.css": ("text/css", ("base.css", "parts.css", "pages.css", "jobs.css", "forms.css")),
    "keys.js": ("text/javascript", ("keys.js",)),
    "icon.svg": ("image/svg+xml", ("icon.svg",)),
}


def create_app(
    workspace: Workspace, token: str | None = None, editing: Editing | None = None
) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.extensions["site"] = Dashboard(workspace, editing)
    app.jinja_options = {
        "loader": FunctionLoader(lambda name: _packaged("templates", name)),
        "autoescape": True,
        "finalize": formats.printable,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(formats.FILTERS)
    app.jinja_env.globals.update(
        site=site,
        here=formats.here,
        in_box=arguments.in_box,
        meanings_of=understood.meanings,
        longest_note=LONGEST_NOTE,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.before_request
    def _before() -> None:
        guard.admit(token)
        site().follow_config()

    writing.protect(app)
    app.after_request(guard.protect)
    for module in (
        inbox,
        understood,
        jobs,
        fates,
        market,
        marks,
        trends,
        sources,
        outbox,
        api,
        feed,
        metrics,
    ):
        app.register_blueprint(module.routes)
    for routes in edit.BLUEPRINTS:
        app.register_blueprint(routes)
    if editing:
        forget_unused_passwords(workspace)
        app.extensions["look-ups"] = worker = LookupWorker(app.extensions["site"])
        if any(each.results["waiting"] for each in lookups.summaries(workspace)):
            worker.wake()
    app.add_url_rule("/static/<name>", "static", _static)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(UserError, _user_error)
    return app


@cache
def _packaged(folder: str, name: str) -> str:
    return files("jobmonitor.web").joinpath(folder).joinpath(name).read_text(encoding="utf-8")


def _static(name: str) -> Response:
    if name not in _STATIC:
        abort(404)
    kind, parts = _STATIC[name]
    response = Response("\n".join(_packaged("static", part) for part in parts), mimetype=kind)
    response.add_etag()
    response.make_conditional(request)
    return response


def _user_error(error: UserError) -> Response:
    message, status = arguments.refusal(error)
    return _error(default_exceptions[status](message))


def _error(error: HTTPException) -> Response:
    """A page for people, and JSON for programs."""
    known = error.description != NotFound.description
    message = error.description if known else "There is no page at this address."
    if request.blueprint in ("api", "metrics") or request.path.startswith(("/api/", "/feed.")):
        response = jsonify(error=message)
    elif isinstance(error, BadHost | Unauthorized):  # A page's stylesheet would be refused too.
        response = Response(message, mimetype="text/plain")
    else:
        response = Response(render_template("error.html", heading=error.name, message=message))
    response.status_code = error.code or 500
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
