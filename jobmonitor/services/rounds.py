"""Starting crawls: one round, or watching until told to stop.

A round chooses the sources, crawls them, then sends and calls the heartbeat. Those steps are
separate functions, so that a caller can show what one found before the next begins. Scrapy is
imported only once there is something to crawl.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from jobmonitor.config import Config, Source
from jobmonitor.config.loading import Reloader
from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.posting import HIDDEN, OPENINGS
from jobmonitor.core.shapes import Json
from jobmonitor.delivery.heartbeat import beat_if_working
from jobmonitor.delivery.sender import SendReport
from jobmonitor.matching.findings import matches
from jobmonitor.scheduling import due_sources
from jobmonitor.services import alerts
from jobmonitor.services.queries import Count, JobQuery, has_rules
from jobmonitor.services.rules import check_places
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import Store, exists
from jobmonitor.store.alerts import moves
from jobmonitor.store.maintenance import pruning
from jobmonitor.store.postings import arrivals
from jobmonitor.store.postings.history import openings_of
from jobmonitor.store.sources.health import source_states
from jobmonitor.store.sources.roster import before_round
from jobmonitor.store.sources.schedule import make_due
from jobmonitor.watch.watcher import Voice, Watcher


class Crawled(NamedTuple):
    runs: list[Json]
    interrupted: bool


class Finished(NamedTuple):
    sending: SendReport
    heartbeat_problem: str | None


class Openings(NamedTuple):
    first_matches: list[Json]
    matching: int
    others: int


def require_database(workspace: Workspace) -> None:
    """Creates nothing. A lost database would otherwise be replaced by a silent baseline."""
    location = workspace.config().database
    if not exists(location):
        name = "The PostgreSQL database" if "://" in location else location
        raise UserError(
            f"{name} is missing or empty, so nothing was crawled. Restore it, "
            "or leave out --existing once to start again from a baseline."
        )


def choose(workspace: Workspace, names: Sequence[str], *, due: bool) -> list[Source]:
    """The named sources, or else all that are not paused. `due` keeps those whose time has come."""
    config = workspace.config()
    if names:
        sources = [config.source(name) for name in dict.fromkeys(names)]
    elif config.sources or config.market:
        sources = [source for source in config.sources.values() if not source.paused]
    else:
        raise UserError(f"{config.path} has no sources yet. Add one with `jobmonitor add URL`.")
    store = workspace.store()  # A database that cannot be used is reported before any crawl.
    check_places(config, store)
    before_round(config, store)
    return due_sources(sources, source_states(store), workspace.clock()) if due else sources


def crawl(
    workspace: Workspace, sources: Sequence[Source], on_run: Callable[[Json], None] | None = None
) -> Crawled:
    """Crawl and record. `on_run` hears of each source as it ends."""
    if not sources:
        return Crawled([], interrupted=False)
    from jobmonitor.runtime import crawls

    session = crawls.crawl(workspace.config(), workspace.store(), sources, on_report=on_run)
    return Crawled(session.reports, interrupted=session.stopping)


def finish(workspace: Workspace, *, send: bool, flush_digests: bool = False) -> Finished:
    search_for_moved_boards(workspace.config(), workspace.store())
    pruning.prune_if_due(workspace.store())
    sending = alerts.send(workspace, flush_digests=flush_digests) if send else SendReport()
    arrivals.catch_up(workspace.config(), workspace.store())
    return Finished(sending, beat_if_working(workspace.config(), workspace.store()))


def search_for_moved_boards(config: Config, store: Store) -> None:
    """For each board that went empty, look for a new one as `repair` does. Nothing is applied."""
    for name in moves.sources_to_search_for(store) & config.sources.keys():
        from jobmonitor.services.repairs import new_board_of

        found = None
        try:
            with suppress(UserError):
                found = new_board_of(Workspace.of(config, store), name)
        finally:  # A search that fails must not hold up the alert, nor be made again.
            moves.name_new_board(store, name, found)


def openings(workspace: Workspace, runs: Sequence[Json], most: int) -> Openings:
    """What the runs found new, keeping the first so many matches."""
    run_ids = [run["run_id"] for run in runs if any(run["changes"][kind] for kind in OPENINGS)]
    rules, now = _rules_for_openings(workspace), workspace.clock()
    kept, matching, others = [], 0, 0
    for posting, reading in openings_of(workspace.store(), run_ids):
        fits = not rules or any(matches(rule, posting["source"], reading, now) for rule in rules)
        if not fits or posting["mark"] == HIDDEN:
            others += 1
        elif (matching := matching + 1) <= most:
            kept.append(posting)
    return Openings(kept, matching, others)


def open_matches(workspace: Workspace) -> list[tuple[Rule, Count]]:
    """For each rule that alerts, how many open postings it matches."""
    rules = _rules_for_openings(workspace)
    return [(rule, JobQuery(workspace, {"rule": rule.name}).count()) for rule in rules]


def _rules_for_openings(workspace: Workspace) -> list[Rule]:
    rules = workspace.config().routing.rules if has_rules(workspace) else ()
    return [rule for rule in rules if not set(rule.on).isdisjoint(OPENINGS)]


def new_watcher(workspace: Workspace, reloader: Reloader, voice: Voice) -> Watcher:
    """For a caller that runs the loop itself. A rule with an unknown place is refused first."""
    check_places(workspace.config(), workspace.store())
    return Watcher(reloader, workspace.store(), voice, search_for_moved_boards)


def watch(workspace: Workspace, voice: Voice, until: threading.Event) -> bool:
    """Crawl what is due, and send, until the event is set. The config may have no sources yet.

    It sets no signal handler, so any thread may call it. Returns False if a thread of its own is
    stuck, as on a database that does not answer.
    """
    path = workspace.config().path
    assert path is not None
    return Watcher(Reloader(path), workspace.store(), voice, search_for_moved_boards).run(until)


def run_soon(workspace: Workspace, names: Sequence[str]) -> None:
    """Make the sources due, for `watch` or `run --due` in any process that uses the database.

    A run in progress counts as the one asked for, and a host's Retry-After still holds.
    """
    for name in names:
        if workspace.config().source(name).paused:
            raise UserError(f'"{name}" is paused. Resume it with `jobmonitor resume {name}`.')
    make_due(workspace.store(), names)
