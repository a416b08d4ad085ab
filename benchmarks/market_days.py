"""The market's schedule on real days: `make bench-schedule DAYS=days.tsv.gz`.

The file has a header and a row for each posting: board, id, title, place, and days, a 1 or 0 for
each day on which it was listed. The product's own code matches the rules, schedules the boards and
keeps the budget. Only the crawl is simulated.

- Each rule stands for one user, whose market knows the first day and has been running for a while.
- The file says on which day a posting appeared, so its hour is drawn at random. So is a closing's.
- The budget is Greenhouse's, cut to the file's share of that vendor's boards.
"""

import argparse
import csv
import gzip
import random
import statistics
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from jobmonitor.config.conditions import Conditions
from jobmonitor.config.vendors import VENDORS
from jobmonitor.core.market import boards
from jobmonitor.core.market.boards import BoardSchedule, Priority
from jobmonitor.core.market.vendors import Budget
from jobmonitor.core.times import DAY, HOUR, MINUTE
from jobmonitor.market.costs import PRESET_BOARDS
from jobmonitor.matching.findings import is_in_place, matches
from jobmonitor.matching.reading import Reading, read

RULES = {
    "software, Germany or remote": {"role": "software", "location": "Germany", "remote_from": "DE"},
    "data, London": {"role": ["data scientist", "data engineer"], "near": "London 40km"},
    "product manager, New York": {"role": "product manager", "near": "New York 40km"},
    "account executive, remote US": {"role": "account executive", "remote_from": "US"},
    "software, India": {"role": "software engineer", "location": "India"},
    "designer, Canada": {"role": "designer", "location": "Canada"},
    "nurse, US": {"role": "nurse", "location": "United States"},
    "sales, Texas": {"role": "sales", "location": "Texas"},
    "marketing, Netherlands or France": {"role": "marketing", "location": ["NL", "France"]},
    "interns, anywhere": {"level": "intern"},
}
STEP = 5 * MINUTE
WARM_UP = 4 * DAY
AFTERWARDS = 2 * DAY


class RealPosting(NamedTuple):
    board: str
    reading: Reading
    days: str


class Listing(NamedTuple):
    opens: float
    closes: float
    is_wanted: bool
    is_local: bool


class Outcome(NamedTuple):
    waits: list[float]  # For each wanted opening, until it was told.
    requests_a_day: float


def load(path: Path) -> Iterator[RealPosting]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            content = {"title": row["title"], "locations": [row["place"]] if row["place"] else []}
            yield RealPosting(row["board"], read(content), row["days"])


def timed(judged: list[tuple[RealPosting, bool, bool]], seed: int) -> dict[str, list[Listing]]:
    """Time 0 is the first day's look."""
    chance, by_board = random.Random(seed), defaultdict(list)
    for posting, is_wanted, is_local in judged:
        first, last = posting.days.index("1"), posting.days.rindex("1")
        opens = (first - chance.random()) * DAY if first else -inf
        closes = (last + chance.random()) * DAY if last < len(posting.days) - 1 else inf
        by_board[posting.board].append(Listing(opens, closes, is_wanted, is_local))
    return by_board


def waits_of(by_board: dict[str, list[Listing]], reads: dict[str, list[float]]) -> list[float]:
    return [
        next((at - each.opens for at in reads[name] if each.opens <= at < each.closes), inf)
        for name, listings in by_board.items()
        for each in listings
        if each.is_wanted and each.opens > 0
    ]


def ours(by_board: dict[str, list[Listing]], end: float, seed: int) -> Outcome:
    chance = random.Random(seed)
    daily = VENDORS["greenhouse"].daily_budget * len(by_board) // PRESET_BOARDS["greenhouse"]
    start = -WARM_UP
    plans = {name: BoardSchedule(due_at=start + chance.random() * DAY) for name in by_board}
    reads: dict[str, list[float]] = defaultdict(list)
    lately: deque[tuple[float, bool]] = deque()  # The last day's requests, and if on a match.
    later = sorted((plan.due_at, name) for name, plan in plans.items())  # A heap.
    due: list[tuple[int, float, str]] = []  # Another.
    matched: set[str] = set()
    for step in range(int((end + AFTERWARDS - start) / STEP)):
        now = start + step * STEP
        while lately and lately[0][0] <= now - DAY - HOUR / 2:  # The store counts whole hours.
            lately.popleft()
        while later and later[0][0] <= now:
            due_at, name = heappop(later)
            heappush(due, (plans[name].priority, due_at, name))
        budget = Budget(daily, len(matched), len(lately), sum(map(itemgetter(1), lately)))
        for _ in range(int(STEP)):  # One request a second.
            if not due or budget.left_for(due[0][0]) < 1:
                break
            priority, _, name = heappop(due)
            budget = budget.after_spending(1, priority)
            lately.append((now, priority == Priority.MATCHED))
            reads[name].append(now)
            plan = after_a_read(plans[name], by_board[name], now)
            plans[name] = boards.planned(plan, budget.matched_wait, chance.random())
            heappush(later, (plans[name].due_at, name))
            if plan.has_matched:
                matched.add(name)
    requests = sum(0 <= at < end for times in reads.values() for at in times)
    return Outcome(waits_of(by_board, reads), requests * DAY / end)


def after_a_read(plan: BoardSchedule, listings: list[Listing], now: float) -> BoardSchedule:
    listed = [each for each in listings if each.opens <= now < each.closes]
    return replace(
        boards.after_reading(plan, len(listed), 1, now),
        has_matched=plan.has_matched or any(each.is_wanted for each in listed),
        is_local=any(each.is_local for each in listed),
    )


def all_alike(by_board: dict[str, list[Listing]], end: float, daily: float, seed: int) -> Outcome:
    """The same number of requests, spread evenly."""
    chance, every = random.Random(seed), DAY * len(by_board) / daily
    turns = range(int((end + AFTERWARDS) / every) + 1)
    firsts = {name: chance.random() * every for name in by_board}
    reads = {name: [first + turn * every for turn in turns] for name, first in firsts.items()}
    return Outcome(waits_of(by_board, reads), daily)


def row(name: str, outcomes: list[Outcome], evenly: list[Outcome], seeds: int) -> str:
    cells = [name, f"{sum(len(each.waits) for each in outcomes) // seeds:,}"]
    cells.append(f"{statistics.mean(each.requests_a_day for each in outcomes):,.0f}")
    for some in (outcomes, evenly):
        waits = [wait for each in some for wait in each.waits] or [inf]
        cells.append(f"{sum(wait <= DAY for wait in waits) / len(waits):.1%}")
        cells.append(f"{statistics.median(waits) / HOUR:.1f} h")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("days", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    postings, seeds = list(load(arguments.days)), range(arguments.seeds)
    end = (len(postings[0].days) - 1) * DAY
    print(f"{len(postings):,} postings on {len({each.board for each in postings}):,} boards")
    print("| Rule | Openings | Requests a day | Within a day | Median wait | Evenly | Median |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    all_ours, all_evenly = [], []
    for name, keys in RULES.items():
        rule = Conditions.model_validate(keys).as_filter(name, {})
        judged = [
            (each, matches(rule, each.board, each.reading, 0), is_in_place(rule, each.reading))
            for each in postings
        ]
        outcomes, evenly = [], []
        for seed in seeds:
            by_board = timed(judged, seed)
            outcomes.append(ours(by_board, end, seed))
            evenly.append(all_alike(by_board, end, outcomes[-1].requests_a_day, seed))
        print(row(name, outcomes, evenly, len(seeds)), flush=True)
        all_ours += outcomes
        all_evenly += evenly
    print(row("All", all_ours, all_evenly, len(seeds)))


if __name__ == "__main__":
    main()
