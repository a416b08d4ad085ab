"""When sources next run."""

from collections.abc import Collection

from sqlalchemy import bindparam, select, update

from jobmonitor.store.database import Store
from jobmonitor.store.schema import sources

_COME_DUE = select(sources.c.name).where(sources.c.next_run <= bindparam("now"))
_BRING_FORWARD = (
    update(sources)
    .where(sources.c.name == bindparam("source"), sources.c.next_run > bindparam("now"))
    .values(next_run=bindparam("now"))
)


def names_come_due(store: Store) -> list[str]:
    with store.read() as conn:
        return list(conn.scalars(_COME_DUE, {"now": store.clock()}))


def make_due(store: Store, names: Collection[str]) -> None:
    """Bring the sources' next runs forward to now. One that never ran is due already."""
    with store.write() as conn:
        for name in names:
            conn.execute(_BRING_FORWARD, {"source": name, "now": store.clock()})
