"""What all edits of a source, a rule or a channel share, when their words come from a form.

- A form's text never becomes a `${NAME}` that the config would read from the environment.
- Only the keys that the user changed are written. One that was also edited elsewhere since the
  form showed it is not overwritten.
- A form may put less into a source than the command line may: see `objection`.
"""

import json
import re
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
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
    """A key is no longer as its form showed it."""

    def __init__(self, message: str, version: str | None) -> None:
        super().__init__(message)
        self.version = version  # With this, the next save replaces the other edit.


class FormEdit(NamedTuple):
    """A form that was sent for an entry of the config."""

    keys: Mapping[str, Any]  # Each that the form has a field for, None where that is empty.
    version: str | None  # The `version_of` the keys that it showed. None for a new entry.
    untouched: Callable[[Mapping[str, Any]], Mapping[str, Any]]  # From an entry to such keys.

    @property
    def changes(self) -> dict[str, Any]:
        """The keys that the user changed. The rest stays as its author spelt it."""
        shown, sent = _digests_in(self.version or ""), _digests(self.keys)
        return {
            key: value
            for key, value in self.keys.items()
            if key in SECRET_KEYS or sent.get(key) != shown.get(key)
        }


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


def version_of(keys: Mapping[str, Any]) -> str:
    """A digest of each key. It goes into a page, so no secret has a part in it."""
    return _as_version(_digests(keys))


def _digests(keys: Mapping[str, Any]) -> dict[str, str]:
    return {
        key: fingerprint(json.dumps(value, default=str))
        for key, value in keys.items()
        if value is not None and key not in SECRET_KEYS
    }


def _as_version(digests: Mapping[str, str | None]) -> str:
    return " ".join(["keys", *(f"{key}:{digest}" for key, digest in digests.items() if digest)])


def _digests_in(version: str) -> dict[str, str]:
    return dict(re.findall(r"(\w+):(\w+)", version))


def existing(file: ConfigFile, section: str, name: str) -> dict[str, Any]:
    if name not in file.section(section):
        raise unknown_name(_NOUNS[section], name, file.section(section))
    return dict(file.section(section)[name])


def entry_to_edit(file: ConfigFile, section: str, name: str, edit: FormEdit) -> dict[str, Any]:
    """The entry as it is now, unless the form's changes would overwrite another edit."""
    noun, entries = _NOUNS[section], file.section(section)
    if edit.version is None:
        if not name or not name.isprintable() or len(name) > _LONGEST_NAME or "${" in name:
            raise UserError(f"Give the {noun} a plain name of 1 to {_LONGEST_NAME} characters.")
        if name in entries:
            raise UserError(
                f'The {noun} "{name}" is saved already. To change it, press Edit beside it in the '
                "list. Only a second one needs another name."
            )
        return {}
    if name not in entries:
        raise EditedMeanwhile(
            f'The {noun} "{name}" was removed from the config after you opened this page. What you '
            "typed is below. Save it again to put it back.",
            None,
        )
    shown, sent = _digests_in(edit.version), _digests(edit.keys)
    now = _digests(edit.untouched(entries[name]))
    if clashing := [
        key for key in edit.changes if now.get(key) not in (shown.get(key), sent.get(key))
    ]:
        raise EditedMeanwhile(
            f"`{clashing[0]}`: this was changed in the config after you opened this page, so "
            "nothing was saved. What you typed is below. Save it again to replace that edit.",
            _as_version({**shown, **{key: now.get(key) for key in clashing}}),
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
