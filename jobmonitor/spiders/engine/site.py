"""Where a source's requests may go, and where they really go."""

from base64 import b64encode
from collections.abc import Collection, Iterable
from urllib.parse import unquote, urlsplit

from jobmonitor.config import Source
from jobmonitor.core.urls import host_of, is_local_name, is_web_url, origin_of


class Site:
    def __init__(self, source: Source, first_url: str, other_hosts: Iterable[str]) -> None:
        self._source = source
        self._first = first_url
        first = host_of(first_url)
        twin = first.removeprefix("www.") if first.startswith("www.") else f"www.{first}"
        self._own = {first, twin, *other_hosts}
        self.host = host_of(source.origin or first_url)
        name = urlsplit(f"//{self.host}").hostname or ""
        self.is_private = source.allow_private or is_local_name(name)
        self._real_first = self._real(first_url)  # Most runs ask for nothing else.

    def real(self, url: str) -> str:
        """The address to ask: on `origin` where the source has one, and with no password in it."""
        return self._real_first if url == self._first else self._real(url)

    def _real(self, url: str) -> str:
        if not is_web_url(url):
            return url
        origin = self._source.origin if _among(url, self._own) else None
        return _moved(url, origin or origin_of(url))

    def shown(self, url: str) -> str:
        """The inverse of `real`."""
        on_origin = self._source.origin and origin_of(url) == self._source.origin
        return _moved(url, origin_of(self._first)) if on_origin else url

    def allows(self, url: str) -> bool:
        if not is_web_url(url):
            return False
        if host_of(url) == self.host or (_among(url, self._own) and not self._source.origin):
            return True
        allowed = self._source.allowed_hosts
        return urlsplit(url).hostname in allowed or _among(url, allowed)

    def allows_for_robots(self, url: str) -> bool:
        """robots.txt may redirect anywhere, but a source with an `origin` stays off the web."""
        if self.allows(url):
            return True
        if not is_web_url(url):
            return False
        return not self._source.origin or is_local_name(urlsplit(url).hostname or "")

    def is_home(self, url: str) -> bool:
        """Whether `url` is on the very host that the source's headers and password are for."""
        return host_of(url) == self.host and not self.is_downgraded(url)

    def is_downgraded(self, url: str) -> bool:
        return url.startswith("http:") and self._real_first.startswith("https:")

    def authorization(self) -> str | None:
        parts = urlsplit(self._first)
        if parts.username is None:
            return None
        pair = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
        return f"Basic {b64encode(pair.encode()).decode()}"


def _among(url: str, hosts: Collection[str]) -> bool:
    if host_of(url) in hosts:
        return True
    name = urlsplit(url).hostname or ""
    return any(each.startswith("*.") and name.endswith(each[1:]) for each in hosts)


def _moved(url: str, origin: str) -> str:
    return origin + urlsplit(url)._replace(scheme="", netloc="x").geturl().removeprefix("//x")
