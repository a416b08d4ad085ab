"""Sending what is due: every channel at once, each in one pass over its messages.

A sample alert, which shows that a channel works, goes past the outbox.
"""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from jobmonitor.config import Config
from jobmonitor.core.alerts.messages import ChannelState, Message, OutboxAlert, new_message_id
from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.core.postings.posting import State, StoredPosting
from jobmonitor.core.times import Clock, span
from jobmonitor.delivery.transport import (
    TIMEOUTS_PER_ATTEMPT,
    Attempt,
    SendError,
    shown,
    transport_for,
)
from jobmonitor.store import Store
from jobmonitor.store.alerts.outbox import backlogs, channel_states
from jobmonitor.store.shapes import posting_json

if TYPE_CHECKING:
    from jobmonitor.delivery.passes import Pass


@dataclass
class SendReport:
    """Counts are of alerts. A digest whose time has not come is in none of them."""

    sent: int = 0
    undelivered: int = 0
    errors: dict[str, str] = field(default_factory=dict)  # By channel.
    refused: int = 0  # Those of the undelivered that are now `failed`.


def send_due(
    config: Config, store: Store, *, now: bool = False, stop: threading.Event | None = None
) -> SendReport:
    """`now` ignores back-off, but not a channel's Retry-After or a digest's time.

    Setting `stop` ends the work within seconds; what has not gone stays pending.
    """
    waiting = backlogs(store)
    if not waiting:
        return SendReport()
    from jobmonitor.delivery.passes import Pass

    halt = threading.Event()
    stops = [halt, stop] if stop else [halt]
    passes = {name: Pass(config, store, name, now, stops) for name in config.channels}
    # The second time is for word of a channel that broke or recovered during the first.
    for _ in range(2):
        if busy := [each for name, each in passes.items() if name in waiting and not each.over]:
            _run_together(busy, halt)
            waiting = backlogs(store)

    report = SendReport()
    for name, each in passes.items():
        report.sent += each.sent
        report.refused += each.refused
        if each.error:
            report.errors[name] = each.error
    report.undelivered = report.refused
    states = channel_states(store) if waiting else {}
    for name, backlog in waiting.items():
        state = states.get(name, ChannelState())
        error = report.errors.get(name) or state.last_error or backlog.error
        error = why_waiting(config, name, state, store.clock(), error)
        # With no error, these are rows that another process has only just queued.
        if backlog.pending and (error or (stop and stop.is_set())):
            report.undelivered += backlog.pending
            report.errors[name] = error or "sending was stopped"
    return report


def why_waiting(
    config: Config, name: str, state: ChannelState, now: float, error: str | None
) -> str | None:
    """What holds up a channel's alerts, for a person."""
    if name not in config.channels:
        return (
            "this channel is no longer in the config; put it back, "
            f"or run `jobmonitor outbox drop --channel {name}`"
        )
    if state.not_before and state.not_before > now:
        return f"{error or 'it is busy'}; it asked us to wait {span(state.not_before - now)} more"
    return error


def _run_together(passes: "Iterable[Pass]", halt: threading.Event) -> None:
    with ThreadPoolExecutor(max_workers=64) as pool:
        try:
            for running in [pool.submit(each.run) for each in passes]:
                running.result()
        except BaseException:  # Ctrl-C, or a database that cannot be written.
            halt.set()
            raise


SOURCE = "jobmonitor-sample"

_JOB = Job(
    title="Sample posting (this is a test)",
    url="https://example.org/jobs/sample",
    company="Example Company",
    locations=("Berlin",),
    workplace="hybrid",
    salary=Salary(7_000_000, 9_000_000, "EUR", "year"),
    description="Sent by `jobmonitor channels test`.",
)


def send_sample(config: Config, name: str, clock: Clock) -> str | None:
    """Returns what went wrong."""
    channel, now = config.channels[name], clock()
    row = StoredPosting("sample", now, state=State.ACTIVE)._asdict()
    payload = {"posting": posting_json(SOURCE, row, _JOB.as_content(), now)}
    message = Message(new_message_id(), [OutboxAlert(0, "added", SOURCE, payload, opening=True)])
    try:
        transport = transport_for(channel, clock)
    except SendError as error:
        return shown(error, config.secrets)
    with closing(transport):
        limit = TIMEOUTS_PER_ATTEMPT * channel.timeout
        result = Attempt(lambda: transport.send(message), limit).result()
    problem = result.error or result.caveat
    return shown(problem, config.secrets) if problem else None
