"""Saving, trying and removing channels. Their secrets go to `config.passwords`."""

from collections.abc import Mapping
from typing import Any

from jobmonitor.config import passwords
from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.validation import VARIABLE
from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.delivery.sender import send_sample
from jobmonitor.services.config_forms import (
    SECRET_KEYS,
    as_text,
    editing_config,
    entry_to_edit,
    existing,
)
from jobmonitor.services.workspace import Workspace, unknown_name

_LOGIN_KEYS = ("host", "port", "security", "username")


def save_channel(
    workspace: Workspace,
    name: str,
    changes: Mapping[str, Any],
    version: str | None,
    *,
    test_first: bool,
) -> None:
    """`changes` has the keys to set, secrets as they were typed, and None for those to take out.

    With `test_first` it is saved only if a sample alert reaches it.
    """
    path = workspace.config().path
    assert path is not None
    keys = {key: as_text(value) for key, value in changes.items()}
    saved: list[str] = []

    def apply(file: ConfigFile) -> dict[str, Any]:
        before = entry_to_edit(file, "channels", name, version)
        if "password" in before and "password" not in keys and keys.keys() & set(_LOGIN_KEYS):
            # Or whoever can reach the form could have it sent to a server of their own.
            raise UserError("The server or the login has changed, so type the password again.")
        file.set_keys("channels", name, keys)
        return before

    try:
        for key in SECRET_KEYS:
            if changes.get(key):
                saved.append(passwords.save(path, changes[key]))
                keys[key] = f"${{{saved[-1]}}}"
        if test_first:  # On a draft, so that a slow server does not hold the file's lock.
            draft = ConfigFile(path)
            apply(draft)
            if problem := send_sample(draft.config(), name, workspace.clock):
                raise UserError(f"The test message did not go, so nothing was saved: {problem}")
        with editing_config(workspace) as file:
            before = apply(file)
    except BaseException:
        passwords.forget(path, saved)
        raise
    _forget_unused(file, before)


def try_channel(workspace: Workspace, name: str) -> str | None:
    """Send a sample. Returns what went wrong."""
    config = workspace.config()
    if name not in config.channels:
        raise unknown_name("channel", name, config.channels)
    return send_sample(config, name, workspace.clock)


def remove_channel(workspace: Workspace, name: str) -> None:
    """Also takes it out of the rules that list it."""
    with editing_config(workspace) as file:
        before = existing(file, "channels", name)
        for rule, table in file.section("alerts").items():
            listed = as_list(table.get("channels"))
            others = [channel for channel in listed if channel != name]
            # A rule that lists no channel sends to all of them.
            if listed and not others and len(file.section("channels")) > 1:
                raise UserError(
                    f'The rule "{rule}" sends only to "{name}". '
                    "Give it another channel first, or delete it."
                )
            if name in listed:
                file.set_keys("alerts", rule, {"channels": others or None})
        file.change("channels", [name], lambda channels, _: channels.pop(name))
    _forget_unused(file, before)


def _forget_unused(file: ConfigFile, before: Mapping[str, Any]) -> None:
    passwords.forget(file.path, (n for n in VARIABLE.findall(repr(before)) if n not in file.text))
