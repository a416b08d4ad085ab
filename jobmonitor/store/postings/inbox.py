"""Reading the Inbox: its matches, and what became of the jobs that the user follows.

- `arrivals` fills it. A page reads only the Inbox's own rows, however many postings are stored.
- A job is unread while one of its postings is. Hidden jobs, and removed boards', are left out.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, func, select, tuple_

from jobmonitor.core.money import figures
from jobmonitor.core.postings.posting import FOLLOWED, HIDDEN, OPEN_STATES, ChangeKind
from jobmonitor.core.shapes import Json
from jobmonitor.matching.reading import Reading
from jobmonitor.store.database import Store
from jobmonitor.store.postings import actions, seen
from jobmonitor.store.postings.filters import marked, unindexed
from jobmonitor.store.postings.lists import PostingKey, pks_of
from jobmonitor.store.postings.marks import job_of
from jobmonitor.store.postings.walking import Detail, json_of, reading_of, rows_of
from jobmonitor.store.postings.writing import stored_readings
from jobmonitor.store.schema import NOT_WATCHED, changes, inbox, marks, postings, sources
from jobmonitor.store.schema import seen as seen_rows

Position = tuple[int, int]
"""A job's rank, or the time it was read, and its number. A page starts after one."""

_UPDATES = (ChangeKind.DELETED.value, ChangeKind.RESTORED.value, ChangeKind.MODIFIED.value)
_SEEN_UP_TO = func.coalesce(seen_rows.c.change, 0)
_IS_UNREAD = inbox.c.change > _SEEN_UP_TO


class InboxMatch(NamedTuple):
    copies: list[Json]
    reading: Reading  # Of the first copy.
    kind: str  # How it arrived.
    arrived_at: float
    position: Position


class Update(NamedTuple):
    """A followed job's postings closed, reopened or changed their pay."""

    change: str
    at: float
    changed: list[Json]
    still_open: list[Json]  # The job's other postings.
    pay_before: Json | None
    pay_after: Json | None


def _shown(*columns: Any) -> Any:
    is_open = unindexed(postings.c.state).in_(OPEN_STATES)
    unwatched = select(sources.c.id).where(NOT_WATCHED)
    return (
        select(*columns)
        .join_from(inbox, postings, postings.c.pk == unindexed(inbox.c.posting_pk))
        .outerjoin(seen_rows, seen_rows.c.posting_pk == inbox.c.posting_pk)
        .where(is_open, unindexed(postings.c.source_id).not_in(unwatched))
        .where(unindexed(inbox.c.posting_pk).not_in(marked((HIDDEN,))))
    )


def count_jobs(store: Store) -> tuple[int, int]:
    """How many are unread, and how many read."""
    unread_job = case((_IS_UNREAD, inbox.c.job))
    query = _shown(func.count(unread_job.distinct()), func.count(inbox.c.job.distinct()))
    with store.read() as conn:
        unread, every = conn.execute(query).one()
    return unread, every - unread


def find_matches(
    store: Store, *, unread: bool, after: Position | None, size: int
) -> list[InboxMatch]:
    """The unread by rank, or the read by when they were read."""
    if unread:
        key = func.max(inbox.c.rank)
        query = _shown(key, inbox.c.job).where(_IS_UNREAD)
    else:
        key = func.max(seen_rows.c.at)
        query = _shown(key, inbox.c.job).having(func.count(case((_IS_UNREAD, 1))) == 0)
    if after:
        query = query.having(tuple_(key, inbox.c.job) < after)
    query = query.group_by(inbox.c.job).order_by(key.desc(), inbox.c.job.desc()).limit(size)
    with store.read() as conn:
        keys = {job: key for key, job in conn.execute(query)}
        members = _shown(inbox).where(inbox.c.job.in_(keys)).order_by(inbox.c.rank.desc())
        arrivals = defaultdict(list)
        for arrival in conn.execute(members):
            arrivals[arrival.job].append(arrival)
        pks = [arrival.posting_pk for some in arrivals.values() for arrival in some]
        rows = {row.pk: row for row in rows_of(conn, pks, Detail.WHOLE)}
    found = []
    for job, key in keys.items():
        first, copies = arrivals[job][0], [rows[each.posting_pk] for each in arrivals[job]]
        shown, reading = list(map(json_of, copies)), reading_of(copies[0])
        found.append(InboxMatch(shown, reading, first.kind, first.arrived_at, (key, job)))
    return found


def find_updates(store: Store) -> list[Update]:
    """The latest unread news of each followed job, newest first."""
    found = []
    with store.read() as conn:
        by_job = defaultdict(list)
        for event, before, after in _unread_events(conn):
            by_job[event.job].append((event, before, after))
        for events in by_job.values():
            latest, before, after = events[0]
            changed = {event.posting_pk for event, _, _ in events if event.change == latest.change}
            rows = list(rows_of(conn, job_of(conn, latest.posting_pk), Detail.WHOLE))
            news = [json_of(row) for row in rows if row.pk in changed]
            others = [json_of(r) for r in rows if r.pk not in changed and r.state in OPEN_STATES]
            found.append(Update(latest.change, latest.at, news, others, before, after))
    return found


def _unread_events(conn: Connection) -> list[tuple[Any, Json | None, Json | None]]:
    """The latest of each followed posting, newest first, with its pay before and after."""
    query = (
        select(*changes.c["id", "posting_pk", "change", "at", "before", "after"], marks.c.job)
        .join_from(changes, marks, marks.c.posting_pk == changes.c.posting_pk)
        .outerjoin(seen_rows, seen_rows.c.posting_pk == marks.c.posting_pk)
        .where(changes.c.posting_pk.in_(marked(FOLLOWED).correlate(None)), ~changes.c.silent)
        .where(unindexed(changes.c.change).in_(_UPDATES))
        .where(unindexed(changes.c.id) > _SEEN_UP_TO)
    )
    rows = sorted(conn.execute(query), key=lambda row: -row.id)
    readings = stored_readings(conn, [v for row in rows for v in (row.before, row.after)])
    latest: dict[int, tuple[Any, Json | None, Json | None]] = {}
    for row in rows:
        before, after = (readings[v].facts["pay"] if v else None for v in (row.before, row.after))
        if row.change != ChangeKind.MODIFIED or figures(before) != figures(after):
            latest.setdefault(row.posting_pk, (row, before, after))
    return list(latest.values())


def note_opened(store: Store, key: PostingKey) -> None:
    """The user opened the posting's page, and so has seen its whole job."""
    with store.write() as conn:
        store.take_turn(conn)
        seen.note(store, conn, _with_copies(conn, pks_of(conn, [key]).values()))


def set_read(store: Store, keys: Sequence[PostingKey], said: str, *, read: bool) -> None:
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        pks = _with_copies(conn, pks_of(conn, keys).values())
        if read:
            before = seen.note(store, conn, pks)
        else:
            before = seen.rows_of(conn, pks)
            seen.put(conn, [(pk, None, None) for pk in pks])
        if before != seen.rows_of(conn, pks):
            actions.record(store, conn, said, {"seen": before})


def set_all_read(store: Store, batch: int, change: int, said: str) -> None:
    """`batch` and `change` are the latest that the page knew of. Later news stays unread."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        shown = _shown(inbox.c.posting_pk).where(_IS_UNREAD, inbox.c.batch <= batch)
        updated = [event.posting_pk for event, _, _ in _unread_events(conn) if event.id <= change]
        if pks := {*conn.scalars(shown), *updated}:
            before = seen.note(store, conn, pks, min(change, seen.latest_change(conn)))
            actions.record(store, conn, said, {"seen": before})


def set_read_up_to(store: Store, change: int, said: str) -> None:
    """The matches that had arrived by that change. News of followed jobs stays."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        arrived = _shown(inbox.c.posting_pk).where(_IS_UNREAD, inbox.c.change <= change)
        if pks := conn.scalars(arrived).all():
            actions.record(store, conn, said, {"seen": seen.note(store, conn, pks, change)})


def _with_copies(conn: Connection, pks: Collection[int]) -> set[int]:
    found = set(pks)
    for table in (inbox, marks):
        jobs = select(table.c.job).where(table.c.posting_pk.in_(list(pks))).correlate(None)
        found.update(conn.scalars(select(table.c.posting_pk).where(table.c.job.in_(jobs))))
    return found
