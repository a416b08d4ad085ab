"""The market: turning it on and off, what it costs, sweeping it, and how it stands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jobmonitor.config import Config, find_config
from jobmonitor.config.editing import ConfigFile, editing
from jobmonitor.config.market import PRESET, Market
from jobmonitor.core.errors import UserError
from jobmonitor.core.market import vendors
from jobmonitor.core.market_names import spider_in
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import iso
from jobmonitor.discovery.addresses import has_scheme
from jobmonitor.market import directories, turns
from jobmonitor.market.costs import PRESET_BOARDS, MarketCost, cost_of
from jobmonitor.services.rules import check_places
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import exists
from jobmonitor.store.market import directories as stored_directories
from jobmonitor.store.market import schedule
from jobmonitor.store.market.directories import DirectoryState
from jobmonitor.store.market.health import BoardCounts, board_counts
from jobmonitor.store.sources.roster import before_round, follow_config


class MarketHealth(NamedTuple):
    vendors: list[Json]
    directories: list[DirectoryState]
    problems: list[str]

    def total(self, key: str) -> int:
        return sum(vendor[key] for vendor in self.vendors)

    @property
    def living(self) -> int:
        return self.total("boards") - self.total("dead")

    @property
    def percent_on_time(self) -> int:
        """Of the living boards."""
        return 100 * self.total("on_time") // max(self.living, 1)

    @property
    def is_in_first_sweep(self) -> bool:
        """A few boards are unread at any time, since directories grow."""
        return 50 * self.total("unread") >= self.total("boards")


def turn_on(
    workspace: Workspace, keys: Mapping[str, Any], agree: Callable[[MarketCost], bool]
) -> Path | None:
    """Write `[market]` with these keys, if its cost is agreed to. Returns the config's path."""
    if turns.is_on_actions():
        raise UserError(turns.NOT_ON_ACTIONS)
    path = find_config(workspace.config_path)
    given = {key: value for key, value in keys.items() if value}
    if "directories" in given:
        given["directories"] = [_as_written(place, path) for place in given["directories"]]
    draft = ConfigFile(path)
    draft.set_table("market", draft.section("market") | given)
    if not agree(cost(draft.config())):
        return None
    with editing(path, create=True) as file:
        file.set_table("market", file.section("market") | given)
    return path


def _as_written(place: str, config_path: Path) -> str:
    """A file was named from the current folder, and is read from the config's."""
    if place == PRESET or has_scheme(place):
        return place
    path = Path(place).expanduser().absolute()
    is_beside = path.is_relative_to(config_path.parent)
    return path.relative_to(config_path.parent).as_posix() if is_beside else str(path)


def cost(config: Config) -> MarketCost:
    """The preset is not downloaded for this. Raises UserError if another cannot be read."""
    market = config.market or Market()
    boards: Counter[str] = Counter()
    for place in market.directories:
        try:
            copy = None if place == PRESET else directories.read(config, place)
        except UserError as error:
            raise UserError(f"The directory {place} cannot be followed. {error}") from None
        boards |= (
            Counter(spider_in(b.name) for b in copy.boards) if copy else Counter(PRESET_BOARDS)
        )
    return cost_of(boards, replace(config, market=market))


def turn_off(workspace: Workspace) -> int | None:
    """Returns how many postings were deleted, or None if there was nothing to turn off."""
    from jobmonitor.store.market.forgetting import forget

    with editing(find_config(workspace.config_path)) as file:
        was_on = "market" in file.tables
        file.set_table("market", None)
        config = file.config()
    if not exists(config.database):
        return 0 if was_on else None
    follow_config(config, workspace.store(), adopt=False)
    deleted = forget(workspace.store())
    return deleted if was_on or deleted else None


def is_on(workspace: Workspace) -> bool:
    return workspace.config(required=False).market is not None


def _ready(workspace: Workspace) -> Config:
    config = workspace.config()
    if config.market is None:
        raise UserError("The market is off. Turn it on with `jobmonitor market on`.")
    if turns.is_on_actions():
        raise UserError(turns.NOT_ON_ACTIONS)
    check_places(config, workspace.store())
    before_round(config, workspace.store())
    return config


def refresh(workspace: Workspace, *, accept: bool) -> None:
    directories.follow(_ready(workspace), workspace.store(), now=True, accept=accept)


def sweep(
    workspace: Workspace,
    *,
    everything: bool,
    on_start: Callable[[MarketHealth], None],
    on_run: Callable[[Json], None],
    seconds: float | None = None,
) -> bool:
    """Read what is due, or `everything`. Returns False if it was interrupted."""
    config, store = _ready(workspace), workspace.store()
    turns.prepare(config, store, refresh=everything)
    if not everything and not (before := health(workspace)).total("due"):
        on_start(before)
        return True
    from jobmonitor.market.sweep import Sweep  # It imports Scrapy.

    work = Sweep(config, store, everything=everything)
    on_start(health(workspace))
    return work.run(on_run, seconds)


def health(workspace: Workspace) -> MarketHealth:
    config, now = workspace.config(), workspace.clock()
    if config.market is None:
        return MarketHealth([], [], [])
    store = workspace.store()
    counts = board_counts(store)
    found = [
        _vendor_json(spider, counts[spider], vendor, now)
        for spider, vendor in sorted(schedule.vendors_now(store, config.market).items())
        if spider in counts
    ]
    states = directories.wanted_states(config, stored_directories.states(store))
    problems = directories.problems_of(config, store)
    problems += [f"The vendor {v['spider']} fails: {v['error']}." for v in found if v["error"]]
    return MarketHealth(found, [state for _, state in states], problems)


def _vendor_json(spider: str, counts: BoardCounts, vendor: schedule.VendorNow, now: float) -> Json:
    until = max(vendor.rest_until, vendor.state.pause_until)
    is_failing = vendors.is_failing(vendor.state, counts.boards)
    return {
        "spider": spider,
        **counts._asdict(),
        "requests": vendor.budget.spent,
        "budget": vendor.budget.daily,
        "wait_until": iso(until) if until > now else None,
        "error": vendor.state.error if is_failing else None,
    }
