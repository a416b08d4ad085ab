"""A round: choose the sources, crawl them, then send and call the heartbeat.

The steps are separate so that a caller can show what one found before the next begins.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jobmonitor.api import alerts
from jobmonitor.api.rules import check_places
from jobmonitor.api.workspace import Workspace
from jobmonitor.config import Source
from jobmonitor.core.content import Content
from jobmonitor.core.errors import UserError
from jobmonitor.delivery.heartbeat import beat_if_working
from jobmonitor.delivery.sender import SendReport
from jobmonitor.scheduling.status import due_sources
from jobmonitor.store.health import source_states
from jobmonitor.store.openings import openings_of
from jobmonitor.store.roster import before_round
from jobmonitor.store.shapes import Json


class Crawled(NamedTuple):
    runs: list[Json]
    interrupted: bool


class Finished(NamedTuple):
    sending: SendReport
    heartbeat_problem: str | None


def choose(workspace: Workspace, names: Sequence[str], *, due: bool) -> list[Source]:
    """The named sources, or else all that are not paused. `due` keeps those whose time has come."""
    config = workspace.config()
    if names:
        sources = [config.source(name) for name in dict.fromkeys(names)]
    elif config.sources:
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
    from jobmonitor.crawling import crawls

    session = crawls.crawl(workspace.config(), workspace.store(), sources, on_report=on_run)
    return Crawled(session.reports, interrupted=session.stopping)


def finish(workspace: Workspace, *, send: bool) -> Finished:
    sending = alerts.send(workspace) if send else SendReport()
    return Finished(sending, beat_if_working(workspace.config(), workspace.store()))


def openings(
    workspace: Workspace, runs: Sequence[Json], most: int
) -> tuple[int, list[tuple[str, Content]]]:
    """How many postings the runs found new, and the first so many with their source's name."""
    run_ids = [
        run["run_id"]
        for run in runs
        if not run["baseline"] and (run["changes"]["added"] or run["changes"]["restored"])
    ]
    return openings_of(workspace.store(), run_ids, most)
