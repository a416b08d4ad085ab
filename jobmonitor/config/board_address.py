"""The address at which a person finds a source's board."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from jobmonitor.config.sources import Source
from jobmonitor.config.vendor import Vendor
from jobmonitor.config.vendors import Vendors

_VARIES = re.compile(r"\b[A-Z]{2,}(?:_[A-Z]+)*\b(?<!-US)")  # As in a vendor's `example`.


def board_address(source: Source, vendors: Vendors) -> str | None:
    """Its `url`, or else its vendor's example filled in so that it names this very board."""
    if source.url or not source.board or source.spider not in vendors:
        return source.url
    vendor, host = vendors[source.spider], source.board.partition("/")[0]
    for url in _guesses(vendor, quote(source.board, safe="/:").split("/")):
        found = vendors.board_of(url)
        if found and vendor.key(found.board) == vendor.key(source.board):
            return url
        if not found and "." in host and not vendor.owns(host):  # The employer's own host.
            return url
    return None


def _guesses(vendor: Vendor, parts: list[str]) -> Iterator[str]:
    host, slash, path = vendor.example_url.partition("://")[2].partition("/")
    if "." in parts[0] and _VARIES.search(host):
        yield f"https://{parts[0]}{slash}{_filled(path, parts[1:])}"
    else:
        yield _filled(vendor.example_url, parts)
        with_region = host.replace(".", f".{parts[0]}.", 1)
        yield _filled(f"https://{with_region}{slash}{path}", parts[1:])


def _filled(example: str, parts: list[str]) -> str:
    """The last part goes in the last place that varies, and so on backwards."""
    places = len(_VARIES.findall(example))
    values = iter(([""] * places + parts)[len(parts) :])
    return _VARIES.sub(lambda _: next(values), example)
