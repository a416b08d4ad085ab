"""What makes a write safe: `--edit`, a POST, the dashboard's own Origin and a CSRF token."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import TypeVar
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    session,
)
from flask.blueprints import BlueprintSetupState
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask.typing import ResponseReturnValue, RouteCallable
from flask.wrappers import Response as FlaskResponse
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed, RequestEntityTooLarge

from jobmonitor.core.postings.content import fingerprint
from jobmonitor.web.site import site

UPLOAD_MEGABYTES = 5
LARGEST_REQUEST = UPLOAD_MEGABYTES * 2**20 + 2**16
"""An upload, and the rest of its form."""

READ_ONLY = (
    "This dashboard only reads. To change things here, stop it and run "
    "`jobmonitor serve --edit`, or `jobmonitor start`, which also watches the boards."
)
_SAME_CLICK = 3  # Seconds after its answer, within which the same form is a second click.
_LONGEST_NOTICE = 600  # A notice travels in a cookie, and a browser drops one over 4 KB.

View = TypeVar("View", bound=RouteCallable)


def writes(routes: Blueprint, path: str) -> Callable[[View], View]:
    """Like `routes.post`. Without `--edit` nothing answers there, but `url_for` still knows it."""

    def register(view: View) -> View:
        def add(state: BlueprintSetupState) -> None:
            if state.app.extensions["site"].editable:
                state.add_url_rule(path, view_func=view, methods=["POST"])
            else:
                state.add_url_rule(path, view_func=view, build_only=True)

        routes.record(add)
        return view

    return register


@dataclass
class _LastWrite:
    """The latest write, if it is one that a second click must not repeat."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    endpoint: str | None = None
    digest: str | None = None
    ended: float = 0
    location: str = ""
    notices: list[tuple[str, str]] = field(default_factory=list)


def only_once(view: Callable[[], ResponseReturnValue]) -> Callable[[], ResponseReturnValue]:
    """A second click on the same form waits for the first, and gets its answer."""

    @wraps(view)
    def guarded() -> ResponseReturnValue:
        last: _LastWrite = current_app.extensions["last write"]
        files = [file.filename for file in request.files.values()]
        digest = fingerprint([request.full_path, list(request.form.items(multi=True)), files])
        with last.turn:
            if digest == last.digest and time.monotonic() - last.ended < _SAME_CLICK:
                session["_flashes"] = last.notices  # The browser dropped the first answer.
                return redirect(last.location, 303)
            response = make_response(view())
            if response.status_code == 303:
                last.endpoint, last.digest, last.ended = request.endpoint, digest, time.monotonic()
                last.location, last.notices = response.location or "/", session.get("_flashes", [])
            return response

    return guarded


def only_when_editing() -> None:
    """For a page that is nothing but a form."""
    if not site().editable:
        abort(403, READ_ONLY)


def done(message: str | None, otherwise: str = "/", tone: str = "good") -> Response:
    """End a write: go to the page that the form's `back` names, and say `message` there."""
    if message:
        flash(site().config.secrets.redact(message)[:_LONGEST_NOTICE], tone)
    back = request.form.get("back", "")
    is_ours = back.startswith("/") and not back.startswith(("//", "/\\")) and back.isprintable()
    return redirect(back if is_ours else otherwise, 303)


class _Sessions(SecureCookieSessionInterface):
    """With `Vary: Cookie`, Back to a rule's preview is an error page once a notice was shown.

    No cache needs that header, since every page is private.
    """

    def save_session(self, app: Flask, session: SessionMixin, response: FlaskResponse) -> None:
        super().save_session(app, session, response)
        response.vary.discard("Cookie")


def protect(app: Flask) -> None:
    """Check every request that is not a read, whichever route it is for."""
    app.before_request(_admit)
    if not app.extensions["site"].editable:
        return
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME=app.extensions["site"].cookie_name,
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,  # A tab may stay open for days.
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
        MAX_FORM_PARTS=20_000,
    )
    app.session_interface = _Sessions()
    app.extensions["last write"] = _LastWrite()
    CSRFProtect(app)
    app.register_error_handler(CSRFError, _ask_again)


def _admit() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if not site().editable:
        raise MethodNotAllowed(["GET", "HEAD", "OPTIONS"], READ_ONLY)
    if not _comes_from_here():
        abort(403, "That did not come from a page of this dashboard, so nothing was changed.")
    if (last := current_app.extensions["last write"]).endpoint != request.endpoint:
        last.digest = None
    if (request.content_length or 0) > LARGEST_REQUEST:
        raise RequestEntityTooLarge(
            f"That is more than {UPLOAD_MEGABYTES} MB, so nothing was changed. "
            "Go back and send a smaller file: the columns with names and addresses are enough."
        )
    if any("\x00" in value for _, value in request.form.items(multi=True)):
        abort(400, "The form holds a NUL character. Go back and leave it out.")


def _comes_from_here() -> bool:
    """The scheme is not compared, since a proxy in front may speak https."""
    try:
        origin = urlsplit(request.headers.get("Origin", ""))
    except ValueError:
        return False
    return origin.scheme in ("http", "https") and origin.netloc.lower() == request.host.lower()


def _ask_again(_: CSRFError) -> ResponseReturnValue:
    """Tokens end with the process. The Origin was ours, so offer to send the same form again."""
    fields = [
        (name, value)
        for name, value in request.form.items(multi=True)
        if name != "csrf_token" and not name.startswith("secret")
    ]
    return render_template("again.html", fields=fields), 400
