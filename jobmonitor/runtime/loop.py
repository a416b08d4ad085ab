"""Running crawls from ordinary code: as often as is wanted, from any thread, from a notebook.

Twisted's reactor cannot be started twice, but the asyncio loop beneath it can. That loop runs on
a thread for the length of each call, which leaves the caller its signals and its own event loop.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent import futures
from contextlib import suppress
from typing import Any

from scrapy.utils.reactor import is_asyncio_reactor_installed, is_reactor_installed

from jobmonitor.core.errors import UserError
from jobmonitor.runtime.private import loop_of

_installing = threading.Lock()
_turn = threading.Lock()  # A process has one reactor, so calls from several threads take turns.


def wait(work: Callable[[], Coroutine[Any, Any, None]], on_interrupt: Callable[[], None]) -> None:
    """Run `work` to its end. The first Ctrl-C asks it to stop; the second does not wait."""
    loop = _reactors_loop()
    if loop is _running_loop():
        raise UserError(
            "This thread runs Twisted's reactor, which the crawl needs, so it cannot wait for one. "
            "Crawl from another thread, or through Scrapy's CrawlerRunner. "
            "Under pytest, pass -p no:twisted."
        )
    done: futures.Future[None] = futures.Future()

    def run() -> None:
        try:
            with _turn:
                _run_on(loop, work())
        except BaseException as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    threading.Thread(target=run, name="crawl", daemon=True).start()
    try:
        _await(done)
    except KeyboardInterrupt:
        on_interrupt()
        _await(done)


def _run_on(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, None]) -> None:
    if loop.is_running():  # The host program runs the reactor.
        asyncio.run_coroutine_threadsafe(work, loop).result()
    else:
        asyncio.set_event_loop(loop)
        loop.run_until_complete(work)


def _await(done: futures.Future[None]) -> None:
    while not done.done():
        futures.wait([done], timeout=0.2)  # On Windows, Ctrl-C cannot break an endless wait.
    done.result()


def _running_loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


def _reactors_loop() -> asyncio.AbstractEventLoop:
    with _installing:
        if not is_reactor_installed():
            from twisted.internet import asyncioreactor

            # Not the policy's kind of loop: on Windows that is a Proactor, which Twisted refuses.
            asyncioreactor.install(asyncio.SelectorEventLoop())  # type: ignore[no-untyped-call]
    if not is_asyncio_reactor_installed():
        raise UserError(
            "This program has installed a Twisted reactor that cannot crawl. Call "
            "`twisted.internet.asyncioreactor.install()` before anything imports the reactor."
        )
    from twisted.internet import reactor

    return loop_of(reactor)
