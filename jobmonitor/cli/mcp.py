"""`mcp`."""

from importlib.util import find_spec

import click

from jobmonitor.cli.options import pass_workspace
from jobmonitor.core.errors import UserError
from jobmonitor.services.workspace import Workspace


@click.command("mcp")
@click.option("--edit", is_flag=True, help="Also let the assistant mark and dismiss jobs.")
@pass_workspace
def mcp_command(workspace: Workspace, edit: bool) -> None:
    """Serve the Model Context Protocol on standard input and output, for your own assistant.

    The assistant starts this itself: give it the command `jobmonitor --config FILE mcp`.
    """
    if not find_spec("mcp"):
        raise UserError('This needs an extra: run pip install ".[mcp]" in jobmonitor\'s folder.')
    from jobmonitor.assistant import make_server

    make_server(workspace, edit=edit).run("stdio")
