"""A web server on loopback that answers as it is told to, faults included."""

import json
import socket
import ssl
import struct
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

_PIECES = 10


@dataclass(frozen=True, slots=True)
class Asked:
    method: str
    target: str  # The path with its query.
    headers: Message
    body: bytes
    connection: int  # The client's port.

    @property
    def path(self) -> str:
        return urlsplit(self.target).path

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True, slots=True)
class Answer:
    """`body` is bytes, HTML as a string, or a value for JSON.

    `ending` is how the body is framed: by its `length`; by a `close` of the connection; `short` of
    the length that was promised; or never, by a `reset` or a `stall` in place of any answer.
    It takes `seconds` to send, in ten pieces.
    """

    body: Any = b""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    ending: Literal["length", "close", "short", "reset", "stall"] = "length"
    seconds: float = 0

    @property
    def data(self) -> bytes:
        if isinstance(self.body, bytes):
            return self.body
        return (self.body if isinstance(self.body, str) else json.dumps(self.body)).encode()


class Server:
    """`routes` maps a path to an Answer, a bare body, or a function from Asked to either.

    `fallback` answers every other path. `asked` lists what came.
    """

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.routes: dict[str, Any] = {}
        self.fallback: Callable[[Asked], Any] = lambda _: Answer(status=404)
        self.asked: list[Asked] = []
        self.closed = threading.Event()
        self._listener = _Listener(("127.0.0.1", 0), _Handler)
        self._listener.owner = self
        self._thread = threading.Thread(target=self._serve, daemon=True)
        if tls:
            self._listener.socket = tls.wrap_socket(self._listener.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._listener.server_port}"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self.closed.is_set():
            self.closed.set()
            # `_serve` waits for a connection, so one is made to wake it.
            with socket.socket() as caller:
                caller.connect_ex(("127.0.0.1", self._listener.server_port))
            self._thread.join()
            self._listener.server_close()

    def _serve(self) -> None:
        """`serve_forever` would poll, which is either slow to stop or costly while idle."""
        while not self.closed.is_set():
            self._listener.handle_request()

    @property
    def targets(self) -> list[str]:
        """What was asked for, robots.txt aside."""
        return [asked.target for asked in self.asked if asked.path != "/robots.txt"]

    def answer(self, asked: Asked) -> Answer:
        self.asked.append(asked)
        route = self.routes.get(asked.path, self.fallback)
        found = route(asked) if callable(route) else route
        return found if isinstance(found, Answer) else Answer(found)


class _Listener(ThreadingHTTPServer):
    request_queue_size = 256
    owner: Server

    def server_bind(self) -> None:
        self.socket.bind(self.server_address)  # Without the base class's lookup of our name.
        self.server_port = self.socket.getsockname()[1]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Listener

    def handle(self) -> None:
        with suppress(OSError):  # A client may leave at any moment.
            super().handle()

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        asked = Asked(self.command, self.path, self.headers, body, self.client_address[1])
        answer = self.server.owner.answer(asked)
        self.close_connection = answer.ending != "length"
        if answer.ending == "stall":
            self.server.owner.closed.wait()
        elif answer.ending == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            self._send(answer)

    do_POST = do_GET

    def _send(self, answer: Answer) -> None:
        data, headers = answer.data, {"Date": self.date_time_string()}
        if not isinstance(answer.body, bytes):
            is_html = isinstance(answer.body, str)
            headers["Content-Type"] = "text/html; charset=utf-8" if is_html else "application/json"
        if answer.ending != "close":
            headers["Content-Length"] = str(len(data))
        self.send_response_only(answer.status)
        for name, value in {**headers, **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        data = data[: len(data) // 2] if answer.ending == "short" else data
        pieces = _PIECES if answer.seconds else 1
        for number in range(pieces):
            self.server.owner.closed.wait(answer.seconds / pieces)
            self.wfile.write(
                data[len(data) * number // pieces : len(data) * (number + 1) // pieces]
            )

    def log_message(self, *_: Any) -> None:
        """Silent."""
