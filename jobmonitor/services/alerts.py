"""Sending, listing, retrying and dropping the alerts in the outbox."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from jobmonitor.core.alerts.messages import ChannelState
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json, ResultPage
from jobmonitor.delivery.sender import SendReport, send_due, why_waiting
from jobmonitor.services.rules import chosen_rules
from jobmonitor.services.workspace import Workspace, unknown_name
from jobmonitor.store.alerts import outbox
from jobmonitor.store.sources import roster
from jobmonitor.store.sources.health import channel_healths

_NOTHING_SENDS = "nothing is sending; check that `watch` or cron runs, or run `jobmonitor send`"


class HeldUp(NamedTuple):
    """A channel whose alerts are due, and cannot go."""

    channel: str
    state: ChannelState
    waiting: int
    why: str


class Queued(NamedTuple):
    matching: int
    queued: int  # The others were announced before, or are over the limit.


class Retried(NamedTuple):
    queued: list[int]
    problem: str  # Why others were not. Empty if there are none.


def send(workspace: Workspace, *, now: bool = False, flush_digests: bool = False) -> SendReport:
    roster.mend_future_times(workspace.store())
    if flush_digests:
        outbox.flush_digests(workspace.store())
    return send_due(workspace.config(), workspace.store(), now=now)


def queue_matches(
    workspace: Workspace, name: str, *, again: bool = False, limit: int | None = None
) -> Queued:
    """Queue a rule's open matches for those of its channels that have not heard of them."""
    (rule,) = chosen_rules(workspace, name)
    if not rule.channels:
        raise UserError(
            f"There is no channel to send to. Add a [channels.NAME] table to the config, "
            f"or list the matches with `jobmonitor jobs --rule {name}`."
        )
    return Queued(*outbox.queue_matches(workspace.store(), rule, again=again, limit=limit))


def find(
    workspace: Workspace, *, status: str | None, channel: str | None, limit: int | None
) -> Iterator[Json]:
    _check_channel(workspace, channel)
    return outbox.find_alerts(workspace.store(), status=status, channel=channel, limit=limit)


def page(
    workspace: Workspace, status: str | None, channel: str | None, cursor: int | None, size: int
) -> ResultPage:
    return outbox.page_of_alerts(workspace.store(), status, channel, cursor, size)


def retry(workspace: Workspace, ids: Collection[int], channel: str | None) -> Retried:
    """A dropped alert comes back only if it is named."""
    _check_channel(workspace, channel)
    statuses = ["failed", "pending", "dropped"] if ids else ["failed", "pending"]
    config, store = workspace.config(required=False), workspace.store()
    queued, problems = [], []
    for name, count in outbox.count_by_channel(store, ids, channel, statuses).items():
        if name in config.channels or config.path is None:
            queued += outbox.retry_alerts(store, ids, name, statuses)
        else:
            problems.append(
                f'{counted(count, "alert")} cannot be sent: the channel "{name}" is no longer in '
                f"the config. Put it back, or run `jobmonitor outbox drop --channel {name}`."
            )
    return Retried(queued, " ".join(problems))


def drop(
    workspace: Workspace, ids: Collection[int], channel: str | None, status: str | None
) -> list[int]:
    """Returns the ids of those dropped."""
    _check_channel(workspace, channel)
    statuses = [status] if status else ["pending", "failed"]
    if channel and not status and channel not in workspace.config(required=False).channels:
        # If a sender died holding some, no other will ever take them up: the channel is gone.
        statuses.append("sending")
    return outbox.drop_alerts(workspace.store(), ids, channel, statuses)


def held_up(workspace: Workspace) -> Iterator[HeldUp]:
    config, store = workspace.config(required=False), workspace.store()
    if config.path is None:  # Every channel would seem to have been removed.
        return
    states, now = outbox.channel_states(store), workspace.clock()
    healths = channel_healths(config, store)
    for name, backlog in outbox.backlogs(store).items():
        state = states.get(name, ChannelState())
        why = why_waiting(config, name, state, now, state.last_error or backlog.error)
        if not why and healths.get(name) is Health.OVERDUE:
            why = _NOTHING_SENDS
        if why:
            yield HeldUp(name, state, backlog.pending + backlog.sending, why)


def count_refused(workspace: Workspace) -> int:
    return outbox.count_alerts(workspace.store())["failed"]


def _check_channel(workspace: Workspace, name: str | None) -> None:
    """A channel that has left the config is still known while it has alerts."""
    known = workspace.config(required=False).channels
    if name is None or name in known:
        return
    if not list(outbox.find_alerts(workspace.store(), channel=name, limit=1)):
        raise unknown_name("channel", name, known)
