"""How jobmonitor's cost grows with boards, postings, latency and time."""

import argparse
import sqlite3
import time
from contextlib import ExitStack, closing

from harness import verdict, world

THREE_KB = ["--description=2300"]  # The other fields of a posting take 0.7 KB.


def steady(label, rounds=3, **shape):
    with world(**shape) as place:
        first, cost = place.steady(rounds)
    print(f"{label:<34}{cost}   first run: {first}", flush=True)
    return first, cost


def boards():
    _, few = steady("200 boards")
    _, many = steady("2,000 boards", boards=2_000)
    verdict("2,000 boards against 200: wall time", many.wall / few.wall, 11)
    verdict("2,000 boards against 200: memory", many.megabytes / few.megabytes, 1.5)


def postings(rounds=11):
    """Postings are 2.7 KB each, so the larger board needs shorter ones to stay under 100 MB.

    A round of 5,000 costs less than start-up varies, so sizes take turns and the least counts.
    """
    with ExitStack() as stack:
        places = [
            stack.enter_context(world(1, size, ["--description=1000"]))
            for size in (2, 5_000, 50_000)
        ]
        first = [place.jobmonitor(alerts=0) for place in places]
        turns = [[place.next_round() for place in places] for _ in range(rounds)]
    least = [min(costs) for costs in zip(*turns, strict=True)]
    for place, cost, first_cost in zip(places, least, first, strict=True):
        print(f"{f'One board of {place.size:,}':<34}{cost}   first run: {first_cost}")
    for which, (start_up, small, large) in (("first run", first), ("steady round", least)):
        ratio = (large.cpu - start_up.cpu) / (small.cpu - start_up.cpu)
        verdict(f"50,000 postings against 5,000, less start-up: {which}", ratio, 11)


def large_board():
    first, cost = steady("20,000 postings of 3 KB", 1, boards=1, size=20_000, options=THREE_KB)
    verdict("Peak MB for one board of 20,000", max(first.megabytes, cost.megabytes), 300)


def idle(boards=5_000, seconds=60):
    with world(boards, size=1, interval="1d") as place, place.watching() as watch:
        watch.wait_for(boards)
        time.sleep(2)
        before = watch.cpu()
        time.sleep(seconds)
        share = (watch.cpu() - before) / seconds
        print(f"An idle `watch` of {boards:,} sources holds {watch.megabytes():.0f} MB")
    verdict("Per cent of a core that it takes", 100 * share, 1)


def latency():
    _, near = steady("50 hosts", options=["--hosts=50"])
    _, far = steady("50 hosts, 100 ms away", options=["--hosts=50", "--latency=0.1"])
    verdict("Seconds of wall time that 100 ms of latency adds", far.wall - near.wall, 2)


def growth(rounds=100, sources=20):
    def size(place):
        with closing(sqlite3.connect(place.folder / "jobmonitor.db")) as database:
            pages, page = (
                database.execute(f"PRAGMA page_{n}").fetchone() for n in ("count", "size")
            )
        return pages[0] * page[0]

    with world(boards=sources) as place:
        place.jobmonitor(alerts=0)
        before = size(place)
        for _ in range(rounds):
            place.jobmonitor(alerts=0)
        grown = (size(place) - before) / rounds / sources / 1_000
    verdict(f"KB a source and round, over {rounds} quiet rounds", grown, 1)


if __name__ == "__main__":
    cases = {case.__name__: case for case in (boards, postings, large_board, idle, latency, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(cases)}; all by default")
    for name in parser.parse_args().cases or cases:
        cases[name]()
        print()
