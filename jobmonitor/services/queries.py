"""Questions about postings, changes and runs, and how a list divides by place, level and so on.

Each filter is checked here, so a command, a page and a program get the same answer or error.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple, TypeAlias, TypedDict

from jobmonitor.config import Source
from jobmonitor.config.conditions import KEYS
from jobmonitor.config.values import seconds
from jobmonitor.core.alerts.rules import UNSTATED, Rule
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.posting import KINDS, MARKS, OPENINGS, STATES, ChangeKind, State
from jobmonitor.core.shapes import Json, ResultPage
from jobmonitor.core.times import from_iso
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import Reading
from jobmonitor.services.companies import employers_of
from jobmonitor.services.rules import RuleResult, chosen_rules, rule_from, verdicts
from jobmonitor.services.texts import Unjudged, unjudged
from jobmonitor.services.workspace import Workspace, unknown_name
from jobmonitor.store.postings import candidates, lists
from jobmonitor.store.postings.filters import REMOTE as REMOTE
from jobmonitor.store.postings.filters import News, PostingFilter
from jobmonitor.store.postings.lists import ChangeFilter, Outline
from jobmonitor.store.sources import health

NAMES = ("role", "country", "city", "remote", "level", "sponsorship", "company", "tags")

Since: TypeAlias = str | date | timedelta
Terms: TypeAlias = str | Iterable[str] | None

ORDERS = tuple(candidates.ORDERS)
ANY_RULE = "*"
STATED = "stated"
_PLACE_KEY = re.compile(r"country:[A-Z]{2}|city:\d{1,10}|remote")
_LARGEST_LIMIT = 10**9


class Facets(NamedTuple):
    """For each of `NAMES`, its values with their counts, the commonest first.

    A country or a city is its key, and a company is an `Employer`.
    """

    counts: dict[str, list[tuple[Any, int]]]
    postings: int  # How many were counted.
    more: bool  # Whether there are further matches, which were not.
    paying: list[Reading]  # Those that state their pay.


class JobFilters(TypedDict, total=False):
    """Every filter on postings. None is the same as leaving one out."""

    text: str | None
    source: str | None
    state: str | None
    since: Since | None
    new: Since | None
    closed: Since | None
    as_of: Since | None
    mark: Terms
    held_back: bool | None
    place: Terms
    pay: str | None
    rule: str | None
    order: str | None
    # The keys of a rule, for type checkers. `config.conditions` declares them.
    search: str | None
    role: Terms
    not_role: Terms
    title: Terms
    all_title: Terms
    not_title: Terms
    company: Terms
    not_company: Terms
    department: Terms
    not_department: Terms
    description: Terms
    not_description: Terms
    location: Terms
    not_location: Terms
    near: Terms
    remote_from: Terms
    workplace: Terms
    level: Terms
    not_level: Terms
    max_years: int | None
    sponsorship: str | None
    employment: Terms
    min_salary: str | None
    convert_pay: bool | None
    max_age: str | None
    require: Terms
    sources: Terms
    tags: Terms


class ChangeFilters(TypedDict, total=False):
    source: str | None
    kind: str | Iterable[str] | None
    since: Since | None


class Count(NamedTuple):
    postings: int
    more: bool  # Counting stopped here.


class JobQuery:
    """The postings that pass the filters; by default the latest to be added or edited first."""

    def __init__(
        self, workspace: Workspace, filters: Mapping[str, Any], *, news_only: bool = False
    ) -> None:
        """`filters` are `JobFilters`. `news_only` leaves out what only a baseline brought."""
        _check_names(filters, JobFilters.__annotations__)
        given = {name: value for name, value in filters.items() if value not in (None, (), [])}
        rules = _named_rules(workspace, given.get("rule"))
        rules, any_rule = ([], rules) if len(rules) > 1 else (rules, [])
        if keys := {name: value for name, value in given.items() if name in KEYS}:
            rules.append(rule_from(workspace, keys))
        if "pay" in given:
            rules.append(_pay_rule(workspace, given["pay"]))
        state = given.get("state", State.DELETED.value if "closed" in given else None)
        now = workspace.clock()
        self.wanted = PostingFilter(
            text=given.get("text"),
            source=workspace.known_source(given.get("source")),
            state=None if state is None else _one_of("state", state, STATES),
            since=_moment("since", given.get("since"), now),
            news_only=news_only,
            rules=tuple(rules),
            any_rule=tuple(any_rule),
            news=_news(given, now),
            as_of=_moment("as_of", given.get("as_of"), now),
            marks=_some_of("mark", given.get("mark"), MARKS),
            held_back=bool(given.get("held_back")),
            places=_places(given.get("place")),
            order=_one_of("order", given.get("order", ORDERS[0]), ORDERS),
        )
        self._workspace, self._store = workspace, workspace.store()

    def find(self, limit: int | None = None) -> Iterator[Json]:
        """Read from the database as they are iterated over."""
        _check_limit(limit)
        return lists.find_postings(self._store, self.wanted, limit)

    def page(self, cursor: int | None, size: int) -> ResultPage:
        """A cursor belongs to the order that gave it."""
        return lists.page_of_postings(self._store, self.wanted, cursor, size)

    def count(self, most: int = 2_000) -> Count:
        found = lists.count_postings(self._store, self._unordered(), most + 1)
        return Count(min(found, most), more=found > most)

    def unjudged(self, *, fetch: bool = True) -> Unjudged | None:
        """The postings that could not be judged without their texts."""
        return unjudged(self._workspace, self.wanted, fetch=fetch)

    def facets(self, most: int = 2_000, matches: Iterable[Json] | None = None) -> Facets:
        """How the latest `most` matches divide by place, level, company and so on.

        A caller that has already read all the `matches` may give them.
        """
        keys = None if matches is None else [(each["source"], each["id"]) for each in matches]
        found = lists.find_outlines(self._store, self._unordered(), most + 1, keys)
        sources = self._workspace.config(required=False).sources
        return count_facets(found[:most], sources, more=len(found) > most)

    @property
    def is_quick_to_count(self) -> bool:
        """Whether indexes decide it, with no look at each posting or its history."""
        return not (self.wanted.has_rules or self.wanted.news or self.wanted.as_of)

    def why(self, source: str, posting_id: str) -> list[RuleResult]:
        """How one posting fares with `rule`, and with the rule keys among the filters."""
        now = self._store.clock() if self.wanted.as_of is None else self.wanted.as_of
        return verdicts(self._workspace, self.wanted.rules, source, posting_id, now)

    def _unordered(self) -> PostingFilter:
        return replace(self.wanted, order=ORDERS[0])


class ChangeQuery:
    """The changes that pass the filters, oldest first."""

    def __init__(self, workspace: Workspace, filters: ChangeFilters) -> None:
        _check_names(filters, ChangeFilters.__annotations__)
        self._wanted = ChangeFilter(
            source=workspace.known_source(filters.get("source")),
            kinds=_some_of("kind", filters.get("kind"), KINDS),
            since=_moment("since", filters.get("since"), workspace.clock()),
        )
        self._store = workspace.store()

    def find(self, limit: int | None = None) -> Iterator[Json]:
        """With a `limit`, the latest so many."""
        _check_limit(limit)
        return lists.find_changes(self._store, self._wanted, limit)

    def page(self, cursor: int | None, size: int) -> ResultPage:
        return lists.page_of_changes(self._store, self._wanted, cursor or 0, size)


def find_runs(
    workspace: Workspace,
    *,
    source: str | None,
    run_id: str | None,
    limit: int | None,
    since: Since | None = None,
) -> Iterable[Json]:
    """Runs with their evidence, oldest first; with a `limit`, the latest so many."""
    source = workspace.known_source(source)
    found = health.find_runs(workspace.store(), source=source, run_id=run_id, limit=limit)
    if (start := _moment("since", since, workspace.clock())) is not None:
        found = (run for run in found if from_iso(run["last_started_at"]) >= int(start))
    if run_id is None:
        return found
    runs = list(found)
    if not runs:
        raise UserError(f'There is no run "{run_id}". `jobmonitor runs` lists them.')
    return runs


def count_facets(found: Sequence[Outline], sources: Mapping[str, Source], *, more: bool) -> Facets:
    values: dict[str, list[Any]] = {name: [] for name in NAMES}
    employers = employers_of(Counter((each.company, each.source) for each in found), sources)
    tags = {tag.casefold(): tag for source in sources.values() for tag in source.tags}
    for source, company, reading, places in found:
        facts, keys = reading.facts, {key for place in places for key in place.keys}
        values["company"].append(employers[company, source])
        if source in sources:
            values["tags"] += {tags[tag.casefold()] for tag in sources[source].tags}
        values["country"] += (key for key in keys if key.startswith("country:"))
        values["city"] += (key for key in keys if key.startswith("city:"))
        values["remote"].append("yes" if any(place.remote for place in places) else "no")
        values["role"] += facts["roles"]
        values["level"].append(facts["level"] or UNSTATED)
        values["sponsorship"].append(facts["sponsorship"] or UNSTATED)
    paying = [each.reading for each in found if each.reading.facts["pay"]]
    return Facets({name: _ranked(values[name]) for name in NAMES}, len(found), more, paying)


def count_paying(workspace: Workspace, found: Facets, least: str) -> int:
    """How many of those that were counted pass the filter `pay=least`."""
    rule, now = _pay_rule(workspace, least), workspace.clock()
    return sum(matches(rule, "", reading, now) for reading in found.paying)


def _pay_rule(workspace: Workspace, least: str) -> Rule:
    """Unlike `min_salary`, this keeps no posting that states no pay."""
    enough = {} if least == STATED else {"min_salary": least}
    return rule_from(workspace, {"require": "salary", **enough})


def _places(given: Terms) -> tuple[str, ...]:
    keys = tuple([given] if isinstance(given, str) else given or ())
    if len(keys) > 10 or not all(map(_PLACE_KEY.fullmatch, keys)):
        raise UserError(f"`place` is {REMOTE}, a country such as country:DE, or a facet's city.")
    return keys


def _ranked(values: Iterable[Any]) -> list[tuple[Any, int]]:
    return sorted(Counter(values).items(), key=lambda pair: (-pair[1], pair[0]))


def _named_rules(workspace: Workspace, name: str | None) -> list[Rule]:
    """Without rules, every posting is a match."""
    if name is None or (name == ANY_RULE and not has_rules(workspace)):
        return []
    return chosen_rules(workspace, None if name == ANY_RULE else name)


def has_rules(workspace: Workspace) -> bool:
    return bool(workspace.config(required=False).written.get("alerts"))


def _news(given: Mapping[str, Any], now: float) -> News | None:
    """New means opened or reopened while we watched. A baseline is not new."""
    if "closed" not in given:
        return News(OPENINGS, _moment("new", given["new"], now)) if "new" in given else None
    if "new" in given:
        raise UserError("Give `new` or `closed`, not both.")
    return News((ChangeKind.DELETED.value,), _moment("closed", given["closed"], now))


def _moment(name: str, since: Since | None, now: float) -> float | None:
    if since is None:
        return None
    if isinstance(since, timedelta):
        return now - since.total_seconds()
    with suppress(ValueError):
        return from_iso(str(since))
    with suppress(ValueError):
        return now - seconds(since)
    raise UserError(f"`{name}` must be an age such as 7d or 30d, or a date such as 2026-05-01.")


def _one_of(name: str, value: str, allowed: Collection[str]) -> str:
    if value not in allowed:
        raise UserError(f"`{name}` must be one of {', '.join(allowed)}.")
    return value


def _some_of(name: str, values: Terms, allowed: Collection[str]) -> tuple[str, ...]:
    listed = [values] if isinstance(values, str) and values else values or ()
    return tuple(_one_of(name, value, allowed) for value in listed)


def _check_names(filters: Iterable[str], known: Collection[str]) -> None:
    for name in filters:
        if name not in known:
            raise unknown_name("filter", name, known)


def _check_limit(limit: int | None) -> None:
    if limit is not None and not (isinstance(limit, int) and 1 <= limit <= _LARGEST_LIMIT):
        raise UserError(f"`limit` must be a whole number from 1 to {_LARGEST_LIMIT}.")
