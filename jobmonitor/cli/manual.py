"""`import` and `accept`."""

from pathlib import Path

import click

from jobmonitor.cli import options, output
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import say
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.services import boards
from jobmonitor.services.workspace import Workspace


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--run-id", required=True, help="Names this observation; a repeat changes nothing.")
@click.option("--source", default="import", show_default=True, help="The source that it is of.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
@pass_workspace
def import_command(workspace: Workspace, file: Path, run_id: str, source: str) -> None:
    """Apply another collector's snapshot, queue its alerts, and print its report as JSON."""
    for flag, value in (("--run-id", run_id), ("--source", source)):
        if not value.strip() or not value.isprintable() or len(value) > 200:
            raise UserError(f"Give {flag} a name of up to 200 printable characters.")
    output.print_json(boards.import_snapshot(workspace, file, source, run_id))


@click.command("accept")
@click.argument("source", shell_complete=options.complete_source)
@options.as_json
@pass_workspace
def accept_command(workspace: Workspace, source: str, as_json: bool) -> None:
    """Confirm that SOURCE really shrank: lift the hold on its vanished postings or pages."""
    done = boards.accept(workspace, source)
    if as_json:
        output.print_json([{"source": source, "closed": done.closed, "released": done.released}])
        return
    if done.closed:
        say(f"Closed {counted(done.closed, 'posting')} of {source}.")
    if done.released:
        say(f"{counted(done.released, 'posting')} will close if the next complete run misses them.")
    if not (done.closed or done.released):
        say(f"No posting of {source} was on hold. The next run takes its pages as they are.")
