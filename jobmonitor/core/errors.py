"""The errors that cross module borders, and the exit codes of `jobmonitor` and `scrapy crawl`."""

from enum import IntEnum


class UserError(Exception):
    """Bad usage, config or input. The message names the cause and the next step; exit code 2."""


class StoreError(UserError):
    """The database cannot be used. The transaction that met this wrote nothing."""


class DatabaseGone(StoreError):
    """The SQLite file was deleted or replaced while we had it open. Trying again cannot help."""


class Unreadable(Exception):
    """A response is not what the board should have sent.

    `code` is a key of `reasons.CATALOGUE`; `detail` says what was seen, and `advice`
    replaces the catalogue's where that would mislead.
    """

    def __init__(self, code: str, detail: str = "", advice: str = "") -> None:
        super().__init__(f"{code}: {detail}" if detail else code)
        self.code = code
        self.detail = detail
        self.advice = advice


class Exit(IntEnum):
    FINE = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    DEGRADED = 3
    UNDELIVERED = 4
