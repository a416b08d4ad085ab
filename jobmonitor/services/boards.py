"""What a person does to boards: tag, pause, remove, accept, import into and repair them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jobmonitor.config import find_config, load_config, removal
from jobmonitor.config.editing import ConfigFile, editing
from jobmonitor.config.snapshots import read_snapshot
from jobmonitor.config.values import nearest
from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.errors import UserError
from jobmonitor.core.planning import JudgedRun, RunPolicy
from jobmonitor.core.shapes import Json
from jobmonitor.discovery.additions import key_of, known_sources
from jobmonitor.discovery.addresses import web_address
from jobmonitor.services.config_forms import (
    FormEdit,
    as_text,
    editing_config,
    entry_to_edit,
    existing,
    objection,
)
from jobmonitor.services.status import statuses
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import exists
from jobmonitor.store.sources import manual
from jobmonitor.store.sources.roster import follow_config


class Removed(NamedTuple):
    config_path: Path
    sources: list[str]
    rules: list[str]  # Those that listed one of the sources.


def set_tags(workspace: Workspace, name: str, edit: FormEdit) -> None:
    with editing_config(workspace) as file:
        existing(file, "sources", name)
        entry_to_edit(file, "sources", name, edit)
        before = removal.tags_in_use(file)
        file.set_keys("sources", name, {key: as_text(value) for key, value in edit.changes.items()})
        removal.refuse_lost_tags(file, before)


def set_paused(workspace: Workspace, words: Sequence[str], paused: bool) -> dict[str, bool]:
    """Each word is a name or a URL. Returns each source's name, and whether it changed."""
    with editing(find_config(workspace.config_path)) as file:
        names = _find_sources(file, words)
        changed = removal.set_paused(file, names, paused)
    return {name: name in changed for name in names}


def remove(workspace: Workspace, words: Sequence[str]) -> Removed:
    """Take sources, each a name or a URL, out of the config. Their history stays."""
    _tell_database_if_possible(workspace)  # A board can only leave a config known to have it.
    with editing(find_config(workspace.config_path)) as file:
        names = _find_sources(file, words)
        removed = removal.remove(file, names)
        removal.remember(file, removed)
    _tell_database_if_possible(workspace)
    rules = dict.fromkeys(rule for board in removed for rule in board.rules)
    return Removed(file.path, names, list(rules))


def rules_listing(workspace: Workspace, name: str) -> list[str]:
    """The rules that `remove` would take the source out of. Raises as that would."""
    draft = ConfigFile(find_config(workspace.config_path))
    return removal.remove(draft, _find_sources(draft, [name]))[0].rules


def as_it_was(workspace: Workspace, name: str) -> removal.RemovedBoard | None:
    """None unless `remove` took that source out."""
    path = workspace.config(required=False).path
    boards = removal.removed_boards(path) if path else []
    return next((board for board in boards if board.name == name), None)


def add_again(workspace: Workspace, name: str) -> None:
    """With its settings and tags, and in the rules that listed it."""
    with editing_config(workspace) as file:
        if name not in file.section("sources"):
            if (board := as_it_was(workspace, name)) is None:
                raise UserError(f'The settings of "{name}" were not kept. Add it by its address.')
            if other := known_sources(file).get(key_of(board.table, file.vendors())):
                raise UserError(f'That board is watched already, as "{other}".')
            file.add_sources({name: board.table})
            removal.list_again(file, name, board.rules)
    tell_database(workspace)


def _tell_database_if_possible(workspace: Workspace) -> None:
    """Removing a source may be what mends the config, and it needs no database."""
    with suppress(UserError):
        if exists(workspace.config().database):
            tell_database(workspace)


def accept(workspace: Workspace, name: str) -> manual.Accepted:
    workspace.known_source(name)
    return manual.accept(workspace.store(), name, workspace.config(required=False).routing)


def import_snapshot(workspace: Workspace, file: Path, source: str, run_id: str) -> list[Json]:
    """Record another collector's snapshot as a run of `source`. Returns the report."""
    config = workspace.config(required=False)
    snapshot = read_snapshot(file)
    policy = config.sources.get(source, config.defaults)
    timed = snapshot.observed_at is not None
    run_policy = RunPolicy(
        reader="import",
        confirm_gap=policy.confirm_gap if timed else 0,
        collapse_hold=policy.collapse_hold if timed else 0,
        interval=policy.interval,
        broken_after=policy.broken_after,
    )
    reasons = () if snapshot.complete else (Reason("snapshot_incomplete"),)
    run = JudgedRun(
        run_id,
        workspace.clock() if snapshot.observed_at is None else snapshot.observed_at,
        Verdict(reasons, len(snapshot.seen)),
        snapshot.seen,
        extra={"input_hash": snapshot.input_hash},
    )
    store = workspace.store(create=True)
    return manual.import_run(store, source, run_policy, config.routing, run, timed=timed)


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
    found = statuses(workspace)
    return [each for each in found if each["configured"] and each["health"] != "paused"]


def tell_database(workspace: Workspace) -> None:
    """Which boards are watched, so that lists are right before the next round."""
    follow_config(load_config(workspace.config().path), workspace.store(), adopt=True)


def _find_sources(file: ConfigFile, words: Iterable[str]) -> list[str]:
    """The sources that `words` mean: each is a name, or a URL as `add` took it."""
    sources = {name for name, table in file.section("sources").items() if isinstance(table, dict)}
    known = {} if sources.issuperset(words) else known_sources(file)
    names = []
    for word in words:
        key = key_of({"url": web_address(word)}, file.vendors())
        name = word if word in sources else known.get(key)
        if name is None:
            raise UserError(f'There is no source "{word}" in {file.path}; {nearest(word, sources)}')
        names.append(name)
    return list(dict.fromkeys(names))
