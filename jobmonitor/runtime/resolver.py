"""Host names to addresses. A connection uses the very answer that the address guard checked."""

import asyncio
import socket
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer

_KEPT_FOR = 300.0


@implementer(IHostnameResolver)
class Resolver:
    def __init__(self) -> None:
        self._answers: dict[str, tuple[float, list[str]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def install(self) -> None:
        from twisted.internet import reactor

        reactor.installNameResolver(self)

    async def resolve(self, name: str) -> list[str]:
        """Raises OSError."""
        with suppress(ValueError):
            return [str(ip_address(name))]
        at, addresses = self._answers.get(name, (0, []))
        if not addresses or time.monotonic() - at > _KEPT_FOR:
            addresses = await asyncio.wrap_future(_look_up(name))
            self._answers[name] = (time.monotonic(), addresses)
        return addresses

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[Any] | None = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        """Twisted's way in."""

        async def answer() -> None:
            with suppress(OSError):
                checked = self._answers.get(hostName, (0, []))[1]
                for address in checked or await self.resolve(hostName):
                    kind = IPv6Address if ":" in address else IPv4Address
                    if addressTypes is None or kind in addressTypes:
                        resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
            resolutionReceiver.resolutionComplete()

        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        task = asyncio.ensure_future(answer())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return resolution


def _look_up(name: str) -> Future[list[str]]:
    """On a thread of its own, so that a lookup that hangs holds up no other, and no exit."""
    result: Future[list[str]] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
            result.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except (OSError, UnicodeError) as error:
            result.set_exception(OSError(str(error)))

    threading.Thread(target=work, daemon=True).start()
    return result
