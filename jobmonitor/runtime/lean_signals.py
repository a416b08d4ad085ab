"""Scrapy's signals, less the cost of those that nothing listens to."""

from typing import Any

from scrapy.signalmanager import SignalManager


class LeanSignals(SignalManager):
    """Scrapy sends about ten signals for each request, and searches for receivers every time.

    This knows only the receivers that were connected through it. A user's spider may connect one
    through pydispatch, so it keeps Scrapy's own manager.
    """

    def __init__(self, sender: Any) -> None:
        super().__init__(sender)
        self._heard: set[object] = set()

    def connect(self, receiver: Any, signal: Any, **kwargs: Any) -> None:
        self._heard.add(signal)
        super().connect(receiver, signal, **kwargs)

    def send_catch_log(self, signal: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return super().send_catch_log(signal, **kwargs) if signal in self._heard else []

    async def send_catch_log_async(self, signal: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return await super().send_catch_log_async(signal, **kwargs) if signal in self._heard else []
