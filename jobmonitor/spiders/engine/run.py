"""One observation of one source, while it lasts."""

import asyncio
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from scrapy.http.cookies import CookieJar

from jobmonitor.config import Source
from jobmonitor.core.completeness.evidence import BoardProfile, Evidence
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import Job
from jobmonitor.core.postings.posting import ListedPosting, StoredPosting
from jobmonitor.core.secrets import Secrets
from jobmonitor.spiders.engine.site import Site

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
    eager: bool  # Read every posting, changed or not, because someone wants the items.
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    evidence: Evidence = field(default_factory=Evidence)
    cookies: CookieJar = field(default_factory=CookieJar, repr=False)
    requests: int = 0
    not_before: float = 0  # When the host lets us back.
    configured_scope: str = ""  # What the config says the source covers, its secrets aside.
    found_scope: str = ""  # What a lookup, in this run or an earlier one, says the source covers.

    # Set by `RowCollector`: each posting's row, and the known postings that have a new key.
    inventory: dict[str, ListedRow] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)
    translated: Collection[str] = ()
    came_into_view: Collection[str] = ()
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
        """Write down something that stands against this run."""
        text = self.secrets.redact(detail)[:400].replace("\0", "")
        self.evidence.findings.append(Reason(code, text, advice))

    def note(self, found: Reason | Unreadable | None) -> None:
        """`find`, for a reason that may be at hand."""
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
