"""Removing, pausing and resuming sources.

- A board that a rule cannot do without is not removed.
- What a removed board's table said, and which rules listed it, is kept, so that adding it again
  puts it back as it was. A table may hold a key in plain text, so it is kept with the passwords.
"""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from jobmonitor.config import passwords
from jobmonitor.config.editing import ConfigFile, Tables
from jobmonitor.config.values import as_list
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.errors import UserError
from jobmonitor.system.saving import replacing

_KEPT = 200


class NeededByRule(UserError):
    def __init__(self, rule: str, what: str) -> None:
        super().__init__(
            f'The rule "{rule}" needs {what}, so nothing was changed. '
            "Change or delete that rule first, or pause the board."
        )
        self.rule = rule


class RemovedBoard(NamedTuple):
    name: str
    table: dict[str, Any]
    rules: list[str]  # Those that listed it.


def remove(file: ConfigFile, names: list[str]) -> list[RemovedBoard]:
    """Also takes them out of the alert rules that list them."""
    removed = [RemovedBoard(name, file.section("sources")[name], []) for name in names]
    kept = {}
    for rule, table in _tables(file, "alerts").items():
        listed = as_list(table.get("sources"))
        for board in (board for board in removed if board.name in listed):
            board.rules.append(rule)
            kept[rule] = {"sources": [name for name in listed if name not in names]}
            if not kept[rule]["sources"]:
                raise NeededByRule(rule, "this board, the only one that it lists")
        for named in map(BoardCompany.named_by, map(str, as_list(table.get("company")))):
            if named and named.source in names:
                raise NeededByRule(rule, f"this board, for the company {named.name}")
    tags = tags_in_use(file)
    file.set_keys_of("alerts", kept)
    file.change("sources", names, lambda sources, name: sources.pop(name))
    refuse_lost_tags(file, tags)
    return removed


def tags_in_use(file: ConfigFile) -> set[str]:
    tables = _tables(file, "sources").values()
    return {str(tag).casefold() for table in tables for tag in as_list(table.get("tags"))}


def refuse_lost_tags(file: ConfigFile, before: set[str]) -> None:
    lost = before - tags_in_use(file)
    for rule, table in _tables(file, "alerts").items():
        for tag in as_list(table.get("tags")):
            if str(tag).casefold() in lost:
                raise NeededByRule(rule, f'the tag "{tag}", which no other board has')


def remember(file: ConfigFile, removed: list[RemovedBoard]) -> None:
    boards = [each._asdict() for each in [*removed, *removed_boards(file.path)][:_KEPT]]
    try:
        passwords.make_folder(file.path)
    except OSError as error:
        folder = passwords.folder_of(file.path)
        raise UserError(
            f"Cannot write to {folder}: {error.strerror}. Nothing was changed."
        ) from None
    with replacing(_kept_in(file.path)) as draft:
        draft.chmod(0o600)
        draft.write_text(tomlkit.dumps({"boards": boards}), encoding="utf-8")


def removed_boards(config_path: Path) -> list[RemovedBoard]:
    """The latest first. If their file is lost or damaged, they are added as new ones are."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = tomllib.loads(_kept_in(config_path).read_text(encoding="utf-8"))
        return [RemovedBoard(**each) for each in kept["boards"]]
    return []


def list_again(file: ConfigFile, name: str, rules: list[str]) -> None:
    """Put a board back into those of the rules that still list boards."""
    tables = _tables(file, "alerts")
    listed = {rule: as_list(tables[rule].get("sources")) for rule in rules if rule in tables}
    lacking = {rule: own for rule, own in listed.items() if own and name not in own}
    file.set_keys_of("alerts", {rule: {"sources": [*own, name]} for rule, own in lacking.items()})


def _kept_in(config_path: Path) -> Path:
    return passwords.folder_of(config_path) / f"{config_path.stem}-removed.toml"


def _tables(file: ConfigFile, section: str) -> dict[str, dict[str, Any]]:
    """Removing a source may be what mends a faulty config."""
    return {name: each for name, each in file.section(section).items() if isinstance(each, dict)}


def set_paused(file: ConfigFile, names: list[str], paused: bool) -> list[str]:
    """Returns the sources that were not so already."""

    def switch(sources: Tables, name: str) -> None:
        if paused:
            sources[name]["paused"] = True
        else:
            del sources[name]["paused"]

    sources = file.section("sources")
    changed = [name for name in names if bool(sources[name].get("paused")) != paused]
    if changed:
        file.change("sources", changed, switch)
    return changed
