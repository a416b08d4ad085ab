"""Running crawls from ordinary code, as often as is wanted.

Twisted's reactor cannot be started twice, but the asyncio loop beneath it can. That loop runs on
a thread for the length of each call, which leaves signals to the caller's thread.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from scrapy.utils.reactor import is_reactor_installed

from jobmonitor.runtime.private import loop_of


def wait(work: Coroutine[Any, Any, None], on_interrupt: Callable[[], None]) -> None:
    """Run `work` to its end. The first Ctrl-C asks it to stop; the second does not wait."""
    loop = _reactors_loop()
    if loop.is_running():
        work.close()
        raise RuntimeError("Twisted's reactor is already running; under pytest, use -p no:twisted")
    done: Future[None] = Future()

    def run() -> None:
        asyncio.set_event_loop(loop)
        try:
            done.set_result(loop.run_until_complete(work))
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=run, name="crawl", daemon=True).start()
    try:
        done.result()
    except KeyboardInterrupt:
        on_interrupt()
        done.result()


def _reactors_loop() -> asyncio.AbstractEventLoop:
    if not is_reactor_installed():
        from twisted.internet import asyncioreactor

        asyncioreactor.install(asyncio.new_event_loop())  # type: ignore[no-untyped-call]
    from twisted.internet import reactor

    return loop_of(reactor)
