"""Saying where a spider or pipeline raised an exception, so that its author can mend it."""

import os
import sys
import sysconfig
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from jobmonitor.core.secrets import Secrets, shortened

_ADVICE = "Mend that line, or check what the board sends. JOBMONITOR_DEBUG=1 shows the traceback."
_NOT_USERS = {"jobmonitor", "scrapy"}


class Fault(NamedTuple):
    detail: str
    advice: str  # Empty unless the exception came from the user's own code.


def describe(error: BaseException, spider: object) -> Fault:
    """The exception, and the last line of the user's own code that it passed through."""
    what = f"{type(error).__name__}: {shortened(str(error), 80)}"
    packages = {_package(base.__module__) for base in type(spider).__mro__} - _NOT_USERS
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if _is_users(frame, packages):
            return Fault(f"{what}, at {_short(frame.f_code.co_filename)}:{line}", _ADVICE)
    return Fault(what, "")


def show_traceback(error: BaseException, secrets: Secrets) -> None:
    if os.environ.get("JOBMONITOR_DEBUG"):
        print(secrets.redact("".join(traceback.format_exception(error))), file=sys.stderr)


def let_go(error: BaseException | None) -> None:
    """Free the reply that the frames of a handled error hold.

    An error and its frames refer to each other, so they would wait for the garbage collector,
    which counts objects and not their size.
    """
    while error is not None:
        traceback.clear_frames(error.__traceback__)
        error.__traceback__ = None
        error = error.__context__


def _is_users(frame: FrameType, spiders_packages: set[str]) -> bool:
    """Their spider may be installed. Any other installed code is a library."""
    package = _package(frame.f_globals.get("__name__", ""))
    if package in _NOT_USERS or package in sys.stdlib_module_names:
        return False
    libraries = (sysconfig.get_path("purelib"), sysconfig.get_path("platlib"))
    file = frame.f_code.co_filename
    is_library = file.startswith(libraries) or not Path(file).is_file()
    return package in spiders_packages or not is_library


def _package(module: str) -> str:
    return module.partition(".")[0]


def _short(file: str) -> str:
    """The file with its folder, which is enough to find it and tells nothing of the machine."""
    return "/".join(Path(file).parts[-2:])
