"""Work on the database as a whole: upgrading, copying, backing up and pruning it."""

import shutil
from pathlib import Path
from typing import NamedTuple

from jobmonitor.core.errors import UserError
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import Store, open_store
from jobmonitor.store.maintenance import pruning, upkeep, versioning


class Upgraded(NamedTuple):
    database: str  # Without its password.
    old_format: int | None  # None if it was empty.
    new_format: int


class Copied(NamedTuple):
    file: str
    target: str  # Without its password.
    rows: dict[str, int]  # By table.


def upgrade(workspace: Workspace) -> Upgraded:
    database = workspace.config(required=False).database
    if "://" not in database and not Path(database).exists():
        database = workspace.config().database  # With no config either, this is the wrong folder.
    with Store(database, workspace.clock) as store:
        return Upgraded(store.name, versioning.upgrade(store), versioning.current_version())


def copy_to_postgresql(workspace: Workspace, target: str, file: str | None) -> Copied:
    """Copy a SQLite `file`, or else the config's database, to an empty `target`."""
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
        return Copied(file, new.name, upkeep.copy_history(old, new))


def file_to_back_up(workspace: Workspace) -> Path:
    """The SQLite file. Refuses PostgreSQL, and a database that is not there yet."""
    database = workspace.config(required=False).database
    if "://" in database:
        raise UserError("`backup` copies SQLite databases. For PostgreSQL, use pg_dump.")
    if not Path(database).exists():
        raise UserError(f"There is no database at {database} yet. `jobmonitor run` makes it.")
    return Path(database)


def back_up(workspace: Workspace, file: Path) -> None:
    """Fill `file`, which exists. It becomes as private as the database is."""
    shutil.copymode(file_to_back_up(workspace), file)
    upkeep.back_up(workspace.store(), file)


def prune(workspace: Workspace, age: float, *, dry_run: bool) -> tuple[pruning.Pruned, int]:
    """Fold old quiet runs, and delete the evidence of runs that are more than `age` seconds old.

    Returns the evidence that went, and the number of runs that were folded into others.
    """
    store, now = workspace.store(), workspace.clock()
    folded = pruning.fold(store, now - max(age, pruning.FOLD_AFTER), dry_run=dry_run)
    return pruning.prune(store, now - age, dry_run=dry_run), folded
