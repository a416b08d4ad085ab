"""Passwords that the dashboard was given: a file each, in a private folder beside the config.

The config names one as it would a variable, `${NAME}`, so every command finds it with no
environment. A password is never rewritten: a new one gets a new name, which changes the config
and so makes whatever is running read it.
"""

import os
import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from jobmonitor.core.errors import UserError

FOLDER = ".jobmonitor-secrets"
_NAME = re.compile(r"JOBMONITOR_SAVED_[0-9A-F]{12}")


def with_saved(env: Mapping[str, str], config_path: Path | None) -> Mapping[str, str]:
    """The environment, and the saved passwords that this user may read."""
    saved = {}
    for file in _folder(config_path).glob("JOBMONITOR_SAVED_*") if config_path else ():
        with suppress(OSError, UnicodeError):  # The config then says which one it lacks.
            saved[file.name] = file.read_text(encoding="utf-8").rstrip("\n")
    return {**saved, **env} if saved else env


def is_saved_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def save(config_path: Path, password: str) -> str:
    """Returns its name."""
    folder, name = _folder(config_path), f"JOBMONITOR_SAVED_{secrets.token_hex(6).upper()}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)  # On Windows too, this mode shuts others out.
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        descriptor = os.open(folder / name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(password)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        raise UserError(
            f"Cannot save the password in {folder}: {error.strerror}. Nothing was changed."
        ) from None
    return name


def forget(config_path: Path, names: Iterable[str]) -> None:
    """Names of ordinary variables are passed over."""
    for name in filter(is_saved_name, names):
        with suppress(OSError):
            (_folder(config_path) / name).unlink()


def _folder(config_path: Path) -> Path:
    return config_path.resolve().parent / FOLDER
