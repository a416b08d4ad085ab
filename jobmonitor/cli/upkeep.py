"""`backup` and `prune`."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import click

from jobmonitor.cli import options
from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.cli.writing import replacing
from jobmonitor.core.errors import UserError
from jobmonitor.core.times import span
from jobmonitor.store import upkeep


@click.command("backup")
@click.argument("file", type=click.Path(), default=".")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@pass_app
def backup_command(app: App, file: str, force: bool) -> None:
    """Copy the database to FILE, even while it is in use.

    In a folder (this one by default) the copy is named for the time.
    """
    config = app.config(required=False)
    if "://" in config.database:
        raise UserError("`backup` copies SQLite databases. For PostgreSQL, use pg_dump.")
    database, target = Path(config.database), Path(file)
    if not database.exists():
        raise UserError(f"There is no database at {database} yet. `jobmonitor run` makes it.")
    if target.is_dir() or file.endswith("/"):
        target /= f"{database.stem}-{datetime.fromtimestamp(app.clock(), UTC):%Y%m%d-%H%M%S}.db"
    with replacing(target, config) as draft:
        if target.exists() and not force:
            raise UserError(f"{target} already exists. Name another file, or add --force.")
        if not draft.is_file():
            raise UserError(f"{target} is not an ordinary file. Name one that is.")
        shutil.copymode(database, draft)
        upkeep.back_up(app.store(), draft)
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
@pass_app
def prune_command(app: App, older_than: float, dry_run: bool) -> None:
    """Delete the evidence of old runs: their lists of pages, and excerpts.

    Postings, changes, alerts and the runs themselves stay, as does each source's latest evidence.
    """
    pruned = upkeep.prune(app.store(), app.clock() - older_than, dry_run=dry_run)
    if not pruned.records:
        say(f"There is no evidence older than {span(older_than)} to delete.")
        return
    what = f"{counted(pruned.records, 'evidence record')} ({_size(pruned.size)})"
    say(f"{'Would delete' if dry_run else 'Deleted'} {what} older than {span(older_than)}.")


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"
