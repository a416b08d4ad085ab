"""Alerts gathered into messages, and what a failure to send one means.

- A message that is too large is cut between runs, so that one run's alerts stay together.
- One that is refused is halved, again and again, until the alert at fault stands alone.
- After a failure the wait doubles, from 30 seconds up to 30 minutes.
- A failing channel is reported after five failures, or after three that span 15 minutes.
"""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from jobmonitor.core.times import MINUTE

FIRST_BACK_OFF = 30.0
LONGEST_BACK_OFF = 30 * MINUTE


class AlertStatus(StrEnum):
    PENDING = "pending"
    SENDING = "sending"
    SENT = "sent"
    FAILED = "failed"
    DROPPED = "dropped"


STATUSES = tuple(status.value for status in AlertStatus)
UNSENT = (AlertStatus.PENDING.value, AlertStatus.SENDING.value, AlertStatus.FAILED.value)


class OutboxAlert(NamedTuple):
    """An outbox row. `store.alerts.queueing` describes the payloads."""

    id: int
    kind: str
    source: str | None
    payload: dict[str, Any]
    run_id: str | None = None
    opening: bool = False
    digest_at: float | None = None


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    alerts: Sequence[OutboxAlert]
    attempts: int = 1  # Counting the one in hand.
    failing_since: float | None = None
    taken_by: set[str] = field(default_factory=set)
    """Those of the channel's targets that have it already. A transport adds to these."""

    def is_overtaken(self, last_sent: float | None) -> bool:
        """Whether its channel has taken another message since this one began to fail."""
        return self.failing_since is not None and (last_sent or 0) > self.failing_since


@dataclass(frozen=True, slots=True)
class ChannelState:
    failures: int = 0  # Passes in a row that failed.
    failing_since: float | None = None
    last_error: str | None = None
    retry_at: float | None = None  # Our own back-off.
    not_before: float | None = None  # The channel's Retry-After.
    reported: bool = False
    last_sent: float | None = None

    def is_resting(self, now: float, *, hurry: bool) -> bool:
        return now < max(self.not_before or 0, 0 if hurry else self.retry_at or 0)

    def keeps_failing(self, now: float) -> bool:
        """Whether it is worth telling someone: a restart of the server is not."""
        lasted = now - (self.failing_since or now)
        return self.failures >= 5 or (self.failures >= 3 and lasted >= 15 * MINUTE)

    def after_failure(self, error: str, now: float) -> "ChannelState":
        since = self.failing_since or now
        return replace(self, failures=self.failures + 1, failing_since=since, last_error=error)


def new_message_id() -> str:
    return f"msg_{uuid.uuid4().hex}"


def back_off(failures: int, jitter: float) -> float:
    """How long to wait after so many failures in a row. `jitter` is random, from 0 to 1."""
    wait = min(FIRST_BACK_OFF * 2.0 ** min(failures - 1, 20), LONGEST_BACK_OFF)
    return wait * (1 - 0.25 * jitter)


def cut_between_runs(alerts: Sequence[OutboxAlert], most: int) -> int:
    """How many of `alerts` to take, at `most`, so that a run stays whole where it can."""
    if most >= len(alerts):
        return len(alerts)
    cuts = (at for at in range(most, 0, -1) if _run(alerts[at - 1]) != _run(alerts[at]))
    return next(cuts, most)


def halves(alerts: Sequence[OutboxAlert]) -> list[Sequence[OutboxAlert]]:
    """Two parts of a message that did not go whole. Halving again finds the alert at fault."""
    cut = cut_between_runs(alerts, len(alerts) // 2)
    return [alerts[:cut], alerts[cut:]]


def _run(alert: OutboxAlert) -> tuple[str | None, str | None]:
    return alert.source, alert.run_id
