"""Writing alerts into the outbox, in the transaction that records their cause.

A posting alert's payload is `{"posting", "before"}`, where `before` is the earlier content of a
modified posting. A health alert's is `{"health": {...}}`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import BindParameter, Connection, Row, bindparam, delete, insert, select, update

from jobmonitor.core.lifecycle import Step
from jobmonitor.core.posting import Change
from jobmonitor.core.routing import Routing
from jobmonitor.core.standing import when_to_tell
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.routes import Event, Route, route, route_followed
from jobmonitor.store.history import batches, stored_readings
from jobmonitor.store.leases import Lease
from jobmonitor.store.marks import FOLLOWED, HIDDEN
from jobmonitor.store.schema import announced, outbox, postings, sources
from jobmonitor.store.schema import marks as user_marks
from jobmonitor.store.shapes import posting_json, shown_content
from jobmonitor.store.twins import IS_TWIN, twin

_TOLD = (Change.ADDED, Change.RESTORED, Change.MODIFIED, Change.DELETED)

_PKS: BindParameter[Any] = bindparam("pks", expanding=True)
_OWN_MARKS = select(announced).where(announced.c.posting_pk.in_(_PKS))
_TWIN_MARKS = (
    select(postings.c.pk, announced)
    .select_from(postings)
    .join(twin, IS_TWIN)
    .join(announced, announced.c.posting_pk == twin.c.pk)
    .where(postings.c.pk.in_(_PKS))
)
_STANDING = (
    select(*postings.c["pk", "repost_of", "repost_since", "baseline", "opened_at"])
    .add_columns(*user_marks.c["mark", "note"], user_marks.c.at.label("marked_at"))
    .outerjoin(user_marks)
    .where(postings.c.pk.in_(_PKS))
)
_ONE_MARK = (announced.c.posting_pk == bindparam("pk")) & (announced.c.channel == bindparam("to"))
_FORGET = delete(announced).where(announced.c.posting_pk.in_(_PKS))
_MARK = insert(announced)
_QUEUE = insert(outbox)


def queue_changes(
    conn: Connection,
    routing: Routing,
    lease: Lease,
    run_id: str,
    written: Sequence[Step],
    readings: Mapping[str, Reading],
    seen_at: float,
    now: float,
) -> None:
    """`now` is later than `seen_at` by the length of the run, in which a digest may have left."""
    steps = [step for step in written if step.change in _TOLD or step.filled]
    # A silent closing still has to be forgotten as open; a silent opening needs nothing.
    steps = [step for step in steps if not step.silent or step.old]
    for batch in batches(steps if routing.rules else ()):
        marks = _Marks(conn, batch)
        stored = stored_readings(conn, [step.old.version for step in batch if step.old])
        standing = conn.execute(_STANDING, {"pks": [step.new.pk for step in batch]}).mappings()
        columns = {row["pk"]: row for row in standing}
        rows = []
        for step in batch:
            before = stored.get(step.old.version) if step.old else None
            after = readings[step.new.id] if step.content else before
            assert step.change is not None
            assert after is not None
            event = Event(step.change, before, after)
            known_to = marks.open_on(step)
            mark, routes = columns[step.new.pk]["mark"], []
            if not step.silent and mark != HIDDEN:
                router = route_followed if mark in FOLLOWED else route
                routes = router(routing, lease.name, event, known_to, now)
            for found in marks.tell(step, routes):
                row = {**step.new._asdict(), **columns[step.new.pk], "facts": after.facts}
                edited = before if found.kind == Change.MODIFIED else None
                payload = {
                    "posting": posting_json(lease.name, row, after.content, seen_at),
                    "before": shown_content(edited.content) if edited else None,
                }
                rows.append(
                    _row(found, lease.name, run_id, payload, now) | {"posting_pk": step.new.pk}
                )
        marks.save(conn)
        if rows:
            conn.execute(_QUEUE, rows)


def queue_health(
    conn: Connection,
    routing: Routing,
    source: str,
    run_id: str,
    kind: str,
    health: dict[str, Any],
    now: float,
) -> None:
    due = now
    if kind == "source_broken" and not health["reminder"] and routing.health_channels:
        on_the_brink = select(*sources.c["last_run", "next_run"]).where(
            sources.c.broken_since.is_(None),
            sources.c.unhealthy_runs == max(1, health["unhealthy_runs"] - 1),
        )
        due = when_to_tell([(row[0], row[1]) for row in conn.execute(on_the_brink)], now)
    for channel in routing.health_channels:
        found = Route(channel, kind, opening=False, digest_at=None)
        conn.execute(_QUEUE, _row(found, source, run_id, {"health": health}, now) | {"due_at": due})


def queue_channel_health(
    conn: Connection, channels: Collection[str], kind: str, health: dict[str, Any], now: float
) -> None:
    for channel in channels:
        found = Route(channel, kind, opening=False, digest_at=None)
        conn.execute(_QUEUE, _row(found, None, None, {"health": health}, now))


def _row(
    found: Route, source: str | None, run_id: str | None, payload: object, now: float
) -> dict[str, Any]:
    return found._asdict() | {
        "source": source,
        "run_id": run_id,
        "payload": payload,
        "created_at": now,
        "due_at": found.digest_at or now,
    }


class _Marks:
    """What channels were told about some postings, and about their twins in other sources."""

    def __init__(self, conn: Connection, steps: Sequence[Step]) -> None:
        self.known_pks = [step.new.pk for step in steps if step.old]
        self.own: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
        self.twins: dict[int, list[Row[Any]]] = defaultdict(list)
        self.outdated: list[Row[Any]] = []  # Twins' marks that an alert of ours contradicts.
        self.had_marks = False
        if self.known_pks:
            for mark in conn.execute(_OWN_MARKS, {"pks": self.known_pks}):
                self.own[mark.posting_pk][mark.channel] = mark._asdict()
                self.had_marks = True
        for mark in conn.execute(_TWIN_MARKS, {"pks": [step.new.pk for step in steps]}):
            self.twins[mark.pk].append(mark)

    def open_on(self, step: Step) -> list[str]:
        return [channel for channel, mark in self.own[step.new.pk].items() if mark["open"]]

    def tell(self, step: Step, routes: list[Route]) -> list[Route]:
        """Note the routes, and keep those whose channel has not heard the same from a twin."""
        pk, is_open = step.new.pk, step.change is not Change.DELETED
        if step.change in (Change.DELETED, Change.RESTORED):
            self.own[pk].clear()
        news = []
        for found in routes:
            mark = {"open": is_open, "content_hash": step.new.content_hash}
            self.own[pk][found.channel] = mark | {"posting_pk": pk, "channel": found.channel}
            same_text_needed = is_open and not found.opening
            heard = [told for told in self.twins[pk] if told.channel == found.channel]
            if not any(
                told.open == is_open
                and (not same_text_needed or told.content_hash == step.new.content_hash)
                for told in heard
            ):
                news.append(found)
                if not same_text_needed:
                    self.outdated += [told for told in heard if told.open != is_open]
        return news

    def save(self, conn: Connection) -> None:
        if self.had_marks:
            conn.execute(_FORGET, {"pks": self.known_pks})
        if rows := [mark for marks in self.own.values() for mark in marks.values()]:
            conn.execute(_MARK, rows)
        for told in self.outdated:
            mend = update(announced).values(open=False) if told.open else delete(announced)
            conn.execute(mend.where(_ONE_MARK), {"pk": told.posting_pk, "to": told.channel})
