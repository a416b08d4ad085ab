"""The `jobmonitor` command. Each subcommand is imported only when it is used."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from jobmonitor import __version__
from jobmonitor.core.errors import Exit, UserError
from jobmonitor.services.workspace import Workspace
from jobmonitor.system.process import allow_more_open_files, collect_garbage_seldom

# By heading: the command, the module that defines it, and its line in --help.
COMMANDS = {
    "Set up": [
        ("start", "start", "Watch, and do the rest in the browser. Needs no config."),
        ("demo", "demo", "Watch a bundled board go through good days and bad."),
        ("init", "setup", "Write a short config, and with --github a scheduled workflow."),
        ("add", "add", "Add boards from names, careers URLs or a spreadsheet."),
        ("remove", "setup", "Take sources out of the config."),
        ("pause", "setup", "Stop crawling sources for now."),
        ("resume", "setup", "Crawl paused sources again."),
        ("check", "check", "Crawl a source and show what was read. Writes nothing."),
        ("repair", "repair", "Find a source again after a redesign or a move."),
        ("rules", "rules", "Try the alert rules, or send what one matches today."),
        ("channels", "outbox", "Send a sample to each channel."),
        ("completion", "setup", "Print the script for shell completion."),
    ],
    "Monitor": [
        ("run", "run", "Crawl now, then send."),
        ("watch", "watch", "Keep crawling what is due, and sending."),
        ("market", "market", "Watch every board in a directory, and name no company."),
        ("service", "service", "Keep `watch` running in the background, from each login."),
        ("send", "outbox", "Send the alerts that are due."),
        ("accept", "manual", "Confirm that a board really shrank."),
        ("import", "manual", "Apply another collector's snapshot."),
    ],
    "Look": [
        ("status", "status", "Show each source's health."),
        ("jobs", "postings", "List and search postings."),
        ("why", "postings", "Say what became of a job: sent, held back, or never seen."),
        ("mark", "postings", "Save a posting, track an application, or hide it."),
        ("changes", "postings", "List openings, edits and closings."),
        ("stats", "stats", "Count openings and closings by company, place or week."),
        ("runs", "runs", "List runs, or show one's evidence."),
        ("outbox", "outbox", "List, retry or drop alerts."),
        ("serve", "serve", "Serve the dashboard. With --edit it also writes."),
        ("mcp", "mcp", "Serve your own assistant, over the Model Context Protocol."),
        ("export", "export", "Write postings, changes or runs as data or a table."),
    ],
    "Maintain": [
        ("backup", "upkeep", "Copy the database while it is in use."),
        ("prune", "upkeep", "Delete old run evidence."),
        ("db", "upkeep", "Upgrade the database, or copy it to PostgreSQL."),
        ("deploy", "fleet", "Put the project on every Scrapyd node."),
        ("dispatch", "fleet", "Hand what is due to the Scrapyd nodes, once."),
        ("spiders", "spiders", "List the spiders, with their proofs and limits."),
        ("new-spider", "spiders", "Write a spider, its fixtures and a test."),
    ],
}
_MODULES = {name: module for rows in COMMANDS.values() for name, module, _ in rows}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"jobmonitor.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, rows in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(10), line) for name, _, line in rows])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(f"Error: {ctx.obj.redact(str(error))}", err=True)
            ctx.exit(Exit.BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="The config file. Default: JOBMONITOR_CONFIG, then ./jobmonitor.toml, "
    "then your own config folder.",
)
@click.version_option(__version__, prog_name="jobmonitor")
@click.pass_context
def cli(ctx: click.Context, config: Path | None) -> None:
    """Watch job boards, and never take a failed look for a change."""
    workspace = ctx.ensure_object(Workspace)
    workspace.config_path = config
    ctx.call_on_close(workspace.close)


def _arguments() -> list[str]:
    """The shells of Windows leave `~` for the program to expand."""
    if os.name != "nt":
        return sys.argv[1:]
    return [os.path.expanduser(w) if w.startswith(("~/", "~\\")) else w for w in sys.argv[1:]]


def main() -> None:
    collect_garbage_seldom()
    allow_more_open_files()
    workspace = Workspace()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        # Click would put the names of files in place of a search term such as "data*".
        cli(_arguments(), prog_name="jobmonitor", obj=workspace, windows_expand_args=False)
    except Exception as error:
        if os.environ.get("JOBMONITOR_DEBUG"):
            raise
        problem = workspace.redact(f"{type(error).__name__}: {error}")
        click.echo(f"Unexpected error: {problem}\nSet JOBMONITOR_DEBUG=1 to see where.", err=True)
        sys.exit(Exit.UNEXPECTED)
