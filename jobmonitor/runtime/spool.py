"""A reply's body while it arrives.

Its size may be unknown until it passes the limit, and many arrive at once. So all but the last
megabytes wait in a temporary file, and only a whole body that is within the limit is ever loaded.
"""

import io
import tempfile
from typing import IO

IN_MEMORY = 2 * 1024 * 1024


class Spool:
    """As much of `BytesIO` as Scrapy uses. With no room on the disk, the rest stays in memory."""

    def __init__(self) -> None:
        self._latest = io.BytesIO()
        self._file: IO[bytes] | None = None
        self._on_disk = 0
        self._has_room = True

    def write(self, data: bytes) -> None:
        self._latest.write(data)
        if self._latest.tell() > IN_MEMORY:
            self._move_to_disk()

    def getvalue(self) -> bytes:
        if self._file is None:
            return self._latest.getvalue()
        self._move_to_disk()  # Joining two parts would copy the whole.
        self._file.seek(0)
        return self._file.read(self._on_disk) + self._latest.getvalue()

    def truncate(self, _size: int = 0) -> None:
        """Let go of everything."""
        if self._file:
            self._file.close()
        self._latest, self._file, self._on_disk = io.BytesIO(), None, 0

    def _move_to_disk(self) -> None:
        if not self._has_room:
            return
        data = self._latest.getvalue()
        try:
            self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._has_room = self._file.write(data) == len(data)
        except OSError:
            self._has_room = False
        if self._has_room:
            self._on_disk += len(data)
            self._latest = io.BytesIO()
