"""A log file that rotates, standing in for standard output and error."""

import io
import logging
import os
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from jobmonitor.core.errors import UserError

LARGEST = 2_000_000  # Bytes.
OLD_FILES = 3


def send_output_to(file: Path) -> None:
    """For the rest of the process, so that an error which ends it is in the log too."""
    try:
        sys.stdout = sys.stderr = _Stream(_Files(file))
    except OSError as error:
        raise UserError(
            f"Cannot write the log {file}: {error.strerror}. "
            "Check that its folder exists and may be written to."
        ) from None


def last_lines(file: Path, most: int) -> list[str]:
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace").splitlines()[-most:]
    return []


class _Files(RotatingFileHandler):
    terminator = ""

    def __init__(self, file: Path) -> None:
        super().__init__(file, "a", LARGEST, OLD_FILES, encoding="utf-8", errors="backslashreplace")

    def doRollover(self) -> None:
        """Windows renames no file that a viewer has open. The log then grows until it is closed."""
        if self.stream:
            self.stream.close()
        with suppress(OSError):
            os.replace(self.baseFilename, self.baseFilename)  # Fails before any old file is lost.
            super().doRollover()
        if not self.stream or self.stream.closed:
            self.stream = self._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must not stop the alerts, and the only place to complain is this log."""


class _Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "backslashreplace"

    def __init__(self, files: _Files) -> None:
        self._files = files

    def write(self, text: str) -> int:
        if not isinstance(text, str):  # Click tells a text stream from a binary one by this.
            raise TypeError("write() takes text")
        if text:
            self._files.handle(logging.makeLogRecord({"msg": text}))
        return len(text)
