"""`db upgrade` and `db copy`."""

from pathlib import Path

import click

from jobmonitor.cli.app import App, pass_app
from jobmonitor.cli.output import counted, say
from jobmonitor.core.errors import UserError
from jobmonitor.store import Store, open_store, versioning
from jobmonitor.store.copying import copy_history


@click.group("db")
def db_command() -> None:
    """Upgrade the database, or copy it to PostgreSQL."""


@db_command.command("upgrade")
@pass_app
def upgrade_command(app: App) -> None:
    """Bring the database to this version's format. Stop `watch` and the nodes' jobs first."""
    database = app.config(required=False).database
    if "://" not in database and not Path(database).exists():
        database = app.config().database  # With no config either, this is the wrong folder.
    with Store(database, app.clock) as store:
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
@pass_app
def copy_command(app: App, target: str, file: str | None) -> None:
    """Copy the whole SQLite history to TARGET, an empty postgresql:// database."""
    if not target.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise UserError(
            "Write TARGET as postgresql://user@host:5432/name. To copy to a file, use `backup`."
        )
    file = file or app.config(required=False).database
    if "://" in file:
        raise UserError("`db copy` reads a SQLite file. Name it with --from.")
    if not Path(file).is_file():
        raise UserError(f"There is no database at {file}. Name the file with --from.")
    with open_store(file, app.clock) as old, open_store(target, app.clock) as new:
        rows = copy_history(old, new)
    nouns = {"sources": "source", "postings": "posting", "runs": "run", "outbox": "alert"}
    say(f"Copied {', '.join(counted(rows[t], noun) for t, noun in nouns.items())} to {new.name}.")
    say(f"Now set `database` to it. Do not use {file} again, or its alerts will be sent twice.")
