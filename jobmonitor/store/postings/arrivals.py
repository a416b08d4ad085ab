"""Putting matches into the Inbox.

- A posting arrives when it opens or reopens as a match, or is edited into one. A baseline does not.
- It leaves when it closes, or no longer matches.
- `catch_up` looks only at what was recorded since its last call, unless the rules have changed.
  Then it looks at every open posting that was ever news.
- Matching is done outside the write lock, and apart from recording a run.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, select

from jobmonitor import facts
from jobmonitor.config import Config
from jobmonitor.config.alerts import rule_for_everything
from jobmonitor.core.alerts.rules import Rule, fingerprint_of
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.postings.posting import OPENINGS, ChangeKind, State
from jobmonitor.core.shapes import Json
from jobmonitor.matching import fit
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.routes import only_lost
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings import seen
from jobmonitor.store.postings.copies import copies_of
from jobmonitor.store.postings.filters import News, PostingFilter, unindexed
from jobmonitor.store.postings.twins import twins_of
from jobmonitor.store.postings.walking import Detail, reading_of, rows_of, walk
from jobmonitor.store.postings.writing import batches, stored_readings
from jobmonitor.store.schema import changes, inbox, postings, versions

_STATE = "inbox"  # The fields of `_Progress`.
_NEWS = (*OPENINGS, ChangeKind.MODIFIED.value)
_AT_ONCE = 500


class _Progress(NamedTuple):
    rules: str = ""  # Their fingerprint.
    change: int = 0
    version: int = 0
    batch: int = 0  # Counts the calls that found something to look at.


def rules_of(config: Config) -> tuple[Rule, ...]:
    """The rules that tell of openings. With none, every posting on the user's boards matches."""
    if config.market and not config.written.get("alerts"):
        return (rule_for_everything((), config.sources, has_market=True),)
    written = config.routing.rules if config.written.get("alerts") else ()
    return tuple(rule for rule in written if set(rule.on) & set(OPENINGS)) or written


def latest_batch(store: Store) -> int:
    return _Progress(*key_values.get(store, _STATE) or ()).batch


def catch_up(config: Config, store: Store) -> None:
    rules = rules_of(config)
    with store.read() as conn:
        state = key_values.get_in(conn, _STATE)
        done = _Progress(*state or ())
        version = conn.scalar(select(func.max(versions.c.id))) or 0
        goal = _Progress(_fingerprint(rules), seen.latest_change(conn), version, done.batch)
        if goal == done:
            return
        goal = goal._replace(batch=done.batch + 1)
        arrived, left = _Sorting(store, conn, rules, goal).since(done)
        read_twins = _with_a_seen_twin(conn, arrived)
    with store.write() as conn:
        store.take_turn(conn)
        if key_values.get_in(conn, _STATE) != state:  # Another process was quicker.
            return
        for batch in batches(left):
            conn.execute(delete(inbox).where(inbox.c.posting_pk.in_(batch)))
        for rows in batches(arrived.values()):
            conn.execute(store.insert_or_replace(inbox), rows)
        seen.note(store, conn, read_twins, goal.change)
        key_values.put_in(store, conn, _STATE, list(goal))


def _fingerprint(rules: Sequence[Rule]) -> str:
    return fingerprint([facts.VERSION, fingerprint_of(rules)])


def _with_a_seen_twin(conn: Connection, arrived: dict[int, Json]) -> list[int]:
    """A job that was read on one board is no news when a second board lists it."""
    added = [pk for pk, row in arrived.items() if row["kind"] == ChangeKind.ADDED]
    twins = {
        pk: {twin.pk for twin in some if twin.state != State.DELETED}
        for pk, some in twins_of(conn, added).items()
    }
    rows = seen.rows_of(conn, set().union(*twins.values()))
    were_seen = {pk for pk, change, _ in rows if change is not None}
    return [pk for pk, some in twins.items() if some & were_seen]


class _Sorting:
    """One look at what has happened to postings."""

    def __init__(
        self, store: Store, conn: Connection, rules: tuple[Rule, ...], goal: _Progress
    ) -> None:
        self._store, self._conn, self._rules, self._goal = store, conn, rules, goal
        self._now = store.clock()

    def since(self, done: _Progress) -> tuple[dict[int, Json], set[int]]:
        """The rows to write, by posting, and the postings that leave the Inbox."""
        conn = self._conn
        if done.rules == self._goal.rules:
            after = done.change
            changed = select(changes.c.posting_pk).where(changes.c.id > after)
            rewritten = select(postings.c.pk).where(postings.c.version > done.version)
            quiet = set(conn.scalars(rewritten.where(~postings.c.baseline)))
            quiet.difference_update(conn.scalars(changed.where(~changes.c.silent)))
            touched = select(inbox).where(inbox.c.posting_pk.in_(changed.union(rewritten)))
            there = {row.posting_pk: row._asdict() for row in conn.execute(touched)}
            unannounced = quiet | there.keys()
        else:
            after = 0
            there = {row.posting_pk: row._asdict() for row in conn.execute(select(inbox))}
            unannounced = set()
        wanted = PostingFilter(
            state="all", unclosed=True, any_rule=self._rules, news=News(_NEWS, after=after)
        )
        news = (row for _, row in walk(self._store, conn, wanted, Detail.WHOLE))
        rows = dict(self._rows(news, there))
        rest = rows_of(conn, unannounced - rows.keys(), Detail.WHOLE)
        rows.update(self._rows((row for row in rest if row.state != State.DELETED), there))
        self._number_jobs(rows, there)
        written = {pk: row for pk, row in rows.items() if row != there.get(pk)}
        return written, there.keys() - rows.keys()

    def _there(self, pks: Collection[int]) -> dict[int, Json]:
        return {
            row.posting_pk: row._asdict()
            for batch in batches(pks)
            for row in self._conn.execute(select(inbox).where(inbox.c.posting_pk.in_(batch)))
        }

    def _rows(
        self, found: Iterator[Row[Any]], there: dict[int, Json]
    ) -> Iterator[tuple[int, Json]]:
        """A row of the Inbox for each of the postings that belongs in it."""
        while batch := list(islice(found, _AT_ONCE)):
            pks, events = [row.pk for row in batch], defaultdict(list)
            query = select(changes).where(changes.c.posting_pk.in_(pks), ~changes.c.silent)
            for event in self._conn.execute(query.where(unindexed(changes.c.change).in_(_NEWS))):
                events[event.posting_pk].append(event)
            seen_up_to = {pk: change for pk, change, _ in seen.rows_of(self._conn, pks)}
            for row in batch:
                reading, old = reading_of(row), there.get(row.pk)
                matched = self._matched(row.name, reading)
                if self._rules and not matched:
                    continue
                own = sorted(events[row.pk], key=lambda event: event.id)
                new = self._arrival(row, reading, own, seen_up_to[row.pk])
                if old and (new is None or new["change"] <= old["change"]):
                    new = old
                if new:
                    yield row.pk, new | {"rank": fit.rank(matched, reading, new["arrived_at"])}

    def _arrival(
        self, row: Row[Any], reading: Reading, events: list[Row[Any]], seen_up_to: int | None
    ) -> Json | None:
        """What made the posting a match. `events` are its openings and edits, oldest first."""
        opening = next((e for e in reversed(events) if e.change in OPENINGS), None)
        since = max(seen_up_to or 0, opening.id if opening else 0)
        edits = [event for event in events if event.id > since]
        if edits and self._did_not_match(row.name, edits[0].before, reading):
            change, kind, at = edits[0].id, edits[0].change, edits[0].at
        elif opening:
            change, kind, at = opening.id, opening.change, opening.at
        else:
            return None
        arrival = {"change": change, "kind": kind, "arrived_at": at, "batch": self._goal.batch}
        return arrival | {"posting_pk": row.pk, "job": row.pk}

    def _did_not_match(self, source: str, version: int | None, now: Reading) -> bool:
        if not self._rules or version is None:
            return False
        before = stored_readings(self._conn, [version])[version]
        return not self._matched(source, before) and not only_lost(before.content, now.content)

    def _matched(self, source: str, reading: Reading) -> list[Rule]:
        return [rule for rule in self._rules if matches(rule, source, reading, self._now)]

    def _number_jobs(self, rows: dict[int, Json], there: dict[int, Json]) -> None:
        """Give the copies of a job one number: that of a copy which is there, if any is."""
        new = [pk for pk, row in rows.items() if pk not in there or row["job"] == pk]
        copies = copies_of(self._conn, new, postings.c.pk.in_(select(inbox.c.posting_pk)))
        known = self._there(set().union(*copies.values()))
        numbers = {pk: row["job"] for pk, row in known.items()}
        for pk in sorted(new):
            numbers[pk] = min((numbers[copy] for copy in copies[pk] if copy in numbers), default=pk)
            rows[pk] = rows[pk] | {"job": numbers[pk]}
