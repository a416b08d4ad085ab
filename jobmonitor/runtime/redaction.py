"""Keeps the config's secrets out of every log record, Scrapy's own included."""

import logging
import traceback
from typing import Any

from jobmonitor.core.secrets import Secrets


class _Redacting:
    def __init__(self) -> None:
        self.make = logging.getLogRecordFactory()
        self.secrets = Secrets()

    def __call__(self, *args: Any, **kwargs: Any) -> logging.LogRecord:
        record = self.make(*args, **kwargs)
        try:
            text = record.getMessage()
        except (TypeError, ValueError, KeyError):
            text = str(record.msg)
        if record.exc_info and record.exc_info[0]:
            text += "\n" + "".join(traceback.format_exception(*record.exc_info)).rstrip()
            record.exc_info = None
        record.msg, record.args = self.secrets.redact(text), None
        return record


def redact_logs(secrets: Secrets) -> None:
    factory = logging.getLogRecordFactory()
    if not isinstance(factory, _Redacting):
        factory = _Redacting()
        logging.setLogRecordFactory(factory)
    factory.secrets = secrets
