"""The limit on open files. macOS allows a service 256, which a round over many hosts can pass."""

import sys
from contextlib import suppress

WANTED = 4_096


def raise_limit() -> None:
    """As far as the system lets us. A higher limit stays."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
