"""Keeps the config's secrets out of a crawl's log, Scrapy's lines and tracebacks included.

This takes a record factory: a logger's filter does not see its children's records, and the
handlers are the host program's. The factory is in place only while a crawl runs.
"""

import logging
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jobmonitor.core.secrets import Secrets

_OUR_LOGGERS = ("jobmonitor", "scrapy", "scrapy-playwright", "twisted")
_changing = threading.Lock()


class _Redacting:
    """Rewrites a record only if it is a crawl's and shows a secret."""

    def __init__(self) -> None:
        self.replaced = logging.getLogRecordFactory()
        self.crawls: list[tuple[Secrets, int]] = []  # Each with the thread that it runs on.

    def __call__(self, *args: Any, **kwargs: Any) -> logging.LogRecord:
        record = self.replaced(*args, **kwargs)
        is_ours = (record.name or "").partition(".")[0] in _OUR_LOGGERS
        for secrets, thread in list(self.crawls):
            # A user's spiders and pipelines name their loggers freely, but log on this thread.
            if is_ours or thread == threading.get_ident():
                _redact(record, secrets)
        return record


@contextmanager
def redacted_logs(secrets: Secrets) -> Iterator[None]:
    """Enter this on the thread that crawls. Crawls may overlap, and end in any order."""
    crawl = (secrets, threading.get_ident())
    with _changing:
        current = logging.getLogRecordFactory()
        factory = current if isinstance(current, _Redacting) else _Redacting()
        factory.crawls.append(crawl)
        logging.setLogRecordFactory(factory)
    try:
        yield
    finally:
        with _changing:
            factory.crawls.remove(crawl)
            if not factory.crawls and logging.getLogRecordFactory() is factory:
                logging.setLogRecordFactory(factory.replaced)


def _redact(record: logging.LogRecord, secrets: Secrets) -> None:
    try:
        text = record.getMessage()
    except Exception:  # Logging would print the message and the arguments that do not fit it.
        text = f"{record.msg} {record.args}"
    if record.exc_info and record.exc_info[0]:
        text += "\n" + "".join(traceback.format_exception(*record.exc_info)).rstrip()
    if (redacted := secrets.redact(text)) != text:
        record.msg, record.args, record.exc_info = redacted, None, None
