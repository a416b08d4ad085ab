"""What the user has marked a posting as, and what has since become of it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.money import figures
from jobmonitor.core.postings.posting import FOLLOWED, HIDDEN, MARKS, ChangeKind
from jobmonitor.core.urls import canonical
from jobmonitor.store.database import Store
from jobmonitor.store.postings.filters import unindexed
from jobmonitor.store.postings.twins import twins_of, url_key
from jobmonitor.store.postings.writing import batches, stored_readings
from jobmonitor.store.schema import changes, marks, outbox, postings, sources, versions

_UPDATES = (ChangeKind.DELETED.value, ChangeKind.RESTORED.value, ChangeKind.MODIFIED.value)
_IS_HIDDEN = marks.c.mark == HIDDEN
_ANY_HIDDEN = select(marks.c.posting_pk).where(_IS_HIDDEN).limit(1)
_repost = postings.alias("repost")


class Update(NamedTuple):
    """A followed posting closed, reopened or changed its pay."""

    number: int  # The change's id.
    source: str
    id: str
    change: str
    at: float
    pay_before: dict[str, Any] | None
    pay_after: dict[str, Any] | None


def set_mark(
    store: Store, source: str, posting_id: str, mark: str | None, note: str | None = None
) -> bool:
    """False if there is no such posting.

    A `mark` of None clears the note too. A `note` of None keeps the one that is there.
    Hiding a posting hides its twins and reposts, and unhiding it brings them back.
    """
    named = select(postings.c.pk).join(sources).where(sources.c.name == source)
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        pk = conn.scalar(named.where(postings.c.id == posting_id))
        if pk is None:
            return False
        old = conn.execute(select(marks).where(marks.c.posting_pk == pk)).first()
        conn.execute(delete(marks).where(marks.c.posting_pk == pk))
        if mark is not None:
            at = old.at if old and old.mark == mark else store.clock()
            note = old.note if old and note is None else note
            conn.execute(
                insert(marks), {"posting_pk": pk, "mark": mark, "note": note or None, "at": at}
            )
        if mark == HIDDEN:
            alike = _twins_and_reposts(conn, pk)
            _hide(store, conn, alike)
            _drop_waiting_alerts(conn, {pk, *_hidden_among(conn, alike)})
        elif old and old.mark == HIDDEN:
            alike = _twins_and_reposts(conn, pk)
            unnoted = marks.c.posting_pk.in_(alike) & marks.c.note.is_(None)
            conn.execute(delete(marks).where(unnoted, _IS_HIDDEN))
        return True


def pass_on_hiding(store: Store, conn: Connection, added: Collection[int]) -> None:
    """Hide each new posting that is a repost or a twin of a hidden one."""
    if not added or not conn.scalar(_ANY_HIDDEN):
        return
    is_repost = (_repost.c.source_id == postings.c.source_id) & (
        _repost.c.repost_of == postings.c.id
    )
    for batch in batches(added):
        reposts = select(_repost.c.pk).where(_repost.c.pk.in_(batch), is_repost)
        reposts = reposts.where(marks.c.posting_pk == unindexed(postings.c.pk), _IS_HIDDEN)
        twins = twins_of(conn, batch)
        hidden = _hidden_among(conn, {twin.pk for some in twins.values() for twin in some})
        alike = {pk for pk, some in twins.items() if any(twin.pk in hidden for twin in some)}
        _hide(store, conn, alike | set(conn.scalars(reposts)))


def count_marks(store: Store) -> dict[str, int]:
    counts = select(marks.c.mark, func.count()).group_by(marks.c.mark)
    with store.read() as conn:
        return dict.fromkeys(MARKS, 0) | dict(conn.execute(counts).all())


def with_link(store: Store, link: str) -> list[tuple[str, str]]:
    """The source and id of each posting that has this link, however it is spelt."""
    url = versions.c.content["url"].as_string()
    query = (
        select(sources.c.name, postings.c.id, url)
        .select_from(postings)
        .join(sources)
        .join(versions)
    )
    query = query.where(postings.c.url_key == url_key(link)).order_by(postings.c.pk)
    with store.read() as conn:
        found = conn.execute(query).all()
    # Several jobs may differ only by what a key leaves out, such as an anchor.
    wanted = canonical(link, keep_fragment=True)
    exact = [row for row in found if canonical(row[2], keep_fragment=True) == wanted]
    return [(name, key) for name, key, _ in exact or found]


def updates(store: Store) -> list[Update]:
    """The latest of each followed posting since it was last marked, newest first."""
    followed = select(marks.c.posting_pk).where(marks.c.mark.in_(FOLLOWED)).correlate(None)
    query = (
        select(*changes.c["id", "change", "at", "before", "after"], sources.c.name)
        .add_columns(postings.c.id.label("posting"))
        .join_from(changes, marks, marks.c.posting_pk == changes.c.posting_pk)
        .join(postings, postings.c.pk == marks.c.posting_pk)
        .join(sources, sources.c.id == unindexed(postings.c.source_id))
        .where(changes.c.posting_pk.in_(followed), unindexed(changes.c.at) >= marks.c.at)
        .where(unindexed(changes.c.change).in_(_UPDATES), ~changes.c.silent)
    )
    with store.read() as conn:
        rows = sorted(conn.execute(query), key=lambda row: -row.id)
        readings = stored_readings(conn, [v for row in rows for v in (row.before, row.after)])
    latest: dict[tuple[str, str], Update] = {}
    for row in rows:
        before, after = (readings[v].facts["pay"] if v else None for v in (row.before, row.after))
        if row.change != ChangeKind.MODIFIED or figures(before) != figures(after):
            found = Update(row.id, row.name, row.posting, row.change, row.at, before, after)
            latest.setdefault((row.name, row.posting), found)
    return list(latest.values())


def _twins_and_reposts(conn: Connection, pk: int) -> set[int]:
    found = {twin.pk for twin in twins_of(conn, [pk]).get(pk, ())}
    own = conn.execute(select(*postings.c["source_id", "id"]).where(postings.c.pk == pk)).one()
    reposts = select(*postings.c["pk", "id", "repost_of"]).where(
        postings.c.source_id == own.source_id, postings.c.repost_of.is_not(None)
    )
    chain = {own.id}
    for row in sorted(conn.execute(reposts)):  # A repost is newer than the posting it repeats.
        if row.repost_of in chain:
            chain.add(row.id)
            found.add(row.pk)
    return found


def _hide(store: Store, conn: Connection, pks: Collection[int]) -> None:
    """Those that have a mark already keep it."""
    if pks:
        rows = [{"posting_pk": pk, "mark": HIDDEN, "at": store.clock()} for pk in pks]
        conn.execute(store.insert_if_new(marks), rows)


def _hidden_among(conn: Connection, pks: Collection[int]) -> set[int]:
    hidden = select(marks.c.posting_pk).where(marks.c.posting_pk.in_(pks), _IS_HIDDEN)
    return set(conn.scalars(hidden))


def _drop_waiting_alerts(conn: Connection, pks: Collection[int]) -> None:
    waiting = update(outbox).where(
        outbox.c.posting_pk.in_(pks), outbox.c.status == AlertStatus.PENDING.value
    )
    conn.execute(waiting.values(status=AlertStatus.DROPPED.value, last_error="you hid the posting"))
