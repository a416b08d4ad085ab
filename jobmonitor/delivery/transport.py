"""What the sender needs of a channel, the ways in which sending fails, and one try at it.

A try has a thread of its own, so that whoever waits for it can give up. A socket's timeout is not
enough: a server that drips bytes never trips it.
"""

import os
import socket
import ssl
import threading
import time
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple

from jobmonitor.config.channels import Channel
from jobmonitor.core.alerts.messages import Message, OutboxAlert, cut_between_runs
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.times import Clock, span

_MODULES = {"smtp": "mail", "webhook": "webhook", "apprise": "chat"}


class FailureKind(Enum):
    CHANNEL = auto()  # No message would go now.
    MESSAGE = auto()  # This message will never go.
    UNCLEAR = auto()  # A passing error, which another message might not meet.


class SendError(Exception):
    def __init__(
        self, text: str, fault: FailureKind = FailureKind.CHANNEL, retry_after: float = 0
    ) -> None:
        super().__init__(text)
        self.fault = fault
        self.retry_after = retry_after


class Transport(ABC):
    @abstractmethod
    def send(self, message: Message) -> str | None:
        """Return once the server has accepted it, with any caveat. Raises SendError."""

    def fits(self, alerts: Sequence[OutboxAlert]) -> bool:
        """Whether one message can hold them."""
        return True

    def room_for(self, alerts: Sequence[OutboxAlert]) -> int:
        """How many of the first `alerts` fit in one message."""
        # Often few fit, so doubling finds the range before halving finds the number.
        most = 1
        while most < len(alerts) and self.fits(alerts[:most]):
            most *= 2
        counts = range(1, min(most, len(alerts)) + 1)
        return bisect_left(counts, True, lo=most // 2, key=lambda n: not self.fits(alerts[:n]))

    def pack(self, alerts: Sequence[OutboxAlert]) -> Iterator[Sequence[OutboxAlert]]:
        while alerts:
            cut = cut_between_runs(alerts, max(1, self.room_for(alerts)))
            yield alerts[:cut]
            alerts = alerts[cut:]

    def close(self) -> None:  # noqa: B027 (most transports keep nothing open)
        """Let go of the connection. It must not block."""


def transport_for(channel: Channel, clock: Clock) -> Transport:
    """Connects to nothing yet. Only the module that is needed is imported."""
    module = import_module(f"jobmonitor.delivery.{_MODULES[channel.type]}")
    transport: Transport = module.TRANSPORT(channel, clock)
    return transport


def tls_context() -> ssl.SSLContext:
    """Verifies against the system's authorities or SSL_CERT_FILE; with neither, certifi's.

    Windows lists only the authorities that its own programs have met, so certifi's join those.
    """
    context = ssl.create_default_context()
    paths = ssl.get_default_verify_paths()
    has_all = os.name != "nt" and (context.get_ca_certs() or paths.capath)
    if not (has_all or os.environ.get("SSL_CERT_FILE")):
        import certifi

        context.load_verify_locations(certifi.where())
    return context


def network_trouble(error: BaseException) -> str:
    """A failure to reach a server, in plain words. It never quotes a URL."""
    if "CA certificate bundle" in str(error):  # As requests puts it.
        return "the file that SSL_CERT_FILE names is not there"
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({error.verify_message.rstrip('.')}); "
            "for a private authority, set SSL_CERT_FILE"
        )
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}); check that this port expects TLS"
    if isinstance(error, socket.gaierror):
        return "the host name was not found"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    if isinstance(error, ConnectionError):
        return "the connection was cut"
    return getattr(error, "strerror", None) or f"its answer made no sense ({type(error).__name__})"


TIMEOUTS_PER_ATTEMPT = 4  # A mail takes several exchanges, each with the channel's timeout.


class Result(NamedTuple):
    error: SendError | None = None
    caveat: str | None = None


class Attempt:
    def __init__(self, action: Callable[[], str | None], limit: float) -> None:
        self._deadline = time.monotonic() + limit
        self._result = Result(SendError(f"the server did not finish within {span(limit)}"))
        self._done = threading.Event()
        threading.Thread(target=self._run, args=(action,), daemon=True).start()

    def is_over(self, wait: float) -> bool:
        """Whether, after at most `wait` seconds, it has ended or is out of time."""
        return self._done.wait(wait) or time.monotonic() >= self._deadline

    def result(self) -> Result:
        self._done.wait(max(0, self._deadline - time.monotonic()))
        return self._result

    def _run(self, action: Callable[[], str | None]) -> None:
        try:
            self._result = Result(caveat=action())
        except SendError as error:
            self._result = Result(error)
        except Exception as error:  # Shown on the row; it must not stop the messages behind it.
            self._result = Result(
                SendError(f"{type(error).__name__}: {error}", FailureKind.UNCLEAR)
            )
        self._done.set()


def shown(problem: object, secrets: Secrets) -> str:
    """A problem as one line that may be stored and printed."""
    line = "".join(c if c.isprintable() else " " for c in secrets.redact(str(problem)))
    return " ".join(line.split())[:400]
