"""Hooks that a crawl sets for the whole process, and removes when it ends."""

from contextlib import ExitStack

from scrapy import signals
from scrapy.crawler import Crawler

from jobmonitor.runtime.redaction import redacted_logs
from jobmonitor.runtime.session import Component
from jobmonitor.system.process import allow_more_open_files


class ProcessHooks(Component):
    """Replaces the log's record factory, to hide secrets, and the reactor's name resolver."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._hooks = ExitStack()
        self._engine_started = False
        crawler.signals.connect(self._install, signals.spider_opened)
        crawler.signals.connect(self._started, signals.engine_started)
        crawler.signals.connect(self._closed, signals.spider_closed)
        crawler.signals.connect(self._remove, signals.engine_stopped)

    def _install(self) -> None:
        allow_more_open_files()  # For a crawl that our own command did not start.
        self._hooks.enter_context(redacted_logs(self.session.config.secrets))
        self._hooks.enter_context(self.session.resolver.installed())

    def _started(self) -> None:
        self._engine_started = True

    def _closed(self) -> None:
        if not self._engine_started:  # Then Scrapy never says that it has stopped.
            self._remove()

    def _remove(self) -> None:
        self._hooks.close()
