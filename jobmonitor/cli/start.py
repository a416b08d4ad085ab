"""`start`."""

import threading
import webbrowser
from contextlib import suppress

import click

from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.cli.serve import PORT, host_option, origin_option, token_option
from jobmonitor.cli.watch import watch_command
from jobmonitor.config import find_config
from jobmonitor.config.editing import editing
from jobmonitor.config.loading import start_config, users_config
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import terminate_as_interrupt
from jobmonitor.web import server
from jobmonitor.web.site import Editing

_ANY_ADDRESS = {"//0.0.0.0:": "//127.0.0.1:", "//[::]:": "//[::1]:"}


@click.command("start")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=PORT,
    show_default=True,
    help="If it is in use, the next free one is taken.",
)
@host_option
@token_option
@origin_option
@click.option("--no-browser", is_flag=True, help="Only print the dashboard's address.")
@pass_workspace
def start_command(
    workspace: Workspace,
    port: int,
    host: str,
    token: str | None,
    origin: str | None,
    no_browser: bool,
) -> None:
    """Watch the boards and open the dashboard that edits, until Ctrl-C.

    With no config here or named, it keeps one in your own folder, with the database and the
    passwords. The dashboard asks for the rest.
    """
    server.check_token(host, token)
    path = find_config(workspace.config_path)
    if not path.exists():
        path = start_config(workspace.config_path)
        with editing(path, create=True):
            pass
        say(f"Wrote {path}.")
    if path == users_config():
        say(f"Your settings, jobs and passwords are kept in {path.parent}.")
    config, free = workspace.config(), server.free_port(host, port)
    listening = server.listen(workspace, host, free, token, Editing(origin, True))
    if free != port:
        say(f"Port {port} is taken, perhaps by another jobmonitor, so this one uses another.")
    with suppress(KeyboardInterrupt), terminate_as_interrupt(), server.in_background(listening):
        server.announce(listening, token)
        if not no_browser:
            _open(server.address(listening) + ("" if config.sources or config.market else "setup"))
        click.get_current_context().invoke(watch_command)


def _open(url: str) -> None:
    for unreachable, loopback in _ANY_ADDRESS.items():
        url = url.replace(unreachable, loopback)
    # On a thread, because some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), name="browser", daemon=True).start()
