"""Tagging, pausing, removing and accepting boards."""

from collections.abc import Sequence

from jobmonitor.api.entries import as_text, editing_config, entry_to_edit, existing
from jobmonitor.api.status import statuses
from jobmonitor.api.workspace import Workspace
from jobmonitor.config import load_config
from jobmonitor.onboarding import removal
from jobmonitor.store import manual
from jobmonitor.store.roster import follow_config
from jobmonitor.store.shapes import Json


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


def active_boards(workspace: Workspace) -> list[Json]:
    """The status of each board that is in the config, and not paused."""
    found = statuses(workspace.config(), workspace.store())
    return [each for each in found if each["configured"] and each["health"] != "paused"]


def tell_database(workspace: Workspace) -> None:
    """Which boards are watched, so that lists are right before the next round."""
    follow_config(load_config(workspace.config().path), workspace.store(), adopt=True)
