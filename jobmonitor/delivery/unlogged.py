"""Keeping a channel's URL, which is often its password, out of the libraries' logs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOGGERS = ("apprise", "urllib3.connection", "urllib3.connectionpool")
_changing = threading.Lock()


@contextmanager
def unlogged() -> Iterator[None]:
    """Drop what the HTTP libraries log from this thread. Other threads log as usual."""
    sender = threading.get_ident()

    def is_from_elsewhere(record: logging.LogRecord) -> bool:
        return threading.get_ident() != sender

    # Each list is replaced, not edited, because another thread may be going through it.
    with _changing:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.filters = [*logger.filters, is_from_elsewhere]
    try:
        yield
    finally:
        with _changing:
            for logger in map(logging.getLogger, _LOGGERS):
                logger.filters = [each for each in logger.filters if each is not is_from_elsewhere]
