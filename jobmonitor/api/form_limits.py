"""What a form may not put into a source, though the command line may."""

import re
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.api.entries import as_list
from jobmonitor.config.validation import VARIABLE
from jobmonitor.core.addresses import is_local_name

PRIVATE = "this is a private address, which the dashboard does not add"
_NEEDS_MORE = "it needs settings that the dashboard does not write"
_FORBIDDEN_KEYS = ("origin", "allow_private")
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?|localhost:\d+")


def objection(
    table: Mapping[str, Any], address: str | None, before: Mapping[str, Any]
) -> str | None:
    """Why `table` may not be written, or the `address` be asked.

    What the source had `before` was written by its owner, and may stay.
    """
    hosts = (_hosts_in(table) | _hosts_in({"url": address})) - _hosts_in(before)
    if any(is_local_name(_usual_spelling(name)) for name, _ in hosts):
        return PRIVATE
    changed = {key: value for key, value in table.items() if value != before.get(key)}
    if VARIABLE.search(repr(changed)) or changed.keys() & _FORBIDDEN_KEYS:
        return _NEEDS_MORE
    return None


def _hosts_in(table: Mapping[str, Any]) -> set[tuple[str, str]]:
    urls = [table.get("url"), *(f"//{host}" for host in as_list(table.get("allowed_hosts")))]
    start = str(table.get("board", "")).partition("/")[0]
    if _HOST.fullmatch(start):  # A board that is a host.
        urls.append(f"//{start}")
    return {_host(url) for url in urls if url}


def _host(url: str) -> tuple[str, str]:
    """Its name, and that with the port: another port is another server."""
    with suppress(ValueError):
        parts = urlsplit(url)
        return parts.hostname or "", parts.netloc.lower()
    return "", url


def _usual_spelling(name: str) -> str:
    """127.1 and 0x7f.1 are both 127.0.0.1."""
    name = name.removesuffix(".")
    with suppress(OSError, ValueError):
        return socket.inet_ntoa(socket.inet_aton(name))
    return name
