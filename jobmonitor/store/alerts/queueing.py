"""Writing alerts into the outbox, in the transaction that records their cause.

Every new posting that a rule wants passes `_Queue.add`, and leaves it either announced or held
back with a reason.

A posting alert's payload is `{"posting", "before"}`, where `before` is the earlier content of a
modified posting. It may also have `unread`, the fields that could not be read; `still_open`, the
places of a marked job's other postings; `asked_for`, from `rules send`; and `held_back`, a
digest's count. Any other alert's is `{"health": {...}}`.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import BindParameter, Connection, bindparam, insert, select

from jobmonitor.core.alerts.rules import Routing, Rule
from jobmonitor.core.health.schedule import when_to_tell
from jobmonitor.core.links import language_in
from jobmonitor.core.postings.content import content_hash
from jobmonitor.core.postings.held_back import HeldBack, is_test, reason_json
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import FOLLOWED, HIDDEN, OPENINGS, ChangeKind
from jobmonitor.core.secrets import link_to_show
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import MINUTE
from jobmonitor.matching.reading import Reading
from jobmonitor.matching.routes import Event, Route, event_of, route, route_followed
from jobmonitor.store.alerts import held_back
from jobmonitor.store.alerts.announcements import Announcements, Told
from jobmonitor.store.alerts.moves import awaits_a_search
from jobmonitor.store.postings.marks import places_still_open
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import marks as user_marks
from jobmonitor.store.schema import outbox, postings, sources
from jobmonitor.store.shapes import identifying, posting_json, shown_content

_TOLD = (ChangeKind.ADDED, ChangeKind.RESTORED, ChangeKind.MODIFIED, ChangeKind.DELETED)

_PKS: BindParameter[Any] = bindparam("pks", expanding=True)
_PAYLOAD_COLUMNS = (
    select(*postings.c["pk", "repost_of", "repost_since", "baseline", "opened_at", "held_back"])
    .add_columns(*user_marks.c["mark", "note"], user_marks.c.at.label("marked_at"))
    .outerjoin(user_marks)
    .where(postings.c.pk.in_(_PKS))
)
_QUEUE = insert(outbox)
_TIME_TO_SEARCH = 15 * MINUTE  # Where nothing looks for the new board, the alert leaves after this.
_MOST_NAMED = 50  # Of the matches that came into view, in their one message.


def worth_telling(steps: Sequence[Step]) -> list[Step]:
    """A silent closing still has to be forgotten as open; a baseline's opening needs nothing."""
    return [
        step
        for step in steps
        if step.held_back
        or ((step.change in _TOLD or step.filled) and (step.old or not step.silent))
    ]


def events_of(
    routing: Routing,
    source: str,
    steps: Sequence[Step],
    readings: Mapping[str, Reading],
    stored: Mapping[int | None, Reading],
    now: float,
) -> dict[str, Event]:
    """Match `worth_telling` steps against the rules. `stored` has their earlier versions."""
    events = {}
    for step in steps:
        before = stored.get(step.old.version) if step.old else None
        after = readings[step.new.id] if step.content else before
        if after is None:
            continue
        change, unread = step.change or ChangeKind.ADDED, step.unread
        if step.filled:
            change = ChangeKind.UNCHANGED
        if (step.held_back or step.filled) and step.new.read_at is None:  # Only its row is known.
            unread += tuple(
                name for name in ("title", "description") if not after.content.get(name)
            )
        events[step.new.id] = event_of(routing, source, change, (before, after), unread, now)
    return events


def queue_changes(
    conn: Connection,
    routing: Routing,
    source: str,
    run_id: str,
    written: Sequence[Step],
    events: Mapping[str, Event],
    seen_at: float,
    now: float,
) -> None:
    """`now` is later than `seen_at` by the length of the run, in which a digest may have left."""
    steps = [step for step in written if step.new.id in events]
    steps.sort(key=_is_translation)  # Of twins, the first is told.
    for batch in batches(steps):
        queue = _Queue(conn, routing, source, run_id, [step.new.pk for step in batch], now)
        for step in batch:
            queue.add(step, events[step.new.id], seen_at)
        queue.save()
    shown = [events[step.new.id] for step in steps if step.held_back == HeldBack.CAME_INTO_VIEW]
    _tell_what_came_into_view(conn, source, run_id, shown, now)


class _Queue:
    """The alerts for some of a run's steps, and the reasons for those that get none."""

    def __init__(
        self,
        conn: Connection,
        routing: Routing,
        source: str,
        run_id: str,
        pks: list[int],
        now: float,
    ) -> None:
        self._conn, self._routing, self._now = conn, routing, now
        self._source, self._run_id = source, run_id
        self._announced = Announcements(conn, pks if routing.rules else (), now)
        found = conn.execute(_PAYLOAD_COLUMNS, {"pks": pks}).mappings()
        self._columns = {row["pk"]: row for row in found}
        self._rows: list[dict[str, Any]] = []
        self._held: dict[int, dict[str, str]] = {}
        self._dropped: dict[int, dict[str, str]] = {}
        self._released: set[int] = set()

    def add(self, step: Step, event: Event, seen_at: float) -> None:
        pk, columns = step.new.pk, self._columns[step.new.pk]
        is_hidden = columns["mark"] == HIDDEN
        routes = [] if step.silent or step.held_back else self._routes(pk, event)
        is_wanted = any(found.opening for found in routes)
        if step.change in (ChangeKind.DELETED, ChangeKind.RESTORED):
            self._announced.forget(pk)
        news = Told(step.change is not ChangeKind.DELETED, step.new.content_hash)
        closed_at = step.old.closed_at if step.old else None
        told = self._announced.tell(pk, news, [] if is_hidden else routes, closed_at)
        self._rows += (self._alert(step, event, found, seen_at) for found in told)

        if any(found.opening for found in told):
            if columns["held_back"]:
                self._released.add(pk)
        elif step.held_back == HeldBack.PIPELINE:  # The user's own choice, so no digest counts it.
            self._dropped[pk] = reason_json(step.held_back)
        elif step.held_back and (_wanting(event) or not self._routing.rules):
            self._held[pk] = reason_json(step.held_back)
        elif is_wanted and is_hidden and step.change in OPENINGS:
            self._held[pk] = reason_json(HeldBack.HIDDEN)
        elif is_wanted and not is_hidden:
            self._held[pk] = reason_json(HeldBack.TWIN, self._announced.told_as[pk])

    def save(self) -> None:
        self._announced.save()
        if self._rows:
            self._conn.execute(_QUEUE, self._rows)
        held_back.note(self._conn, self._held, self._now)
        held_back.note(self._conn, self._dropped, None)
        held_back.clear(self._conn, self._released)

    def _routes(self, pk: int, event: Event) -> list[Route]:
        known_to = self._announced.open_on(pk)
        if self._columns[pk]["mark"] in FOLLOWED:
            return route_followed(self._routing, event, known_to, self._now)
        routes = route(self._routing, event, known_to, self._now)
        if routes and event.change is not ChangeKind.ADDED and is_test(event.after.content):
            if any(found.opening for found in routes) and not self._columns[pk]["held_back"]:
                self._held[pk] = reason_json(HeldBack.TEST_POSTING)
            return [found for found in routes if found.channel in known_to]
        return routes

    def _alert(self, step: Step, event: Event, found: Route, seen_at: float) -> dict[str, Any]:
        row = {**step.new._asdict(), **self._columns[step.new.pk], "facts": event.after.facts}
        if found.opening:
            row["held_back"] = None
        edited = event.before if found.kind == ChangeKind.MODIFIED else None
        payload: dict[str, Any] = {
            "posting": posting_json(self._source, row, event.after.content, seen_at),
            "before": shown_content(edited.content) if edited else None,
        }
        if found.kind == ChangeKind.DELETED and row["mark"] in FOLLOWED:
            payload["still_open"] = places_still_open(self._conn, step.new.pk)
        if event.unread:
            payload["unread"] = list(event.unread)
        alert = _row(found, self._source, self._run_id, payload, self._now)
        return alert | {"posting_pk": step.new.pk}


def _wanting(event: Event) -> list[Rule]:
    """The rules that would have announced a posting that is held back."""
    kind = ChangeKind.RESTORED if event.change is ChangeKind.RESTORED else ChangeKind.ADDED
    return [rule for rule in event.matching if kind in rule.on]


def _tell_what_came_into_view(
    conn: Connection, source: str, run_id: str, shown: Sequence[Event], now: float
) -> None:
    """One alert on each channel that wants any of them, since some may really be new."""
    wanted: dict[str, list[Json]] = defaultdict(list)
    for event in shown:
        named = {key: event.after.content.get(key) for key in ("title", "url", "locations")}
        for channel in {channel for rule in _wanting(event) for channel in rule.channels}:
            wanted[channel].append(named | {"url": link_to_show(named["url"])})
    for channel, matching in wanted.items():
        health = {
            "count": len(shown),
            "matching": len(matching),
            "postings": matching[:_MOST_NAMED],
        }
        found = Route(channel, HeldBack.CAME_INTO_VIEW.value, opening=False, digest_at=None)
        conn.execute(_QUEUE, _row(found, source, run_id, {"health": health}, now))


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
    announced = Announcements(conn, found, now)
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
        payload = {"posting": posting | {"held_back": None}, "before": None, "asked_for": True}
        rows += [
            _row(r, posting["source"], None, payload, now) | {"posting_pk": pk} for r in routes
        ]
        queued += bool(routes)
    announced.save()
    if rows:
        conn.execute(_QUEUE, rows)
        held_back.clear(conn, {row["posting_pk"] for row in rows})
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
    if conn.scalar(select(sources.c.market).where(sources.c.name == source)):
        return  # The market has one health, and a stranger's board none of its own.
    due = now
    if kind == "source_broken" and not health["reminder"] and routing.health_channels:
        about_to_break = select(*sources.c["last_run", "next_run"]).where(
            ~sources.c.market,
            sources.c.broken_since.is_(None),
            sources.c.unhealthy_runs == max(1, health["unhealthy_runs"] - 1),
        )
        due = when_to_tell([(row[0], row[1]) for row in conn.execute(about_to_break)], now)
    if kind == "source_broken" and awaits_a_search(health):
        due = now + _TIME_TO_SEARCH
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
