"""How each source and channel stands."""

from jobmonitor.config import Config, Source
from jobmonitor.core.health import status
from jobmonitor.core.health.status import Health
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.scheduling import due_at
from jobmonitor.store import Store
from jobmonitor.store.sources import health
from jobmonitor.store.sources import health as stored
from jobmonitor.store.sources.health import Checked


def statuses(config: Config, store: Store) -> list[Json]:
    """The status object of each configured source, then of those only the database knows."""
    now = store.clock()
    return [
        _status(name, config.sources.get(name), checked, now)
        for name, checked in health.source_healths(config, store).items()
    ]


def channel_healths(config: Config, store: Store) -> dict[str, str]:
    return {name: found.value for name, found in health.channel_healths(config, store).items()}


def offline_since(store: Store) -> str | None:
    """When this machine lost its network, if it seems to have."""
    return iso(stored.offline_since(store))


def _status(name: str, source: Source | None, checked: Checked, now: float) -> Json:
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
