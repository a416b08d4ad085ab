"""Reading the postings that pass a filter, a batch at a time.

- `candidates` lists them in SQL. Whatever part of a rule SQL leaves open is decided here, by the
  code that decides alerts, so a list and an alert always agree.
- Only as much of each posting is read as the caller and the rules need.
- Postings that share a place, a pay or a title share the result for that part of a rule.
"""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import replace
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    Row,
    Select,
    bindparam,
    case,
    func,
    null,
    select,
    type_coerce,
)

from jobmonitor.core.alerts.rules import FILTERS, Rule
from jobmonitor.core.postings.content import thinness, title_of
from jobmonitor.core.shapes import Json
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import Reading, Spot, places_from_json, read
from jobmonitor.matching.thin import could_match, surely_matches
from jobmonitor.store.database import Store
from jobmonitor.store.packing import unpack
from jobmonitor.store.postings.candidates import CandidateQuery
from jobmonitor.store.postings.filters import EDITS, REMOTE, PostingFilter, Thin, unindexed
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import changes, facts, marks, postings, sources, versions
from jobmonitor.store.shapes import posting_json

_NO_CONDITION = Rule(FILTERS, ())
_MOST_REMEMBERED = 10_000
_FIRST_BATCH = 64
_LARGEST_BATCH = 100_000
_TO_SPARE = 1.25  # A batch is this much larger than the estimate.
_READ_AT_ONCE = 256


class Detail(IntEnum):
    """How much of each posting is read."""

    KEY = 0
    FACTS = 1
    PLACES = 2
    CONTENT = 3
    WHOLE = 4


def walk(
    store: Store,
    conn: Connection,
    wanted: PostingFilter,
    detail: Detail,
    cursor: int | None = None,
    limit: int | None = None,
) -> Iterator[tuple[int, Row[Any]]]:
    """Each match with its cursor. With `as_of`, its content is what it was then."""
    wanted = with_text_as_rule(wanted)
    now = store.clock() if wanted.as_of is None else wanted.as_of
    candidates = CandidateQuery(store, conn, wanted, now)
    check: _RuleCheck | _ThinCheck
    if wanted.thin:
        check = _ThinCheck(wanted, now)
    else:
        check = _RuleCheck(wanted, now, is_shortlisted=candidates.is_shortlisted)
    if check.is_needed:
        detail = max(detail, Detail.CONTENT if check.needs_content else Detail.PLACES)
    query = by_key(detail, in_the_past=wanted.as_of is not None)
    all_match, tried, matched = not check.is_needed, 0, 0
    while True:
        size = _batch_size(limit, tried, matched, all_match=all_match)
        chosen = candidates.batch(cursor, size)
        for part in batches(chosen, min(limit or _READ_AT_ONCE, _READ_AT_ONCE)):
            found = part
            if detail > Detail.KEY:
                found = [*conn.execute(query, {"pks": [pk for pk, _ in part], "moment": now}).all()]
            rows = {row[0]: row for row in found}
            for pk, position in part:
                if all_match or check.passes(rows[pk]):
                    yield position, rows[pk]
                    matched += 1
                    if matched == limit:
                        return
        if len(chosen) < size:
            return
        cursor, tried = chosen[-1].position, tried + size


def with_text_as_rule(wanted: PostingFilter) -> PostingFilter:
    """The index knows neither past texts nor missing ones, so for those a search is a rule."""
    if (wanted.as_of is None and not wanted.thin) or not (wanted.text or "").strip():
        return wanted
    return replace(wanted, text=None, rules=(*wanted.rules, Rule(FILTERS, (), search=wanted.text)))


@cache
def by_key(detail: Detail, *, in_the_past: bool = False) -> Select[Any]:
    """Takes `pks`, and for the past a `moment`. Short of WHOLE, rows have the same columns."""
    version = _version_then() if in_the_past else postings.c.version
    content: ColumnElement[Any] = versions.c.content
    if detail < Detail.CONTENT:  # It is then needed only to derive facts that are not stored.
        stored = select(content).where(versions.c.id == version).correlate(postings)
        content = case((facts.c.version.is_(None), stored.scalar_subquery()))
    # Left packed, since many postings have the same places.
    places = type_coerce(facts.c.places, LargeBinary) if detail >= Detail.PLACES else null()
    query = (
        select(*postings.c["pk", "first_seen"], *sources.c["name", "last_applied", "watched"])
        .add_columns(facts.c.body.label("facts"), facts.c.company, postings.c.title)
        .add_columns(content.label("content"), places.label("places"))
        .select_from(postings)
        .outerjoin(sources, sources.c.id == postings.c.source_id)
        .outerjoin(facts, facts.c.version == version)
        .where(postings.c.pk.in_(bindparam("pks", expanding=True)))
    )
    if detail >= Detail.CONTENT:
        query = query.outerjoin(versions, versions.c.id == version)
    if detail >= Detail.WHOLE:
        query = (
            query.add_columns(
                *(c for c in postings.c if c.name not in ("pk", "first_seen", "title"))
            )
            .add_columns(*marks.c["mark", "note"])
            .add_columns(marks.c.at.label("marked_at"))
            .outerjoin(marks, marks.c.posting_pk == postings.c.pk)
        )
    return query


def rows_of(conn: Connection, pks: Collection[int], detail: Detail) -> Iterator[Row[Any]]:
    """The postings with these keys, oldest first."""
    for batch in batches(sorted(pks), _READ_AT_ONCE):
        yield from sorted(conn.execute(by_key(detail), {"pks": batch}), key=lambda row: row.pk)


def json_of(row: Row[Any]) -> Json:
    return posting_json(row.name, row._mapping, row.content, row.last_applied)


def reading_of(row: Row[Any]) -> Reading:
    """Where the row has no content, that of the reading is only the title."""
    content = row.content or ({"title": row.title} if row.title else {})
    if row.facts is None or row.places is None:  # They are being derived again.
        return read(content)
    return Reading(content, row.facts, *_unpacked(row.places))


@lru_cache(maxsize=1024)
def _unpacked(places: bytes) -> tuple[tuple[Spot, ...], str | None]:
    return places_from_json(unpack(places))


def _version_then() -> ColumnElement[int]:
    """A posting's version at `moment`: the one that its next edit replaced, or else today's.

    Reading a detail page late is no edit, so that version may say more than was known then.
    """
    replaced = (
        select(changes.c.before)
        .where(changes.c.posting_pk == postings.c.pk, unindexed(changes.c.change).in_(EDITS))
        .where(unindexed(changes.c.at) > bindparam("moment"))
        .order_by(changes.c.id)
        .limit(1)
        .correlate(postings)
    )
    return func.coalesce(replaced.scalar_subquery(), postings.c.version)


def _batch_size(limit: int | None, tried: int, matched: int, *, all_match: bool) -> int:
    """How many candidates to fetch next: enough to reach the limit in one more query.

    Each query is slow to start, but rows that are fetched and never used cost time too.
    """
    if limit is None:  # The caller may stop at any time.
        size = 16 * tried + _FIRST_BATCH
    elif all_match:
        size = limit - matched
    else:
        tries_per_match = (tried + 1) / (matched + 1)
        size = int(_TO_SPARE * (limit - matched) * tries_per_match) + _FIRST_BATCH
    return min(size, _LARGEST_BATCH)


class ChosenPlaces:
    """Those of a posting's places that meet all of a search's own conditions on places.

    So "Germany" and "remote" find remote work in Germany, not "Berlin; Remote, United States".
    """

    def __init__(self, wanted: PostingFilter, now: float) -> None:
        self._now, self._is_remote = now, REMOTE in wanted.places
        self._keys = set(wanted.places) - {REMOTE}
        typed = (_on_places(rule) for rule in wanted.rules if rule.name == FILTERS)
        self._typed = [rule for rule in typed if rule != _NO_CONDITION]
        self.narrows = bool(wanted.places or self._typed)
        self._results: dict[Hashable, list[Spot]] = {}

    def of(self, row: Row[Any]) -> list[Spot]:
        subject = row.places if row.facts else row.pk
        if subject not in self._results:
            if len(self._results) >= _MOST_REMEMBERED:
                self._results.clear()
            reading = reading_of(row)
            self._results[subject] = [s for s in reading.places if self._holds(reading, s)]
        return self._results[subject]

    def _holds(self, reading: Reading, spot: Spot) -> bool:
        if not self._keys.issubset(spot.keys) or (self._is_remote and not spot.remote):
            return False
        alone = replace(reading, places=(spot,))
        return all(matches(rule, "", alone, self._now) for rule in self._typed)


class _RulePart(NamedTuple):
    """Some of a rule's keys. Postings with the same `subject` get the same result."""

    rule: Rule
    subject: Callable[[Row[Any]], Hashable]
    needs_content: bool
    results: dict[Hashable, bool]


class _RuleCheck:
    """Decides the parts of the rules that SQL left open."""

    def __init__(self, wanted: PostingFilter, now: float, *, is_shortlisted: bool) -> None:
        """SQL has decided the sources of `wanted.rules` and, if shortlisted, most facts."""
        self._now, self._any_rule = now, wanted.any_rule
        self._parts = [
            part
            for rule in wanted.rules
            for part in _parts(_unsettled(rule) if is_shortlisted else rule)
            if part.rule != _NO_CONDITION
        ]
        self._chosen = ChosenPlaces(wanted, now) if wanted.places else None
        self.is_needed = bool(self._parts or self._any_rule or self._chosen)
        self.needs_content = bool(self._any_rule) or any(p.needs_content for p in self._parts)
        self.needs_content |= wanted.as_of is not None  # The title may have been another.

    def passes(self, row: Row[Any]) -> bool:
        if self._chosen and not self._chosen.of(row):
            return False
        reading = None
        for rule, subject, _, results in self._parts:
            key = subject(row) if row.facts else row.pk
            if key not in results:
                if len(results) >= _MOST_REMEMBERED:
                    results.clear()
                reading = reading or reading_of(row)
                results[key] = matches(rule, row.name, reading, self._now)
            if not results[key]:
                return False
        if not self._any_rule:
            return True
        reading = reading or reading_of(row)
        return any(matches(rule, row.name, reading, self._now) for rule in self._any_rule)


class _ThinCheck:
    is_needed = needs_content = True

    def __init__(self, wanted: PostingFilter, now: float) -> None:
        self._wanted, self._now = wanted, now

    def passes(self, row: Row[Any]) -> bool:
        wanted, posting = self._wanted, (row.name, reading_of(row), self._now)
        if not thinness(row.content):
            return False
        if not all(could_match(rule, *posting) for rule in wanted.rules):
            return False
        chosen = [rule for rule in wanted.any_rule if could_match(rule, *posting)]
        if wanted.any_rule and not chosen:
            return False
        if wanted.thin is Thin.COULD_MATCH:
            return True
        if chosen and not any(surely_matches(rule, *posting) for rule in chosen):
            return True
        return not all(surely_matches(rule, *posting) for rule in wanted.rules)


def _unsettled(rule: Rule) -> Rule:
    from jobmonitor.matching.shortlist import unsettled

    return unsettled(rule)


def _on_places(rule: Rule) -> Rule:
    places = {key: terms for key, terms in rule.terms.items() if key.endswith("location")}
    return replace(
        _NO_CONDITION,
        terms=places,
        near=rule.near,
        remote_from=rule.remote_from,
        require=("location",) if "location" in rule.require else (),
    )


def _roles_need_text(rule: Rule) -> bool:
    """As "Python developer" does, which finds Python anywhere in a posting."""
    from jobmonitor.matching.roles import role_term

    terms = (*rule.terms.get("role", ()), *rule.terms.get("not_role", ()))
    return any(role_term(term).needs for term in terms)


def _title_and_roles(row: Row[Any]) -> Hashable:
    title = title_of(row.content) if row.content else row.title
    return title, row.facts["level"], *row.facts["roles"]


def _parts(rule: Rule) -> Iterator[_RulePart]:
    """Together they match what the rule does. Many postings share a place, a pay or a title."""
    titles = {key: terms for key, terms in rule.terms.items() if key.endswith(("title", "role"))}
    if _roles_need_text(rule):
        titles = {key: titles[key] for key in titles.keys() & {"all_title", "not_title"}}
    where = _on_places(rule)
    yield _RulePart(where, lambda row: row.places, False, {})
    if rule.min_salary:
        pay = replace(_NO_CONDITION, min_salary=rule.min_salary, convert_pay=rule.convert_pay)
        yield _RulePart(pay, lambda row: orjson.dumps(row.facts["pay"]), False, {})
    yield _RulePart(replace(_NO_CONDITION, terms=titles), _title_and_roles, False, {})
    rest = replace(
        rule,
        name=FILTERS,
        channels=(),
        on=_NO_CONDITION.on,
        digest=None,
        sources=(),
        tags=(),
        tagged=frozenset(),
        terms={
            key: terms for key, terms in rule.terms.items() if key not in {*where.terms, *titles}
        },
        near=(),
        remote_from=(),
        min_salary=None,
        convert_pay=_NO_CONDITION.convert_pay,
        require=tuple(name for name in rule.require if name != "location"),
    )
    yield _RulePart(rest, lambda row: row.pk, True, {})
