"""One try at the network, on a thread of its own, so that whoever waits for it can give up.

A socket's timeout is not enough: a server that drips bytes never trips it.
"""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from jobmonitor.core.secrets import Secrets
from jobmonitor.core.times import span
from jobmonitor.delivery.transport import Fault, SendError

TIMEOUTS_PER_ATTEMPT = 4  # A mail takes several exchanges, each with the channel's timeout.


class Result(NamedTuple):
    error: SendError | None = None
    caveat: str | None = None


class Attempt:
    def __init__(self, action: Callable[[], str | None], limit: float) -> None:
        self._deadline = time.monotonic() + limit
        self._result = Result(SendError(f"the server did not finish within {span(limit)}"))
        self._done = threading.Event()
        threading.Thread(target=self._run, args=(action,), daemon=True).start()

    def is_over(self, wait: float) -> bool:
        """Whether, after at most `wait` seconds, it has ended or is out of time."""
        return self._done.wait(wait) or time.monotonic() >= self._deadline

    def result(self) -> Result:
        self._done.wait(max(0, self._deadline - time.monotonic()))
        return self._result

    def _run(self, action: Callable[[], str | None]) -> None:
        try:
            self._result = Result(caveat=action())
        except SendError as error:
            self._result = Result(error)
        except Exception as error:  # Shown on the row; it must not stop the messages behind it.
            self._result = Result(SendError(f"{type(error).__name__}: {error}", Fault.UNCLEAR))
        self._done.set()


def shown(problem: object, secrets: Secrets) -> str:
    """A problem as one line that may be stored and printed."""
    line = "".join(c if c.isprintable() else " " for c in secrets.redact(str(problem)))
    return " ".join(line.split())[:400]
