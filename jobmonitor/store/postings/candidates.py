"""The SQL that lists the candidates for a filter, in order, without reading their content.

- A list follows the index of its order, and stops when the page is full.
- That is slow when few postings match. So if one condition alone leaves only a few, those are
  read first, and then sorted.
- Rules only narrow the candidates here, through the search index. `walking` decides them.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, func, select, tuple_

from jobmonitor.core.postings.posting import OPENINGS, State
from jobmonitor.matching.labels import EVERYTHING, Clause, all_of, any_of, label, searched
from jobmonitor.store.database import Store
from jobmonitor.store.postings import search
from jobmonitor.store.postings.filters import (
    REMOTE,
    PostingFilter,
    Thin,
    conditions,
    id_of_source,
    in_state,
    is_rare_state,
    marked,
    of_sources,
    sources_of_rules,
    unindexed,
)
from jobmonitor.store.schema import EDITED, HELD_BACK, NEWS, changes, facts, postings, sources

# Each limit chooses between two plans, which give the same rows.
_MOST_TO_READ_FIRST = 500  # A smaller set is read first, and searched one posting at a time.
_MOST_TO_SORT = 10_000  # A smaller set is sorted, in place of following the order's index.
_MOST_TO_FILTER_BY = 20_000  # A smaller set is gathered, and narrows the index that is followed.
_LARGEST_PAGE = 1_500  # A larger batch gathers every search hit, and a page only the newest.
_NEWEST_HITS = 10_000  # How many search hits count as the newest.
_VERSIONS = select(postings.c.version).correlate(None)


class _Order(NamedTuple):
    key: ColumnElement[Any] | None
    position: ColumnElement[int]  # Breaks ties, and is the cursor.
    descending: bool = True


ORDERS = {
    "changed": _Order(None, postings.c.version),
    "opened": _Order(postings.c.opened_at, postings.c.pk),
    "pay": _Order(facts.c.pay_order, facts.c.version),
    "company": _Order(facts.c.company_order, facts.c.version, descending=False),
    "title": _Order(facts.c.title_order, facts.c.version, descending=False),
}


class CandidateQuery:
    """Its rows are (pk, position). They meet every condition, but may still fail a rule."""

    def __init__(self, store: Store, conn: Connection, wanted: PostingFilter, now: float) -> None:
        self._store, self._conn, self._wanted = store, conn, wanted
        self._order = ORDERS[wanted.order]
        self._text = searched(wanted.text or "")
        self._words = all_of([self._text, *_shortlists(store, conn, wanted, now)])
        self._query = select(postings.c.pk).where(*conditions(wanted))
        self._common_words: Clause | None = None  # Left for `after` to search for.
        self.is_shortlisted = wanted.as_of is None  # Each row is on the shortlists of the rules.
        if wanted.as_of is not None and self._words != EVERYTHING:
            self._allow_for_edits_since(wanted.as_of)
        if wanted.state == State.REMEMBERED:  # These may have no version yet.
            self._order, self.is_shortlisted = _Order(None, postings.c.pk), False
            self._require_words(postings.c.version.in_(self._hits(self._words)), self._words)
            self._query = self._query.where(*of_sources(wanted, postings.c.source_id))
        elif self._order.key is None:
            self._plan_by_version()
        else:
            self._plan_by_key(self._order.key)

    def after(self, cursor: int | None, size: int) -> Select[Any]:
        """So many of the rows that follow the one whose position is `cursor`."""
        key, position, descending = self._order
        columns = [position] if key is None else [key, position]
        query = self._query.add_columns(position.label("position"))
        if cursor is not None:
            row: Any = position
            start: Any = cursor
            if key is not None:
                value = self._conn.scalar(select(key).where(position == cursor))
                row, start = tuple_(key, position), (value, cursor)
            query = query.where(row < start if descending else row > start)
        if self._common_words is not None:
            query = query.where(self._has_common_words(self._common_words, cursor, size))
        order = (column.desc() if descending else column for column in columns)
        return query.order_by(*order).limit(size)

    def batch(self, cursor: int | None, size: int) -> Sequence[Any]:
        return self._conn.execute(self.after(cursor, size)).all()

    def _allow_for_edits_since(self, moment: float) -> None:
        """The index cannot say what an edited posting said before, so each is a candidate."""
        edited = select(changes.c.posting_pk).where(EDITED, changes.c.at > moment)
        if self._conn.scalar(edited.limit(1)) is not None:
            found = unindexed(postings.c.version).in_(self._hits(self._words))
            self._query = self._query.where(found | unindexed(postings.c.pk).in_(edited))
            self._words = EVERYTHING

    def _plan_by_version(self) -> None:
        wanted, version = self._wanted, postings.c.version
        source_id: ColumnElement[Any] = unindexed(postings.c.source_id)
        if (few := self._smaller_than(_MOST_TO_READ_FIRST, _narrow_sets(wanted))) is not None:
            self._query = self._query.where(version.in_(few))
            self.is_shortlisted = False
            own_entry = self._hits(self._text).correlate(postings)
            self._require_words(
                own_entry.where(search.index.c.rowid == version).exists(), self._text
            )
        elif self._words != EVERYTHING:
            entry = search.index.c.rowid
            self._order = _Order(None, entry)
            self._query = self._query.join_from(search.index, postings, version == unindexed(entry))
            self._query = self._query.where(search.holds(self._store, self._conn, self._words))
            subset = self._smaller_than(_MOST_TO_FILTER_BY, _narrow_sets(wanted))
            if subset is not None:
                self._query = self._query.where(unindexed(entry).in_(subset))  # Faster than a join.
            if is_rare_state(wanted.state):  # These are old: skip the newer entries.
                newest = select(func.max(version)).where(*in_state(wanted))
                self._query = self._query.where(entry <= (self._conn.scalar(newest) or 0))
        elif (news := self._smaller_than(_MOST_TO_FILTER_BY, _in_the_news(wanted))) is not None:
            # News is among the latest versions, so a walk would go on through all the older ones.
            self._query = self._query.where(version.in_(news))
        elif wanted.source is not None:
            source_id = postings.c.source_id
        self._query = self._query.where(*of_sources(wanted, source_id))

    def _plan_by_key(self, key: ColumnElement[Any]) -> None:
        version, sets = postings.c.version, list(_narrow_sets(self._wanted))
        found = self._hits(self._words)
        few = self._smaller_than(
            _MOST_TO_SORT, [*sets, found] if self._words != EVERYTHING else sets
        )
        if self._order.position is facts.c.version:
            same = (
                version == unindexed(facts.c.version) if few is None else version == facts.c.version
            )
            self._query = self._query.join_from(facts, postings, same)
        if few is not None:
            self._query = self._query.where(version.in_(few))
            self._order = self._order._replace(key=unindexed(key))
        if few is not found and self._words != EVERYTHING:
            self._common_words = self._words
        self._query = self._query.where(*of_sources(self._wanted, unindexed(postings.c.source_id)))

    def _has_common_words(
        self, words: Clause, cursor: int | None, size: int
    ) -> ColumnElement[bool]:
        """For a list in an order of its own, which the search index cannot follow."""
        found, entry = self._hits(words), search.index.c.rowid
        if self._order.position is facts.c.version:
            return unindexed(facts.c.version).in_(found)
        version = unindexed(postings.c.version)
        # PostgreSQL finds a better plan alone.
        if size > _LARGEST_PAGE or not self._store.is_sqlite:
            return version.in_(found)
        # The latest openings mostly have the latest versions. Gather only those entries, and
        # look up the odd older one by itself.
        oldest_hit = self._conn.scalar(found.order_by(entry.desc()).offset(_NEWEST_HITS).limit(1))
        if oldest_hit is None:
            return version.in_(found)
        if cursor:
            reached = self._conn.scalar(_VERSIONS.where(postings.c.pk == cursor)) or 0
            if reached < oldest_hit:
                return version.in_(found)
        own_entry = found.correlate(postings).where(entry == postings.c.version)
        return case(
            (version >= oldest_hit, version.in_(found.where(entry >= oldest_hit))),
            else_=own_entry.exists(),
        )

    def _hits(self, clause: Clause) -> Select[Any]:
        holds = search.holds(self._store, self._conn, clause)
        return select(search.index.c.rowid).where(holds).correlate(None)

    def _require_words(self, condition: ColumnElement[bool], clause: Clause) -> None:
        if clause != EVERYTHING:
            self._query = self._query.where(condition)

    def _smaller_than(self, size: int, sets: Iterable[Select[Any]]) -> Select[Any] | None:
        """The first of the sets that has fewer rows than `size`."""
        for versions in sets:
            if self._conn.execute(versions.offset(size - 1).limit(1)).first() is None:
                return versions
        return None


def _shortlists(
    store: Store, conn: Connection, wanted: PostingFilter, now: float
) -> Iterator[Clause]:
    if not wanted.has_rules:
        return
    from jobmonitor.matching.shortlist import shortlist, thin_shortlist, with_a_gap

    is_remote = REMOTE in wanted.places
    if is_remote:
        yield label("spot", "remote")
    for key in set(wanted.places) - {REMOTE}:
        yield label("remotein" if is_remote else "in", key)
    rules = (*wanted.rules, *wanted.any_rule)
    needs_names = any("company" in rule.terms for rule in rules)
    names = conn.scalars(select(sources.c.name)).all() if needs_names else ()
    currencies = (
        search.currencies(store, conn)
        if any(rule.min_salary and rule.convert_pay for rule in rules)
        else ()
    )
    if wanted.thin is Thin.UNDECIDED:
        yield any_of(map(with_a_gap, rules))
    clause_of = thin_shortlist if wanted.thin else shortlist
    yield from (clause_of(rule, names, currencies, now) for rule in wanted.rules)
    if wanted.any_rule:
        yield any_of(clause_of(rule, names, currencies, now) for rule in wanted.any_rule)


def _in_the_news(wanted: PostingFilter) -> Iterator[Select[Any]]:
    """The versions of the postings that had the wanted news, if any is wanted."""
    if (news := wanted.news) is None:
        return
    found = _VERSIONS.select_from(changes).join(postings, postings.c.pk == changes.c.posting_pk)
    if news.after is None:
        yield found.where(NEWS, changes.c.change.in_(news.kinds), changes.c.at >= (news.since or 0))
    else:
        of_kind = unindexed(changes.c.change).in_(news.kinds)
        yield found.where(changes.c.id > news.after, of_kind, ~changes.c.silent)


def _narrow_sets(wanted: PostingFilter) -> Iterator[Select[Any]]:
    """Sets of versions that an index gives directly, each holding every match."""
    source_id = postings.c.source_id
    if wanted.id is not None:
        anywhere = source_id.in_(select(sources.c.id))
        owner = anywhere if wanted.source is None else source_id == id_of_source(wanted.source)
        yield _VERSIONS.where(owner, postings.c.id == wanted.id)
    if wanted.held_back:
        yield _VERSIONS.where(HELD_BACK)
    if wanted.marks:
        yield _VERSIONS.where(postings.c.pk.in_(marked(wanted.marks)))
    if wanted.source is not None:
        yield _VERSIONS.where(source_id == id_of_source(wanted.source))
    yield from (_VERSIONS.where(source_id.in_(ids)) for ids in sources_of_rules(wanted))
    if wanted.since is not None:
        yield _VERSIONS.where(postings.c.first_seen >= wanted.since)
    if wanted.as_of is not None:
        yield _VERSIONS.where(postings.c.first_seen <= wanted.as_of)
    yield from _in_the_news(wanted)
    if wanted.news_only:
        opened = _VERSIONS.join(changes, changes.c.posting_pk == postings.c.pk)
        yield opened.where(NEWS, changes.c.change.in_(OPENINGS))
    if is_rare_state(wanted.state):
        yield _VERSIONS.where(*in_state(wanted))
