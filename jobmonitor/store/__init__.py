"""The only place with SQL. One SQLAlchemy Core layer serves SQLite and PostgreSQL."""

from jobmonitor.store.connecting import open_store
from jobmonitor.store.database import Store, StoreError

__all__ = ["Store", "StoreError", "open_store"]
