"""`backup` and `prune`.

`db upgrade` and `db copy`.
"""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import click

from jobmonitor.cli import options
from jobmonitor.cli.options import pass_workspace
from jobmonitor.cli.output import counted, replacing, say
from jobmonitor.core.errors import UserError
from jobmonitor.core.times import span
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import Store, open_store
from jobmonitor.store.maintenance import upkeep, versioning
from jobmonitor.store.maintenance.upkeep import copy_history


@click.command("backup")
@click.argument("file", type=click.Path(), default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@pass_workspace
def backup_command(workspace: Workspace, file: str, force: bool) -> None:
    """Copy the database to FILE, even while it is in use.

    In a folder (this one by default) the copy is named for the time.
    """
    config = workspace.config(required=False)
    if "://" in config.database:
        raise UserError("`backup` copies SQLite databases. For PostgreSQL, use pg_dump.")
    database, target = Path(config.database), Path(file)
    if not database.exists():
        raise UserError(f"There is no database at {database} yet. `jobmonitor run` makes it.")
    if target.is_dir() or file.endswith("/"):
        target /= (
            f"{database.stem}-{datetime.fromtimestamp(workspace.clock(), UTC):%Y%m%d-%H%M%S}.db"
        )
    with replacing(target, config) as draft:
        if target.exists() and not force:
            raise UserError(f"{target} already exists. Name another file, or add --force.")
        if not draft.is_file():
            raise UserError(f"{target} is not an ordinary file. Name one that is.")
        shutil.copymode(database, draft)
        upkeep.back_up(workspace.store(), draft)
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

    Postings, changes, alerts and the runs themselves stay, as does each source's latest evidence.
    """
    pruned = upkeep.prune(workspace.store(), workspace.clock() - older_than, dry_run=dry_run)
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
    database = workspace.config(required=False).database
    if "://" not in database and not Path(database).exists():
        database = workspace.config().database  # With no config either, this is the wrong folder.
    with Store(database, workspace.clock) as store:
        was, now = versioning.upgrade(store), versioning.current_version()
        if was == now:
            say(f"{store.name} already has format {now}, the latest.")
        elif was is None:
            say(f"Set up {store.name} with format {now}.")
        else:
            say(f"Upgraded {store.name} from format {was} to {now}.")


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
    if not target.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise UserError(
            "Write TARGET as postgresql://user@host:5432/name. To copy to a file, use `backup`."
        )
    file = file or workspace.config(required=False).database
    if "://" in file:
        raise UserError("`db copy` reads a SQLite file. Name it with --from.")
    if not Path(file).is_file():
        raise UserError(f"There is no database at {file}. Name the file with --from.")
    with open_store(file, workspace.clock) as old, open_store(target, workspace.clock) as new:
        rows = copy_history(old, new)
    nouns = {"sources": "source", "postings": "posting", "runs": "run", "outbox": "alert"}
    say(f"Copied {', '.join(counted(rows[t], noun) for t, noun in nouns.items())} to {new.name}.")
    say(f"Now set `database` to it. Do not use {file} again, or its alerts will be sent twice.")
