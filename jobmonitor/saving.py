"""Replacing a file so that readers see the old one or the new one, and writers take turns."""

import errno
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from jobmonitor.core.errors import UserError


@contextmanager
def turn_to_write(path: Path) -> Iterator[None]:
    """Lock the folder, since the file itself is replaced. Not every system can."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(path.resolve().parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which becomes `path` if the block ends without an error.

    A link stays a link, and the file keeps its owner and mode.
    """
    target = path.resolve()
    draft = target.parent / f".jobmonitor-{uuid.uuid4().hex[:8]}.part"
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            yield path
            return
        draft.touch()
        if target.exists():
            if not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            _copy_access(target, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror or error}. Nothing was changed. "
            "Check that its folder exists, may be written to and has room."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, data: bytes) -> None:
    """Write `data` as the whole file, making its folder if need be."""
    with suppress(OSError):  # The write then fails, and says why.
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(data)


def _copy_access(original: Path, copy: Path) -> None:
    shutil.copymode(original, copy)
    if sys.platform != "win32":
        owner = original.stat()
        with suppress(PermissionError):
            os.chown(copy, owner.st_uid, owner.st_gid)
