"""Writing steps down: postings, their versions and their changes."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    Update,
    bindparam,
    func,
    select,
    update,
)

from jobmonitor.core.identity.twins import job_of, page_of
from jobmonitor.core.links import is_link
from jobmonitor.core.postings.content import Content, fingerprint
from jobmonitor.core.postings.held_back import HeldBack
from jobmonitor.core.postings.lifecycle import Step
from jobmonitor.core.postings.posting import ChangeKind
from jobmonitor.facts import Home
from jobmonitor.matching.reading import Reading, read, restore
from jobmonitor.store.database import Store, insert_rows
from jobmonitor.store.key_values import put_in
from jobmonitor.store.postings import derived
from jobmonitor.store.schema import changes, facts, key_values, postings, versions
from jobmonitor.store.shapes import identifying

_COUNTED_ONLY = (None, ChangeKind.UNCHANGED, ChangeKind.STILL_ABSENT)
_WITH_BEFORE = (ChangeKind.MODIFIED, ChangeKind.RESTORED, ChangeKind.DELETED)
_WITH_AFTER = (ChangeKind.ADDED, ChangeKind.MODIFIED, ChangeKind.RESTORED)
_RESERVED = "last_keys"
_LAST_KEYS = select(
    *(
        select(func.coalesce(func.max(key), 0)).scalar_subquery()
        for key in (postings.c.pk, versions.c.id, changes.c.id)
    ),
    select(key_values.c.value).where(key_values.c.key == _RESERVED).scalar_subquery(),
)
# Setting an indexed column rewrites its indexes, and a text may be asked for during the run.
_SET_IF_CHANGED = ("id", "first_seen", "version", "state", "text_asked")
_UPDATE = update(postings).where(postings.c.pk == bindparam("posting"))
_CONTENTS = select(versions).where(versions.c.id.in_(bindparam("ids", expanding=True)))
_READINGS = _CONTENTS.add_columns(*facts.c["body", "places"]).outerjoin(facts)

_EARLIER_LINKS_CHARS = 200

T = TypeVar("T")


def _last_keys(conn: Connection) -> list[int]:
    """Of postings, versions and changes. Cursors rely on no key being handed out twice."""
    *stored, reserved = conn.execute(_LAST_KEYS).one()
    return list(map(max, stored, reserved[0])) if reserved else stored


def reserve_keys(store: Store, conn: Connection) -> None:
    """Call this before deleting postings, so that their keys are not used again."""
    put_in(store, conn, _RESERVED, _last_keys(conn))


def batches(values: Collection[T], size: int = 2_000) -> Iterator[list[T]]:
    """Slices that fit an IN list, or a bulk insert that is easy on memory."""
    ordered = list(values)
    for start in range(0, len(ordered), size):
        yield ordered[start : start + size]


def contents(conn: Connection, ids: Collection[int | None]) -> dict[int | None, Content]:
    return {
        row.id: row.content
        for batch in batches(set(ids) - {None})
        for row in conn.execute(_CONTENTS, {"ids": batch})
    }


def stored_readings(conn: Connection, ids: Collection[int | None]) -> dict[int | None, Reading]:
    return {
        row.id: restore(row.content, row.body, row.places)
        for batch in batches(set(ids) - {None})
        for row in conn.execute(_READINGS, {"ids": batch})
    }


def read_steps(
    steps: Sequence[Step], home: Home | None = None, earlier: Mapping[str, Reading] | None = None
) -> dict[str, Reading]:
    """The facts of each new content, by posting id. Slow, so call it outside the write lock."""
    made = earlier or {}
    return {s.new.id: read(s.content, home, made.get(s.new.id)) for s in steps if s.content}


def write_steps(
    store: Store,
    conn: Connection,
    source_id: int,
    run_id: str,
    steps: Sequence[Step],
    readings: Mapping[str, Reading],
    now: float,
) -> list[Step]:
    """Store what differs. Returns those steps, their postings now with keys and versions."""
    busy = [s for s in steps if s.change not in _COUNTED_ONLY or s.new != s.old or s.content]
    if not busy:
        return []
    store.take_turn(conn)
    next_pk, next_version, next_change = (count(key + 1) for key in _last_keys(conn))
    for at, step in enumerate(busy):
        pk = step.new.pk if step.old else next(next_pk)
        version = next(next_version) if step.content else step.new.version
        busy[at] = step._replace(new=step.new._replace(pk=pk, version=version))
    _free_ids(conn, source_id, busy)
    _note_earlier_links(conn, busy)
    for batch in batches(busy, 500):  # A batch's contents are held several times over.
        if new := {s.new.version: readings[s.new.id] for s in batch if s.content and s.new.version}:
            new_rows = [{"id": version, "content": each.content} for version, each in new.items()]
            insert_rows(conn, versions, new_rows)
            derived.add(store, conn, new)
        _write_postings(conn, source_id, batch, now)
        shared = {"source_id": source_id, "run_id": run_id, "at": now}
        rows = [
            shared | _change_row(step, next(next_change))
            for step in batch
            if step.change not in _COUNTED_ONLY
        ]
        if rows:
            insert_rows(conn, changes, rows)
    return busy


def _free_ids(conn: Connection, source_id: int, steps: Sequence[Step]) -> None:
    """Take from postings the ids that others are about to get. Two may even swap theirs."""
    wanted = {step.new.id for step in steps}
    given_up = [s for s in steps if s.old and s.old.id != s.new.id and s.old.id in wanted]
    if given_up:
        conn.execute(_UPDATE, [{"posting": s.new.pk, "id": uuid.uuid4().hex} for s in given_up])
        reposts = update(postings).where(
            postings.c.source_id == source_id, postings.c.repost_of == bindparam("was")
        )
        conn.execute(reposts, [{"was": s.old.id, "repost_of": s.new.id} for s in given_up if s.old])


def _note_earlier_links(conn: Connection, steps: Sequence[Step]) -> None:
    """So that a posting can be found by a link from before a relink, as in an old alert."""
    rekeyed, relinked = [], []
    for step in steps:
        if step.old and step.old.id != step.new.id and is_link(step.old.id):
            rekeyed.append({"posting": step.new.pk, "link": fingerprint(step.old.id)})
        elif step.old and step.content and not is_link(step.old.id):
            relinked.append({"posting": step.new.pk, "link": _twin_keys(step)["url_key"] or ""})
    link, stored = bindparam("link", type_=Text), postings.c.url_key
    if rekeyed:
        conn.execute(_putting_first(link), rekeyed)
    if relinked:
        conn.execute(_putting_first(stored).where(stored != link), relinked)


def _putting_first(link: ColumnElement[str]) -> Update:
    joined = link + " " + func.coalesce(postings.c.earlier_links, "")
    return _UPDATE.values(earlier_links=func.substr(joined, 1, _EARLIER_LINKS_CHARS))


def _opening_columns(step: Step, now: float) -> dict[str, Any]:
    """What a step that opens a posting notes in its row."""
    opened = {"opened_at": now, "held_back": None, "held_back_at": None}
    if step.change is ChangeKind.ADDED:
        return opened | {"baseline": step.silent and step.held_back != HeldBack.TEST_POSTING}
    return opened if step.change is ChangeKind.RESTORED else {}


def _write_postings(conn: Connection, source_id: int, steps: Sequence[Step], now: float) -> None:
    added = []
    unopened = {"source_id": source_id, "opened_at": None, "baseline": False}
    unopened |= {"held_back": None, "held_back_at": None}
    updates = defaultdict(list)  # One statement serves the rows that set the same columns.
    for step in steps:
        row = step.new._asdict()
        row["state"] = str(step.new.state)
        if step.old is None:
            row |= unopened | _opening_columns(step, now) | _twin_keys(step)
            added.append(row)
            continue
        for name in _SET_IF_CHANGED:
            if row[name] == getattr(step.old, name):
                del row[name]
        row |= _opening_columns(step, now)
        row["posting"] = row.pop("pk")
        if step.content:
            row |= _twin_keys(step)
        updates[tuple(row)].append(row)
    for rows in updates.values():
        conn.execute(_UPDATE, rows)
    if added:
        insert_rows(conn, postings, added)


def _twin_keys(step: Step) -> dict[str, str | None]:
    content = step.content or {}
    url, stated = content.get("url"), identifying(content)
    job = job_of(url, stated["requisition"], stated["canonical_url"])
    return {
        "url_key": url and fingerprint(page_of(url)),
        "job_key": fingerprint(job) if job else None,
    }


def _change_row(step: Step, key: int) -> dict[str, Any]:
    return {
        "id": key,
        "posting_pk": step.new.pk,
        "change": str(step.change),
        "before": step.old.version if step.old and step.change in _WITH_BEFORE else None,
        "after": step.new.version if step.change in _WITH_AFTER else None,
        "silent": step.silent,
    }
