"""One HTTP request, and what its status means for a message.

This is urllib, because importing requests costs more than a whole pass does.
"""

import base64
import urllib.request
from collections.abc import Mapping
from http.client import HTTPException, responses
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from jobmonitor import __version__
from jobmonitor.core.addresses import is_loopback
from jobmonitor.core.retry_after import seconds_to_wait
from jobmonitor.core.urls import host_of
from jobmonitor.delivery.transport import Fault, SendError, network_trouble, tls_context

_ADVICE = {
    **dict.fromkeys((301, 302, 303, 307, 308), "redirects are not followed, so set the final URL"),
    **dict.fromkeys((401, 403, 407), "check the URL and its credentials"),
    **dict.fromkeys((404, 405, 410), "check the URL"),
}


class Reply(NamedTuple):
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
        return SendError(text, Fault.MESSAGE if refused else Fault.UNCLEAR)


class Endpoint:
    """A URL to call. Certificates are verified, and redirects are not followed."""

    def __init__(self, url: str, timeout: float) -> None:
        parts = urlsplit(url)
        self.host = host_of(url)
        self._timeout = timeout
        self._headers = {"User-Agent": f"jobmonitor/{__version__}"}
        if parts.username is not None:
            login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
            self._headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
        target = parts.path + (f"?{parts.query}" if parts.query else "")
        target = quote(target, safe="%/?&=:@!$'()*+,;[]")
        self._url = f"{parts.scheme}://{self.host.encode('idna').decode()}{target}"
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPHandler())
        if parts.scheme == "https":
            self._opener.add_handler(urllib.request.HTTPSHandler(context=tls_context()))
        if not is_loopback(parts.hostname or ""):
            self._opener.add_handler(urllib.request.ProxyHandler())

    def call(self, body: bytes | None = None, headers: Mapping[str, str] | None = None) -> Reply:
        """POST the body, or GET if there is none. Raises SendError if nothing answers."""
        request = urllib.request.Request(self._url, body, {**self._headers, **(headers or {})})
        try:
            with self._opener.open(request, timeout=self._timeout) as response:
                return Reply(response.status, response.headers.get("Retry-After"))
        except (OSError, HTTPException) as error:
            inner = getattr(error, "reason", None)
            cause = network_trouble(inner if isinstance(inner, Exception) else error)
            raise SendError(f"cannot reach {self.host}: {cause}") from None
