"""What is put right in the stored sources before a round.

- They follow the config: `core.health.roster` decides which were renamed, removed or put back.
- A clock that was fast leaves times in the future. Those that decide what happens next are
  moved back. History keeps its dates, since it may as well be the present clock that is wrong.
"""

import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Text,
    bindparam,
    case,
    delete,
    exists,
    func,
    select,
    update,
)

from jobmonitor.config import Config
from jobmonitor.config.scopes import address_of, scope_of
from jobmonitor.core.alerts.messages import AlertStatus
from jobmonitor.core.completeness.stale_pages import PageAge
from jobmonitor.core.health import roster
from jobmonitor.core.health.roster import Configured, Stored
from jobmonitor.core.health.status import CLOCK_SLACK
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.core.shapes import Json
from jobmonitor.store.database import Store
from jobmonitor.store.market import boards as market_boards
from jobmonitor.store.postings import texts
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import (
    NOT_MARKET,
    channels,
    host_waits,
    outages,
    outbox,
    postings,
    runs,
    sources,
)

HAS_RUNS = exists().where(runs.c.source_id == sources.c.id)
_STORED = select(
    *sources.c["name", "scope", "watched", "watched_by", "next_run"], HAS_RUNS
).add_columns(sources.c.address, sources.c.profile["repaired"].as_string())

# An import is dated by its snapshot, and not by our clock. It is applied without a scope.
_CRAWLED = sources.c.scope.is_not(None) | sources.c.last_applied.is_(None)
_UNSENT = outbox.c.status.in_(
    [AlertStatus.PENDING.value, AlertStatus.SENDING.value, AlertStatus.FAILED.value]
)
_PAST_OF_A_SOURCE = sources.c[
    "last_applied",
    "last_run",
    "last_complete",
    "last_good",
    "failing_since",
    "broken_since",
    "reminded_at",
]
_PAST_OF_A_POSTING = postings.c["missed_at", "read_at", "tried_at", "seen_at", "refreshed_at"]
_LATEST = select(
    *(select(func.max(c)).where(_CRAWLED).scalar_subquery() for c in _PAST_OF_A_SOURCE),
    *(select(func.max(c)).scalar_subquery() for c in channels.c["last_sent", "failing_since"]),
    *(
        select(func.max(c)).where(_UNSENT).scalar_subquery()
        for c in outbox.c["created_at", "failing_since"]
    ),
)


@dataclass(frozen=True, slots=True)
class _Edits:
    listed: set[str]
    rescoped: dict[str, str]  # Stored under a scope that holds a secret.
    renamed: dict[str, str]
    removed: list[str]
    put_back: list[str]
    adopted: list[str]
    addresses: dict[str, str]  # Of the sources whose stored address is not the config's.

    @property
    def would_show(self) -> bool:
        return bool(self.rescoped or self.renamed or self.removed or self.put_back)


def before_round(config: Config, store: Store) -> None:
    """Call this before deciding what is due, and only with the config as it now is."""
    mend_future_times(store)
    follow_config(config, store, adopt=True)
    texts.follow_rules(store, config.routing.rules)


def follow_config(config: Config, store: Store, *, adopt: bool) -> None:
    """Unless we `adopt` the config's sources, nothing is written but what a reader would see."""
    owner = owner_of(config)
    if owner is None:
        return
    market_boards.follow_config(config, store, owner, _rename)
    with store.read() as conn:
        edits = _edits(conn, config, owner, store.clock())
    if edits.would_show or (adopt and (edits.adopted or edits.addresses)):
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
    rows = map(Stored._make, conn.execute(_STORED.where(NOT_MARKET)))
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
    listed = {
        name: Configured(scopes[name], address_of(source, config), source.repaired)
        for name, source in config.sources.items()
    }
    renamed = roster.renames(stored, listed, owner)
    moved = {*renamed, *renamed.values()}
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
        addresses={
            name: each.address
            for name, each in listed.items()
            if name in moved or name not in stored or stored[name].address != each.address
        },
    )


def _apply(store: Store, conn: Connection, edits: _Edits, owner: str) -> None:
    for name, scope in edits.rescoped.items():
        whole = scope + func.substr(sources.c.scope, len(scope) + 1, type_=Text)
        conn.execute(update(sources).where(sources.c.name == name).values(scope=whole))
    _rename(conn, edits.renamed)
    # An old name keeps an empty row, removed, for a crawl that began before the edit to write to.
    if names := [*edits.adopted, *edits.renamed]:
        conn.execute(store.insert_if_new(sources), [{"name": name} for name in names])
    if edits.addresses:
        named = update(sources).where(sources.c.name == bindparam("source"))
        conn.execute(named, [{"source": n, "address": a} for n, a in edits.addresses.items()])
    left = {*edits.removed, *edits.renamed, *edits.renamed.values()} - edits.listed
    _set_watched(conn, sorted(left), owner, watched=False)
    _set_watched(conn, sorted(edits.listed), owner, watched=True)


def _rename(conn: Connection, moves: Mapping[str, str]) -> None:
    """By way of temporary names, since two sources may have swapped theirs."""
    temporary = {old: uuid.uuid4().hex for old in moves}
    for step in (temporary, {temporary[old]: new for old, new in moves.items()}):
        for old, new in step.items():
            conn.execute(delete(sources).where(sources.c.name == new, ~HAS_RUNS))
            conn.execute(update(sources).where(sources.c.name == old).values(name=new))
            conn.execute(update(outbox).where(outbox.c.source == old).values(source=new))


def _set_watched(conn: Connection, names: list[str], owner: str, *, watched: bool) -> None:
    for batch in batches(names):
        chosen = update(sources).where(sources.c.name.in_(batch))
        conn.execute(chosen.values(watched=watched, watched_by=owner))


def mend_future_times(store: Store) -> None:
    with store.read() as conn:
        if not _how_far_ahead(conn, store.clock()):
            return
    with store.write() as conn:
        now = store.clock()
        if ahead := _how_far_ahead(conn, now):
            _mend_sources(conn, now, ahead)
            _mend_sending(conn, now, ahead)
            conn.execute(update(host_waits).values(until=host_waits.c.until - ahead))
            conn.execute(update(outages).values(since=_at_most(outages.c.since, now)))


def _how_far_ahead(conn: Connection, now: float) -> float:
    """By how much the clock was fast, going by what it dated as past. 0 if it was not."""
    ahead: float = max(at or 0 for at in conn.execute(_LATEST).one()) - now
    return ahead if ahead > CLOCK_SLACK else 0


def _mend_sources(conn: Connection, now: float, ahead: float) -> None:
    last_try = func.coalesce(sources.c.last_run, sources.c.failing_since)
    touched = _CRAWLED & ((last_try > now) | (sources.c.next_run > now + ahead))
    for row in conn.execute(select(*sources.c["id", "profile", "next_run"]).where(touched)).all():
        # Once to undo the clock's error, and once more since the run may really be that long ago.
        values: dict[str, Any] = {"next_run": max(now, (row.next_run or 0) - 2 * ahead)}
        if row.profile:
            values["profile"] = _mended_profile(row.profile, now, ahead)
        conn.execute(update(sources).where(sources.c.id == row.id).values(values))
        its_postings = update(postings).where(postings.c.source_id == row.id)
        for column in _PAST_OF_A_POSTING:
            conn.execute(its_postings.where(column > now).values({column: now}))
    for column in _PAST_OF_A_SOURCE:
        conn.execute(update(sources).where(_CRAWLED, column > now).values({column: now}))


def _mended_profile(profile: Json, now: float, ahead: float) -> Json:
    copies = {}
    for key, stored in profile.get("copies", {}).items():
        page = PageAge(*stored)
        made_at = page.made_at - ahead if page.made_at > now else page.made_at
        copies[key] = list(page._replace(made_at=min(made_at, now)))
    hold_since = profile.get("hold_since")
    return profile | {"copies": copies, "hold_since": hold_since and min(hold_since, now)}


def _mend_sending(conn: Connection, now: float, ahead: float) -> None:
    conn.execute(
        update(channels).values(
            last_sent=_at_most(channels.c.last_sent, now),
            failing_since=_at_most(channels.c.failing_since, now),
            retry_at=None,
            not_before=channels.c.not_before - ahead,
        )
    )
    touched = (outbox.c.created_at > now) | (outbox.c.failing_since > now)
    put_off = outbox.c.digest_at.is_(None) & (outbox.c.due_at > now + ahead)
    times = outbox.c["created_at", "failing_since", "digest_at", "due_at"]
    mended = {column: _at_most(column, now) for column in times}
    conn.execute(update(outbox).where(_UNSENT, touched | put_off).values(mended))


def _at_most(column: Column[Any], now: float) -> ColumnElement[Any]:
    return case((column > now, now), else_=column)
