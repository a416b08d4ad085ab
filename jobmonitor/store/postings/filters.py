"""What a list of postings can be filtered by, and the SQL condition for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, false, func, select

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.postings.posting import OPENINGS, ChangeKind, State
from jobmonitor.store.schema import (
    HELD_BACK,
    NOT_ACTIVE,
    NOT_MARKET,
    NOT_WATCHED,
    changes,
    marks,
    postings,
    sources,
)

SHOWN_BY_DEFAULT = (State.ACTIVE, State.PENDING_DELETE, State.RESTORE_PENDING)
REMOTE = "remote"
EDITS = (ChangeKind.MODIFIED.value, ChangeKind.RESTORED.value)


class News(NamedTuple):
    """Changes of some kinds that were no part of a baseline."""

    kinds: tuple[str, ...]
    since: float | None = None
    after: int | None = None  # The id of a change. Ids grow in commit order, unlike times.


class Thin(Enum):
    """In place of the matches, list the thin postings that..."""

    COULD_MATCH = auto()
    UNDECIDED = auto()


@dataclass(frozen=True, slots=True)
class PostingFilter:
    text: str | None = None
    source: str | None = None
    state: str | None = None  # None is the open list, unless `as_of` or `mark` is set.
    unclosed: bool = False  # With a `state` of all: leave out those that are closed.
    since: float | None = None  # First seen at or after.
    id: str | None = None
    news_only: bool = False  # Leave out those that only a baseline brought.
    rules: tuple[Rule, ...] = ()  # All must match.
    any_rule: tuple[Rule, ...] = ()  # One must match, if there are any.
    news: News | None = None  # It had such a change.
    as_of: float | None = None  # Open at that time, and as it read then.
    closed_too: bool = False  # With `as_of`: also those that had closed by then.
    marks: tuple[str, ...] = ()
    held_back: bool = False  # New and wanted, and yet not announced.
    places: tuple[str, ...] = ()  # Keys of areas, and REMOTE. One of its places is all of them.
    order: str = "changed"
    thin: Thin | None = None

    @property
    def has_rules(self) -> bool:
        return bool(self.rules or self.any_rule or self.places)


def id_of_source(name: Any) -> ColumnElement[Any]:
    named = sources.alias("named")
    return select(named.c.id).where(named.c.name == name).scalar_subquery()


def unindexed(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """The same value, which no planner will read through the column's index and then sort."""
    return column.concat("") if isinstance(column.type, Text) else column + 0


def conditions(wanted: PostingFilter) -> Iterator[Any]:
    """All but those on sources and on words."""
    yield from in_state(wanted)
    if wanted.unclosed:
        yield unindexed(postings.c.state) != State.DELETED.value
    if wanted.id is not None:
        yield unindexed(postings.c.id) == wanted.id
    if wanted.since is not None:
        yield unindexed(postings.c.first_seen) >= wanted.since
    if wanted.news_only:
        opened = unindexed(changes.c.change).in_(OPENINGS)
        own = changes.c.posting_pk == postings.c.pk
        yield select(changes.c.id).where(own, opened, ~changes.c.silent).exists()
    if news := wanted.news:
        had = select(changes.c.id).where(changes.c.posting_pk == postings.c.pk, ~changes.c.silent)
        had = had.where(unindexed(changes.c.change).in_(news.kinds))
        had = had.where(unindexed(changes.c.at) >= (news.since or 0))
        yield had.where(unindexed(changes.c.id) > (news.after or 0)).exists()
        if news.since is not None and news.kinds == OPENINGS and wanted.order == "opened":
            yield postings.c.opened_at >= news.since  # Ends the walk along that order's index.
    if wanted.as_of is not None:
        yield unindexed(postings.c.first_seen) <= wanted.as_of
        if not wanted.closed_too:
            yield _was_not_closed(wanted.as_of)
    if wanted.held_back:
        yield HELD_BACK
    if wanted.marks:
        yield unindexed(postings.c.pk).in_(marked(wanted.marks))
    elif _is_open_list(wanted) and not wanted.held_back:
        yield postings.c.pk.not_in(marked(("hidden",)))


def in_state(wanted: PostingFilter) -> list[Any]:
    state = postings.c.state
    if _is_open_list(wanted):
        is_shown = state.in_([shown.value for shown in SHOWN_BY_DEFAULT])
        # A posting that is held back may be listed without ever having opened.
        is_listed = postings.c.seen_at.is_(None)
        return [is_shown | is_listed if wanted.held_back else is_shown]
    if wanted.state in (None, "all"):
        return [] if wanted.held_back else [state != State.REMEMBERED.value]
    return [state == wanted.state, *([NOT_ACTIVE] if is_rare_state(wanted.state) else [])]


def _is_open_list(wanted: PostingFilter) -> bool:
    return wanted.state is None and wanted.as_of is None and not wanted.marks


def is_rare_state(state: str | None) -> bool:
    return state not in (None, "all", State.ACTIVE)


def of_sources(wanted: PostingFilter, source_id: ColumnElement[Any]) -> Iterator[Any]:
    if wanted.source is not None:
        yield source_id == id_of_source(wanted.source)
    elif _is_open_list(wanted) or (wanted.as_of is not None and not wanted.closed_too):
        # A source that is no longer watched closes nothing, so its postings only seem open.
        unwatched = select(sources.c.id).where(NOT_WATCHED)
        if wanted.as_of is not None:
            unwatched = unwatched.where(sources.c.last_applied < wanted.as_of)
        yield source_id.not_in(unwatched)
    yield from (source_id.in_(ids) for ids in sources_of_rules(wanted))


def sources_of_rules(wanted: PostingFilter) -> Iterator[Select[Any]]:
    for rule in wanted.rules:
        if rule.sources:
            yield select(sources.c.id).where(sources.c.name.in_(rule.sources))
        if rule.tags:
            in_market = sources.c.market if rule.has_market_tag else false()
            yield select(sources.c.id).where(sources.c.name.in_(rule.tagged) | in_market)
        if rule.without_market:
            yield select(sources.c.id).where(NOT_MARKET)
        if boards := boards_named(rule):
            yield select(sources.c.id).where(sources.c.name.in_(boards))
    if wanted.any_rule and all(rule.without_market for rule in wanted.any_rule):
        yield select(sources.c.id).where(NOT_MARKET)
    are_listed = (
        rule.sources or (rule.tags and not rule.has_market_tag) for rule in wanted.any_rule
    )
    if wanted.any_rule and all(are_listed):
        names = {name for rule in wanted.any_rule for name in rule.sources or rule.tagged}
        yield select(sources.c.id).where(sources.c.name.in_(names))


def boards_named(rule: Rule) -> set[str]:
    """The sources of its `company` terms, if each of them names one."""
    named = [BoardCompany.named_by(term) for term in rule.terms.get("company", ())]
    return {each.source for each in named if each} if all(named) else set()


def marked(names: tuple[str, ...]) -> Select[Any]:
    return select(marks.c.posting_pk).where(marks.c.mark.in_(names))


def _was_not_closed(moment: float) -> ColumnElement[bool]:
    """Its last opening or closing until then was no closing."""
    last = (
        select(changes.c.change)
        .where(changes.c.posting_pk == postings.c.pk, unindexed(changes.c.at) <= moment)
        .where(unindexed(changes.c.change).in_([*OPENINGS, ChangeKind.DELETED.value]))
        .order_by(changes.c.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    return func.coalesce(last, "") != ChangeKind.DELETED.value
