"""Who may read the dashboard, and what a browser may do with it."""

import hmac
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadHost, Unauthorized

from jobmonitor.core.urls import is_loopback

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under "no-referrer" a browser would also hide the Origin of our own forms from us.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PAGES_WITH_MARKS = ("inbox.home", "jobs.search", "jobs.posting", "marks.stage")


def admit(token: str | None) -> None:
    """Refuse the request unless it has the token or, where there is none, a loopback Host.

    A web page can point its own name at 127.0.0.1, but it cannot hide that name or learn the token.
    """
    if token is not None:
        if not any(hmac.compare_digest(given, _bytes(token)) for given in _tokens_given()):
            raise Unauthorized(
                "Give the token as the password, with any user name, or as a Bearer token.",
                www_authenticate=WWWAuthenticate("basic", {"realm": "jobmonitor"}),
            )
    elif not is_loopback(_host_name()):
        raise BadHost(
            "Without a token the dashboard answers only to localhost and loopback addresses. "
            "To reach it by another name, start it with JOBMONITOR_TOKEN set."
        )


def protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Back shows a stored page without asking for it, which would show marks as they were.
    is_first_rule = request.endpoint == "rules.new" and "setup" in request.args  # Or make a second.
    kept = "no-store" if request.endpoint in _PAGES_WITH_MARKS or is_first_rule else "no-cache"
    response.headers.setdefault("Cache-Control", f"private, {kept}")
    return response


def _tokens_given() -> list[bytes]:
    """A header reaches us as Latin-1, though most clients send it in UTF-8."""
    scheme, _, value = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        return [_bytes((request.authorization and request.authorization.password) or "")]
    return [_bytes(value.strip(" ")), value.strip(" ").encode("latin-1", "replace")]


def _host_name() -> str:
    host = request.headers.get("Host", "")
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == host and "@" not in host else ""


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
