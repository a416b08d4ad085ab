"""Lists of companies that the dashboard was given, with how far each row has got.

A row is stored before it is looked up, so a restart loses none. A list belongs to the config that
it adds to. `services.lookups` reads and writes a row's JSON.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from jobmonitor.core.shapes import Json
from jobmonitor.store.database import Store
from jobmonitor.store.schema import lookup_rows, lookups

_KEPT = 20  # Of the lists that the user is done with.


class LookupRow(NamedTuple):
    lookup_id: int
    position: int
    result: str | None  # None until its first look-up has ended.
    addition: Json
    tries: int = 0
    due_at: float | None = None  # When it is next looked up. None if its result stands.


class ListSummary(NamedTuple):
    id: int
    results: Counter[str]  # Rows that are still to be looked up count as `waiting`.
    is_dismissed: bool


_ROWS = select(*lookup_rows.c[LookupRow._fields])
_OF_OWNER = select(lookups.c.id).where(lookups.c.owner == bindparam("owner"))


def create(store: Store, owner: str, notes: Json, additions: Sequence[Json]) -> int:
    """`notes` say which parts of the user's file became no row. Returns the list's id."""
    with store.write(durable=True) as conn:
        store.take_turn(conn)
        number = (conn.scalar(select(func.max(lookups.c.id))) or 0) + 1
        conn.execute(insert(lookups).values(id=number, owner=owner, notes=notes))
        rows = [LookupRow(number, at, None, each, due_at=0) for at, each in enumerate(additions)]
        conn.execute(insert(lookup_rows), [row._asdict() for row in rows])
        old = select(lookups.c.id).where(lookups.c.dismissed, lookups.c.id <= number - _KEPT)
        conn.execute(delete(lookup_rows).where(lookup_rows.c.lookup_id.in_(old)))
        conn.execute(delete(lookups).where(lookups.c.id.in_(old.correlate(None))))
        return number


def find(store: Store, owner: str, number: int) -> tuple[Json, list[LookupRow]] | None:
    """A list's notes and its rows."""
    own = select(lookups.c.notes).where(lookups.c.id == number, lookups.c.owner == owner)
    rows = _ROWS.where(lookup_rows.c.lookup_id == number).order_by(lookup_rows.c.position)
    with store.read() as conn:
        notes = conn.scalar(own)
        return None if notes is None else (notes, [LookupRow(*row) for row in conn.execute(rows)])


def summaries(store: Store, owner: str) -> list[ListSummary]:
    """The latest first."""
    groups = lookup_rows.c.lookup_id, lookup_rows.c.result, lookup_rows.c.due_at.is_not(None)
    counts = select(*groups, func.count()).group_by(*groups)
    own = _OF_OWNER.add_columns(lookups.c.dismissed).order_by(lookups.c.id.desc())
    results: dict[int, Counter[str]] = defaultdict(Counter)
    with store.read() as conn:
        for number, result, is_waiting, count in conn.execute(counts):
            results[number]["waiting" if is_waiting else result] += count
        rows = conn.execute(own, {"owner": owner})
        return [ListSummary(number, results[number], dismissed) for number, dismissed in rows]


def waiting(store: Store, owner: str) -> list[LookupRow]:
    """The rows that are still to be looked up, now or later, in the order they were given."""
    query = _ROWS.where(lookup_rows.c.due_at.is_not(None), lookup_rows.c.lookup_id.in_(_OF_OWNER))
    with store.read() as conn:
        rows = conn.execute(query.order_by(*lookup_rows.primary_key), {"owner": owner})
        return [LookupRow(*row) for row in rows]


def put_notes(store: Store, number: int, notes: Json) -> None:
    with store.write() as conn:
        conn.execute(update(lookups).where(lookups.c.id == number).values(notes=notes))


def put(store: Store, rows: Sequence[LookupRow]) -> None:
    with store.write(durable=True) as conn:
        conn.execute(store.insert_or_replace(lookup_rows), [row._asdict() for row in rows])


def dismiss(store: Store, number: int) -> None:
    """The user is done with the list: no row of it is tried again, or asked about."""
    with store.write(durable=True) as conn:
        conn.execute(update(lookups).where(lookups.c.id == number).values(dismissed=True))
        tried = lookup_rows.c.lookup_id == number, lookup_rows.c.result.is_not(None)
        conn.execute(update(lookup_rows).where(*tried).values(due_at=None))
