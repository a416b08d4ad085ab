"""Tagging, pausing, removing, accepting and repairing boards."""

from collections.abc import Sequence

from jobmonitor.config import load_config
from jobmonitor.core.errors import UserError
from jobmonitor.core.shapes import Json
from jobmonitor.discovery import removal
from jobmonitor.discovery.addresses import web_address
from jobmonitor.services.config_forms import (
    as_text,
    editing_config,
    entry_to_edit,
    existing,
    objection,
)
from jobmonitor.services.status import statuses
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.sources import manual
from jobmonitor.store.sources.roster import follow_config


def set_tags(workspace: Workspace, name: str, tags: Sequence[str], version: str) -> None:
    with editing_config(workspace) as file:
        existing(file, "sources", name)
        entry_to_edit(file, "sources", name, version)
        file.set_keys("sources", name, {"tags": as_text(list(tags)) or None})


def set_paused(workspace: Workspace, name: str, paused: bool) -> None:
    with editing_config(workspace) as file:
        existing(file, "sources", name)
        removal.set_paused(file, [name], paused)


def remove(workspace: Workspace, name: str) -> list[str]:
    """Returns the rules that listed it. Its history stays."""
    tell_database(workspace)  # Only a board that is known as this config's can leave it.
    with editing_config(workspace) as file:
        existing(file, "sources", name)
        rules = removal.remove(file, [name])
    tell_database(workspace)
    return rules


def accept(workspace: Workspace, name: str) -> manual.Accepted:
    workspace.known_source(name)
    return manual.accept(workspace.store(), name, workspace.config().routing)


def propose_repair(workspace: Workspace, name: str, url: str, origin: str | None) -> Json:
    """As `repairs.find_repair`, within what a form may write. It crawls."""
    from jobmonitor.services.repairs import find_repair

    before = workspace.config().written["sources"][name]
    _check_repair({"url": web_address(url)}, before)
    found = find_repair(workspace, name, url or None, origin)
    after = dict(found["after"] or {})
    if after.get("origin") == origin:  # From the command line, not from the form.
        after.pop("origin", None)
    _check_repair(after, before)
    return found


def _check_repair(table: Json, before: Json) -> None:
    if why := objection(table, None, before):
        raise UserError(f"Nothing was changed: {why}. Use `jobmonitor repair` for that.")


def repair(workspace: Workspace, found: Json) -> Json:
    from jobmonitor.services.repairs import apply_repair

    return apply_repair(workspace, found)


def active_boards(workspace: Workspace) -> list[Json]:
    """The status of each board that is in the config, and not paused."""
    found = statuses(workspace.config(), workspace.store())
    return [each for each in found if each["configured"] and each["health"] != "paused"]


def tell_database(workspace: Workspace) -> None:
    """Which boards are watched, so that lists are right before the next round."""
    follow_config(load_config(workspace.config().path), workspace.store(), adopt=True)
