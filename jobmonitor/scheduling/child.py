"""The process in which `watch` crawls.

It reads its orders as a line of JSON, and writes a line for each run. When its standard input
closes, `watch` is stopping or dead, and so it stops too.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from jobmonitor.config import Config, Source
from jobmonitor.config.loading import parse_toml
from jobmonitor.config.validation import build_config
from jobmonitor.core.errors import UserError
from jobmonitor.core.exits import Exit
from jobmonitor.crawling.crawls import crawl
from jobmonitor.runtime.gate import Pace
from jobmonitor.scheduling.batches import give_up
from jobmonitor.spiders.loader import Loader
from jobmonitor.store import open_store
from jobmonitor.store.shapes import Json


def main() -> Exit:
    orders = json.loads(sys.stdin.readline())
    reports = os.dup(1)
    os.dup2(2, 1)  # A spider's `print` must not land among the reports.

    def tell(**news: Any) -> None:
        with suppress(OSError), open(reports, "w", closefd=False) as pipe:  # `watch` may be dead.
            print(json.dumps(news), file=pipe)

    path = Path(orders["path"])
    config = build_config(parse_toml(orders["text"], path), path, os.environ)
    config = replace(config, database=orders["database"])
    try:
        _stop_when_told()
        _crawl(
            config, [config.sources[name] for name in orders["sources"]], lambda run: tell(run=run)
        )
    except KeyboardInterrupt:
        return Exit.DEGRADED
    except Exception as error:
        if os.environ.get("JOBMONITOR_DEBUG"):
            raise
        text = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        tell(error=config.secrets.redact(text))
        return Exit.UNEXPECTED
    return Exit.FINE


def _crawl(config: Config, sources: list[Source], on_run: Callable[[Json], None]) -> None:
    with open_store(config.database) as store:
        problems = {name: _problem(config, name) for name in {source.spider for source in sources}}
        if all(problems.values()):
            # Or one broken module would stop every source, also those that do not use it.
            config = replace(config, top=config.top.model_copy(update={"spider_modules": ()}))
            problems = {name: _problem(config, name) and why for name, why in problems.items()}
        for source in sources:
            if why := problems[source.spider]:
                on_run(give_up(config, store, source, why))
        sources = [source for source in sources if not problems[source.spider]]
        crawl(config, store, sources, on_report=on_run, pace=Pace(shared=True))


def _problem(config: Config, spider: str) -> str:
    try:
        Loader.from_config(config).board_spider(spider)
    except UserError as error:
        return str(error)
    return ""


def _stop_when_told() -> None:
    """Once only: systemd signals us as well as `watch`, and a second Ctrl-C would not wait."""

    def interrupt(*_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    def await_end_of_input() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupt)
    threading.Thread(target=await_end_of_input, daemon=True).start()


if __name__ == "__main__":
    sys.exit(main())
