"""Host names to addresses. A connection uses the very answer that the address guard checked."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any

from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer

from jobmonitor.core.urls import is_public

_KEPT_FOR = 300.0


class Resolver:
    def __init__(self) -> None:
        self._answers: dict[str, tuple[float, list[str]]] = {}

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Have the reactor connect by our answers. Crawls may overlap, and end in any order."""
        from twisted.internet import reactor

        names = reactor.nameResolver
        if not isinstance(names, _ReactorsNames):
            names = _ReactorsNames(reactor)
        names.resolvers.append(self)
        try:
            yield
        finally:
            names.resolvers.remove(self)
            if not names.resolvers:
                names.uninstall()

    async def resolve(self, name: str, seconds: float | None = None) -> list[str]:
        """Raises OSError, which is a TimeoutError after so many `seconds`."""
        at, addresses = self._answers.get(name, (0, []))
        if not addresses or time.monotonic() - at > _KEPT_FOR:
            try:
                addresses = [str(ip_address(name))]
            except ValueError:
                async with asyncio.timeout(seconds):
                    addresses = await asyncio.wrap_future(_look_up(name))
            self._answers[name] = (time.monotonic(), addresses)
        return addresses

    def last_answer(self, name: str) -> list[str]:
        """However old it is, since a new one would not have been checked."""
        return self._answers.get(name, (0, []))[1]


@implementer(IHostnameResolver)
class _ReactorsNames:
    """Stands in for the reactor's one name resolver, on behalf of every crawl that is running."""

    def __init__(self, reactor: Any) -> None:
        self.resolvers: list[Resolver] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._reactor = reactor
        self._replaced = reactor.nameResolver, reactor.resolver  # Installing one sets both.
        reactor.installNameResolver(self)

    def uninstall(self) -> None:
        if self._reactor.nameResolver is self:
            self._reactor.installNameResolver(self._replaced[0])
            self._reactor.resolver = self._replaced[1]

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[Any] | None = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        async def answer() -> None:
            with suppress(OSError):
                for address in await self._addresses(hostName):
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

    async def _addresses(self, name: str) -> list[str]:
        answers = [found for each in self.resolvers if (found := each.last_answer(name))]
        if not answers:  # No guard has asked: it is an address, or a proxy's name.
            return await Resolver().resolve(name)
        # We cannot tell which crawl is connecting, and any of them may use a public address.
        return next((found for found in answers if all(map(is_public, found))), answers[0])


def _look_up(name: str) -> Future[list[str]]:
    """On a thread of its own, so that a lookup that hangs holds up no other, and no exit."""
    result: Future[list[str]] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
            result.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except OSError as error:
            result.set_exception(error)
        except UnicodeError as error:
            result.set_exception(OSError(str(error)))

    threading.Thread(target=work, daemon=True).start()
    return result
