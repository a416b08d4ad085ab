"""A program that uses the API, and prints what it finds changed after each step."""

import asyncio
import gc
import json
import logging
import os
import signal
import socket
import sys
import threading
import warnings

import apprise  # noqa: F401  Importing it sets up its own logger, whoever does so.
from requests.adapters import HTTPAdapter

LOGGERS = ("", "host", "scrapy", "apprise", "urllib3.connection", "urllib3.connectionpool")


class Records(logging.Handler):
    def emit(self, record):
        self.last = record


def own_record():
    """The parts of one of our own log records that a handler such as Sentry's needs."""
    logging.getLogger("host").error("%s failed", "lunch", exc_info=FAILURE)
    return records.last.msg, records.last.args, records.last.exc_info


def state():
    loggers = {name: logging.getLogger(name) for name in LOGGERS}
    return {
        **{
            f"logger {name!r}": (each.level, each.propagate, [*each.handlers], [*each.filters])
            for name, each in loggers.items()
        },
        "record factory": logging.getLogRecordFactory(),
        "own record": own_record(),
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "signals": [signal.getsignal(number) for number in sorted(signal.valid_signals())],
        "sys.path": [*sys.path],
        "environment": dict(os.environ),
        "working directory": os.getcwd(),
        "HTTPAdapter.send": HTTPAdapter.send,
        "sockets": (socket.getdefaulttimeout(), socket.getaddrinfo),
        "streams": (sys.stdout, sys.stderr),
        "hooks": (sys.excepthook, threading.excepthook, warnings.showwarning),
        "event loop": (asyncio.get_event_loop_policy(), asyncio.get_event_loop()),
    }


def compare(step):
    for name, value in state().items():
        if value != before[name]:
            changed.setdefault(name, f"after {step}: {value!r:.200}")


FAILURE = ValueError("no bread")
records = Records()
logging.getLogger().addHandler(records)
signal.signal(signal.SIGTERM, lambda *_: None)
asyncio.set_event_loop(asyncio.new_event_loop())
before, changed = state(), {}

import jobmonitor  # noqa: E402

compare("import")
with jobmonitor.open(sys.argv[1]) as monitor:
    compare("open")
    runs = monitor.run(send=False)
    compare("run")
    sent = monitor.send().sent
    compare("send")
compare("close")
print(json.dumps({"outcomes": [run.outcome for run in runs], "sent": sent, "changed": changed}))
