"""Replacing a file so that readers see the old one or the new one, and writers take turns."""

import errno
import os
import shutil
import sys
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


def replace_file(path: Path, data: bytes) -> None:
    """A link stays a link, and the file keeps its owner and mode."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        existed = target.exists()
        if existed and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            if existed:
                _copy_access(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            "Check the file, its folder and the free space."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_access(original: Path, copy: Path) -> None:
    shutil.copymode(original, copy)
    if sys.platform != "win32":
        owner = original.stat()
        with suppress(PermissionError):
            os.chown(copy, owner.st_uid, owner.st_gid)
