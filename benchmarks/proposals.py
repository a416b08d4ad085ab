"""What `add` proposes for real listings when no vendor's spider is there to read them.

    python benchmarks/proposals.py FOLDER [--verbose]

FOLDER has recorded replies, and a SOURCES.tsv whose first column is a file and whose last is its
number of postings. Each is served alone on loopback, so no further page can be read.
"""

import csv
import sys
from pathlib import Path

from jobmonitor.config.validation import build_config
from jobmonitor.config.vendors import VENDORS, Vendors
from jobmonitor.core.errors import Unreadable
from jobmonitor.discovery.findings import NothingFound
from jobmonitor.discovery.search import Search
from jobmonitor.discovery.searches import Discovery
from jobmonitor.testing.server import Answer, Server

FOLDERS = (
    *("adp", "amazon", "avature", "brassring", "comeet", "dayforce", "eightfold", "hrmos"),
    *("icims", "jibe", "jobvite", "jobylon", "join", "manatal", "paylocity", "phenom"),
    *("radancy", "successfactors", "ukg"),
)
NO_SUCH_PAGE = {"outcome": "degraded", "reasons": [{"code": "not_found", "message": ""}]}


def on_loopback(steps, origin, ends):
    """Real pages link to real sites. Those are answered here, as not found."""
    answer = None
    try:
        while True:
            question = steps.send(answer)
            if isinstance(question, str) and not question.startswith(origin):
                answer = Unreadable("not_found")
            elif isinstance(question, dict) and not question["url"].startswith(origin):
                answer = NO_SUCH_PAGE | {"postings": [], "listed": 0}
            else:
                answer = yield question
    except StopIteration as end:
        ends.append(end.value)
    except NothingFound:
        pass


def proposal_for(path):
    tables = {"defaults": {"delay": "0s", "retries": 0}, "chromium": "none"}
    kind = {".json": "application/json", ".html": "text/html; charset=utf-8"}[path.suffix]
    ends = []
    with Server() as server:
        server.routes["/list"] = Answer(path.read_bytes(), headers={"Content-Type": kind})
        steps = Search(f"{server.origin}/list", Vendors()).steps()
        Discovery(build_config(tables, None, {}), None).carry_out(
            on_loopback(steps, server.origin, ends)
        )
    return next(iter(ends), None)


def main(folder, verbose):
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    VENDORS.clear()
    results = {True: [], False: []}
    for name, *_, count in rows:
        if name.split("/")[0] not in FOLDERS or name.endswith(".xml") or "detail" in name:
            continue
        found = proposal_for(folder / name)
        listed = found.run["listed"] if found else 0
        results[count != "0"].append(listed == int(count))
        verdict = "right" if listed == int(count) else "WRONG"
        print(verdict, name, f"{listed} of {count}", found.table["spider"] if found else "")
        if verbose and found:
            print("   ", found.table)
            print("   ", [found.postings[0][key] for key in ("title", "locations", "url")])
    for has_jobs, what in ((True, "listings were read in full"), (False, "others gave nothing")):
        print(f"{sum(results[has_jobs])} of {len(results[has_jobs])} {what}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--verbose" in sys.argv)
