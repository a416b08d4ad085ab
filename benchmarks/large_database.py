"""How reading slows down as the database grows tenfold.

    python benchmarks/large_database.py [--postings 100000] [--keep FOLDER] [--only TEXT]

10,000 postings of 200 sources are stored through the recording code that crawls use, then copied
to fill two SQLite databases, the second with boards ten times the size. Commands and pages are
timed in this process, so that start-up does not flatter the ratios.

At full size, filling them takes a few CPU minutes and 2 GB of disk; --keep does it once.
"""

import argparse
import gc
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path

from click.testing import CliRunner
from copied_database import multiply

from jobmonitor.cli import cli
from jobmonitor.config import load_config
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.planning import JudgedRun, RunPolicy, plan
from jobmonitor.core.postings.content import Job, Salary
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.core.times import DAY, from_iso, iso
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import leases, open_store
from jobmonitor.store.sources import recording
from jobmonitor.web.app import create_app

SOURCES = [f"board{number:03}" for number in range(200)]
ROUNDS = 6  # A baseline of half the postings, then a tenth more in each round, as many closing.
START = from_iso("2026-03-02T09:00:00Z")
NOW = START + (ROUNDS - 1) * 3 * DAY + 600
RECORDED = 10_000
PAGE_TARGET = 0.2

ROLES = ("Backend Engineer", "Data Engineer", "C++ Developer", "Nurse", "Designer", "后端工程师")
PLACES = ("Berlin", "Montréal", "London", "Austin", "Remote", "Lisbon", "上海")
LEVELS = ("", "", "", "Senior ", "Junior ", "Staff ")
VOCABULARY = [f"word{number}" for number in range(20_000)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))  # Zipf's law.

CONFIG = """
[channels.hook]
type = "webhook"
url = "https://hook.example/never-called"

[alerts.engineers]
channels = ["hook"]
title = ["backend"]
"""
COMMANDS = [
    "status",
    "jobs engineer",
    "jobs c++ montreal",
    "jobs zymurgist",
    "jobs --rule engineers",
    "jobs --location germany --level senior",
    "jobs --title zymurgist",
    "jobs --as-of 2026-03-10 --title backend",
    "changes",
]
FIVE_FILTERS = "location=portugal&level=senior&title=backend&min_salary=90000+EUR&convert_pay=1"
PAGES = [
    "/",
    "/sources",
    "/jobs",
    "/jobs?q=engineer",
    "/jobs?q=c%2B%2B+montreal",
    "/jobs?q=工程师",
    "/jobs?q=zymurgist",
    "/jobs?q=nurse+designer",  # Both are common, and never together.
    "/jobs?q=engin*",
    "/jobs?source=board007",
    "/jobs?q=engineer&source=board007",
    "/jobs?state=deleted",
    "/jobs?q=engineer&state=deleted",
    "/jobs?since=24h",
    "/jobs?cursor=5000",
    "/jobs?rule=engineers",
    "/jobs?title=zymurgist",
    "/jobs?level=senior",
    "/jobs?location=germany",
    f"/jobs?{FIVE_FILTERS}",
    "/jobs?near=Berlin+50km&remote_from=DE&not_title=nurse&sponsorship=possible",
    "/jobs?location=peru",
    "/jobs?min_salary=200000+EUR&require=salary",
    "/jobs?max_age=2d",
    "/jobs?q=engineer+-data&source=board007&level=staff",
    "/jobs?as_of=2026-03-03",
    "/jobs?as_of=2026-03-10&title=backend",
    "/jobs?mark=saved",
    "/jobs?order=pay",
    "/jobs?order=title&location=germany",
    "/jobs?order=opened&q=engineer",
    "/jobs?new=24h&order=opened",
    "/jobs?closed=7d",
    "/jobs?location=Germany&require=location&level=senior",
    "/marks",
    "/trends",
    "/trends?source=board007",
    "/posting?source=board007&id=1-0",
    "/source?name=board007",
    "/run?source=board007&id=round1",
    "/outbox",
    "/api/jobs",
    "/api/jobs?rule=engineers",
    "/api/jobs?title=zymurgist",
    f"/api/jobs?{FIVE_FILTERS}",
    "/api/changes?cursor=5000",
    "/api/changes?since=24h",  # The larger database has ten times the changes in that day,
    "/api/changes?since=5m",  # and neither has any in these minutes.
    "/feed.atom",
    "/feed.atom?q=engineer",
    "/feed.atom?rule=engineers",
    "/feed.atom?title=zymurgist",
    f"/feed.atom?{FIVE_FILTERS}",
    "/metrics",
    "/healthz",
]


def posting(chance: random.Random, source: str, key: int) -> ListedPosting:
    rare = key == 1 and source.endswith("00")
    pay = chance.randrange(30, 150) * 100_000
    job = Job(
        title="Zymurgist" if rare else chance.choice(LEVELS) + chance.choice(ROLES),
        salary=chance.choice([None, None, Salary(pay, pay, "EUR", "year")]),
        posted_at=iso(START - chance.randrange(700) * DAY),
        url=f"https://{source}.example/jobs/{key}",
        company=source.title(),
        locations=(chance.choice(PLACES),),
        description=" ".join(chance.choices(VOCABULARY, cum_weights=WEIGHTS, k=40)),
    )
    return ListedPosting(DetailStatus.READ, job.as_content())


def build(path: Path, postings: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    tables = (f'[sources.{name}]\nspider = "greenhouse"\nboard = "{name}"\n' for name in SOURCES)
    draft = path.with_suffix(".draft")
    draft.write_text(CONFIG + "".join(tables))
    config, chance = load_config(draft), random.Random(1)
    terms = RunPolicy("benchmark", 600, DAY, 3 * DAY, 3)
    tenth = postings // len(SOURCES) // 10
    with open_store(config.database, lambda: START) as store:
        for turn in range(ROUNDS):
            print(f"Storing {postings:,} postings: round {turn + 1} of {ROUNDS}", file=sys.stderr)
            last = (5 + turn) * tenth
            first_new = last - tenth if turn else 0
            keys = [key for key in range(last) if key >= 5 * tenth or key % 5 >= turn or key == 1]
            for name in SOURCES:
                seen = {
                    str(key): posting(chance, name, key)
                    if key >= first_new
                    else ListedPosting(DetailStatus.SAME)
                    for key in keys
                }
                at = START + turn * 3 * DAY
                run = JudgedRun(f"round{turn}", at, Verdict((), len(seen)), seen)
                lease = leases.acquire(store, name)
                planned = plan(lease.known, lease.schedule, terms, run)
                recording.record(store, lease, config.routing, planned)
        with store.write() as conn:
            conn.exec_driver_sql(f"UPDATE outbox SET status = 'sent', sent_at = {NOW}")
    draft.rename(path)


def enlarge(recorded: Path, path: Path, copies: int) -> None:
    print(f"Copying each posting {copies} times", file=sys.stderr)
    path.parent.mkdir(parents=True, exist_ok=True)
    multiply(shutil.copy(recorded.with_suffix(".db"), path.with_suffix(".db")), copies)
    shutil.copy(recorded, path)


def cases(path: Path) -> dict[str, Callable[[], None]]:
    config = load_config(path)
    client = create_app(
        Workspace.of(config, open_store(config.database, lambda: NOW))
    ).test_client()

    def command(words: str) -> None:
        result = CliRunner().invoke(
            cli, f"--config '{path}' {words}", obj=Workspace(lambda: NOW), catch_exceptions=False
        )
        assert result.exit_code == 0, result.output

    def page(url: str) -> None:
        assert client.get(url).status_code == 200, url

    commands = {f"jobmonitor {words}": partial(command, words) for words in COMMANDS}
    return commands | {url: partial(page, url) for url in PAGES}


def cpu_time(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def database(folder: Path, postings: int) -> Path:
    """The config of a database of this size, which is made unless it is there."""
    recorded, path = (folder / name / "jobmonitor.toml" for name in ("recorded", str(postings)))
    if not path.exists():
        if not recorded.exists():
            build(recorded, RECORDED)
        enlarge(recorded, path, postings // RECORDED)
    return path


def compare(folder: Path, postings: int, only: str, tries: int) -> None:
    sizes = (postings, 10 * postings)
    small, large = (cases(database(folder, size)) for size in sizes)
    print(f"| Least CPU time of {tries} | {sizes[0]:,} postings | {sizes[1]:,} | Ratio |")
    print("|---|--:|--:|--:|")
    growing, slow = [], []
    for name in (name for name in small if only in name):
        pairs = [(cpu_time(small[name]), cpu_time(large[name])) for _ in range(tries)]
        before, after = (min(times) for times in zip(*pairs, strict=True))
        growing += [f"`{name}`"] * (after > 2 * before)
        slow += [f"`{name}`"] * (name in PAGES and after > PAGE_TARGET)
        print(f"| `{name}` | {before * 1e3:.1f} ms | {after * 1e3:.1f} ms | {after / before:.2f} |")
    print(f"\nOver twice as long: {', '.join(growing) or 'none'}.")
    print(f"Pages over {PAGE_TARGET * 1e3:.0f} ms: {', '.join(slow) or 'none'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time reading at two sizes of database.")
    parser.add_argument("--postings", type=int, default=100_000, help="in the smaller database")
    parser.add_argument("--keep", type=Path, help="build the databases here, or reuse them")
    parser.add_argument("--only", default="", metavar="TEXT", help="time the cases that hold it")
    parser.add_argument("--tries", type=int, default=5, help="for each case")
    given = parser.parse_args()
    if given.postings < RECORDED or given.postings % RECORDED:
        parser.error(f"--postings must be a multiple of {RECORDED}")
    if given.tries < 1:
        parser.error("--tries must be at least 1")
    gc.set_threshold(100_000, 10, 10)  # As the `jobmonitor` command does.
    with tempfile.TemporaryDirectory(prefix="jobmonitor-large-") as folder:
        compare(given.keep or Path(folder), given.postings, given.only, given.tries)


if __name__ == "__main__":
    main()
