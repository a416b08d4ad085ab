"""One observation of one source, while it lasts."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from jobmonitor.config import Source
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.evidence import Evidence, Habits
from jobmonitor.core.posting import Posting, Sighting
from jobmonitor.core.reasons import Reason
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.verdict import Verdict
from jobmonitor.spiders.engine.site import Site

RUN = "jobmonitor_run"
"""The key of `Request.meta` that holds the run's id."""


@dataclass(eq=False)
class Run:
    source: Source
    site: Site
    reader: str  # Names the code and selectors that read the postings.
    started_at: float
    secrets: Secrets
    known: Mapping[str, Posting]
    habits: Habits
    eager: bool  # Read every posting, changed or not, because someone wants the items.
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    evidence: Evidence = field(default_factory=Evidence)
    requests: int = 0
    not_before: float = 0  # When the host lets us back.

    listed: dict[str, Sighting] = field(default_factory=dict)  # What the rows alone tell.
    renames: Mapping[str, str] = field(default_factory=dict)
    staged_ids: set[str] = field(default_factory=set)
    details: dict[str, Sighting] = field(default_factory=dict)
    items_settled: int = 0

    stopped: Reason | None = None
    verdict: Verdict | None = None  # Set by the completeness extension alone.
    _waiting: set[asyncio.Task[Any]] = field(default_factory=set)

    @property
    def discovery_complete(self) -> bool:
        return self.verdict is not None and self.verdict.discovery_complete

    def find(self, code: str, detail: str = "") -> None:
        """Write down something that stands against this run."""
        text = self.secrets.redact(detail)[:400].replace("\0", "")
        self.evidence.findings.append(Reason(code, text))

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
