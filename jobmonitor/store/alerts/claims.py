"""A sender's side of the outbox: grouping alerts into messages, claiming and settling them."""

import uuid
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, exists, func, or_, select, update

from jobmonitor.core.alerts.messages import (
    AlertStatus,
    Message,
    OutboxAlert,
    halves,
    new_message_id,
)
from jobmonitor.core.postings.posting import CLOSED_STATES, State
from jobmonitor.store import key_values, leases
from jobmonitor.store.alerts import channels, held_back
from jobmonitor.store.database import Store
from jobmonitor.store.leases import LEASE_SECONDS, RELEASED
from jobmonitor.store.postings.twins import twins_of
from jobmonitor.store.schema import outbox, postings

MOST_IN_A_MESSAGE = 500

Pack: TypeAlias = Callable[[Sequence[OutboxAlert]], Iterable[Sequence[OutboxAlert]]]

_ALERT = [outbox.c[name] for name in OutboxAlert._fields]
_PENDING = outbox.c.status == AlertStatus.PENDING.value
_SENDING = outbox.c.status == AlertStatus.SENDING.value


@dataclass
class Claims:
    """One pass over one channel. It holds one message at a time, and tries each once."""

    store: Store
    channel: str
    hurry: bool  # Ignore back-off.
    others: Collection[str]  # The channels to tell when this one recovers.
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    tried: set[str] = field(default_factory=set)
    last_sent: float | None = None  # When the channel last took a message.

    def take(self, pack: Pack, *, least_tried: bool = False) -> Message | None:
        """Claim the oldest message that is due. Its id and members are on disk on return."""
        with self.store.write(durable=True) as conn:
            state = channels.lock(self.store, conn, self.channel)
            self.last_sent = state.last_sent
            self._take_back(conn)
            now = self.store.clock()
            if state.is_resting(now, hurry=self.hurry):
                return None
            order = [outbox.c.attempts] * least_tried + [outbox.c.id]
            oldest = select(*outbox.c["message_id", "posting_pk", "digest_at"]).order_by(*order)
            while first := conn.execute(oldest.where(*self._due(now)).limit(1)).first():
                message_id = first.message_id or self._group_into_messages(conn, pack, first, now)
                if message_id and (message := self._lease(conn, message_id)):
                    return message
            return None

    def renew(self, message: Message) -> None:
        with self.store.write() as conn:
            until = self.store.lease_time(conn) + LEASE_SECONDS
            conn.execute(update(outbox).where(*self._held(message)).values(lease_until=until))

    def mark_sent(self, message: Message, note: str | None) -> None:
        with self.store.write(durable=True) as conn:
            channels.note_success(self.store, conn, self.channel, self.others)
            # Even if our lease ran out meanwhile: the message did go.
            conn.execute(
                update(outbox)
                .where(outbox.c.id.in_([alert.id for alert in message.alerts]))
                .values(status=AlertStatus.SENT.value, sent_at=self.store.clock(), last_error=note)
                .values(RELEASED)
            )

    def mark_failed(self, message: Message, error: str) -> None:
        with self.store.write() as conn:
            self._release(conn, message, status=AlertStatus.FAILED.value, last_error=error)

    def put_back(self, message: Message, error: str, wait: float) -> None:
        with self.store.write() as conn:
            due = self.store.clock() + wait
            self._release(
                conn, message, status=AlertStatus.PENDING.value, last_error=error, due_at=due
            )

    def split(self, message: Message, error: str) -> None:
        """Make two new messages of one, both due now."""
        with self.store.write() as conn:
            channels.lock(self.store, conn, self.channel)
            if self._release(conn, message, status=AlertStatus.PENDING.value, last_error=error):
                for half in halves(message.alerts):
                    _give_message_id(conn, half)

    def _due(self, now: float, *, hurry: bool = False) -> list[ColumnElement[bool]]:
        due = [_PENDING, outbox.c.channel == self.channel]
        due.append(digest_is_due(now) if hurry or self.hurry else outbox.c.due_at <= now)
        if self.tried:
            due.append(or_(outbox.c.message_id.is_(None), outbox.c.message_id.not_in(self.tried)))
        return due

    def _take_back(self, conn: Connection) -> None:
        """Free the rows of senders that died, or whose lease ran out."""
        busy = [_SENDING, outbox.c.channel == self.channel]
        held = select(*outbox.c["lease_token", "lease_holder", "lease_until"]).distinct()
        for token, holder, until in conn.execute(held.where(*busy)).all():
            if leases.is_free(holder, until, self.store.lease_time(conn)):
                theirs = update(outbox).where(*busy, outbox.c.lease_token == token)
                conn.execute(theirs.values(status=AlertStatus.PENDING.value, **RELEASED))

    def _group_into_messages(
        self, conn: Connection, pack: Pack, first: Row[Any], now: float
    ) -> str | None:
        """Group rows of `first`'s sort: health, digest or news. Returns the first message's id."""
        alike = [
            outbox.c[name].is_(None)
            if getattr(first, name) is None
            else outbox.c[name].is_not(None)
            for name in ("posting_pk", "digest_at")
        ]
        # Health alerts that were waiting for company leave with the first that is due.
        due = self._due(now, hurry=first.posting_pk is None)
        ungrouped = select(*_ALERT).where(*due, *alike, outbox.c.message_id.is_(None))
        rows = conn.execute(ungrouped.order_by(outbox.c.id).limit(MOST_IN_A_MESSAGE))
        alerts = [OutboxAlert._make(row) for row in rows]
        if alerts and first.digest_at is not None:
            self._count_held_back(conn, alerts[-1], now)
        ids = [_give_message_id(conn, members) for members in pack(alerts)]
        return ids[0] if ids else None

    def _count_held_back(self, conn: Connection, last: OutboxAlert, now: float) -> None:
        """A digest ends by saying how many postings were held back since the one before it."""
        key = f"digest of {self.channel}"
        if count := held_back.count_in(conn, key_values.get_in(conn, key) or 0):
            last.payload["held_back"] = count
            conn.execute(update(outbox).where(outbox.c.id == last.id).values(payload=last.payload))
            key_values.put_in(self.store, conn, key, now)

    def _lease(self, conn: Connection, message_id: str) -> Message | None:
        members = update(outbox).where(_PENDING, outbox.c.message_id == message_id)
        conn.execute(
            members.where(_closed_since(conn, message_id)).values(
                status=AlertStatus.DROPPED.value,
                last_error="the posting closed before its alert left",
            )
        )
        rows = conn.execute(
            members.values(
                status=AlertStatus.SENDING.value,
                attempts=outbox.c.attempts + 1,
                lease_token=self.token,
                lease_holder=leases.this_process(),
                lease_until=self.store.lease_time(conn) + LEASE_SECONDS,
            ).returning(*outbox.c["attempts", "failing_since", "taken_by"], *_ALERT)
        ).all()
        if not rows:
            return None
        alerts = sorted(OutboxAlert._make(row[3:]) for row in rows)
        most_tried = max(rows, key=lambda row: row.attempts)
        taken_by = set.intersection(*(set(row.taken_by or ()) for row in rows))
        return Message(message_id, alerts, most_tried.attempts, most_tried.failing_since, taken_by)

    def _held(self, message: Message) -> list[ColumnElement[bool]]:
        return [outbox.c.message_id == message.id, outbox.c.lease_token == self.token]

    def _release(self, conn: Connection, message: Message, **values: object) -> bool:
        self.tried.add(message.id)
        since = func.coalesce(outbox.c.failing_since, self.store.clock())
        ours = update(outbox).where(*self._held(message)).values(failing_since=since)
        if message.taken_by:
            ours = ours.values(taken_by=sorted(message.taken_by))
        return bool(conn.execute(ours.values(**values, **RELEASED)).rowcount)


def digest_is_due(now: float | ColumnElement[float]) -> ColumnElement[bool]:
    """True as well for a row that is in no digest."""
    return or_(outbox.c.digest_at.is_(None), outbox.c.digest_at <= now)


def _give_message_id(conn: Connection, members: Sequence[OutboxAlert]) -> str:
    message_id = new_message_id()
    rows = update(outbox).where(outbox.c.id.in_([alert.id for alert in members]))
    conn.execute(rows.values(message_id=message_id))
    return message_id


def _closed_since(conn: Connection, message_id: str) -> ColumnElement[bool]:
    """An opening whose posting is closed with all its twins, or has closed and opened anew."""
    in_message = select(postings.c.pk).join(outbox).where(outbox.c.message_id == message_id)
    deleted = conn.scalars(in_message.where(postings.c.state == State.DELETED.value)).all()
    twins = twins_of(conn, deleted)
    gone = [pk for pk in deleted if all(t.state in CLOSED_STATES for t in twins.get(pk, ()))]
    later = outbox.alias("later")
    reopened = exists().where(
        later.c.posting_pk == outbox.c.posting_pk,
        later.c.channel == outbox.c.channel,
        later.c.id > outbox.c.id,
        later.c.opening,
    )
    return outbox.c.opening & (outbox.c.posting_pk.in_(gone) | reopened)
