"""What the market costs: a first sweep, a later one, disk, `start` at rest, and pages.

    python benchmarks/market.py [POSTINGS] [--copies N] [--titles FOLDER] [--keep FOLDER]

POSTINGS are swept. With --copies, their boards are then copied in SQL, which is a quicker way to
a large database for `start` and the pages. A million postings take 1.5 GB of disk.
"""

import argparse
import gc
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from copied_database import multiply_boards
from harness import HERE, World, measure

from jobmonitor.config import load_config
from jobmonitor.services.workspace import Workspace
from jobmonitor.store import open_store
from jobmonitor.web.app import create_app

CONFIG = """
[defaults]
delay = "0s"

[market]
directories = ["{origin}/directory.csv"]
origin = "{origin}"

[channels.hook]
type = "webhook"
url = "{origin}/hook"

[alerts.backend]
role = "backend"
location = "Germany"

[alerts.analyst]
role = "data analyst"
near = "New York 50km"
not_level = "senior"
"""
PAGES = [
    "/",
    "/jobs",
    "/jobs?q=engineer",
    "/jobs?q=kubernetes",
    "/jobs?rule=backend",
    "/jobs?rule=analyst",
    "/jobs?role=nurse",
    "/jobs?title=product+manager",
    "/jobs?location=germany",
    "/jobs?role=backend&remote_from=US&level=senior",
    "/jobs?role=sales&near=London+50km&min_salary=60000+GBP",
    "/jobs?company=acme",
    "/jobs?new=24h",
    "/api/jobs?role=backend&location=germany",
]
SWEEP = [sys.executable, "-m", "jobmonitor", "market", "sweep", "--all"]
SETTLING, RESTING = 20, 30  # Seconds.


def sweeps(place, boards, postings):
    cost, text = measure(SWEEP, place.folder)
    counts, database = place.ask("/counts"), place.folder / "jobmonitor.db"
    with closing(sqlite3.connect(database)) as conn:
        stored, whole = conn.execute("SELECT count(*), count(read_at) FROM postings").fetchone()
    assert (stored, counts["boards"], counts["alerts"]) == (postings, boards, 0), (counts, text)
    print(f"First sweep  {cost}  {cost.cpu / postings * 1e3:.2f} ms a posting")
    print(f"  {whole:,} texts kept, with {counts['full_lists']:,} further requests")
    print(f"  {database.stat().st_size / postings:,.0f} bytes of disk a posting")

    place.replace_a_posting()
    cost, text = measure(SWEEP, place.folder)
    counts = place.ask("/counts")
    assert counts["boards"] + counts["not_modified"] == boards, (counts, text)
    print(f"Later sweep  {cost}  {cost.cpu / boards * 1e3:.2f} ms a board")
    print(f"  {counts['not_modified']:,} boards answered 304; {counts['alerts']:,} alerts")


def at_rest(place):
    with place.watching("start", "--no-browser", "--port", "0") as start:
        time.sleep(SETTLING)
        cpu = start.cpu()
        time.sleep(RESTING)
        share = (start.cpu() - cpu) / RESTING
        print(f"`start` with no board due: {share:.1%} of a core, {start.megabytes():.0f} MB")


def pages(folder, tries=3):
    config = load_config(folder / "jobmonitor.toml")
    gc.set_threshold(300_000, 10, 10)  # As the `jobmonitor` command does.
    with open_store(config.database) as store:
        client = create_app(Workspace.of(config, store)).test_client()
        for url in PAGES:
            times = []
            for _ in range(tries):
                began = time.process_time()
                assert client.get(url).status_code == 200, url
                times.append(time.process_time() - began)
            print(f"{min(times) * 1e3:6.0f} ms  {url}")


def main():
    parser = argparse.ArgumentParser(description="Measure the market on loopback mocks.")
    parser.add_argument("postings", type=int, nargs="?", default=100_000)
    parser.add_argument("--copies", type=int, default=1, metavar="N")
    parser.add_argument("--titles", metavar="FOLDER", help="has days.tsv.gz, with real titles")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new one, for the database")
    given = parser.parse_args()
    command = [sys.executable, HERE / "market_server.py", str(given.postings)]
    command += ["--titles", given.titles] if given.titles else []
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        try:
            port, boards = json.loads(server.stdout.readline())
            folder = given.keep or Path(scratch)
            folder.mkdir(exist_ok=not given.keep)
            place = World([port], folder, boards=0, size=0, interval="30m")
            (folder / "jobmonitor.toml").write_text(CONFIG.format(origin=place.home))
            print(f"{given.postings:,} postings on {boards:,} boards")
            sweeps(place, boards, given.postings)
            if given.copies > 1:
                multiply_boards(folder / "jobmonitor.db", given.copies)
                print(f"Copied to {given.copies * boards:,} boards")
            at_rest(place)
            pages(folder)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
