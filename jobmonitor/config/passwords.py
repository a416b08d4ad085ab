"""Passwords that the dashboard was given: a file each, in a private folder beside the config.

The config names one as it would a variable, `${NAME}`, so every command finds it with no
environment. A password is never rewritten: a new one gets a new name, which changes the config
and so makes whatever is running read it.
"""

import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from jobmonitor.core.errors import UserError

FOLDER = ".jobmonitor-secrets"
_NAME = re.compile(r"JOBMONITOR_SAVED_[0-9A-F]{12}")


def with_saved(env: Mapping[str, str], config_path: Path | None) -> Mapping[str, str]:
    """The environment, and the saved passwords that this user may read."""
    saved = {}
    for file in folder_of(config_path).glob("JOBMONITOR_SAVED_*") if config_path else ():
        with suppress(OSError, UnicodeError):  # The config then says which one it lacks.
            saved[file.name] = file.read_text(encoding="utf-8").rstrip("\n")
    return {**saved, **env} if saved else env


def is_saved_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def new_name() -> str:
    return f"JOBMONITOR_SAVED_{secrets.token_hex(6).upper()}"


def save(config_path: Path, name: str, password: str) -> None:
    """Call this while the config is locked for editing, so that `forget_unused` waits for both."""
    folder = folder_of(config_path)
    try:
        make_folder(config_path)
        descriptor = os.open(folder / name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(password)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        raise UserError(
            f"Cannot save the password in {folder}: {error.strerror}. Nothing was changed."
        ) from None


def make_folder(config_path: Path) -> None:
    """For this user alone, and ignored by git."""
    folder = folder_of(config_path)
    folder.mkdir(mode=0o700, exist_ok=True)  # On Windows too, this mode shuts others out.
    ignore = folder / ".gitignore"
    if not ignore.exists() or ignore.read_bytes().strip() != b"*":
        ignore.write_bytes(b"*\n")


def any_saved(config_path: Path) -> bool:
    return any(folder_of(config_path).glob("JOBMONITOR_SAVED_*"))


def forget_unused(config_path: Path) -> None:
    """Delete those that no config in the folder names, even in a comment."""
    folder = folder_of(config_path)
    with suppress(OSError):  # What cannot be read may name any of them.
        configs = {config_path, *filter(Path.is_file, folder.parent.glob("*.toml*"))}
        texts = [path.read_bytes().replace(b"\0", b"") for path in configs]  # UTF-16 too.
        for file in folder.iterdir():
            if is_saved_name(file.name) and not any(file.name.encode() in text for text in texts):
                file.unlink()


def folder_of(config_path: Path) -> Path:
    return config_path.resolve().parent / FOLDER
