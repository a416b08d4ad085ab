"""What a crawl borrows from the whole process, and gives back when it ends."""

from contextlib import ExitStack

from scrapy import signals
from scrapy.crawler import Crawler

from jobmonitor.runtime.redaction import redacted_logs
from jobmonitor.runtime.session import Component


class ProcessHooks(Component):
    """Borrows the log's record factory and the reactor's name resolver."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._loans = ExitStack()
        self._engine_started = False
        crawler.signals.connect(self._borrow, signals.spider_opened)
        crawler.signals.connect(self._started, signals.engine_started)
        crawler.signals.connect(self._closed, signals.spider_closed)
        crawler.signals.connect(self._give_back, signals.engine_stopped)

    def _borrow(self) -> None:
        self._loans.enter_context(redacted_logs(self.session.config.secrets))
        self._loans.enter_context(self.session.resolver.installed())

    def _started(self) -> None:
        self._engine_started = True

    def _closed(self) -> None:
        if not self._engine_started:  # Then Scrapy never says that it has stopped.
            self._give_back()

    def _give_back(self) -> None:
        self._loans.close()
