"""The past of one posting, source or run, gathered for its page."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from jobmonitor.core.postings.posting import OPENINGS, ChangeKind, State
from jobmonitor.core.shapes import Json, ResultPage, RunPoint
from jobmonitor.services.workspace import UnknownName, Workspace
from jobmonitor.store import Store
from jobmonitor.store.postings import history
from jobmonitor.store.postings.history import Missing, TimeToClose
from jobmonitor.store.postings.lists import ChangeFilter, page_of_changes, postings_by_key
from jobmonitor.store.sources.health import find_runs

MOST_CHANGES = 200
_RUNS_PER_PAGE = 20
_CHANGES_PER_PAGE = 100
_LATEST_NEWS = 6
_NEWS_KINDS = (*OPENINGS, ChangeKind.MODIFIED.value, ChangeKind.DELETED.value)
_MOST_LEFT_OPEN = 500


class PostingHistory(NamedTuple):
    posting: Json
    changes: list[Json]  # Oldest first. Failed reads in a row are one change, with their `times`.
    is_cut: bool  # Whether older changes were left out.
    missing: Missing | None  # Set while its closing waits to be confirmed.


class SourceHistory(NamedTuple):
    runs: ResultPage
    points: list[RunPoint]
    latest_news: list[Json]
    missing: list[Missing]  # Postings whose closing waits to be confirmed.
    time_to_close: TimeToClose


def of_posting(workspace: Workspace, source: str, key: str) -> PostingHistory:
    store = workspace.store()
    posting = postings_by_key(store, [(source, key)]).get((source, key))
    if posting is None:
        raise UnknownName(f'The source "{source}" has no posting "{key}". Try a search.')
    steps: list[tuple[Any, int]] = []  # A change, and for how many in a row it stands.
    for kind, group in groupby(history.changes_of(store, source, key), lambda row: row.change):
        alike = list(group)
        if kind == ChangeKind.FETCH_FAILED:
            steps.append((alike[-1], len(alike)))
        else:
            steps += [(change, 1) for change in alike]
    shown = steps[-MOST_CHANGES:]
    whole = history.changes_numbered(store, [change.id for change, _ in shown])
    changes = [whole[change.id] | {"times": times} for change, times in shown]
    missing = None
    if posting["state"] == State.PENDING_DELETE:
        missing = next((m for m in history.find_missing(store, source) if m.id == key), None)
    return PostingHistory(posting, changes, len(steps) > len(shown), missing)


def of_source(workspace: Workspace, name: str, since: float, cursor: int | None) -> SourceHistory:
    """`since` bounds the points, and `cursor` chooses the page of runs."""
    store = workspace.store()
    runs = history.page_of_runs(store, name, cursor, _RUNS_PER_PAGE)
    return SourceHistory(
        runs._replace(items=[_with_missing(run) for run in runs.items]),
        history.points_since(store, name, since),
        _with_postings(store, history.latest_news(store, _NEWS_KINDS, _LATEST_NEWS, name)),
        history.find_missing(store, name),
        history.time_to_close(store, name),
    )


def of_run(
    workspace: Workspace, source: str, run_id: str, cursor: int | None
) -> tuple[Json, ResultPage]:
    """The run, and a page of its changes."""
    store = workspace.store()
    found = list(find_runs(store, source=source, run_id=run_id))
    if not found:
        raise UnknownName(f'The source "{source}" has no run "{run_id}". Its page lists its runs.')
    left_open = history.left_open_by(store, source, run_id, _MOST_LEFT_OPEN)
    run = _with_missing(found[0]) | {"left_open": left_open}
    page = page_of_changes(store, ChangeFilter(source, run_id), cursor, _CHANGES_PER_PAGE)
    return run, page._replace(items=_with_postings(store, page.items))


def latest_runs(workspace: Workspace, names: Iterable[str], most: int) -> dict[str, list[RunPoint]]:
    """For each source, oldest first."""
    return history.latest_points(workspace.store(), names, most)


def _with_missing(run: Json) -> Json:
    """Adds how many postings a complete run missed once more, and left open."""
    unlisted = run["open"] - run["listed"] - run["changes"][ChangeKind.PENDING_DELETE]
    return run | {"still_missing": max(unlisted, 0) if run["discovery_complete"] else 0}


def _with_postings(store: Store, changes: Sequence[Json]) -> list[Json]:
    """Each change with its posting as it is now."""
    now = postings_by_key(store, [(change["source"], change["id"]) for change in changes])
    return [change | {"posting": now[change["source"], change["id"]]} for change in changes]
