"""The scheduled GitHub workflow for a user's own repository.

jobmonitor is not on PyPI, so the workflow installs it from where this copy came from.
"""

import json
import re
import subprocess
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jinja2 import Environment, StrictUndefined

from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.validation import VARIABLE
from jobmonitor.config.values import nearest
from jobmonitor.core.errors import UserError
from jobmonitor.install.service import variables_in
from jobmonitor.system.files import decode_file, read_bytes
from jobmonitor.system.saving import replace_file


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


KEY = "JOBMONITOR_KEY"
_PLACE = Path(".github", "workflows", "jobmonitor.yml")
_PACKAGE_VARIABLE = "${{ vars.JOBMONITOR_PACKAGE }}"
# The workflow's own variables, and what GitHub allows no secret to be called.
_TAKEN = re.compile(
    r"CONFIG|RULE|SAVED|BEGAN|BASELINE|CRAWLED|PATH|HOME|JOBMONITOR_(KEY|DATABASE)|(GITHUB|RUNNER)_.*",
    re.IGNORECASE,
)
_SECRET_KEY = re.compile(
    r"heartbeat|channels\..*\.(url|password|secret)|.*\.headers\..*(auth|cookie|token|secret|key).*",
    re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:[^/\s]+@")


class Publishing(NamedTuple):
    to: str  # "readme" or "page".
    rule: str | None


def repository_of(config_path: Path) -> Path:
    """The git repository that holds the config, or else the folder that will become one."""
    return next((at for at in config_path.parents if (at / ".git").exists()), config_path.parent)


def workflow_path(config_path: Path) -> Path:
    return repository_of(config_path) / _PLACE


def render(file: ConfigFile, package: str | None, publishing: Publishing | None) -> str:
    if "://" in str(file.tables.get("database", "")).removeprefix("sqlite:///"):
        raise UserError(
            "The workflow keeps a SQLite database of its own, and this config names PostgreSQL. "
            "Take `database` out, or write another config with --config."
        )
    variables = variables_in(file.tables)
    if taken := [name for name in variables if _TAKEN.fullmatch(name)]:
        raise UserError(
            f"${{{taken[0]}}} cannot be one of the workflow's secrets, since that name is taken. "
            f"Give it another in {file.path}."
        )
    config = file.path.relative_to(repository_of(file.path)).as_posix()
    tables = [file.section("defaults"), *file.section("sources").values()]
    needs_browser = any(isinstance(table, dict) and table.get("browser") for table in tables)
    text = (files(__package__) / "templates" / "workflow.yml").read_text(encoding="utf-8")
    jinja = Environment(  # Its usual braces are GitHub's too.
        *("<%", "%>", "<%=", "%>", "<%#", "%>"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return jinja.from_string(text).render(
        minute=zlib.crc32(bytes(file.path)) % 50 + 5,  # GitHub is late on the hour.
        config=_quoted(config),
        variables=variables,
        package=_quoted(package) if package else _PACKAGE_VARIABLE,
        extras="[browser]" if needs_browser else "",
        publish=publishing and publishing.to,
        rule=publishing and _quoted(_rule(file, publishing.rule)),
    )


def _rule(file: ConfigFile, name: str | None) -> str:
    rules = file.section("alerts")
    if name is None and len(rules) == 1:
        return next(iter(rules))
    if not rules:
        raise UserError(f"There is no rule to publish. Add an [alerts.NAME] to {file.path}.")
    if name not in rules:
        problem = f'There is no rule "{name}"' if name else "Name the rule to publish with --rule"
        raise UserError(f"{problem}; {nearest(name or '', rules)}")
    return name


def _quoted(text: str) -> str:
    if "${{" in text or not text.isprintable():
        raise UserError(f"A workflow cannot hold {text!r} as plain text. Rename it.")
    return json.dumps(text, ensure_ascii=False)


def ignore_database(file: ConfigFile) -> None:
    """Keep a database from runs on this machine out of the repository."""
    name = re.split(r"[/\\]", str(file.tables.get("database", "jobmonitor.db")))[-1]
    pattern = re.sub(r"[][*?!# ]", r"\\\g<0>", name) + "*"
    ignore = repository_of(file.path) / ".gitignore"
    data = read_bytes(ignore) if ignore.exists() else b""
    if pattern not in decode_file(data, ignore).text.splitlines():
        gap = b"\n" if data and not data.endswith(b"\n") else b""
        replace_file(ignore, data + gap + pattern.encode() + b"\n")


def written_secrets(value: Any, where: str = "") -> Iterator[str]:
    """The keys of a config that hold a secret as it is, which a commit would publish."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from written_secrets(part, f"{where}.{key}".lstrip("."))
    elif isinstance(value, list):
        for part in value:
            yield from written_secrets(part, where)
    elif isinstance(value, str):
        secrets = [value] if _SECRET_KEY.fullmatch(where) else _URL_PASSWORD.findall(value)
        if any(not VARIABLE.search(secret) for secret in secrets):
            yield where
