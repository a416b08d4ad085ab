"""Where another machine can install jobmonitor from. It is not on PyPI."""

import json
import re
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jobmonitor.core.errors import UserError


def check_package(package: str) -> str:
    """A bare name would install whatever PyPI has under it."""
    url = urlsplit(package)
    if url.scheme.removeprefix("git+") not in ("https", "http", "file") or " " in package:
        raise UserError("--package takes a URL, such as git+https://HOST/OWNER/jobmonitor@COMMIT.")
    if url.username:
        raise UserError("--package must hold no login, since the workflow may become public.")
    return package


def own_package() -> str | None:
    """Where pip can get the code that is running: the URL it came from, or its clone's."""
    origin: Mapping[str, Any] = {}
    with suppress(metadata.PackageNotFoundError, ValueError):
        origin = json.loads(metadata.distribution("jobmonitor").read_text("direct_url.json") or "")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        return pip_address(origin["url"], commit)
    clone = Path(__file__).parents[2]
    if "dir_info" in origin:
        clone = Path(url2pathname(urlsplit(origin["url"]).path))
    if not (clone / ".git").exists():
        return None
    # The newest commit that is on the server too.
    commit = _git(clone, "merge-base", "HEAD", "@{upstream}")
    return pip_address(_git(clone, "remote", "get-url", "origin"), commit) if commit else None


def pip_address(url: str, commit: str) -> str | None:
    """A repository's address as https, without any login. None for a folder."""
    found = re.fullmatch(r"(?:https://(?:[^/]*@)?|(?:ssh://)?git@)([\w.-]+)[:/]([\w./~-]+)", url)
    has_port = found and re.match(r"\d+/", found[2])
    return f"git+https://{found[1]}/{found[2]}@{commit}" if found and not has_port else None


def _git(folder: Path, *words: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(["git", "-C", folder, *words], capture_output=True, check=True)
        return done.stdout.decode(errors="replace").strip()
    return ""
