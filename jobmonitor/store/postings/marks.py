"""The user's marks and notes. They belong to the job, so each of its postings has a row.

- Marking a posting marks its open copies and reposts. A copy that has another mark or note of
  its own keeps it. The rows of one job share a `job` number.
- A later twin, repost or copy takes its job's mark and note. But a hidden job's copy for a new
  place is not hidden, since the place may be why it was hidden.
- A note is apart from the mark. Unhiding brings back the mark that was there before.
- A form says what it showed. What has changed since then is not overwritten.
- Undoing puts back only what is still as the action left it.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.display import printable
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.posting import HIDDEN, MARKS, OPEN_STATES, State
from jobmonitor.core.secrets import shortened
from jobmonitor.core.shapes import Json
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings import actions, seen
from jobmonitor.store.postings.copies import copies_of
from jobmonitor.store.postings.filters import unindexed
from jobmonitor.store.postings.lists import PostingKey, pks_of
from jobmonitor.store.postings.twins import twins_of
from jobmonitor.store.postings.walking import Detail, json_of, rows_of
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import changes, mark_history, marks, outbox, postings

NONE = "none"
UNHIDE = "unhide"

_HAS_ANY = marks.c.mark.is_not(None) | marks.c.note.is_not(None)
_ONE_MARKED = select(marks.c.posting_pk).where(_HAS_ANY).limit(1)
_UNSHARED = "unshared_marks"  # Set by the migration to format 3.
_HID_IT = "you hid the posting"


class MarkEdit(NamedTuple):
    """None leaves the mark or the note alone, and checks nothing against what was shown."""

    mark: str | None = None  # A mark, NONE or UNHIDE.
    note: str | None = None  # "" removes it.
    shown_mark: str | None = None  # "" for none.
    shown_note: str | None = None


class ChangedElsewhere(UserError):
    """The mark or the note is no longer what the form showed. Nothing was written."""


class _Row(NamedTuple):
    job: int
    mark: str | None = None
    note: str | None = None
    at: float | None = None


def set_mark(
    store: Store, source: str, posting_id: str, mark: str | None, note: str | None = None
) -> bool:
    """False if there is no such posting. A `note` of None keeps the one that is there."""
    return edit(store, [(source, posting_id)], MarkEdit(mark or NONE, note))


def edit(store: Store, keys: Sequence[PostingKey], wanted: MarkEdit) -> bool:
    """Edit the job of the first posting. The others are copies that the user saw it with."""
    with store.read() as conn:  # Finding copies reads their texts, which needs no write lock.
        known = pks_of(conn, keys)
        if keys[0] not in known:
            return False
        pk = known[keys[0]]
        members = {*known.values(), *job_of(conn, pk)}
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        _edit(store, conn, pk, members, wanted)
    return True


def job_of(conn: Connection, pk: int) -> set[int]:
    """The posting, those that were marked with it, and its open copies and reposts."""
    found = {pk, *conn.scalars(_marked_with(pk))}
    alike = copies_of(conn, [pk])[pk] | _reposts(conn, pk)
    for batch in batches(alike):
        is_open = postings.c.pk.in_(batch), postings.c.state != State.DELETED.value
        found.update(conn.scalars(select(postings.c.pk).where(*is_open)))
    return found


def _edit(store: Store, conn: Connection, pk: int, members: set[int], wanted: MarkEdit) -> None:
    stored = _rows(conn, members)
    old = stored.get(pk, _Row(pk))
    new = _edited(conn, old, wanted, store.clock())
    if new == old:
        return
    following = (old.mark,) if new.mark == old.mark else (None, old.mark, new.mark)
    steps = []
    for member in members:
        was = stored.get(member, _Row(member))
        if was.mark in following:
            note = new.note if was.note in (None, old.note) else was.note
            steps.append((member, was, new._replace(note=note)))
    changed = [member for member, _, _ in steps]
    _put(store, conn, {member: row for member, _, row in steps})
    undo: Json = {"marks": [[member, list(was), list(row)] for member, was, row in steps]}
    if new.mark != old.mark:
        event = {"posting_pk": pk, "action": actions.next_id(conn), "mark": new.mark}
        conn.execute(insert(mark_history), event | {"at": store.clock()})
        undo["seen"] = seen.note(store, conn, changed)
        if new.mark == HIDDEN:
            undo["alerts"] = _drop_waiting_alerts(conn, changed)
    actions.record(store, conn, _said(conn, pk, old, new), undo)


def _edited(conn: Connection, old: _Row, wanted: MarkEdit, now: float) -> _Row:
    new = old
    if wanted.mark == UNHIDE:
        if old.mark == HIDDEN:
            earlier = [event for event in _history(conn, old.job) if event[0] != HIDDEN]
            mark = earlier[-1][0] if earlier else None
            new = new._replace(mark=mark, at=_since(earlier) if mark else None)
    elif wanted.mark is not None and wanted.mark != (old.mark or NONE):
        if wanted.shown_mark not in (None, old.mark or ""):
            fate = f"marked {old.mark}" if old.mark else "cleared of its mark"
            raise ChangedElsewhere(
                f"This job was {fate} after you opened that page, so nothing was changed."
            )
        is_cleared = wanted.mark == NONE
        new = new._replace(mark=None if is_cleared else wanted.mark, at=None if is_cleared else now)
    if wanted.note is not None and wanted.note != (old.note or ""):
        if wanted.shown_note not in (None, printable(old.note or "").strip()):
            raise ChangedElsewhere(
                "Its note was changed after you opened that page, so nothing was saved. "
                "Both are below: save yours again to replace the other."
            )
        new = new._replace(note=wanted.note or None)
    return new


def _since(events: Sequence[tuple[str | None, float]]) -> float:
    """When the last of the marks was first given, however often it was unhidden since."""
    first = len(events) - 1
    while first and events[first - 1][0] == events[-1][0]:
        first -= 1
    return events[first][1]


def _said(conn: Connection, pk: int, old: _Row, new: _Row) -> str:
    title, key = conn.execute(select(*postings.c["title", "id"]).where(postings.c.pk == pk)).one()
    job = f'"{shortened(title or key, 100)}"'
    if new.mark == old.mark:
        return f"{'Saved' if new.note else 'Removed'} the note on {job}."
    return f"Marked {job} {new.mark}." if new.mark else f"Cleared the mark of {job}."


def undo(store: Store, action: actions.Action) -> None:
    """Take back what an action did to marks, notes, waiting alerts and what was seen."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        if not actions.set_undone(conn, action.id):
            return
        steps = action.steps.get("marks", [])
        stored, restored = _rows(conn, [pk for pk, _, _ in steps]), {}
        for pk, *values in steps:
            (before, after), row = map(_Row._make, values), stored[pk]
            if (row.mark, row.at) == (after.mark, after.at):
                row = before._replace(note=row.note)
            restored[pk] = row._replace(note=before.note) if row.note == after.note else row
        _put(store, conn, restored)
        conn.execute(delete(mark_history).where(mark_history.c.action == action.id))
        seen.put(conn, action.steps.get("seen", []))
        dropped = outbox.c.id.in_(action.steps.get("alerts", [])), outbox.c.last_error == _HID_IT
        waiting = {"status": AlertStatus.PENDING.value, "last_error": None}
        conn.execute(update(outbox).where(*dropped).values(waiting))


def pass_on(store: Store, conn: Connection, opened: Collection[int]) -> None:
    """Give each posting that opened in a run the mark and the note of its job."""
    if not opened or not conn.scalar(_ONE_MARKED):
        return
    own = _rows(conn, opened)
    unmarked = [pk for pk in opened if pk not in own or not (own[pk].mark or own[pk].note)]
    same_place = {pk: {twin.pk for twin in some} for pk, some in twins_of(conn, unmarked).items()}
    for pk, earlier in _repeated(conn, unmarked):
        same_place.setdefault(pk, set()).add(earlier)
    is_marked = postings.c.pk.in_(select(marks.c.posting_pk))
    source = select(postings.c.source_id).where(postings.c.pk == min(opened)).correlate(None)
    in_source = select(postings.c.pk).where(is_marked, unindexed(postings.c.source_id).in_(source))
    copies = copies_of(conn, unmarked, is_marked) if conn.scalar(in_source.limit(1)) else {}
    stored = _rows(conn, set().union(*same_place.values(), *copies.values()))
    passed = {}
    for pk in unmarked:
        rows = [stored[each] for each in same_place.get(pk, ()) if each in stored]
        rows += [stored[c] for c in copies.get(pk, ()) if c in stored and stored[c].mark != HIDDEN]
        if rows := [row for row in rows if row.mark or row.note]:
            passed[pk] = max(rows, key=lambda row: row.at or 0)
    _put(store, conn, passed)


def share_old_marks(store: Store) -> None:
    """Format 2 marked one copy of a job. This runs once after the upgrade, when facts are read."""
    if not key_values.get(store, _UNSHARED):
        return
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        latest_first = select(marks.c.posting_pk).order_by(marks.c.at.desc(), marks.c.posting_pk)
        done: set[int] = set()
        for pk in conn.scalars(latest_first).all():
            if pk not in done:
                done |= _share(store, conn, pk)
        key_values.remove_in(conn, _UNSHARED)


def _share(store: Store, conn: Connection, pk: int) -> set[int]:
    """Returns the postings that now have this one's mark. Each keeps a note of its own."""
    members = job_of(conn, pk)
    stored = _rows(conn, members)
    row = stored[pk]
    alike = {
        other: own._replace(job=row.job) for other, own in stored.items() if own.mark == row.mark
    }
    # Format 2 hid every copy that its row showed, so one that is not hidden is for a new place.
    unmarked = set() if row.mark == HIDDEN else members - stored.keys()
    _put(store, conn, alike | dict.fromkeys(unmarked, row))
    by_then = select(func.max(changes.c.id)).where(changes.c.at <= row.at)
    up_to = conn.scalar(by_then.where(changes.c.posting_pk.in_(members)))
    seen.note(store, conn, unmarked, up_to or 0)
    return alike.keys() | unmarked


def places_still_open(conn: Connection, pk: int) -> list[str]:
    """Those of the other open postings that were marked with this one."""
    others = postings.c.pk.in_(_marked_with(pk)), postings.c.state.in_(OPEN_STATES)
    rows = rows_of(conn, conn.scalars(select(postings.c.pk).where(*others)).all(), Detail.CONTENT)
    return list(dict.fromkeys(p for row in rows for p in row.content.get("locations") or ()))


def _marked_with(pk: int) -> Select[Any]:
    number = select(marks.c.job).where(marks.c.posting_pk == pk).correlate(None).scalar_subquery()
    return select(marks.c.posting_pk).where(marks.c.job == number)


def marked_among(store: Store, pks: Collection[int]) -> list[int]:
    marked = select(marks.c.posting_pk).where(_HAS_ANY)
    with store.read() as conn:
        found = (conn.scalars(marked.where(marks.c.posting_pk.in_(some))) for some in batches(pks))
        return [pk for some in found for pk in some]


def count_marks(store: Store) -> dict[str, int]:
    """How many jobs have each mark."""
    counts = select(marks.c.mark, func.count(marks.c.job.distinct())).group_by(marks.c.mark)
    with store.read() as conn:
        found = dict(conn.execute(counts).all())
    return {mark: found.get(mark, 0) for mark in MARKS}


def marked_jobs(store: Store, mark: str, skip: int, size: int) -> list[list[Json]]:
    """Each job's postings, the open ones first. The job that was marked last comes first."""
    with_mark = select(marks.c.job).where(marks.c.mark == mark)
    latest = with_mark.group_by(marks.c.job).order_by(func.max(marks.c.at).desc(), marks.c.job)
    with store.read() as conn:
        jobs: dict[int, list[Json]] = {j: [] for j in conn.scalars(latest.offset(skip).limit(size))}
        members = with_mark.add_columns(marks.c.posting_pk).where(marks.c.job.in_(jobs))
        numbers = {pk: job for job, pk in conn.execute(members)}
        for row in rows_of(conn, numbers, Detail.WHOLE):
            jobs[numbers[row.pk]].append(json_of(row))
    return [sorted(each, key=lambda copy: bool(copy["closed_at"])) for each in jobs.values()]


class StoredJob(NamedTuple):
    others: list[Json]  # Its other postings.
    history: list[tuple[str | None, float]]  # Each mark with its time, oldest first.


def job_with(store: Store, key: PostingKey) -> StoredJob:
    with store.read() as conn:
        pk = pks_of(conn, [key])[key]
        others = [json_of(row) for row in rows_of(conn, job_of(conn, pk) - {pk}, Detail.WHOLE)]
        return StoredJob(others, _history(conn, _rows(conn, [pk]).get(pk, _Row(pk)).job))


def _history(conn: Connection, job: int) -> list[tuple[str | None, float]]:
    of_job = select(marks.c.posting_pk).where(marks.c.job == job)
    events = select(*mark_history.c["mark", "at"]).where(mark_history.c.posting_pk.in_(of_job))
    in_order = events.order_by(mark_history.c.action, mark_history.c.at)
    return [(mark, at) for mark, at in conn.execute(in_order)]


def _rows(conn: Connection, pks: Collection[int]) -> dict[int, _Row]:
    query = select(marks.c.posting_pk, *marks.c[_Row._fields])
    return {
        pk: _Row(*values)
        for batch in batches(pks)
        for pk, *values in conn.execute(query.where(marks.c.posting_pk.in_(batch)))
    }


def _put(store: Store, conn: Connection, rows: dict[int, _Row]) -> None:
    if rows:
        values = [{"posting_pk": pk, **row._asdict()} for pk, row in rows.items()]
        conn.execute(store.insert_or_replace(marks), values)


def _repeated(conn: Connection, pks: Collection[int]) -> Iterator[Any]:
    """Each repost among the postings, with the posting that it repeats."""
    earlier = postings.alias("earlier")
    repeats = (earlier.c.source_id == postings.c.source_id) & (earlier.c.id == postings.c.repost_of)
    pairs = select(postings.c.pk, earlier.c.pk).join_from(postings, earlier, repeats)
    for batch in batches(pks):
        yield from conn.execute(pairs.where(postings.c.pk.in_(batch)))


def _reposts(conn: Connection, pk: int) -> set[int]:
    own = conn.execute(select(*postings.c["source_id", "id"]).where(postings.c.pk == pk)).one()
    reposts = select(*postings.c["pk", "id", "repost_of"]).where(
        postings.c.source_id == own.source_id, postings.c.repost_of.is_not(None)
    )
    chain, found = {own.id}, set()
    for row in sorted(conn.execute(reposts)):  # A repost is newer than the posting it repeats.
        if row.repost_of in chain:
            chain.add(row.id)
            found.add(row.pk)
    return found


def _drop_waiting_alerts(conn: Connection, pks: Collection[int]) -> list[int]:
    """Returns their ids."""
    waiting = update(outbox).where(
        outbox.c.posting_pk.in_(pks), outbox.c.status == AlertStatus.PENDING.value
    )
    dropping = waiting.values(status=AlertStatus.DROPPED.value, last_error=_HID_IT)
    return list(conn.scalars(dropping.returning(outbox.c.id)))
