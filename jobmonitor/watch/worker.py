"""The process in which `watch` crawls. It lives on between runs.

Both directions carry one JSON object a line. After a first line with the config, it reads:

    {"crawl": [names]}   Run these sources, as room allows.
    {"market": {name: company}}   The same, for boards of the market.
    {"retire": true}     Begin no more, and exit when the runs in progress have ended.

When its input ends, `watch` is stopping or dead, so it interrupts its runs and exits. It writes:

    {"began": name}      From here on, a crash may be this source's fault.
    {"run": report}      The run is recorded.
    {"grown": bytes}     Its pulse, with how much memory it has gained since it was ready.
    {"error": text}      Why it is about to exit.
"""

import asyncio
import faulthandler
import gc
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import psutil

from jobmonitor.config import Config, Source
from jobmonitor.config.loading import parse_toml
from jobmonitor.config.market import market_source
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import Exit, UserError
from jobmonitor.core.shapes import Json
from jobmonitor.runtime.crawls import CrawlerPool, drive
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.run_store import CachingRunStore
from jobmonitor.runtime.session import Session
from jobmonitor.scheduling import give_up
from jobmonitor.spiders import BoardSpider
from jobmonitor.spiders.loader import Loader
from jobmonitor.store import Store, open_store
from jobmonitor.system.process import TERMINATE
from jobmonitor.watch.process import GRACE, HUNG_AFTER, PULSE


class Line:
    """The pipes to `watch`, moved off standard input and output.

    A spider's `print` must not land among the reports. And on Windows, a library or program that
    touches standard input would hang for as long as we are waiting to read from it.
    """

    def __init__(self) -> None:
        self.orders: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._reports = os.fdopen(os.dup(1), "wb")
        self._unsent: list[bytes] = []
        self.nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self.nowhere, 0)
        os.dup2(2, 1)

    def tell(self, **news: Any) -> None:
        self.tell_soon(**news)
        self.flush()

    def tell_soon(self, **news: Any) -> None:
        self._unsent.append(json.dumps(news).encode() + b"\n")

    def flush(self) -> None:
        lines, self._unsent = self._unsent, []
        with suppress(OSError):  # `watch` may be dead.
            self._reports.write(b"".join(lines))
            self._reports.flush()


class Worker:
    def __init__(self, config: Config, store: Store, line: Line) -> None:
        self._config, self._store, self._line = config, store, line
        run_store = CachingRunStore(store)
        self._session = Session(config, run_store, pace=Pace(shared=True), on_report=self._ran)
        self._standby = CrawlerPool(self._session, lambda source: self._tell(began=source.name))
        self._spiders: dict[str, type[BoardSpider]] = {}

    def work(self) -> None:
        drive(self._session, self._serve)

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=(loop,), name="orders", daemon=True).start()
        pulse = asyncio.ensure_future(self._pulse())
        try:
            await self._standby.wait_closed()
        finally:
            pulse.cancel()
            self._line.flush()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """On a thread, because Windows cannot wait for a pipe together with sockets."""
        with suppress(OSError, ValueError):  # `watch` was killed in the middle of a line.
            for order in map(json.loads, self._line.orders):
                loop.call_soon_threadsafe(self._obey, order)
        self._session.stopping = True
        loop.call_soon_threadsafe(self._standby.close)
        time.sleep(GRACE)
        os._exit(Exit.UNEXPECTED)  # A run is stuck, and `watch` may not be there to kill us.

    def _obey(self, order: Json) -> None:
        try:
            if "crawl" in order:
                self._crawl([self._config.sources[name] for name in order["crawl"]])
            elif "market" in order:
                market, defaults = self._config.market, self._config.defaults
                assert market is not None
                boards = order["market"].items()
                self._crawl([market_source(n, company, market, defaults) for n, company in boards])
            else:
                self._standby.close()
        except Exception as error:
            self._session.fail(error)
            self._standby.close()

    def _crawl(self, sources: Sequence[Source]) -> None:
        problems = {name: self._load(name) for name in {source.spider for source in sources}}
        for source in sources:
            if why := problems[source.spider]:
                self._ran(give_up(self._config, self._store, source, why))
        self._standby.add((self._spiders[s.spider], s) for s in sources if not problems[s.spider])

    def _load(self, name: str) -> str | None:
        """Returns why the spider cannot be loaded."""
        if name in self._spiders:
            return None
        try:
            self._spiders[name] = Loader.from_config(self._config).board_spider(name)
        except UserError as error:
            # A user's broken module must not stop the sources that do not use it.
            if name not in Loader().list():
                return str(error)
            self._spiders[name] = Loader().board_spider(name)
        return None

    def _ran(self, run: Json) -> None:
        self._session.reports.clear()
        self._tell(run=run)

    def _tell(self, **news: Any) -> None:
        """The news of one turn of the loop shares a write, since each write wakes `watch`."""
        self._line.tell_soon(**news)
        asyncio.get_running_loop().call_soon(self._line.flush)

    async def _pulse(self) -> None:
        process = psutil.Process()
        at_first = process.memory_info().rss
        while not self._session.stopping:
            # This timer needs no Python to run, so it ends even a hang that outlasts `watch`.
            faulthandler.dump_traceback_later(2 * HUNG_AFTER, exit=True, file=self._line.nowhere)
            self._line.tell(grown=process.memory_info().rss - at_first)
            await asyncio.sleep(PULSE)
        self._standby.close()


def main() -> Exit:
    line = Line()
    if not (first := line.orders.readline()).endswith(b"\n"):
        return Exit.FINE  # `watch` has already stopped.
    orders = json.loads(first)
    path = Path(orders["path"])
    config = build_config(parse_toml(orders["text"], path), path, os.environ | orders["passwords"])
    config = replace(config, database=orders["database"])
    gc.freeze()  # What is loaded by now stays, so collections need not look at it.
    gc.set_threshold(10_000, 10, 10)
    try:
        with open_store(config.database) as store:
            Worker(config, store, line).work()
    except Exception as error:
        if os.environ.get("JOBMONITOR_DEBUG"):
            raise
        text = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        line.tell(error=config.secrets.redact(text))
        return Exit.UNEXPECTED
    return Exit.FINE


def _interrupt_once(*_: object) -> None:
    """systemd may signal us as well as `watch`, and a second interrupt would not wait."""
    for number in (signal.SIGINT, TERMINATE):
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    for number in (signal.SIGINT, TERMINATE):
        signal.signal(number, _interrupt_once)
    code = Exit.FINE
    with suppress(KeyboardInterrupt):
        code = main()
    sys.exit(code)
