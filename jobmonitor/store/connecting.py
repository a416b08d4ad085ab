"""Opening the database."""

import time

from jobmonitor.core.times import Clock
from jobmonitor.store.database import Store
from jobmonitor.store.versioning import prepare


def open_store(location: str, clock: Clock = time.time) -> Store:
    """The database at `location`, created or migrated where needed."""
    store = Store(location, clock)
    try:
        prepare(store)
    except BaseException:
        store.close()
        raise
    return store
