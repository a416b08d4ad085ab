"""A webhook receiver on loopback."""

import json
import threading
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.kit.server import Server


class Request(NamedTuple):
    method: str
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class HookServer(Server):
    """`answer` is a status, a (status, headers) pair, or a function from a Request to either.

    `requests` has all that came, `accepted` those answered 2xx. `stop` and `start` keep the port.
    `body` is what every answer holds.
    """

    def __init__(self, tls=None):
        self.answer, self.body = 200, b""
        self.requests, self.accepted = [], []
        self.port, self._tls, self._server = 0, tls, None

    @property
    def url(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}/hook"

    @property
    def channel(self):
        return {"type": "webhook", "url": self.url}

    @property
    def alerts(self):
        """Every alert that was accepted, in order."""
        return [alert for request in self.accepted for alert in request.json["alerts"]]

    def start(self):
        self._server = server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        server.hook, self.port = self, server.server_port
        server.handle_error = lambda *_: None  # Tests kill senders in mid-request.
        if self._tls:
            server.socket = self._tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hook = self.server.hook
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body)
        hook.requests.append(request)
        answer = hook.answer(request) if callable(hook.answer) else hook.answer
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if 200 <= status < 300:
            hook.accepted.append(request)
        self.send_response(status)
        for name, value in {"Content-Length": str(len(hook.body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(hook.body)

    do_GET = do_POST

    def log_message(self, *_):
        pass
