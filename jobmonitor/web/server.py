"""Listening for requests."""

import errno
import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import waitress.server

from jobmonitor.core.errors import UserError
from jobmonitor.core.urls import is_loopback
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt
from jobmonitor.web.app import create_app
from jobmonitor.web.site import Editing
from jobmonitor.web.writing import LARGEST_REQUEST

_PORTS_TRIED = 20


def serve(
    workspace: Workspace,
    *,
    host: str = "127.0.0.1",
    port: int = 8765,
    token: str | None = None,
    editing: Editing | None = None,
) -> None:
    """Say where the dashboard is, and serve it until Ctrl-C or SIGTERM."""
    server = listen(workspace, host, port, token, editing)
    with terminate_as_interrupt():
        try:
            announce(server, token)
            server.run()
        except KeyboardInterrupt:  # Once running, waitress takes this itself.
            pass
        finally:
            server.close()


def announce(server: Any, token: str | None) -> None:
    print(f"The dashboard is at {address(server)} (Ctrl-C stops it).", flush=True)
    if token:
        print("Log in with any user name, and the token as the password.", flush=True)


@contextmanager
def in_background(server: Any) -> Iterator[None]:
    """Serve on a thread. At the end, requests in progress may finish; the process is to exit."""
    threading.Thread(target=server.run, name="dashboard", daemon=True).start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=2)


def check_token(host: str, token: str | None) -> None:
    if not (token or "").strip() and not is_loopback(host.strip("[]")):
        raise UserError(
            f'Other machines could reach the dashboard on "{host}", so it needs a token. '
            "Set JOBMONITOR_TOKEN to a long random text, or leave out --host."
        )
    if token and token.isspace():
        raise UserError(
            "The token is blank, and would keep nobody out. "
            "Set JOBMONITOR_TOKEN to a long random text, or unset it."
        )


def free_port(host: str, wanted: int) -> int:
    """`wanted`, or the next that is free, or 0 for any."""
    for port in range(wanted, min(wanted + _PORTS_TRIED, 65_536)):
        try:
            _try_port(host, port)
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                continue
        return port  # `listen` explains any other error.
    return 0


def listen(
    workspace: Workspace,
    host: str,
    port: int,
    token: str | None,
    editing: Editing | None = None,
) -> Any:
    """A waitress server that is bound, and not yet running."""
    check_token(host, token)
    app = create_app(workspace, (token or "").strip() or None, editing)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every short wait.
    try:
        if os.name == "nt":  # There, waitress would share a port that is in use.
            _try_port(host, port)
        return waitress.server.create_server(
            app,
            host=_bindable(host),
            port=port,
            ident="jobmonitor",
            # Above our own limit, so that a file that is too large gets a page that says so.
            max_request_body_size=20 * LARGEST_REQUEST if editing else 4_096,
            max_request_header_size=65_536,
            # A proxy in front may say that it speaks https, which only the feed's links use.
            clear_untrusted_proxy_headers=False,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not an address of this machine"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = "it is in use"
        raise UserError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None


def address(server: Any) -> str:
    bound = getattr(server, "effective_listen", None)  # A name may have several addresses.
    host, port = bound[0] if bound else (server.effective_host, server.effective_port)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _try_port(host: str, port: int) -> None:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.create_server((_bindable(host), port), family=family).close()


def _bindable(host: str) -> str:
    return "127.0.0.1" if host.lower().removesuffix(".") == "localhost" else host.strip("[]")
