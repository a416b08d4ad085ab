"""The only place with SQL. One SQLAlchemy Core layer serves SQLite and PostgreSQL.

- `core` decides; the store loads what a decision needs, and writes its result.
- No transaction spans a network call.
- Opening a database creates it, or migrates a SQLite one. One from a newer release is refused.
- `cli` and `web` never come here: they call the services.

`postings`, `sources` and `alerts` each hold one subject, and `maintenance` the database as a whole.
"""

import os
import time

from jobmonitor.core.times import Clock
from jobmonitor.store.database import Store
from jobmonitor.store.maintenance.versioning import is_empty, prepare

__all__ = ["Store", "open_store"]


def exists(location: str) -> bool:
    """Whether there is a database with tables in it. Creates nothing."""
    if "://" not in location and not (os.path.isfile(location) and os.path.getsize(location)):
        return False
    with Store(location) as store:
        return not is_empty(store)


def open_store(location: str, clock: Clock = time.time) -> Store:
    """The database at `location`, created or migrated where needed."""
    store = Store(location, clock)
    try:
        prepare(store)
    except BaseException:
        store.close()
        raise
    return store
