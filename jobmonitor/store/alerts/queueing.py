"""Writing alerts into the outbox, in the transaction that records their cause.

A posting alert's payload is `{"posting", "before"}`, where `before` is the earlier content of a
modified posting; `rules send` adds `"asked_for": true`. A health alert's is `{"health": {...}}`.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import BindParameter, Connection, bindparam, insert, select

from jobmonitor.core.alerts.rules import Routing
from jobmonitor.core.health.schedule import when_to_tell
from jobmonitor.core.links import language_in
from jobmonitor.core.postings.content import content_hash
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import FOLLOWED, HIDDEN, ChangeKind
from jobmonitor.core.shapes import Json
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.routes import Event, Route, route, route_followed
from jobmonitor.store.alerts.announcements import Announcements, Told
from jobmonitor.store.leases import Lease
from jobmonitor.store.postings.writing import batches, stored_readings
from jobmonitor.store.schema import marks as user_marks
from jobmonitor.store.schema import outbox, postings, sources
from jobmonitor.store.shapes import identifying, posting_json, shown_content

_TOLD = (ChangeKind.ADDED, ChangeKind.RESTORED, ChangeKind.MODIFIED, ChangeKind.DELETED)

_PKS: BindParameter[Any] = bindparam("pks", expanding=True)
_PAYLOAD_COLUMNS = (
    select(*postings.c["pk", "repost_of", "repost_since", "baseline", "opened_at"])
    .add_columns(*user_marks.c["mark", "note"], user_marks.c.at.label("marked_at"))
    .outerjoin(user_marks)
    .where(postings.c.pk.in_(_PKS))
)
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
    steps.sort(key=_is_translation)  # Of twins, the first is told.
    for batch in batches(steps if routing.rules else ()):
        announced = Announcements(conn, [step.new.pk for step in batch])
        stored = stored_readings(conn, [step.old.version for step in batch if step.old])
        found_rows = conn.execute(
            _PAYLOAD_COLUMNS, {"pks": [step.new.pk for step in batch]}
        ).mappings()
        columns = {row["pk"]: row for row in found_rows}
        rows = []
        for step in batch:
            before = stored.get(step.old.version) if step.old else None
            after = readings[step.new.id] if step.content else before
            assert step.change is not None
            assert after is not None
            event = Event(step.change, before, after)
            known_to = announced.open_on(step.new.pk)
            mark, routes = columns[step.new.pk]["mark"], []
            if not step.silent and mark != HIDDEN:
                router = route_followed if mark in FOLLOWED else route
                routes = router(routing, lease.name, event, known_to, now)
            if step.change in (ChangeKind.DELETED, ChangeKind.RESTORED):
                announced.forget(step.new.pk)
            news = Told(step.change is not ChangeKind.DELETED, step.new.content_hash)
            for found in announced.tell(step.new.pk, news, routes):
                row = {**step.new._asdict(), **columns[step.new.pk], "facts": after.facts}
                edited = before if found.kind == ChangeKind.MODIFIED else None
                payload = {
                    "posting": posting_json(lease.name, row, after.content, seen_at),
                    "before": shown_content(edited.content) if edited else None,
                }
                rows.append(
                    _row(found, lease.name, run_id, payload, now) | {"posting_pk": step.new.pk}
                )
        announced.save()
        if rows:
            conn.execute(_QUEUE, rows)


def queue_open(
    conn: Connection,
    channels: Collection[str],
    found: Mapping[int, Json],
    now: float,
    *,
    again: bool,
    most: float,
) -> int:
    """Queue open postings, given by key, on each channel that does not know them as open.

    Returns how many were queued on any channel, which is at `most`.
    """
    announced = Announcements(conn, found)
    if again:
        for pk in found:
            announced.forget(pk)
    rows, queued = [], 0
    for pk, posting in found.items():
        if queued >= most:
            break
        unaware = [channel for channel in channels if channel not in announced.open_on(pk)]
        routes = [Route(channel, ChangeKind.ADDED.value, True, None) for channel in unaware]
        routes = announced.tell(pk, Told(True, content_hash(posting)), routes)
        payload = {"posting": posting, "before": None, "asked_for": True}
        rows += [
            _row(r, posting["source"], None, payload, now) | {"posting_pk": pk} for r in routes
        ]
        queued += bool(routes)
    announced.save()
    if rows:
        conn.execute(_QUEUE, rows)
    return queued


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
        about_to_break = select(*sources.c["last_run", "next_run"]).where(
            sources.c.broken_since.is_(None),
            sources.c.unhealthy_runs == max(1, health["unhealthy_runs"] - 1),
        )
        due = when_to_tell([(row[0], row[1]) for row in conn.execute(about_to_break)], now)
    for channel in routing.health_channels:
        found = Route(channel, kind, opening=False, digest_at=None)
        conn.execute(_QUEUE, _row(found, source, run_id, {"health": health}, now) | {"due_at": due})


def queue_channel_health(
    conn: Connection, channels: Collection[str], kind: str, health: dict[str, Any], now: float
) -> None:
    for channel in channels:
        found = Route(channel, kind, opening=False, digest_at=None)
        conn.execute(_QUEUE, _row(found, None, None, {"health": health}, now))


def _is_translation(step: Step) -> bool:
    """Whether its page names one in another language as the canonical one."""
    content = step.content or {}
    original = identifying(content)["canonical_url"]
    return bool(original) and language_in(original or "") != language_in(content.get("url") or "")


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
