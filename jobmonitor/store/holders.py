"""Who holds a lease, and whether that process is known to be dead."""

import os
import socket
from contextlib import suppress
from functools import cache

from jobmonitor.core.times import HOUR


def this_process() -> str:
    return f"{_machine()}/{os.getpid()}"


def is_free(holder: str | None, until: float | None, now: float) -> bool:
    """Whether a lease may be taken: there is none, it has expired, or its process died here."""
    if holder is None or until is None:
        return True
    # No lease is granted for long. One that ends far ahead dates from a clock that was fast.
    return not now < until < now + HOUR or _is_dead(holder)


def _is_dead(holder: str) -> bool:
    import psutil

    machine, _, pid = holder.rpartition("/")
    if machine != _machine():
        return False
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:
        return False


@cache
def _machine() -> str:
    """Names the set of processes that we can see: containers may share a host name."""
    namespace = ""
    with suppress(OSError):
        namespace = os.readlink("/proc/self/ns/pid")
    return f"{socket.gethostname()} {namespace}".strip()
