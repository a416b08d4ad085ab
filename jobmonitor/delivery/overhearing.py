"""Hearing what a service answered Apprise, which itself only says yes or no.

Its plugins call `requests` directly, so the one place to listen is that library's adapter. Only a
thread inside `overhear` is affected.
"""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from requests import RequestException, Response
from requests.adapters import HTTPAdapter

from jobmonitor.delivery.http import Reply
from jobmonitor.delivery.transport import Fault, SendError, network_trouble

# Telegram and Pushover answer 400 to a wrong chat or token, which is no fault of the message.
_ACCOUNT_SIGNS = re.compile(
    rb"token|credential|unauthori|authenticat|not.found|api.?key|rights|user (id|key)|upgraded",
    re.IGNORECASE,
)

_thread = threading.local()
_send = HTTPAdapter.send


class Heard:
    def __init__(self, service: str, now: float) -> None:
        self.error: SendError | None = None
        self._service, self._now = service, now

    def answer(self, response: Response) -> None:
        reply = Reply(response.status_code, response.headers.get("Retry-After"))
        if reply.ok:
            return
        self.error = error = reply.as_error(self._service, self._now)
        if error.fault is Fault.MESSAGE and _ACCOUNT_SIGNS.search(response.content[:500]):
            self.error = SendError(f"{error}; check the token and target in `url`", Fault.UNCLEAR)
        if error.retry_after:  # Or the plugin might sleep on it, or go on to its next target.
            raise error

    def silence(self, error: BaseException) -> None:
        while cause := error.__cause__ or error.__context__:
            error = cause
        self.error = SendError(f"cannot reach {self._service}: {network_trouble(error)}")


@contextmanager
def overhear(service: str, now: float) -> Iterator[Heard]:
    _thread.heard = Heard(service, now)
    try:
        yield _thread.heard
    finally:
        _thread.heard = None


def _listener() -> Heard | None:
    return getattr(_thread, "heard", None)


def _overheard_send(adapter: HTTPAdapter, *args: Any, **options: Any) -> Response:
    heard = _listener()
    try:
        response = _send(adapter, *args, **options)
    except RequestException as error:
        if heard:
            heard.silence(error)
        raise
    if heard:
        heard.answer(response)
    return response


HTTPAdapter.send = _overheard_send  # type: ignore[assignment, method-assign]

# These log URLs, and a chat service's URL is its password.
logging.getLogger("apprise").addFilter(lambda _: False)
for _name in ("urllib3.connection", "urllib3.connectionpool"):
    logging.getLogger(_name).addFilter(lambda _: _listener() is None)
