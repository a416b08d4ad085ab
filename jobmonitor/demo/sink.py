"""A mail server on loopback that keeps what it is sent."""

import email
import email.policy
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope


class Sink:
    def __init__(self) -> None:
        self.messages: list[EmailMessage] = []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.channel = {
            "type": "smtp",
            "host": "127.0.0.1",
            "port": self.port,
            "security": "none",
            "from": "jobmonitor@example.org",
            "to": ["you@example.org"],
        }

    async def handle_DATA(self, _server: Any, _session: Any, envelope: Envelope) -> str:
        data = envelope.original_content or b""
        self.messages.append(email.message_from_bytes(data, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_sink() -> Iterator[Sink]:
    sink = Sink()
    server = Controller(sink, "127.0.0.1", sink.port, server_hostname="localhost")
    server.start()
    try:
        yield sink
    finally:
        server.stop()
