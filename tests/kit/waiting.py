"""Waiting for what other processes do."""

import threading
import time


def until(condition, what="", limit=90, pause=0.02):
    """`condition`'s first true value. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + limit
    while True:
        began = time.thread_time()
        if found := condition():
            return found
        assert time.monotonic() < deadline, f"gave up waiting: {what() if callable(what) else what}"
        # A costly condition is asked less often, or it would slow down what it waits for.
        time.sleep(min(pause + 5 * (time.thread_time() - began), 0.5))


class Hold:
    """A board's fault that keeps requests unanswered until `release`, or only the `first` few."""

    def __init__(self, first=None):
        self.came, self._first, self._open = 0, first, threading.Event()

    def __call__(self, body):
        self.came += 1
        if self._first is None or self.came <= self._first:
            self._open.wait(120)
        return body

    def release(self):
        self._open.set()
