"""One run of one source, while it lasts.

- `Site` says which hosts the run may ask, and sends its requests to `origin` if it has one.
- `SourceRun` holds what was known before the run, and what the run finds.
- Secrets are taken out of a text before it goes into the evidence.
"""

import asyncio
import secrets
from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy.http.cookies import CookieJar

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import BoardProfile, Evidence
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.identity.keys import IdentityContext, RowIdentity
from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.posting import ListedPosting, StoredPosting
from jobmonitor.core.secrets import Secrets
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


_MOST_TOKENS = 100
_LONGEST_ERROR = 300


@dataclass(slots=True)
class ListedRow:
    """A row of a listing page. `job` is None if the row is the very one that was read before."""

    key: str | None  # The board's id. For a row without one, `RowCollector` sets it.
    row: Any  # None once it is read, if the spider has no more use for it.
    digest: str
    job: Job | None = None
    problem: str | None = None


@dataclass(eq=False)
class SourceRun:
    source: Source
    site: Site
    reader: str  # Names the code and selectors that read the postings.
    started_at: float
    secrets: Secrets
    known: Mapping[str, StoredPosting]
    profile: BoardProfile
    eager: bool  # Read every posting, changed or not, because a feed exports the items.
    # Whether a rule could match the thin posting with this key.
    could_match: Callable[[str, Job], bool] = lambda key, job: True
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    evidence: Evidence = field(default_factory=Evidence)
    cookies: CookieJar = field(default_factory=CookieJar, repr=False)
    requests: int = 0
    not_before: float = 0  # When the host's Retry-After ends.
    configured_scope: str = ""  # What the config says the source covers, its secrets aside.
    found_scope: str = ""  # What a lookup, in this run or an earlier one, says the source covers.

    # Set by `RowCollector`: each posting's row, and the known postings that have a new key.
    inventory: dict[str, ListedRow] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)
    identities: Mapping[str, RowIdentity] = field(default_factory=dict)  # Empty for vendors.
    identity_context: IdentityContext | None = None
    came_into_view: Mapping[str, str | None] = field(default_factory=dict)
    left_view: Collection[str] = ()
    listed: dict[str, ListedPosting] = field(default_factory=dict)  # What the rows alone tell.

    stopped: Reason | None = None
    verdict: Verdict | None = None  # Set by the completeness extension alone.
    _waiting: set[asyncio.Task[Any]] = field(default_factory=set)
    _tokens: list[str] = field(default_factory=list, repr=False)
    _own_secrets: Secrets | None = None  # `secrets`, before any token was added.

    @property
    def discovery_complete(self) -> bool:
        return self.verdict is not None and self.verdict.discovery_complete

    @property
    def scope(self) -> str:
        configured = self.configured_scope or self.source.scope
        return f"{configured}/{self.found_scope}" if self.found_scope else configured

    def recall_scope(self, stored: str | None) -> None:
        """Take up what the last run found, unless the source has been pointed elsewhere since."""
        configured, _, found = (stored or "").partition("/")
        self.found_scope = (
            found if configured == (self.configured_scope or self.source.scope) else ""
        )

    def hide(self, tokens: Iterable[str]) -> None:
        """Keep what the board handed this visitor out of the evidence, should a reply echo it.

        Some boards renew a cookie with every reply, so only the latest values are kept.
        """
        self._own_secrets = self._own_secrets or self.secrets
        self._tokens = list(dict.fromkeys([*tokens, *self._tokens]))[:_MOST_TOKENS]
        hidden = dict.fromkeys(self._tokens, "***")
        self.secrets = Secrets({**hidden, **self._own_secrets.placeholders})

    def add_reason(self, code: str, detail: str = "", advice: str = "") -> None:
        """Record a reason why this run is not complete."""
        text = self.secrets.redact(detail)[:400].replace("\0", "")
        self.evidence.findings.append(Reason(code, text, advice))

    def note(self, found: Reason | Unreadable | None) -> None:
        """`add_reason`, for a reason or error that may be None."""
        if found is not None:
            self.add_reason(found.code, found.detail, found.advice)

    def note_failed_detail(self, key: str, problem: str) -> str:
        """Record why a posting could not be read. Returns that text, made safe to store."""
        error = self.secrets.redact(problem)[:_LONGEST_ERROR].replace("\0", "")
        self.evidence.failed_details[key] = error
        return error

    def stop(self, reason: Reason) -> None:
        """End every wait and download that is made for this run."""
        self.stopped = self.stopped or reason
        while self._waiting:
            self._waiting.pop().cancel()

    @contextmanager
    def stoppable(self) -> Iterator[None]:
        """Awaiting inside this raises Unreadable once the run is stopped."""
        task = asyncio.current_task()
        assert task is not None
        if not self.stopped:
            self._waiting.add(task)
            try:
                yield
                return
            except asyncio.CancelledError:
                if not self.stopped:
                    raise
                task.uncancel()
            finally:
                self._waiting.discard(task)
        assert self.stopped is not None
        raise Unreadable(self.stopped.code, self.stopped.detail)
