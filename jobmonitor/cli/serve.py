"""`serve`, and the options of every command that opens the dashboard."""

import click

from jobmonitor.cli import options
from jobmonitor.cli.options import pass_workspace
from jobmonitor.services.workspace import Workspace

PORT = 8765


host_option = click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. Anything but loopback needs a token.",
)
token_option = click.option(
    "--token",
    envvar="JOBMONITOR_TOKEN",
    help="Demand this of every request. Better set JOBMONITOR_TOKEN, which `ps` does not show.",
)
origin_option = click.option(
    "--origin",
    metavar="URL",
    callback=options.as_origin,
    help="Send the requests of the vendor boards that are added to this scheme, host and port.",
)


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=PORT,
    show_default=True,
    help="0 picks a free one.",
)
@host_option
@token_option
@click.option("--edit", is_flag=True, help="Also change boards, rules, channels and marks.")
@origin_option
@pass_workspace
def serve_command(
    workspace: Workspace, port: int, host: str, token: str | None, edit: bool, origin: str | None
) -> None:
    """Serve the dashboard, its API, feed and metrics, until Ctrl-C.

    It only reads, unless --edit is given. It crawls nothing: `start` does both.
    """
    from jobmonitor.web.server import serve
    from jobmonitor.web.site import Editing

    if origin and not edit:
        raise click.UsageError("--origin is for the boards that are added, so it needs --edit.")
    workspace.config(required=edit)  # Only a dashboard that reads can do without one.
    editing = Editing(origin) if edit else None
    serve(workspace, host=host, port=port, token=token, editing=editing)
