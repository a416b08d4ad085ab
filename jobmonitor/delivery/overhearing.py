"""Hearing what a service answered Apprise, which itself only says yes or no.

Its plugins call `requests` directly, so the one place to listen is that library's adapter. Its
`send` is wrapped only while a message is being sent, and other threads' requests pass unchanged.
"""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from requests import RequestException, Response
from requests.adapters import HTTPAdapter

from jobmonitor.delivery.http import HttpAnswer, authorities, unlogged, unreachable
from jobmonitor.delivery.transport import FailureKind, SendError

# Telegram and Pushover answer 400 to a wrong chat or token, which is no fault of the message.
_ACCOUNT_SIGNS = re.compile(
    rb"token|credential|unauthori|authenticat|not.found|api.?key|rights|user (id|key)|upgraded",
    re.IGNORECASE,
)


class Heard:
    """Why the service did not take a message, if a request showed it."""

    def __init__(self, service: str, now: float) -> None:
        self.error: SendError | None = None
        self._service, self._now = service, now

    def answer(self, response: Response) -> None:
        reply = HttpAnswer(response.status_code, response.headers.get("Retry-After"))
        if reply.ok:
            return
        self.error = error = reply.as_error(self._service, self._now)
        if error.fault is FailureKind.MESSAGE and _ACCOUNT_SIGNS.search(response.content[:500]):
            self.error = SendError(
                f"{error}; check the token and target in `url`", FailureKind.UNCLEAR
            )
        if error.retry_after:  # Or the plugin might sleep on it, or go on to its next target.
            raise error

    def no_answer(self, error: OSError) -> None:
        self.error = unreachable(self._service, error)
        if not isinstance(error, RequestException):  # No plugin would catch it.
            raise self.error from None


_listeners: dict[int, Heard] = {}  # By thread.
_unwrapping = ExitStack()
_changing = threading.Lock()


@contextmanager
def overhear(service: str, now: float) -> Iterator[Heard]:
    """Listen to this thread's requests. The first listener wraps `send`; the last restores it."""
    heard = Heard(service, now)
    with _changing:
        if not _listeners:
            _unwrapping.enter_context(_wrapped_send())
        _listeners[threading.get_ident()] = heard
    try:
        with unlogged():
            yield heard
    finally:
        with _changing:
            del _listeners[threading.get_ident()]
            if not _listeners:
                _unwrapping.close()


@contextmanager
def _wrapped_send() -> Iterator[None]:
    original = HTTPAdapter.send

    def send(*args: Any, **options: Any) -> Response:
        heard = _listeners.get(threading.get_ident())
        if heard is None:
            return original(*args, **options)
        # requests reads only REQUESTS_CA_BUNDLE, which is kept unless SSL_CERT_FILE is set too.
        verify = options.get("verify")
        if verify is True or (verify and os.environ.get("SSL_CERT_FILE")):
            options["verify"] = authorities()
        try:
            response = original(*args, **options)
        except OSError as error:
            heard.no_answer(error)
            raise
        heard.answer(response)
        return response

    HTTPAdapter.send = send  # type: ignore[method-assign]
    try:
        yield
    finally:
        if HTTPAdapter.send is send:  # Otherwise the host program has since put in its own.
            HTTPAdapter.send = original  # type: ignore[method-assign]
