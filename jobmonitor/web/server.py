"""Listening for requests."""

import logging
from typing import Any

import waitress.server

from jobmonitor.config import Config
from jobmonitor.core.addresses import is_loopback
from jobmonitor.core.errors import UserError
from jobmonitor.signals import terminate_as_interrupt
from jobmonitor.store import Store
from jobmonitor.web.app import create_app
from jobmonitor.web.site import Editing
from jobmonitor.web.writing import LARGEST_REQUEST


def serve(
    config: Config,
    store: Store,
    *,
    host: str = "127.0.0.1",
    port: int = 8765,
    token: str | None = None,
    editing: Editing | None = None,
) -> None:
    """Say where the dashboard is, and serve it until Ctrl-C or SIGTERM."""
    server = listen(config, store, host, port, token, editing)
    with terminate_as_interrupt():
        try:
            print(f"The dashboard is at {address(server)} (Ctrl-C stops it).", flush=True)
            if token:
                print("Log in with any user name, and the token as the password.", flush=True)
            server.run()
        except KeyboardInterrupt:  # Once running, waitress takes this itself.
            pass
        finally:
            server.close()


def listen(
    config: Config,
    store: Store,
    host: str,
    port: int,
    token: str | None,
    editing: Editing | None = None,
) -> Any:
    """A waitress server that is bound, and not yet running."""
    is_blank = bool(token and token.isspace())
    host, token = host.strip("[]"), (token or "").strip() or None
    if token is None and not is_loopback(host):
        raise UserError(
            f'Other machines could reach the dashboard on "{host}", so it needs a token. '
            "Set JOBMONITOR_TOKEN to a long random text, or leave out --host."
        )
    if is_blank:
        raise UserError(
            "The token is blank, and would keep nobody out. "
            "Set JOBMONITOR_TOKEN to a long random text, or unset it."
        )
    app = create_app(config, store, token, editing)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every short wait.
    try:
        return waitress.server.create_server(
            app,
            host="127.0.0.1" if host.lower().removesuffix(".") == "localhost" else host,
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
        raise UserError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None


def address(server: Any) -> str:
    bound = getattr(server, "effective_listen", None)  # A name may have several addresses.
    host, port = bound[0] if bound else (server.effective_host, server.effective_port)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
