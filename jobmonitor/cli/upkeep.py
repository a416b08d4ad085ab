"""`backup`, `prune`, `db upgrade` and `db copy`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from jobmonitor.cli import options
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import replacing, say
from jobmonitor.core.display import counted
from jobmonitor.core.errors import UserError
from jobmonitor.core.times import span
from jobmonitor.services import upkeep
from jobmonitor.services.workspace import Workspace


@click.command("backup")
@click.argument("file", type=click.Path(), default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@pass_workspace
def backup_command(workspace: Workspace, file: str, force: bool) -> None:
    """Copy the database to FILE, even while it is in use.

    In a folder (this one by default) the copy is named for the time.
    """
    database, target = upkeep.file_to_back_up(workspace), Path(file)
    if target.is_dir() or file.endswith("/"):
        target /= (
            f"{database.stem}-{datetime.fromtimestamp(workspace.clock(), UTC):%Y%m%d-%H%M%S}.db"
        )
    with replacing(target, workspace.config(required=False)) as draft:
        if target.exists() and not force:
            raise UserError(f"{target} already exists. Name another file, or add --force.")
        if not draft.is_file():
            raise UserError(f"{target} is not an ordinary file. Name one that is.")
        upkeep.back_up(workspace, draft)
    say(f"Copied the database to {target} ({_size(target.stat().st_size)}).")


@click.command("prune")
@click.option(
    "--older-than",
    metavar="AGE",
    default="30d",
    show_default=True,
    callback=options.duration,
    help="Keep the evidence of runs newer than this.",
)
@click.option("--dry-run", is_flag=True, help="Say what would go, and delete nothing.")
@pass_workspace
def prune_command(workspace: Workspace, older_than: float, dry_run: bool) -> None:
    """Delete the evidence of old runs: their lists of pages, and excerpts.

    Stretches of identical quiet runs become one record. Postings, changes and alerts stay, as
    does each source's latest evidence. `watch` and `run` do this by themselves, once a day.
    """
    pruned, folded = upkeep.prune(workspace, older_than, dry_run=dry_run)
    if folded:
        say(f"{'Would fold' if dry_run else 'Folded'} {counted(folded, 'quiet run')} into others.")
    if not pruned.records:
        say(f"There is no evidence older than {span(older_than)} to delete.")
        return
    what = f"{counted(pruned.records, 'evidence record')} ({_size(pruned.size)})"
    say(f"{'Would delete' if dry_run else 'Deleted'} {what} older than {span(older_than)}.")


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"


@click.group("db")
def db_command() -> None:
    """Upgrade the database, or copy it to PostgreSQL."""


@db_command.command("upgrade")
@pass_workspace
def upgrade_command(workspace: Workspace) -> None:
    """Bring the database to this version's format. Stop `watch` and the nodes' jobs first."""
    name, was, now = upkeep.upgrade(workspace)
    if was == now:
        say(f"{name} already has format {now}, the latest.")
    elif was is None:
        say(f"Set up {name} with format {now}.")
    else:
        say(f"Upgraded {name} from format {was} to {now}.")


@db_command.command("copy")
@click.argument("target")
@click.option(
    "--from",
    "file",
    type=click.Path(dir_okay=False),
    help="The SQLite file to copy. Default: the config's `database`.",
)
@pass_workspace
def copy_command(workspace: Workspace, target: str, file: str | None) -> None:
    """Copy the whole SQLite history to TARGET, an empty postgresql:// database."""
    file, name, rows = upkeep.copy_to_postgresql(workspace, target, file)
    nouns = {"sources": "source", "postings": "posting", "runs": "run", "outbox": "alert"}
    say(f"Copied {', '.join(counted(rows[t], noun) for t, noun in nouns.items())} to {name}.")
    say(f"Now set `database` to it. Do not use {file} again, or its alerts will be sent twice.")
