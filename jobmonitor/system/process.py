"""This process and its system: being told to stop, garbage, and the limit on open files."""

import atexit
import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# The other way to ask for a stop, beside Ctrl-C. Windows cannot send SIGTERM, and has Ctrl-Break.
if sys.platform == "win32":
    TERMINATE = signal.SIGBREAK
else:
    TERMINATE = signal.SIGTERM

_OPEN_FILES = 4_096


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


def collect_garbage_seldom() -> None:
    """For a process of our own. By default, its imports alone set off 250 collections."""
    gc.set_threshold(300_000, 10, 10)
    atexit.register(gc.freeze)  # Skips the last collection, which only delays the exit.


def allow_more_open_files() -> None:
    """macOS allows a service 256, which a round over many hosts can pass. A higher limit stays."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
