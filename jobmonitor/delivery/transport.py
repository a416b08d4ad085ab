"""What the sender needs of a channel, and the ways in which sending fails."""

import os
import socket
import ssl
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from importlib import import_module

from jobmonitor.config.channels import Channel
from jobmonitor.core.messages import Alert, Message, cut_between_runs
from jobmonitor.core.times import Clock

_MODULES = {"smtp": "mail", "webhook": "webhook", "apprise": "chat"}


class Fault(Enum):
    CHANNEL = auto()  # No message would go now.
    MESSAGE = auto()  # This message will never go.
    UNCLEAR = auto()  # A passing error, which another message might not meet.


class SendError(Exception):
    def __init__(self, text: str, fault: Fault = Fault.CHANNEL, retry_after: float = 0) -> None:
        super().__init__(text)
        self.fault = fault
        self.retry_after = retry_after


class Transport(ABC):
    @abstractmethod
    def send(self, message: Message) -> str | None:
        """Return once the server has accepted it, with any caveat. Raises SendError."""

    def room_for(self, alerts: Sequence[Alert]) -> int:
        """How many of the first `alerts` fit in one message."""
        return len(alerts)

    def pack(self, alerts: Sequence[Alert]) -> Iterator[Sequence[Alert]]:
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
