"""One cache of compiled SQL for all tests.

SQLAlchemy keeps a cache for each engine. Every test and command opens an engine of its own, and
would spend a tenth of its time compiling the same statements again.
"""

from sqlalchemy import Engine, event


class _CacheByDialectName(dict):
    """SQLAlchemy's keys begin with the engine's own dialect object."""

    def get(self, key):
        dialect, *rest = key
        return super().get((dialect.name, *rest))

    def __setitem__(self, key, compiled):
        dialect, *rest = key
        super().__setitem__((dialect.name, *rest), compiled)


def share_compiled_statements():
    cache = _CacheByDialectName()
    event.listen(
        Engine, "engine_connect", lambda conn: conn.execution_options(compiled_cache=cache)
    )
