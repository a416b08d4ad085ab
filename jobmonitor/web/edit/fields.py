"""Reading what was typed into a form, and saying why it was refused."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import request

from jobmonitor.config.removal import NeededByRule
from jobmonitor.core.errors import UserError
from jobmonitor.services.config_forms import EditedMeanwhile
from jobmonitor.web.site import site


class Problem(NamedTuple):
    text: str
    key: str | None = None  # The field at fault.
    rule: str | None = None  # The rule that is in the way.


def whole_number(text: str) -> int | str | None:
    """What is no number stays text, for the config's own check to refuse."""
    return int(text) if text.isdecimal() and len(text) < 10 else text or None


def written(section: str, name: str) -> dict[str, Any] | None:
    """An entry as the config has it, with `${NAME}` not filled in."""
    entry: dict[str, Any] | None = site().config.written.get(section, {}).get(name)
    return entry


def sent_version() -> str | None:
    """Of the entry that the form showed. None for a new one."""
    return request.form.get("version") or None


def version_after(error: UserError) -> str | None:
    """Once the user has been told of another edit, their next save may replace it."""
    return error.version if isinstance(error, EditedMeanwhile) else sent_version()


def problems_in(error: UserError, entry: str, labels: Mapping[str, str]) -> list[Problem]:
    """The config's complaints about an `entry` such as `alerts.mine`, in the form's own words."""
    if isinstance(error, NeededByRule):
        return [Problem(str(error), rule=error.rule)]
    lines = site().config.secrets.redact(str(error)).split("\n  ")
    if len(lines) > 1 and all(line.startswith((f"{entry}.", f"{entry}:")) for line in lines[1:]):
        lines = lines[1:]  # The first asks to mend the file, which is sound.
    problems = []
    for line in lines:
        found = re.match(rf"(?:{re.escape(entry)}\.(\w+)[.\d]*|`(\w+)`): ", line)
        if found and (key := found[1] or found[2]) in labels:
            problems.append(Problem(f"{labels[key]}: {line[found.end() :]}", key))
        else:
            problems.append(Problem(line.removeprefix(f"{entry}: ")))
    return problems
