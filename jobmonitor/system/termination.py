"""Signals, as commands want them."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# The other way to ask for a stop, beside Ctrl-C. Windows cannot send SIGTERM, and has Ctrl-Break.
if sys.platform == "win32":
    TERMINATE = signal.SIGBREAK
else:
    TERMINATE = signal.SIGTERM


@contextmanager
def terminate_as_interrupt() -> Iterator[None]:
    """Inside this, SIGTERM or Ctrl-Break does what Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(TERMINATE, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(TERMINATE, before)
