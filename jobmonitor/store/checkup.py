"""The health of every source and channel: `core.health` applied to the config and the database."""

from collections.abc import Mapping
from typing import NamedTuple

from jobmonitor.config import Config
from jobmonitor.core import health, roster
from jobmonitor.core.health import Health
from jobmonitor.core.messages import ChannelState
from jobmonitor.store.database import Store
from jobmonitor.store.health import (
    SourceState,
    offline_since,
    roster_of,
    source_states,
    waiting_since,
)
from jobmonitor.store.outbox import channel_states
from jobmonitor.store.roster import owner_of


class Checked(NamedTuple):
    state: SourceState
    health: Health


def source_healths(config: Config, store: Store) -> dict[str, Checked]:
    """Each configured source, then those that only the database knows."""
    states, now = source_states(store), store.clock()
    checked = {}
    for name, source in config.sources.items():
        state = states.get(name, SourceState())
        found = health.of_source(state.standing, source.interval, now)
        checked[name] = Checked(state, Health.PAUSED if source.paused else found)
    if states.keys() - config.sources.keys():
        checked |= _unlisted(config, store, states)
    return checked


def _unlisted(
    config: Config, store: Store, states: Mapping[str, SourceState]
) -> dict[str, Checked]:
    owner, stored, now = owner_of(config), roster_of(store), store.clock()
    checked = {}
    for name, state in states.items():
        if name in config.sources or name not in stored:
            continue
        row = stored[name]
        # A server that only reads may see the edit before any command has written it down.
        is_removed = roster.is_removed(row, owner, now) if owner else not row.watched
        if not is_removed:
            checked[name] = Checked(state, health.of_source(state.standing, None, now))
        elif row.has_runs:
            checked[name] = Checked(state, Health.REMOVED)
    return checked


def channel_healths(config: Config, store: Store) -> dict[str, Health]:
    """Each configured channel, then those that left the config with alerts still waiting."""
    states, waiting, now = channel_states(store), waiting_since(store), store.clock()
    healths = {
        name: health.of_channel(states.get(name, ChannelState()), waiting.get(name), now)
        for name in config.channels
    }
    return healths | {name: Health.REMOVED for name in waiting if name not in healths}


def why_blind(config: Config, store: Store) -> str | None:
    """Why no new job at all would be announced, or None if one would."""
    if offline_since(store) is not None:
        return "no host answers"
    sources = source_healths(config, store)
    ours = {sources[name].health for name in config.sources}
    # With nothing waiting, a channel that once failed has no way to show that it works again.
    waiting = waiting_since(store)
    channels = {
        found
        for name, found in channel_healths(config, store).items()
        if name in waiting or found is Health.HEALTHY
    }
    return health.why_blind(ours, channels)
