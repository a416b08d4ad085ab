"""What is derived from a version's content: its facts and its entry in the search index.

All of it can be thrown away and made again, which `refresh` does when the readers have changed.
"""

import logging
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, delete, func, select

import jobmonitor.facts
from jobmonitor.core.money import yearly
from jobmonitor.core.postings.content import title_of
from jobmonitor.core.words import fold
from jobmonitor.facts.exchange import convert
from jobmonitor.matching.reading import Reading, read, restore
from jobmonitor.store import key_values
from jobmonitor.store.database import Store, insert_rows
from jobmonitor.store.postings import homes, search
from jobmonitor.store.schema import facts, postings, versions

LAYOUT = 6
"""Raised whenever the same facts would give another row or other index words."""

_STATE = "derived"  # `by`: the readers in use. `below`: versions under this id are still to do.
_AT_ONCE = 500
_REPORTS = 20
_SORT_KEY_LENGTH = 80
_CURRENT = (
    select(versions, postings.c.source_id)
    .select_from(versions)
    .join(postings, postings.c.version == versions.c.id)
)

logger = logging.getLogger(__name__)


def add(store: Store, conn: Connection, readings: Mapping[int, Reading]) -> None:
    """Store the facts of versions, given by id, and index them."""
    insert_rows(conn, facts, [_row(version, reading) for version, reading in readings.items()])
    search.add(store, conn, readings)


def remove(store: Store, conn: Connection, ids: Collection[int]) -> None:
    """Undo `add`, for versions that are about to be deleted."""
    stored = select(versions, *facts.c["body", "places"]).join(facts).where(versions.c.id.in_(ids))
    readings = {row.id: restore(row.content, row.body, row.places) for row in conn.execute(stored)}
    if readings:
        search.remove(store, conn, readings)
        conn.execute(delete(facts).where(facts.c.version.in_(ids)))


def refresh(store: Store) -> None:
    """Derive everything again if older readers made it. An interrupted refresh carries on."""
    readers = [jobmonitor.facts.VERSION, LAYOUT]
    state = key_values.get(store, _STATE)
    if state is None or state["by"] < readers:
        state = _start_over(store, readers)
    if not state["below"]:
        return
    with store.read() as conn:
        total = conn.scalar(select(func.count()).where(postings.c.version < state["below"])) or 0
    logger.warning("Reading the facts of %s stored postings. This sends no alert.", f"{total:,}")
    done = reported = 0
    while count := _refresh_some(store):
        done += count
        if done - reported >= total / _REPORTS and total > _AT_ONCE:
            logger.warning("Read %s of %s.", f"{done:,}", f"{total:,}")
            reported = done


def move_home(
    store: Store, source_id: int, before: dict[str, Any] | None, record: dict[str, Any] | None
) -> None:
    """Save a source's home, and read again the stored postings whose places that changes."""
    home = homes.home_in(record)
    old: dict[int, Reading] = {}
    new: dict[int, Reading] = {}
    if home != homes.home_in(before):
        of_source = _CURRENT.add_columns(*facts.c["body", "places"]).join(
            facts, facts.c.version == versions.c.id
        )
        with store.read() as conn:
            for row in conn.execute(of_source.where(postings.c.source_id == source_id)):
                reading = read(row.content, home)
                if reading.places_json() != row.places:
                    old[row.id], new[row.id] = restore(row.content, row.body, row.places), reading
    with store.write() as conn:
        store.take_turn(conn)
        if homes.stored(conn, source_id) != before:
            return  # Another process has been quicker.
        homes.save(conn, source_id, record)
        for version, reading in new.items():
            conn.execute(delete(facts).where(facts.c.version == version))
            search.remove(store, conn, {version: old[version]})
            add(store, conn, {version: reading})


def forget(conn: Connection) -> None:
    """Make the next `refresh` derive everything."""
    key_values.remove_in(conn, _STATE)


def _start_over(store: Store, readers: list[int]) -> dict[str, object]:
    with store.write() as conn:
        store.take_turn(conn)
        state = key_values.get_in(conn, _STATE)
        if state is None or state["by"] < readers:  # Another process may have been quicker.
            conn.execute(delete(facts))
            search.clear(store, conn)
            newest = conn.scalar(select(func.max(versions.c.id)))
            state = {"by": readers, "below": newest + 1 if newest else 0}
            key_values.put_in(store, conn, _STATE, state)
        return dict(state)


def _refresh_some(store: Store) -> int:
    """Derive the next batch, outside the write lock. Returns its size."""
    with store.read() as conn:
        state = key_values.get_in(conn, _STATE)
        waiting = _CURRENT.where(postings.c.version < state["below"])
        rows = conn.execute(waiting.order_by(postings.c.version.desc()).limit(_AT_ONCE)).all()
        known = {key: homes.stored(conn, key) for key in {row.source_id for row in rows}}
        learnt = {key: homes.learn(conn, key) for key, record in known.items() if record is None}
    home_of = {key: homes.home_in(record) for key, record in (known | learnt).items()}
    readings = {row.id: read(row.content, home_of[row.source_id]) for row in reversed(rows)}
    with store.write() as conn:
        store.take_turn(conn)
        if key_values.get_in(conn, _STATE) == state:  # Or another process has done this batch.
            for source_id, record in learnt.items():
                homes.save(conn, source_id, record)
            if readings:
                add(store, conn, readings)
            key_values.put_in(store, conn, _STATE, state | {"below": min(readings, default=0)})
    return len(readings)


def _row(version: int, reading: Reading) -> dict[str, object]:
    content = reading.content
    return {
        "version": version,
        "body": reading.facts,
        "places": reading.places_json(),
        "company": content.get("company"),
        "company_order": fold(content.get("company") or "")[:_SORT_KEY_LENGTH],
        "title_order": fold(title_of(content))[:_SORT_KEY_LENGTH],
        "pay_order": _yearly_euros(reading),
    }


def _yearly_euros(reading: Reading) -> float:
    """The top of the pay, or 0 where it cannot be compared with others."""
    pay = yearly(reading.facts["pay"] or {})
    if pay is None or pay.currency is None:
        return 0
    return (convert(pay.max_minor or pay.min_minor or 0, pay.currency, "EUR") or 0) / 100
