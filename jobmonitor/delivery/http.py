"""One HTTP request, and what its status means for a message.

A channel's URL is often its password, so it is kept out of the libraries' logs.
"""

import logging
import os
import ssl
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import responses
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from requests import Request
from requests.adapters import HTTPAdapter
from requests.auth import HTTPBasicAuth
from requests.utils import get_environ_proxies

from jobmonitor import __version__
from jobmonitor.core.times import seconds_to_wait
from jobmonitor.core.urls import host_of, is_loopback
from jobmonitor.delivery.transport import FailureKind, SendError, network_trouble

_LOGGERS = ("apprise", "urllib3.connection", "urllib3.connectionpool")
_changing = threading.Lock()


@contextmanager
def unlogged() -> Iterator[None]:
    """Drop what the HTTP libraries log from this thread. Other threads log as usual."""
    sender = threading.get_ident()

    def is_from_elsewhere(record: logging.LogRecord) -> bool:
        return threading.get_ident() != sender

    # Each list is replaced, not edited, because another thread may be going through it.
    with _changing:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.filters = [*logger.filters, is_from_elsewhere]
    try:
        yield
    finally:
        with _changing:
            for logger in map(logging.getLogger, _LOGGERS):
                logger.filters = [each for each in logger.filters if each is not is_from_elsewhere]


_ADVICE = {
    **dict.fromkeys((301, 302, 303, 307, 308), "redirects are not followed, so set the final URL"),
    **dict.fromkeys((401, 403, 407), "check the URL and its credentials"),
    **dict.fromkeys((404, 405, 410), "check the URL"),
}


class HttpAnswer(NamedTuple):
    status: int
    retry_after: str | None = None

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def as_error(self, who: str, now: float) -> SendError:
        """The body is left out: servers echo the URL there, and that may be a secret."""
        text = f"{who} answered {self.status} {responses.get(self.status, '')}".rstrip()
        if self.status in _ADVICE:
            return SendError(f"{text}; {_ADVICE[self.status]}")
        wait = seconds_to_wait(self.retry_after, now)
        if wait or self.status in (408, 429, 502, 503, 504):
            return SendError(text, retry_after=wait)
        refused = 400 <= self.status < 500 and self.status not in (409, 423, 425)
        return SendError(text, FailureKind.MESSAGE if refused else FailureKind.UNCLEAR)


class Endpoint:
    """A URL to call. Certificates are verified, and redirects are not followed."""

    def __init__(self, url: str, timeout: float) -> None:
        self.host = host_of(url)
        self._url, self._timeout = url, timeout

    def call(
        self, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> HttpAnswer:
        """POST the body, or GET if there is none. Raises SendError if nothing answers."""
        url = urlsplit(self._url)
        headers = {"User-Agent": f"jobmonitor/{__version__}", **(headers or {})}
        request = Request("GET" if body is None else "POST", self._url, headers, data=body)
        if url.username is not None:  # As bytes, or requests would send the login in Latin-1.
            request.auth = HTTPBasicAuth(*map(unquote_to_bytes, (url.username, url.password or "")))
        proxies = {} if is_loopback(url.hostname or "") else get_environ_proxies(self._url)
        proxies.pop("all", None)  # Often SOCKS, which needs a library that we do not install.
        try:
            # A Session would also take a login from ~/.netrc, and read the body of a redirect.
            with unlogged(), closing(HTTPAdapter()) as adapter:
                response = adapter.send(
                    request.prepare(), timeout=self._timeout, verify=authorities(), proxies=proxies
                )
                response.close()
        except OSError as error:
            raise unreachable(self.host, error) from None
        return HttpAnswer(response.status_code, response.headers.get("Retry-After"))


def unreachable(who: str, error: BaseException) -> SendError:
    """Names the first cause, since requests' own errors quote the URL."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return SendError(f"cannot reach {who}: {network_trouble(error)}")


def authorities() -> str | bool:
    """SSL_CERT_FILE, else the system's certificates, else those that come with requests."""
    system = ssl.get_default_verify_paths()
    return os.environ.get("SSL_CERT_FILE") or system.cafile or system.capath or True
