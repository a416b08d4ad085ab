"""How `jobmonitor run` grows with boards, postings, latency and time."""

import argparse
import sqlite3
from contextlib import closing

from harness import verdict, world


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


def postings():
    """Postings are 2.7 KB each, so the larger board needs shorter ones to stay under 100 MB."""
    short = {"boards": 1, "rounds": 5, "options": ["--description=1000"]}
    start_up, small, large = (
        steady(f"One board of {size:,}", size=size, **short) for size in (2, 5_000, 50_000)
    )
    for at, which in enumerate(("first run", "steady round")):
        ratio = (large[at].cpu - start_up[at].cpu) / (small[at].cpu - start_up[at].cpu)
        verdict(f"50,000 postings against 5,000, less start-up: {which}", ratio, 11)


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
    cases = {case.__name__: case for case in (boards, postings, latency, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(cases)}; all by default")
    for name in parser.parse_args().cases or cases:
        cases[name]()
        print()
