"""Taking the market's boards that are due, and noting how their runs went.

- A board is taken for a while, so that two processes do not both read it. If the taker dies, the
  board is due again, and at worst is read twice.
- `core.market` makes the decisions. This module gives it the stored state.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Connection, Row, bindparam, case, delete, func, select, update

from jobmonitor.config import Config
from jobmonitor.config.market import Market
from jobmonitor.core.health.offline import NO_ANSWER
from jobmonitor.core.health.roster import NO_CONFIG
from jobmonitor.core.health.status import CLOCK_SLACK
from jobmonitor.core.market import boards, vendors
from jobmonitor.core.market.boards import BoardSchedule, Priority, ReadResult
from jobmonitor.core.market.vendors import BoardRun, Budget, VendorState
from jobmonitor.core.market_names import spider_in
from jobmonitor.core.shapes import Json
from jobmonitor.core.times import DAY, HOUR, MINUTE, from_iso
from jobmonitor.store import leases
from jobmonitor.store.alerts import outages
from jobmonitor.store.database import Store
from jobmonitor.store.market.boards import show_or_hide
from jobmonitor.store.market.health import tell
from jobmonitor.store.postings.writing import batches
from jobmonitor.store.schema import (
    WATCHED,
    host_waits,
    market_boards,
    market_requests,
    market_vendors,
    sources,
)

_TAKEN_FOR = 10 * MINUTE
_MOST_PASSED_OVER = 1_000  # Boards that are due, but which some process has taken.
_BOARDS = market_boards.c
_SCHEDULE = [field.name for field in fields(BoardSchedule)]
_VENDOR = [field.name for field in fields(VendorState)]

UPDATE_BOARD = update(market_boards).where(_BOARDS.name == bindparam("board"))
_GIVING_WAY = {int(priority): wait for priority, wait in boards.GIVES_WAY_FOR.items()}
_DUE = (
    select(*_BOARDS["name", "company", "priority", "cost", "taken_by", "taken_until"])
    .where(WATCHED, _BOARDS.spider == bindparam("spider"), _BOARDS.due_at <= bindparam("by"))
    .order_by(
        (_BOARDS.failures > 0) & bindparam("failed_last", type_=Boolean),
        _BOARDS.priority != Priority.MATCHED,
        ~_BOARDS.awaits_texts,
        _BOARDS.due_at + case(_GIVING_WAY, value=_BOARDS.priority, else_=0.0),
    )
    .limit(bindparam("most"))
)

_NAMED = _BOARDS.name.in_(bindparam("names", expanding=True))
_READ_BOARDS = select(market_boards).where(_NAMED)
_TAKE = update(market_boards).where(_NAMED)
_SOME_BOARDS = select(_BOARDS.name).where(WATCHED, _BOARDS.spider == bindparam("spider")).limit(10)
_VENDORS = select(market_vendors)
_ONE_VENDOR = _VENDORS.where(market_vendors.c.spider == bindparam("spider"))
_WAITS = select(host_waits).where(host_waits.c.host.in_(bindparam("hosts", expanding=True)))
_REQUESTS = market_requests.c
_SPENT = (
    select(_REQUESTS.spider, func.sum(_REQUESTS.requests), func.sum(_REQUESTS.on_matched))
    .where(_REQUESTS.hour > bindparam("after"), _REQUESTS.hour <= bindparam("until"))
    .group_by(_REQUESTS.spider)
)
_COST_OF_MATCHED = (
    select(_BOARDS.spider, func.sum(_BOARDS.cost))
    .where(WATCHED, _BOARDS.spider.in_(bindparam("spiders", expanding=True)))
    .where(_BOARDS.priority == Priority.MATCHED)
    .group_by(_BOARDS.spider)
)


class VendorNow(NamedTuple):
    state: VendorState
    budget: Budget
    rest_until: float  # By its own state, or by its gate's.


def vendors_now(store: Store, market: Market) -> dict[str, VendorNow]:
    """For each of the market's spiders."""
    with store.read() as conn:
        budgets = budgets_in(conn, market, store.clock())
        states = {row.spider: _state_of(row) for row in conn.execute(_VENDORS)}
        gates = [vendors.gate_name(spider) for spider in budgets]
        waits: dict[str, float] = dict(conn.execute(_WAITS, {"hosts": gates}).all())
    found = {}
    for spider, budget in budgets.items():
        state = states.get(spider, VendorState())
        rest_until = max(state.rest_until, waits.get(vendors.gate_name(spider), 0))
        found[spider] = VendorNow(state, budget, rest_until)
    return found


def budgets_in(conn: Connection, market: Market, now: float) -> dict[str, Budget]:
    lately = {"after": now - DAY - HOUR, "until": now + CLOCK_SLACK}
    spent = {spider: sums for spider, *sums in conn.execute(_SPENT, lately)}
    costs = dict(conn.execute(_COST_OF_MATCHED, {"spiders": list(market.spiders)}).all())
    return {
        spider: Budget(market.daily_budget(spider), costs.get(spider, 0), *spent.get(spider, ()))
        for spider in market.spiders
    }


def take(
    store: Store,
    spider: str,
    most: int,
    due_by: float,
    out: Collection[str],
    budget: Budget | None,
    *,
    failed_last: bool,
) -> dict[str, str | None]:
    """The companies of a vendor's next boards, by name. `out` are those that the caller has.

    To find out whether a vendor works again, take the boards that have not failed first.
    """
    us = leases.this_process()
    taken: dict[str, str | None] = {}
    wanted = {"spider": spider, "by": due_by, "most": most + _MOST_PASSED_OVER}
    wanted["failed_last"] = failed_last
    with store.read() as conn, conn.execute(_DUE, wanted) as rows:
        now = store.lease_time(conn)
        for row in rows:
            if len(taken) == most or (budget and budget.left_for(row.priority) < 1):
                break
            if row.name in out:
                budget = budget and budget.after_spending(row.cost, row.priority)
            elif row.taken_by == us or leases.is_free(row.taken_by, row.taken_until, now):
                budget = budget and budget.after_spending(row.cost, row.priority)
                taken[row.name] = row.company
    if taken:
        with store.write() as conn:
            store.take_turn(conn)
            ours = {"names": list(taken), "taken_by": us, "taken_until": now + _TAKEN_FOR}
            conn.execute(_TAKE, ours)
            _make_sources(store, conn, sorted(taken))
    return taken


def _make_sources(store: Store, conn: Connection, names: list[str]) -> None:
    """A source of that name may be there already, from a one-off `scrapy crawl`."""
    values = {"market": True, "watched_by": NO_CONFIG}
    conn.execute(store.insert_if_new(sources), [{"name": name, **values} for name in names])
    strays = update(sources).where(sources.c.name.in_(names), ~sources.c.market)
    conn.execute(strays.values(watched=True, **values))


def fails_alone(store: Store, name: str) -> bool:
    with store.read() as conn:
        board = conn.execute(_READ_BOARDS, {"names": [name]}).first()
        vendor = conn.execute(_ONE_VENDOR, {"spider": spider_in(name)}).first()
    return bool(board and vendor and vendors.fails_alone(_state_of(vendor), schedule_of(board)))


def make_all_due(store: Store) -> None:
    now = store.clock()
    with store.write() as conn:
        store.take_turn(conn)
        conn.execute(update(market_boards).where(WATCHED, _BOARDS.due_at > now).values(due_at=now))


def tidy(store: Store) -> None:
    """Forget old requests, and undo what a clock that was fast has put off."""
    now = store.clock()
    future = now + CLOCK_SLACK
    with store.write() as conn:
        store.take_turn(conn)
        conn.execute(delete(market_requests).where(market_requests.c.hour < now - 2 * DAY))
        put_off = (_BOARDS.read_at > future) | (_BOARDS.failing_since > future)
        conn.execute(update(market_boards).where(put_off, _BOARDS.due_at > now).values(due_at=now))
        latest = market_vendors.c["set_back_at", "read_at"]
        mended = update(market_vendors).where((latest[0] > future) | (latest[1] > future))
        conn.execute(mended.values(rest_until=0, pause_until=0, set_back_at=0, read_at=0))


def note_runs(config: Config, store: Store, reports: Iterable[Json]) -> None:
    """Schedule each run's board again, and count its requests."""
    by_spider = defaultdict(list)
    for report in reports:
        by_spider[spider_in(report["source"])].append(report)
    if not (by_spider and config.market):
        return
    with store.write() as conn:
        store.take_turn(conn)
        budgets = budgets_in(conn, config.market, store.clock())
        for spider in by_spider.keys() & budgets.keys():
            for some in batches(by_spider[spider]):
                _note_vendors_runs(config, store, conn, spider, budgets[spider], some)


def crash_report(name: str) -> Json:
    """For `note_runs`, in place of the report of a run whose process died."""
    reasons = [{"code": "cannot_run", "message": "Its process died."}]
    return {"source": name, "outcome": "degraded", "reasons": reasons, "requests": 1}


def _note_vendors_runs(
    config: Config,
    store: Store,
    conn: Connection,
    spider: str,
    budget: Budget,
    reports: Sequence[Json],
) -> None:
    now, names = store.clock(), [report["source"] for report in reports]
    rows = {row.name: row for row in conn.execute(_READ_BOARDS, {"names": names})}
    some = len(conn.execute(_SOME_BOARDS, {"spider": spider}).all())  # Only "few" matters.
    stored = conn.execute(_ONE_VENDOR, {"spider": spider}).first()
    before = vendor = _state_of(stored) if stored else VendorState()
    spent, updates, lived_or_died = Budget(budget.daily), [], []
    for report in (each for each in reports if each["source"] in rows):
        row, result = rows[report["source"]], boards.result_of(report)
        was = schedule_of(row)
        if result is ReadResult.READ:
            read = boards.after_reading(was, report["listed"], report["requests"], now)
            read = replace(read, awaits_texts=report.get("awaits_texts", False))
            board = boards.planned(read, budget.matched_wait, random.random())
        else:
            down = vendors.is_down(vendor, some)
            board = boards.after_missing(was, result, now, random.random(), vendor_is_down=down)
        vendor = vendors.after_run(vendor, _board_run(was, result, report, now), some, now)
        spent = spent.after_spending(report["requests"], was.priority)
        changed = row.changed or (result is ReadResult.READ and _has_changed(was, report))
        free = {"taken_by": None, "taken_until": None}
        values = {name: getattr(board, name) for name in _SCHEDULE}
        updates.append(values | free | {"board": row.name, "changed": changed})
        if (was.priority == Priority.DEAD) != (board.priority == Priority.DEAD):
            lived_or_died.append(row.name)
    if updates:
        conn.execute(UPDATE_BOARD, updates)
    if lived_or_died:
        show_or_hide(conn, lived_or_died)
    _count_requests(store, conn, spider, spent)
    vendor = replace(vendor, told=before.told)
    is_failing = vendors.is_failing(vendor, some)
    is_in_doubt = is_failing and _may_be_our_network(conn, spider, vendor, reports[-1])
    if is_failing != vendor.told and not is_in_doubt:
        tell(conn, config.routing, f"vendor {spider}", vendor.error if is_failing else None, now)
        vendor = replace(vendor, told=is_failing)
    conn.execute(store.insert_or_replace(market_vendors), asdict(vendor) | {"spider": spider})


def _board_run(was: BoardSchedule, result: ReadResult, report: Json, now: float) -> BoardRun:
    started_at = from_iso(report["started_at"]) if "started_at" in report else now
    # The reason without its advice, which speaks to the owner of a source.
    errors = (reason["message"].partition(". ")[0] for reason in report["reasons"])
    held_the_gate = any(reason["code"] == "vendor_refused" for reason in report["reasons"])
    return BoardRun(was, result, started_at, next(errors, None), held_the_gate)


def _has_changed(was: BoardSchedule, report: Json) -> bool:
    changes: Mapping[str, int] = report["changes"]
    if was.read_at is None or was.awaits_texts or report["requests"] > 1:  # A text may have come.
        return True
    return any(n for kind, n in changes.items() if kind != "unchanged")


def _may_be_our_network(conn: Connection, spider: str, vendor: VendorState, report: Json) -> bool:
    """The user's own boards are silent too, or this vendor is and no other was read since."""
    if outages.seems_offline(conn):
        return True
    codes = {reason["code"] for reason in report["reasons"]}
    if vendor.failing_since is None or codes.isdisjoint(NO_ANSWER):
        return False
    others = select(func.max(market_vendors.c.read_at)).where(market_vendors.c.spider != spider)
    last_read = conn.execute(others).scalar()
    # Replies that were under way as the network went are noted a little later.
    return last_read is not None and last_read < vendor.failing_since + MINUTE


def _count_requests(store: Store, conn: Connection, spider: str, spent: Budget) -> None:
    counts = {"requests": spent.spent, "on_matched": spent.spent_on_matched}
    row = store.upsert(market_requests).values(
        spider=spider, hour=store.clock() // HOUR * HOUR, **counts
    )
    added = {name: market_requests.c[name] + count for name, count in counts.items()}
    conn.execute(row.on_conflict_do_update(index_elements=["spider", "hour"], set_=added))


def schedule_of(row: Row[Any]) -> BoardSchedule:
    values = row._mapping
    return BoardSchedule(*(values[name] for name in _SCHEDULE))


def _state_of(row: Row[Any]) -> VendorState:
    return VendorState(*(row._mapping[name] for name in _VENDOR))
