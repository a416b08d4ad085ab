"""A response as spiders see it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from http.client import responses
from typing import Any
from urllib.parse import urlsplit

from lxml import etree
from parsel import Selector

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.limits import EXCERPT_BYTES
from jobmonitor.core.postings.content import Job
from jobmonitor.core.secrets import shortened
from jobmonitor.extract.documents import decode, parse_html, parse_json, parse_xml
from jobmonitor.spiders.pages import Fetch

_STATUS_CODES = {
    **dict.fromkeys((401, 403, 407, 451), "access_refused"),
    **dict.fromkeys((404, 410), "not_found"),
    429: "rate_limited",
}
_CHALLENGE = re.compile(
    rb"just a moment|checking your browser|cf-chl|challenge-platform|attention required"
    rb"|captcha-delivery|px-captcha|_incapsula_|verify (?:that )?you are (?:a )?human"
    rb"|are you a robot|<title>[^<]{0,80}(?:captcha|access denied|log ?in|sign ?in)"
    rb"|<input[^<>]{0,200}type=[\"']?password",
    re.IGNORECASE,
)
_HTML_END = re.compile(rb"<\0?/\0?h\0?t\0?m\0?l", re.IGNORECASE)  # NULs: UTF-16.


class BadStatus(Unreadable):
    """`said` is the start of the reply's body, for a board that gives its reason there."""

    def __init__(self, status: int, said: bytes = b"") -> None:
        code = _STATUS_CODES.get(status, "redirected" if 300 <= status < 304 else "http_error")
        super().__init__(code, f"HTTP {status} {responses.get(status, '')}".strip())
        self.status, self.said = status, said


class NoMarkup(Unreadable):
    def __init__(self) -> None:
        super().__init__("no_posting", "the page has no JobPosting markup")


class Unmarked(Unreadable):
    """A posting's page with no JobPosting markup. `job` is what its heading and text give."""

    def __init__(self, detail: str, job: Job, *, is_plainly_a_job: bool) -> None:
        super().__init__("no_posting", detail)
        self.job, self.is_plainly_a_job = job, is_plainly_a_job


@dataclass
class Reply:
    """`json`, `xml` and `html` are whole documents; each raises Unreadable where it cannot be.

    `url` is where the body came from, after redirects, on the board's own host even when the
    source has an `origin`. Header names are in lower case.
    """

    fetch: Fetch
    url: str
    status: int
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    redirected: bool = False
    meta: Mapping[str, Any] = field(default_factory=dict, repr=False)  # Scrapy's.
    at: float | None = None  # When its run began, by that run's clock.

    @cached_property
    def json(self) -> Any:
        return parse_json(self.body, self.headers.get("content-type"))

    @cached_property
    def xml(self) -> etree._Element:
        return parse_xml(self.body)

    @cached_property
    def html(self) -> Selector:
        return parse_html(self.body, self.headers.get("content-type"), self.url)

    @property
    def text(self) -> str:
        return decode(self.body, self.headers.get("content-type"))

    @property
    def was_read_as_html(self) -> bool:
        return "html" in vars(self)

    @property
    def closes_html(self) -> bool:
        return bool(_HTML_END.search(self.body))

    @property
    def led_away(self) -> bool:
        """Whether a redirect dropped the end of the address, which names what was asked for."""
        asked, came = urlsplit(self.fetch.url), urlsplit(self.url)
        name = asked.query or asked.path.rstrip("/").rpartition("/")[2]
        return self.redirected and name not in f"{came.path}?{came.query}"

    @property
    def excerpt(self) -> str:
        # A character takes up to four bytes. Enough is decoded for `shortened` to make the cut.
        start = decode(self.body[: 4 * EXCERPT_BYTES + 4], self.headers.get("content-type"))
        return shortened(start, EXCERPT_BYTES)

    def forget_json(self) -> None:
        """Free the parsed body. Asking for `json` would parse it again."""
        vars(self).pop("json", None)

    def check_status(self) -> None:
        if self.status not in (200, 203):
            raise BadStatus(self.status, self.body[:EXCERPT_BYTES])

    def explain(self, error: Unreadable) -> Unreadable:
        """A likelier cause for a page that has already failed. Words alone never fail a page."""
        if error.code in ("rate_limited", "limit_exceeded", "not_found", "body_cut", "older_copy"):
            return error
        if self.headers.get("cf-mitigated") or _CHALLENGE.search(self.body, 0, 30_000):
            return Unreadable("challenge", error.detail)
        if self.redirected and self.url.rstrip("/") != self.fetch.url.rstrip("/"):
            place = shortened(self.url, 200)
            return Unreadable(error.code, f"{error.detail}, after a redirect to {place}")
        return error
