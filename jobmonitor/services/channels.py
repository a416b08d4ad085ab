"""Saving, trying and removing channels. Their secrets go to `config.passwords`."""

import os
from contextlib import suppress

from jobmonitor.config import passwords
from jobmonitor.config.editing import ConfigFile, config_without_unset
from jobmonitor.config.values import as_list
from jobmonitor.core.errors import UserError
from jobmonitor.delivery.sender import send_sample
from jobmonitor.services.config_forms import (
    SECRET_KEYS,
    FormEdit,
    as_text,
    editing_config,
    entry_to_edit,
    existing,
)
from jobmonitor.services.workspace import Workspace, unknown_name

_LOGIN_KEYS = ("host", "port", "security", "username")


def save_channel(workspace: Workspace, name: str, edit: FormEdit, *, test_first: bool) -> None:
    """The form has secrets as they were typed. None is on disk before the channel is saved.

    With `test_first` it is saved only if a sample alert reaches it.
    """
    path = workspace.config().path
    assert path is not None
    keys, typed = {key: as_text(value) for key, value in edit.changes.items()}, {}
    for key in SECRET_KEYS:
        if secret := edit.changes.get(key):
            variable = passwords.new_name()
            typed[variable], keys[key] = secret, f"${{{variable}}}"

    def apply(file: ConfigFile) -> None:
        before = entry_to_edit(file, "channels", name, edit)
        if "password" in before and "password" not in keys and keys.keys() & set(_LOGIN_KEYS):
            # Or whoever can reach the form could have it sent to a server of their own.
            raise UserError("The server or the login has changed, so type the password again.")
        file.set_keys("channels", name, keys)

    if test_first:  # On a draft, so that a slow server does not hold the file's lock.
        draft = ConfigFile(path)
        apply(draft)
        config = config_without_unset(draft.tables, path, os.environ | typed)
        if problem := send_sample(config, name, workspace.clock):
            raise UserError(f"The test message did not go, so nothing was saved: {problem}")
    try:
        with editing_config(workspace) as file:
            apply(file)
            for variable, secret in typed.items():
                passwords.save(path, variable, secret)
    finally:
        forget_unused_passwords(workspace)


def forget_unused_passwords(workspace: Workspace) -> None:
    """Those of a channel that was changed or removed, or whose saving was cut off."""
    path = workspace.config().path
    if path and passwords.any_saved(path):
        with suppress(UserError), editing_config(workspace):
            passwords.forget_unused(path)


def try_channel(workspace: Workspace, name: str) -> str | None:
    """Send a sample. Returns what went wrong."""
    config = workspace.config()
    if name not in config.channels:
        raise unknown_name("channel", name, config.channels)
    return send_sample(config, name, workspace.clock)


def remove_channel(workspace: Workspace, name: str) -> None:
    """Also takes it out of the rules that list it."""
    with editing_config(workspace) as file:
        existing(file, "channels", name)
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
    forget_unused_passwords(workspace)
