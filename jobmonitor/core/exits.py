"""Exit codes, shared by `jobmonitor` and `scrapy crawl`."""

from enum import IntEnum


class Exit(IntEnum):
    FINE = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    DEGRADED = 3
    UNDELIVERED = 4
