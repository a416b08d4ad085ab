"""Finding which of the market's boards have matched, and which hire in the user's places.

- Only boards that changed since the last time are looked at.
- All are, after an edit of the rules and once a week. So a match counts while it is open, and for
  two months from when it opened.
- The looking is done outside the write lock.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import lru_cache

from sqlalchemy import Connection, LargeBinary, select, type_coerce

from jobmonitor.config import Config
from jobmonitor.core.alerts.rules import FILTERS, Rule, fingerprint_of
from jobmonitor.core.market import boards
from jobmonitor.core.postings.posting import State
from jobmonitor.core.times import DAY
from jobmonitor.matching.findings import is_in_place
from jobmonitor.matching.reading import restore
from jobmonitor.store import key_values
from jobmonitor.store.database import Store
from jobmonitor.store.market.schedule import UPDATE_BOARD, budgets_in, schedule_of
from jobmonitor.store.packing import unpack
from jobmonitor.store.postings.filters import PostingFilter, unindexed
from jobmonitor.store.postings.walking import Detail, walk
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import WATCHED, facts, market_boards, postings, sources

_RANKED = "market_ranked"  # By which `rules`, and when `all` last were.
_ALL_EVERY = 7 * DAY
_A_MATCH_COUNTS_FOR = 60 * DAY
_BOARDS = market_boards.c


def rules_of(config: Config) -> tuple[Rule, ...]:
    """Those that could match a posting of the market."""
    return tuple(rule for rule in config.routing.rules if rule.reaches_market)


def rank(config: Config, store: Store) -> None:
    assert config.market
    rules = tuple(replace(rule, max_age=None) for rule in rules_of(config))
    digest, now = fingerprint_of(rules), store.clock()
    was = key_values.get(store, _RANKED)
    everything = not was or was["rules"] != digest or not 0 <= now - was["all"] < _ALL_EVERY
    with store.read() as conn:
        wanted = _BOARDS.read_at.is_not(None) if everything else _BOARDS.changed
        names = list(conn.scalars(select(_BOARDS.name).where(wanted)))
        if not (names or everything):
            return
        matched = _with_a_match(store, conn, rules, None if everything else names)
        local = _in_the_places(conn, rules, names)
    for some in batches(names):
        with store.write() as conn:
            store.take_turn(conn)
            budgets, updates = budgets_in(conn, config.market, now), []
            for row in conn.execute(select(market_boards).where(_BOARDS.name.in_(some))).all():
                board = schedule_of(row)
                has_matched = row.name in matched or (board.has_matched and not everything)
                found = replace(board, has_matched=has_matched, is_local=row.name in local)
                if found != board:
                    budget = budgets.get(row.spider)
                    wait = budget.matched_wait if budget else boards.MATCHED_WAIT
                    found = boards.planned(found, wait, random.random())
                    if board.due_at <= now:  # A sweep may be waiting for it.
                        found = replace(found, due_at=min(found.due_at, board.due_at))
                was_read_meanwhile = (row.read_at or 0) > now
                updates.append(asdict(found) | {"board": row.name, "changed": was_read_meanwhile})
            conn.execute(UPDATE_BOARD, updates)
    if everything:
        key_values.put(store, _RANKED, {"rules": digest, "all": now})


def order_unread(store: Store, chance_of: Callable[[str, str | None, int], float]) -> None:
    """Put the likeliest first. `chance_of` takes a board's name, company and mentions."""
    never_tried = (_BOARDS.priority == boards.Priority.UNREAD) & (_BOARDS.due_at < DAY)
    query = select(*_BOARDS["name", "company", "mentions", "due_at"]).where(WATCHED, never_tried)
    with store.read() as conn:
        # The fraction is the shuffle, and stays. The whole number is minus the chance.
        places = {
            name: place
            for name, company, mentions, due_at in conn.execute(query)
            if (place := due_at % 1 - chance_of(name, company, mentions)) // 1 != due_at // 1
        }
    for some in batches(places):
        with store.write() as conn:
            store.take_turn(conn)
            rows = [{"board": name, "due_at": places[name]} for name in some]
            conn.execute(UPDATE_BOARD.where(never_tried), rows)


def _with_a_match(
    store: Store, conn: Connection, rules: tuple[Rule, ...], names: Sequence[str] | None
) -> set[str]:
    """Among the boards with these names, or else among all."""
    if not rules:
        return set()
    if names is None:
        since = store.clock() - _A_MATCH_COUNTS_FOR
        lately = PostingFilter(state="all", since=since, any_rule=rules)
        filters = [PostingFilter(any_rule=rules), lately]
    else:
        among = (Rule(FILTERS, (), sources=tuple(some)) for some in batches(names))
        filters = [PostingFilter(rules=(each,), any_rule=rules) for each in among]
    return {row.name for each in filters for _, row in walk(store, conn, each, Detail.FACTS)}


def _in_the_places(conn: Connection, rules: Sequence[Rule], names: Sequence[str]) -> set[str]:
    """A rule that names no place wants jobs anywhere."""

    @lru_cache(maxsize=20_000)
    def is_wanted(places: bytes | None) -> bool:
        reading = restore({}, {}, unpack(places))
        return any(is_in_place(rule, reading) for rule in rules)

    query = (
        select(sources.c.name, type_coerce(facts.c.places, LargeBinary))
        .join_from(sources, postings)
        .join(facts, facts.c.version == postings.c.version)
        .where(unindexed(postings.c.state) != State.DELETED.value)
        .distinct()
    )
    local: set[str] = set()
    for some in batches(names if rules else []):
        for name, places in conn.execute(query.where(sources.c.name.in_(some))):
            if name not in local and is_wanted(places):
                local.add(name)
    return local
