"""Questions about postings, changes and runs. Each filter is checked here, whoever asks."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from typing import TypeAlias, TypedDict

from jobmonitor.api.rules import chosen_rules
from jobmonitor.api.workspace import Workspace, unknown_name
from jobmonitor.config.values import seconds
from jobmonitor.core.errors import UserError
from jobmonitor.core.rules import matches
from jobmonitor.core.times import from_iso
from jobmonitor.store import health, postings
from jobmonitor.store.postings import KINDS, STATES, ChangeFilter, Page, PostingFilter
from jobmonitor.store.shapes import Json

Since: TypeAlias = str | date | timedelta

_LARGEST_LIMIT = 10**9


class JobFilters(TypedDict, total=False):
    """Every filter on postings. None is the same as leaving one out."""

    text: str | None
    source: str | None
    state: str | None
    since: Since | None
    rule: str | None


class ChangeFilters(TypedDict, total=False):
    source: str | None
    kind: str | Iterable[str] | None
    since: Since | None


class JobQuery:
    """The postings that pass the filters, the latest to be added or edited first."""

    def __init__(
        self, workspace: Workspace, filters: JobFilters, *, news_only: bool = False
    ) -> None:
        """`news_only` leaves out the postings that only a baseline brought."""
        _check_names(filters, JobFilters.__annotations__)
        state, rule = filters.get("state"), filters.get("rule")
        self.wanted = PostingFilter(
            text=filters.get("text"),
            source=workspace.known_source(filters.get("source")),
            state=None if state is None else _one_of("state", state, STATES),
            since=_moment(filters.get("since"), workspace.clock()),
            news_only=news_only,
        )
        self._rule = None if rule is None else chosen_rules(workspace, rule)[0]
        self._store = workspace.store()

    def find(self, limit: int | None = None) -> Iterator[Json]:
        """Read from the database as they are iterated over."""
        _check_limit(limit)
        if self._rule is None:
            return postings.find_postings(self._store, self.wanted, limit)
        # The database knows nothing of rules, so it cannot tell how many rows fill the limit.
        return islice(self._matching(postings.find_postings(self._store, self.wanted)), limit)

    def page(self, cursor: int | None, size: int) -> Page:
        """With a rule, a page may be short though more follow."""
        page = postings.page_of_postings(self._store, self.wanted, cursor, size)
        return page._replace(items=list(self._matching(page.items)))

    def _matching(self, found: Iterable[Json]) -> Iterator[Json]:
        now = self._store.clock()
        for posting in found:
            if self._rule is None or matches(self._rule, posting["source"], posting, now):
                yield posting


class ChangeQuery:
    """The changes that pass the filters, oldest first."""

    def __init__(self, workspace: Workspace, filters: ChangeFilters) -> None:
        _check_names(filters, ChangeFilters.__annotations__)
        kind = filters.get("kind") or ()
        kinds = [kind] if isinstance(kind, str) else kind
        self._wanted = ChangeFilter(
            source=workspace.known_source(filters.get("source")),
            kinds=tuple(_one_of("kind", each, KINDS) for each in kinds),
            since=_moment(filters.get("since"), workspace.clock()),
        )
        self._store = workspace.store()

    def find(self, limit: int | None = None) -> Iterator[Json]:
        """With a `limit`, the latest so many."""
        _check_limit(limit)
        return postings.find_changes(self._store, self._wanted, limit)

    def page(self, cursor: int | None, size: int) -> Page:
        return postings.page_of_changes(self._store, self._wanted, cursor or 0, size)


def find_runs(
    workspace: Workspace, *, source: str | None, run_id: str | None, limit: int | None
) -> Iterable[Json]:
    """Runs with their evidence, oldest first; with a `limit`, the latest so many."""
    source = workspace.known_source(source)
    found = health.find_runs(workspace.store(), source=source, run_id=run_id, limit=limit)
    if run_id is None:
        return found
    runs = list(found)
    if not runs:
        raise UserError(f'There is no run "{run_id}". `jobmonitor runs` lists them.')
    return runs


def _moment(since: Since | None, now: float) -> float | None:
    if since is None:
        return None
    if isinstance(since, timedelta):
        return now - since.total_seconds()
    with suppress(ValueError):
        return from_iso(str(since))
    with suppress(ValueError):
        return now - seconds(since)
    raise UserError("`since` must be an age such as 7d or 30d, or a date such as 2026-05-01.")


def _one_of(name: str, value: str, allowed: Collection[str]) -> str:
    if value not in allowed:
        raise UserError(f"`{name}` must be one of {', '.join(allowed)}.")
    return value


def _check_names(filters: Iterable[str], known: Collection[str]) -> None:
    for name in filters:
        if name not in known:
            raise unknown_name("filter", name, known)


def _check_limit(limit: int | None) -> None:
    if limit is not None and not (isinstance(limit, int) and 1 <= limit <= _LARGEST_LIMIT):
        raise UserError(f"`limit` must be a whole number from 1 to {_LARGEST_LIMIT}.")
