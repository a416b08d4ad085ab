"""Writing a file that a user named: whole or not at all, and never over the project's own."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jobmonitor.config import Config
from jobmonitor.core.errors import UserError


@contextmanager
def replacing(file: Path, config: Config) -> Iterator[Path]:
    """A path to write to, which becomes `file` if nothing goes wrong."""
    target = file.resolve()
    own = [config.path, *(config.database + end for end in ("", "-wal", "-shm"))]
    if target in [Path(path).resolve() for path in own if path]:
        raise UserError(f"{file} is jobmonitor's own config or database. Name another file.")
    draft = target.parent / f".jobmonitor-{uuid.uuid4().hex[:8]}.part"
    try:
        if file.exists() and not file.is_file():  # A pipe or a device cannot be replaced.
            yield file
            return
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"Cannot write {file}: {error.strerror or error}. "
            "Check that its folder exists, may be written to and has room."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
