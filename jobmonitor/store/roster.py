"""Keeping the stored sources in step with the config. `core.roster` decides."""

import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Text, delete, exists, func, select, update

from jobmonitor.config import Config
from jobmonitor.config.scopes import scope_of
from jobmonitor.core import roster
from jobmonitor.core.content import fingerprint
from jobmonitor.core.roster import Stored
from jobmonitor.store import clocks
from jobmonitor.store.database import Store
from jobmonitor.store.history import batches
from jobmonitor.store.schema import outbox, runs, sources

HAS_RUNS = exists().where(runs.c.source_id == sources.c.id)
_STORED = select(*sources.c["name", "scope", "watched", "watched_by", "next_run"], HAS_RUNS)


@dataclass(frozen=True, slots=True)
class _Edits:
    listed: set[str]
    rescoped: dict[str, str]  # Stored under a scope that holds a secret.
    renamed: dict[str, str]
    removed: list[str]
    put_back: list[str]
    adopted: list[str]

    @property
    def would_show(self) -> bool:
        return bool(self.rescoped or self.renamed or self.removed or self.put_back)


def before_round(config: Config, store: Store) -> None:
    """Call this before deciding what is due, and only with the config as it now is."""
    clocks.mend_future_times(store)
    follow_config(config, store, adopt=True)


def follow_config(config: Config, store: Store, *, adopt: bool) -> None:
    """Unless we `adopt` the config's sources, nothing is written but what a reader would see."""
    owner = owner_of(config)
    if owner is None:
        return
    with store.read() as conn:
        edits = _edits(conn, config, owner, store.clock())
    if edits.would_show or (adopt and edits.adopted):
        with store.write() as conn:
            # The locks are taken in the order in which a run takes them: its source, then its turn.
            conn.execute(
                select(sources.c.id).order_by(sources.c.id).with_for_update(key_share=True)
            )
            store.take_turn(conn)
            _apply(store, conn, _edits(conn, config, owner, store.clock()), owner)


def owner_of(config: Config) -> str | None:
    """Names the config file. It stays the same when a folder moves with its SQLite file."""
    if config.path is None:
        return None
    path, folder = config.path.resolve(), Path(config.database).resolve().parent
    if "://" not in config.database and path.is_relative_to(folder):
        path = path.relative_to(folder)
    return fingerprint(os.path.normcase(path))


def stored_sources(conn: Connection) -> dict[str, Stored]:
    """Each scope is cut to what the config decides, without what a spider added after a slash."""
    rows = map(Stored._make, conn.execute(_STORED))
    return {row.name: row._replace(scope=row.scope and row.scope.split("/")[0]) for row in rows}


def _edits(conn: Connection, config: Config, owner: str, now: float) -> _Edits:
    stored = stored_sources(conn)
    scopes = {name: scope_of(source, config) for name, source in config.sources.items()}
    without_secrets = {source.scope: scopes[name] for name, source in config.sources.items()}
    rescoped = {}
    for name, row in stored.items():
        scope = without_secrets.get(row.scope or "")
        if scope and scope != row.scope and (name in scopes or row.watched_by in (None, owner)):
            rescoped[name], stored[name] = scope, row._replace(scope=scope)
    renamed = roster.renames(stored, scopes, owner)
    return _Edits(
        set(scopes),
        rescoped,
        renamed,
        removed=[
            name
            for name, row in stored.items()
            if name not in scopes and row.watched and roster.is_removed(row, owner, now)
        ],
        put_back=[name for name in scopes if name in stored and not stored[name].watched],
        adopted=[name for name in scopes if name not in stored or stored[name].watched_by != owner],
    )


def _apply(store: Store, conn: Connection, edits: _Edits, owner: str) -> None:
    for name, scope in edits.rescoped.items():
        whole = scope + func.substr(sources.c.scope, len(scope) + 1, type_=Text)
        conn.execute(update(sources).where(sources.c.name == name).values(scope=whole))
    _rename(conn, edits.renamed)
    # An old name keeps an empty row, removed, for a crawl that began before the edit to write to.
    if names := [*edits.adopted, *edits.renamed]:
        conn.execute(store.insert_if_new(sources), [{"name": name} for name in names])
    left = {*edits.removed, *edits.renamed} - edits.listed
    _set_watched(conn, sorted(left), owner, watched=False)
    _set_watched(conn, sorted(edits.listed), owner, watched=True)


def _rename(conn: Connection, moves: Mapping[str, str]) -> None:
    """By way of passing names, since two sources may have swapped theirs."""
    passing = {old: uuid.uuid4().hex for old in moves}
    for step in (passing, {passing[old]: new for old, new in moves.items()}):
        for old, new in step.items():
            conn.execute(delete(sources).where(sources.c.name == new, ~HAS_RUNS))
            conn.execute(update(sources).where(sources.c.name == old).values(name=new))
            conn.execute(update(outbox).where(outbox.c.source == old).values(source=new))


def _set_watched(conn: Connection, names: list[str], owner: str, *, watched: bool) -> None:
    for batch in batches(names):
        chosen = update(sources).where(sources.c.name.in_(batch))
        conn.execute(chosen.values(watched=watched, watched_by=owner))
