"""The past of one posting, source or run, gathered for its page."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from jobmonitor.core.postings.posting import OPENINGS, ChangeKind, State
from jobmonitor.core.shapes import Json, ResultPage, RunPoint
from jobmonitor.core.times import from_iso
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
_WHOLE_SECOND = 0.999  # A run's JSON gives its time rounded down.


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
    missing = history.find_missing(store, name, min(map(_started, runs.items), default=None))
    return SourceHistory(
        runs._replace(items=[_with_missing(run, missing) for run in runs.items]),
        history.points_since(store, name, since),
        _with_postings(store, history.latest_news(store, _NEWS_KINDS, _LATEST_NEWS, name)),
        [each for each in missing if each.closed_at is None],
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
    run = _with_missing(found[0], history.find_missing(store, source, _started(found[0])))
    page = page_of_changes(store, ChangeFilter(source, run_id), cursor, _CHANGES_PER_PAGE)
    return run, page._replace(items=_with_postings(store, page.items))


def latest_runs(workspace: Workspace, names: Iterable[str], most: int) -> dict[str, list[RunPoint]]:
    """For each source, oldest first."""
    return history.latest_points(workspace.store(), names, most)


def _started(run: Json) -> float:
    return from_iso(run["started_at"])


def _with_missing(run: Json, missing: Sequence[Missing]) -> Json:
    """Adds the postings that a complete run missed once more, and left open."""
    if not run["discovery_complete"]:
        return run | {"missing": [], "still_missing": 0}
    at = _started(run) + _WHOLE_SECOND
    named = [each for each in missing if each.waited_through(run["run_id"], at)]
    # Those that have since come back leave no record but this difference.
    unlisted = run["open"] - run["listed"] - run["changes"][ChangeKind.PENDING_DELETE]
    return run | {"missing": named, "still_missing": max(len(named), unlisted)}


def _with_postings(store: Store, changes: Sequence[Json]) -> list[Json]:
    """Each change with its posting as it is now."""
    now = postings_by_key(store, [(change["source"], change["id"]) for change in changes])
    return [change | {"posting": now[change["source"], change["id"]]} for change in changes]
