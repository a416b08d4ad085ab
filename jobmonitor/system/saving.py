"""Replacing a file so that readers see the old one or the new one, and writers take turns."""

import errno
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from jobmonitor.core.errors import UserError

_LONGEST_TURN = 60  # Seconds.
_LONGEST_READ = 3


@contextmanager
def turn_to_write(path: Path) -> Iterator[None]:
    """Lock a file beside `path`, since `path` itself is replaced. It is gone afterwards.

    Only there does every writer find the same file: a service, a container and `sudo` each have
    their own home and temporary folders.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(path.resolve().parent / ".jobmonitor.lock", timeout=_LONGEST_TURN)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            raise UserError(
                f"Cannot get a turn to write {path}. Nothing was changed. Check that its "
                "folder may be written to, and that no other jobmonitor is stuck."
            ) from None
        except OSError:
            pass  # The write then fails, and says why.
        try:
            yield
        finally:
            # Deleted while still locked: filelock starts again if the file it locked is gone.
            # On Windows it deletes the file itself.
            if lock.is_locked and sys.platform != "win32":
                with suppress(OSError):
                    os.unlink(lock.lock_file)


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
        _put_in_place(draft, target)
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


def _put_in_place(draft: Path, target: Path) -> None:
    """Windows replaces no file that is open, as it is whenever `watch` or a scanner reads it."""
    deadline = time.monotonic() + _LONGEST_READ
    while True:
        try:
            draft.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
        if time.monotonic() > deadline:
            raise UserError(
                f"Cannot write {target}: another program, such as Excel, seems to have it open. "
                "Nothing was changed. Close it there, and try again."
            )
        time.sleep(0.05)


def _copy_access(original: Path, copy: Path) -> None:
    shutil.copymode(original, copy)
    if sys.platform != "win32":
        owner = original.stat()
        with suppress(PermissionError):
            os.chown(copy, owner.st_uid, owner.st_gid)
