"""What all edits of a source, a rule or a channel share, when their words come from a form.

- A form's text never becomes a `${NAME}` that the config would read from the environment.
- An entry that was edited since the form showed it is not overwritten.
- A form may put less into a source than the command line may: see `objection`.
"""

import json
import re
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from jobmonitor.config.editing import ConfigFile, editing
from jobmonitor.config.validation import VARIABLE
from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.urls import is_local_name
from jobmonitor.services.workspace import Workspace, unknown_name

SECRET_KEYS = ("password", "secret", "url")
"""Of a channel."""

_NOUNS = {"sources": "source", "alerts": "rule", "channels": "channel"}
_LONGEST_NAME = 60

PRIVATE = "this is a private address, which the dashboard does not add"
_NEEDS_MORE = "it needs settings that the dashboard does not write"
_FORBIDDEN_KEYS = ("origin", "allow_private")
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?|localhost:\d+")


class EditedMeanwhile(UserError):
    """An entry is no longer as its form showed it."""


@contextmanager
def editing_config(workspace: Workspace) -> Iterator[ConfigFile]:
    path = workspace.config().path
    assert path is not None
    with editing(path) as file:
        yield file


def as_text(value: Any) -> Any:
    """`value` with no `${NAME}` that the config would read from the environment."""
    if isinstance(value, list):
        return [as_text(part) for part in value]
    return value.replace("${", "$ {") if isinstance(value, str) else value


def version_of(table: Mapping[str, Any]) -> str:
    """Changes with the entry. It goes into a page, so no secret has a part in it."""
    shown = {key: value for key, value in table.items() if key not in SECRET_KEYS}
    return fingerprint(json.dumps(shown, sort_keys=True, default=str))


def existing(file: ConfigFile, section: str, name: str) -> dict[str, Any]:
    if name not in file.section(section):
        raise unknown_name(_NOUNS[section], name, file.section(section))
    return dict(file.section(section)[name])


def entry_to_edit(file: ConfigFile, section: str, name: str, version: str | None) -> dict[str, Any]:
    """The entry, if it is still at the `version` that a form showed. Without one it must be new."""
    noun, entries = _NOUNS[section], file.section(section)
    if version is None:
        if not name or not name.isprintable() or len(name) > _LONGEST_NAME or "${" in name:
            raise UserError(f"Give the {noun} a plain name of 1 to {_LONGEST_NAME} characters.")
        if name in entries:
            raise UserError(f'There is a {noun} "{name}" already. Choose another name.')
        return {}
    if name not in entries or version_of(entries[name]) != version:
        fate = "changed" if name in entries else "removed"
        raise EditedMeanwhile(
            f'The {noun} "{name}" was {fate} in the config after you opened this page, so nothing '
            "was saved. What you typed is below. Save it again to replace that edit."
        )
    return dict(entries[name])


def free_name(wanted: str, taken: Mapping[str, Any]) -> str:
    names = [wanted, *(f"{wanted}-{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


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
