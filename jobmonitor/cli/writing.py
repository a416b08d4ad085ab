"""Writing a file that a user named: whole or not at all, and never over the project's own."""

from contextlib import AbstractContextManager
from pathlib import Path

from jobmonitor import saving
from jobmonitor.config import Config
from jobmonitor.core.errors import UserError


def replacing(file: Path, config: Config) -> AbstractContextManager[Path]:
    """A path to write to, which becomes `file` if nothing goes wrong."""
    own = [config.path, *(config.database + end for end in ("", "-wal", "-shm"))]
    if file.resolve() in [Path(path).resolve() for path in own if path]:
        raise UserError(f"{file} is jobmonitor's own config or database. Name another file.")
    return saving.replacing(file)
