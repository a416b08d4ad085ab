"""The health of each source and channel, and of the database."""

from typing import NamedTuple

from jobmonitor.config import Source
from jobmonitor.core.alerts.messages import UNSENT, ChannelState
from jobmonitor.core.health import status
from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.scheduling import due_at
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.alerts import moves, outbox
from jobmonitor.store.market.boards import MarketBoard, find_board
from jobmonitor.store.postings.lists import count_listed
from jobmonitor.store.sources import health
from jobmonitor.store.sources.health import SourceHealth


class ChannelStatus(NamedTuple):
    health: str | None  # None if it has left the config, and only failed alerts remain.
    state: ChannelState
    unsent: dict[str, int]  # How many alerts have each of the `UNSENT` statuses.


def statuses(workspace: Workspace) -> list[Json]:
    """The status object of each configured source, then of those only the database knows."""
    config, now = workspace.config(required=False), workspace.clock()
    return [
        _with_new_board(workspace, _status(name, config.sources.get(name), checked, now))
        for name, checked in health.source_healths(config, workspace.store()).items()
    ]


def _with_new_board(workspace: Workspace, source: Json) -> Json:
    for reason in source["reasons"]:
        if reason["code"] != "board_emptied":
            continue
        if found := moves.new_board(workspace.store(), source["source"]):
            reason["message"] += f" {found}"
    return source


def status_of(workspace: Workspace, name: str) -> Json | None:
    """None for a source that was removed before it was ever read."""
    found = next((each for each in statuses(workspace) if each["source"] == name), None)
    return found or _status_in_market(workspace, name)


def market_board(workspace: Workspace, name: str) -> MarketBoard | None:
    """None unless a directory has listed it, and it is not one of the user's own."""
    board = find_board(workspace.store(), name)
    return board if board and name not in workspace.config(required=False).sources else None


def _status_in_market(workspace: Workspace, name: str) -> Json | None:
    board, now = market_board(workspace, name), workspace.clock()
    if board is None:
        return None
    state = health.source_states(workspace.store(), [name]).get(name, health.SourceState())
    found = status.of_source(state.schedule, None, now) if board.watched else Health.REMOVED
    next_run = iso(max(board.due_at, now)) if board.watched else None
    return _status(name, None, SourceHealth(state, found), now) | {"next_run": next_run}


def is_edited(workspace: Workspace, name: str) -> bool:
    """Whether a source's settings have changed since the run that its health rests on."""
    source = workspace.config(required=False).sources.get(name)
    state = health.source_states(workspace.store(), [name]).get(name)
    return bool(source and state and state.settings_hash not in (None, source.settings_hash))


def listed_counts(workspace: Workspace, name: str | None = None) -> dict[str, int]:
    """By source, how many postings its open list has. A status's `open` counts hidden ones too."""
    return count_listed(workspace.store(), name)


def channel_statuses(workspace: Workspace) -> dict[str, ChannelStatus]:
    """Each configured channel, then those that left the config with alerts unsent."""
    config, store = workspace.config(required=False), workspace.store()
    healths, states = health.channel_healths(config, store), outbox.channel_states(store)
    unsent = health.unsent_alerts(store)
    return {
        name: ChannelStatus(
            healths[name].value if name in healths else None,
            states.get(name, ChannelState()),
            {each: unsent.get((name, each), 0) for each in UNSENT},
        )
        for name in [*config.channels, *(channel for channel, _ in unsent)]
    }


def offline_since(workspace: Workspace) -> str | None:
    """When this machine lost its network, if it seems to have."""
    return iso(health.offline_since(workspace.store()))


def check_database(workspace: Workspace) -> None:
    """Raises StoreError unless the database answers."""
    health.check_readable(workspace.store())


def _status(name: str, source: Source | None, checked: SourceHealth, now: float) -> Json:
    state, schedule = checked.state, checked.state.schedule
    watched = checked.health is not Health.REMOVED
    next_run, overdue = None, False
    if source and not source.paused and schedule.next_run is not None:
        next_run = due_at(source, state) or min(schedule.next_run, now)
        overdue = status.is_overdue(schedule, source.interval, now)
    return {
        "source": name,
        "health": checked.health.value,
        "open": state.open if watched else 0,
        "held": state.held if watched else 0,
        "last_run": iso(schedule.last_run),
        "last_complete": iso(schedule.last_complete),
        "last_good": iso(schedule.last_good),
        "next_run": iso(next_run),
        "overdue": overdue,
        "configured": source is not None,
        "watched": watched,
        "reasons": state.reasons if watched else [],
    }
