"""Which boards the market watches, following its directories and the config.

- A board is watched while a directory lists it, its vendor is chosen and it is not excluded.
- A board that the user lists is theirs, and its history moves to their name for it. If they take
  it out of the config, the history moves back.
- The postings of a board that is unwatched or dead leave the lists. They are never closed.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exists, false, insert, select, update

from jobmonitor.config import Config
from jobmonitor.config.market import POSSIBLE_SPIDERS, board_key, could_be_in_market
from jobmonitor.core.errors import StoreError
from jobmonitor.core.health.roster import NO_CONFIG
from jobmonitor.core.market.boards import Priority
from jobmonitor.core.market_names import board_name, spider_in
from jobmonitor.core.postings.content import fingerprint
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import market_boards, runs, sources

Rename = Callable[[Connection, Mapping[str, str]], None]
"""Moves the histories of sources from their old names to new ones."""

_FOLLOWED = "market"  # The config that was last followed: its `owner`, and a `digest` of its say.
_BOARDS = market_boards.c


class ListedBoard(NamedTuple):
    """A board as a directory gives it."""

    name: str
    company: str | None
    company_key: str | None  # Equal for two ways of writing the company's name.
    url: str
    mentions: int  # How many rows led to it.


class MarketBoard(NamedTuple):
    name: str
    company: str | None
    url: str
    watched: bool
    own: str | None  # The user's name for it.
    priority: int
    due_at: float


def replace_listed(store: Store, conn: Connection, listed: Mapping[str, ListedBoard]) -> None:
    """`listed` has all that the directories hold, by `board_key`. Call `follow_config` next."""
    stored = select(*_BOARDS["key", "listed", "company", "mentions"])
    was = {row.key: tuple(row[1:]) for row in conn.execute(stored)}
    new, edited = [], []
    for key, board in listed.items():
        values = board._asdict() | {"listed": True}
        if key not in was:
            # The random time shuffles the first sweep, so that installations do not move in step.
            new.append(values | {"key": key, "spider": spider_in(key), "due_at": random.random()})
        elif was[key] != (True, board.company, board.mentions):
            del values["name"]
            edited.append(values | {"its_key": key})
    for rows in batches(new):
        conn.execute(insert(market_boards), rows)
    for rows in batches(edited):
        conn.execute(update(market_boards).where(_BOARDS.key == bindparam("its_key")), rows)
    for keys in batches(was.keys() - listed.keys()):
        conn.execute(update(market_boards).where(_BOARDS.key.in_(keys)).values(listed=False))
    followed = key_values.get_in(conn, _FOLLOWED) or {"owner": None}
    key_values.put_in(store, conn, _FOLLOWED, followed | {"digest": None})


def follow_config(config: Config, store: Store, owner: str, rename: Rename) -> None:
    """Does nothing, at the cost of one query, unless the config or a directory has changed."""
    followed, market = key_values.get(store, _FOLLOWED), config.market
    if followed is None or (market is None and followed["owner"] != owner):
        return  # There never was a market, or it is another config's.
    own = _own_boards(config)
    digest = fingerprint([own, market and [market.spiders, market.exclude]])
    if followed == {"owner": owner, "digest": digest}:
        return
    with store.write() as conn:
        # The locks are taken in the order in which a run takes them: its source, then its turn.
        conn.execute(select(sources.c.id).order_by(sources.c.id).with_for_update(key_share=True))
        store.take_turn(conn)
        _hand_over(store, conn, own, owner, rename)
        _take_back(conn, config, own, rename)
        _choose(conn, config)
        key_values.put_in(store, conn, _FOLLOWED, {"owner": owner, "digest": digest})


def _own_boards(config: Config) -> dict[str, str]:
    """The user's name for each board of theirs, by `board_key`."""
    own = {}
    for name, source in reversed(list(config.sources.items())):
        if source.board and source.spider in POSSIBLE_SPIDERS:
            own[board_key(board_name(source.spider, source.board))] = name
        if could_be_in_market(name):  # The name is taken.
            own[board_key(name)] = name
    return own


def _hand_over(
    store: Store, conn: Connection, own: Mapping[str, str], owner: str, rename: Rename
) -> None:
    for keys in batches(own):
        found = select(*_BOARDS["key", "name", "own"]).where(_BOARDS.key.in_(keys))
        for key, name, was_own in conn.execute(found).all():
            theirs = own[key]
            if theirs != was_own:
                conn.execute(update(market_boards).where(_BOARDS.key == key).values(own=theirs))
            if was_own is None and theirs != name and _may_move(conn, name, theirs):
                rename(conn, {name: theirs})
                # An empty row stays, for a crawl that began before the edit to write to.
                empty = {"name": name, "market": True, "watched": False, "watched_by": NO_CONFIG}
                conn.execute(store.insert_if_new(sources), empty)
            adopted = update(sources).where(sources.c.name == theirs, sources.c.market)
            conn.execute(adopted.values(market=False, watched=True, watched_by=owner))


def _take_back(conn: Connection, config: Config, own: Collection[str], rename: Rename) -> None:
    """Only what the market would watch. Any other stays a source that was removed."""
    for row in conn.execute(select(market_boards).where(_BOARDS.own.is_not(None))).all():
        if row.key in own:
            continue
        given_back = update(market_boards).where(_BOARDS.key == row.key)
        conn.execute(given_back.values(own=None, was_own=True))
        is_wanted = config.market and row.listed and row.spider in config.market.spiders
        if not is_wanted or row.own in config.sources:
            continue
        if _may_move(conn, row.own, row.name):
            rename(conn, {row.own: row.name})
        its_source = update(sources).where(sources.c.name == row.name)
        conn.execute(its_source.values(market=True, watched_by=NO_CONFIG))


def _may_move(conn: Connection, old: str, new: str) -> bool:
    """There is a history to move, and none would be overwritten."""
    has_runs = exists().where(runs.c.source_id == sources.c.id)
    named = select(sources.c.name).where(sources.c.name.in_([old, new]), has_runs)
    return old != new and set(conn.scalars(named)) == {old}


def _choose(conn: Connection, config: Config) -> None:
    wanted: ColumnElement[bool] = false()
    if market := config.market:
        wanted = (
            _BOARDS.listed
            & _BOARDS.own.is_(None)
            & _BOARDS.spider.in_(market.spiders)
            & _BOARDS.key.not_in([board_key(name) for name in market.exclude])
        )
    conn.execute(update(market_boards).where(~_BOARDS.watched, wanted).values(watched=True))
    conn.execute(update(market_boards).where(_BOARDS.watched, ~wanted).values(watched=False))
    show_or_hide(conn)


def show_or_hide(conn: Connection, names: Sequence[str] | None = None) -> None:
    """Bring `sources.watched` into line, for the boards with these names or else for all."""
    is_shown = exists().where(
        _BOARDS.name == sources.c.name, _BOARDS.watched, _BOARDS.priority != Priority.DEAD
    )
    wrong = update(sources).where(sources.c.market, sources.c.watched != is_shown)
    if names is not None:
        wrong = wrong.where(sources.c.name.in_(names))
    conn.execute(wrong.values(watched=is_shown))


def companies_of(store: Store, names: Collection[str]) -> dict[str, str | None]:
    """Of those names that are boards which the market watches."""
    query = select(*_BOARDS["name", "company"]).where(_BOARDS.watched)
    with store.read() as conn:
        return {
            row.name: row.company
            for batch in batches(names)
            for row in conn.execute(query.where(_BOARDS.name.in_(batch)))
        }


def find_board(store: Store, name: str) -> MarketBoard | None:
    """The board that a directory lists, or once did, under any spelling of `SPIDER:BOARD`."""
    if not could_be_in_market(name):
        return None
    query = select(*_BOARDS[MarketBoard._fields]).where(_BOARDS.key == board_key(name))
    with store.read() as conn:
        row = conn.execute(query).first()
    return MarketBoard(*row) if row else None


def urls_by_company(location: str, keys: Collection[str]) -> dict[str, list[str]] | None:
    """The boards of companies, given by `company_key`, on any vendor. None with no directory.

    It is for `add`, which needs no database: it creates none, and migrates none.
    """
    if "://" not in location and not Path(location).exists():
        return None
    found = defaultdict(list)
    query = select(*_BOARDS["company_key", "url"]).where(_BOARDS.listed).order_by(_BOARDS.name)
    with suppress(StoreError), Store(location) as store, store.read() as conn:
        for batch in batches(keys):
            for key, url in conn.execute(query.where(_BOARDS.company_key.in_(batch))):
                found[key].append(url)
        if conn.scalar(select(_BOARDS.name).limit(1)):
            return found
    return None
