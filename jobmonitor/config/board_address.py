"""The address at which a person finds a source's board."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from jobmonitor.config.sources import Source
from jobmonitor.config.vendors import Vendor, Vendors

_VARIES = re.compile(r"\b[A-Z]{2,}(?:_[A-Z]+)*\b(?<!-US)")  # As in a vendor's `example`.


def board_address(source: Source, vendors: Vendors) -> str | None:
    """Its `url`, or else one of its vendor's examples, changed so that it names this very board."""
    if source.url or not source.board or source.spider not in vendors:
        return source.url
    vendor, host = vendors[source.spider], source.board.partition("/")[0]
    parts = quote(source.board, safe="/:").split("/")
    for url in (*_like_the_examples(vendor, vendors, parts), *_guesses(vendor, parts)):
        found = vendors.board_of(url)
        if found and vendor.key(found.board) == vendor.key(source.board):
            return url
        if not found and "." in host and not vendor.owns(host):  # The employer's own host.
            return url
    return None


def _like_the_examples(vendor: Vendor, vendors: Vendors, parts: list[str]) -> Iterator[str]:
    """Each example whose board has the same form, with our board's parts in place of its own."""
    for example in (vendor.public_board, vendor.example_url):
        board = vendors.board_of(example)
        theirs = board.board.split("/") if board else []
        if list(map(_is_uuid, theirs)) == list(map(_is_uuid, parts)):
            yield _swapped(example, dict(zip(theirs, parts, strict=True)))


def _swapped(url: str, parts: dict[str, str]) -> str:
    parts = {part.upper(): ours for part, ours in parts.items()} | parts  # `NAME` is read as name.
    longest_first = "|".join(map(re.escape, sorted(parts, key=len, reverse=True)))
    whole_part = rf"(?<=[/=])(?:{longest_first})(?=[/&?.]|$)"
    return re.sub(whole_part, lambda found: parts[found[0]], url)


def _is_uuid(part: str) -> bool:
    return len(part) == 36 and part.count("-") == 4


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
