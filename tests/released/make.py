"""Keep the databases that a released commit writes, for `tests/store/test_released.py`.

From the project's folder, with `sqlite3`, PostgreSQL and `pg_dump` installed:

    git worktree add --detach ../release COMMIT
    python -m venv ../release/.venv
    (cd ../release && .venv/bin/pip install -r requirements-dev.txt -e .)
    PYTHONPATH=../release ../release/.venv/bin/python tests/released/make.py

`jobmonitor` and `tests.kit` are then the release's own. The result is a folder here, named after
the commit. Commit it and never edit it: it stands for the databases that users have.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import dumps
from boards import REPOST, SECRET, SECRET_NAME, Boards, title

import jobmonitor
from jobmonitor.store.maintenance.versioning import current_version
from jobmonitor.testing.server import Server
from tests.kit.clock import Clock
from tests.kit.hook import HookServer
from tests.kit.mail import MailServer
from tests.kit.postgres import Postgres
from tests.kit.project import Project

DEGRADED = 3
SEARCHES = ["c++", "montreal", "工程师", "engin*", "sabbatical", "cafe lisbon", "kettle"]
COMMANDS = [
    "jobs --state all",
    "jobs --state remembered",
    "changes",
    "runs --limit 1000",
    "outbox --limit 1000",
    "status",
    "jobs --source removed --state all",
    "jobs --location Canada --workplace hybrid",
    "jobs --employment part_time",
]
# As (source, number, mark, note). 3 is closed, 4 is about to close, and 5 has a twin.
MARKS = [
    ("greenhouse", 1, "saved", None),
    ("greenhouse", 3, "rejected", "No reply since February"),
    ("greenhouse", 4, "applied", 'Ask about the "café" <b>perk</b>;\nit\'s 100% 远程'),
    ("greenhouse", 5, "interviewing", "Second round on Friday"),
    ("oracle", 21, "hidden", None),
    ("removed", 70, "offered", "Answer by May"),
]
COMMANDS += [f"jobs --state all --mark {mark}" for _, _, mark, _ in MARKS]
LISTED = {
    "greenhouse": [1, 2, 3, 4],
    "workday": [10, 11, 12],
    "oracle": [20, 21],
    "lever": [30, 31],
    "personio": [40, 41],
    "emptied": [50, 51],
    "broken": [60],
    "removed": [70, 71],
    "html": [100, 101, 102, 103, 104],
    "detailed": [110, 111, 112, 113],
    "linkless": [120, 122],
    "moved": [130, 131, 132],
    "json": [140, 141, 142, 143, 144, 145],
    "jsonld": [150, 151, 152, 153, 154, 155],
    "feed": [160, 161, 162, 163, 164],
    "sitemap": [170, 171, 172, 173],
}
SNAPSHOT = {
    "discovery_complete": True,
    "expected_ids": ["job", "product", "unread"],
    "results": [
        {"id": "job", "status": "ok", "title": "Archivist", "url": "https://other.example/1"},
        {"id": "product", "status": "ok", "name": "Kettle", "price_minor": 2500, "currency": "EUR"},
        {"id": "unread", "status": "failed"},
    ],
}


def html_source(board, query="", **keys):
    link = {} if board == "linkless" else {"url": "a::attr(href)"}
    return {
        "spider": "html",
        "url": f"https://{board}.example/{board}{query}",
        "container": "ul.jobs",
        "item": "li.job",
        "fields": {"title": "h3", "location": ".place", **link},
        **keys,
    }


SOURCES = {
    "greenhouse": {"url": "https://job-boards.greenhouse.io/acme"},
    "workday": {"url": "https://orrery.wd3.myworkdayjobs.com/en-US/Careers"},
    "oracle": {"spider": "oracle", "board": "wombat.fa.ap1.oraclecloud.com/CX_2"},
    "lever": {"url": "https://jobs.lever.co/lever", "company": "Tarnwick"},
    "personio": {"spider": "personio", "board": "kranich"},
    "emptied": {"spider": "lever", "board": "eu/emptied"},
    "broken": {"spider": "greenhouse", "board": "broken"},
    "removed": {"spider": "lever", "board": "removed"},
    "html": html_source("html"),
    "detailed": html_source("detailed", detail=True, ignore_params=["ref"]),
    "linkless": html_source("linkless"),
    "moved": html_source("moved"),
    "json": {
        "spider": "json",
        "url": f"https://json.example/json?key=${{{SECRET_NAME}}}&country=pt",
        "container": "positions",
        "total": "count",
        "fields": {"title": "name", "url": "link", "location": "city", "description": "text"},
    },
    "jsonld": {"spider": "jsonld", "url": "https://jsonld.example/jsonld"},
    "feed": {"spider": "feed", "url": f"https://feed.example/feed/${{{SECRET_NAME}}}/jobs.rss"},
    "sitemap": {"spider": "sitemap", "url": "https://sitemap.example/sitemap.xml"},
}
SETTINGS = {
    "timezone": "UTC",
    # Long waits, so that a test can crawl for days before anything is due to close.
    "defaults": {"confirm_gap": "3d", "collapse_hold": "30d"},
    "alerts": {
        "all": {"channels": ["hook"], "on": ["added", "restored", "modified", "deleted"]},
        "daily": {"channels": ["mail"], "digest": "08:00"},
    },
}


def live(project, boards, hook, origin):
    """Ten days of use, which leave postings, marks, sources and alerts in every state."""
    listed = boards.listed

    def configure(sources):
        project.configure(sources={name: s | {"origin": origin} for name, s in sources.items()})

    def run(after, *words, code=DEGRADED):
        project.clock.advance(after)
        project.cli("run", *words, code=code)

    configure(SOURCES)
    run("0s", code=0)

    boards.down.append("broken")
    boards.edited.append(2)
    listed["greenhouse"] = [1, 2, 4, 5, 6]
    listed["workday"].remove(12)
    listed["html"].append(106)
    listed["moved"].remove(132)  # Retired, by the change of address.
    configure({"moved": html_source("moved", "?team=works")})
    hook.answer = lambda request: 400 if b'gh_jid=6"' in request.body else 200  # A failed alert.
    run("1d")
    hook.answer = 200

    listed["feed"].append(5)  # A twin.
    run("4d")  # Closes 3, 12 and 132, and sends the first digest.

    listed["greenhouse"] = [1, 2, 5, 6, 3 + REPOST]
    listed["emptied"].clear()  # Held.
    listed["workday"].append(12)
    listed["sitemap"].append(175)
    boards.down += [12, 175]  # To be restored, and remembered.
    listed["moved"].remove(131)  # Retired, and not yet closed.
    configure({"moved": html_source("moved", "?team=mill")})
    run("5d")

    for source, number, mark, note in MARKS:
        rows = project.json("jobs", "--state", "all", "--copies", "--source", source)
        key = next(row["id"] for row in rows if row["title"] == title(number))
        project.cli("mark", f"{source}:{key}", mark, *(["--note", note] if note else []))
    project.cli("remove", "removed")
    del project.tables["sources"]["removed"], listed["removed"]

    listed["oracle"].append(22)
    hook.answer = 503  # An alert that was tried, and so has its message's id.
    run("10m", "oracle", code=4)
    hook.answer = 200

    listed["json"].append(146)
    listed["personio"].append(42)
    boards.edited.append(30)
    run("10m", "json", "personio", "lever", "--no-send", code=0)
    waiting = project.json("outbox", "--status", "pending", "--channel", "hook")
    project.cli("outbox", "drop", next(a["id"] for a in waiting if a["title"] == title(42)))


def make(database, spare):
    """A database's dump, and what the release says of it. `spare` is to try the dump in."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server() as server,
        HookServer() as hook,
        MailServer() as mail,
        closing(Project(Path(folder), Clock(), database)) as project,
    ):
        boards = Boards(server, LISTED)
        project.configure(**SETTINGS, channels={"hook": hook.channel, "mail": mail.channel})
        live(project, boards, hook, server.origin)
        snapshot = Path(folder, "snapshot.json")
        snapshot.write_text(json.dumps(SNAPSHOT))
        report = project.cli("import", snapshot, "--run-id", "first", "--source", "other").stdout

        sql = dumps.dump(database)
        dumps.restore(sql, spare)
        assert dumps.dump(spare) == sql, "the dump does not restore faithfully"
        assert SECRET not in sql

        said = {
            "now": project.clock(),
            "config": {key: project.tables[key] for key in (*SETTINGS, "sources")},
            "boards": boards.state,
            "snapshot": SNAPSHOT,
            "report": json.loads(report),
            "commands": {words: project.json(*words.split()) for words in COMMANDS},
            "searches": {
                text: [[row["source"], row["id"]] for row in project.json("jobs", text)]
                for text in SEARCHES
            },
        }
        hook.accepted.clear()
        project.cli("send", "--now")
        return sql, said | {"messages": [request.json for request in hook.accepted]}


def as_lines(value, depth=3):
    """JSON with about one row to a line."""
    if depth and isinstance(value, dict):
        entries = (f"{as_lines(key)}: {as_lines(item, depth - 1)}" for key, item in value.items())
        return "{\n" + ",\n".join(entries) + "\n}"
    if depth and isinstance(value, list):
        return "[\n" + ",\n".join(as_lines(item, 0) for item in value) + "\n]"
    return json.dumps(value, ensure_ascii=False)


def released_commit():
    def git(*words):
        checkout = Path(jobmonitor.__file__).parent
        return subprocess.check_output(["git", *words], cwd=checkout, text=True).strip()

    if git("status", "--porcelain", "."):
        sys.exit("The jobmonitor in use has uncommitted changes. See the top of this file.")
    return git("rev-parse", "--short=7", "HEAD")


def main():
    os.environ[SECRET_NAME] = SECRET
    os.environ.pop("JOBMONITOR_DATABASE", None)
    kept = Path(__file__).parent / released_commit()
    if kept.exists():
        sys.exit(f"{kept} is already kept.")
    release = {"version": jobmonitor.__version__, "format": current_version()}
    files = {"release.json": json.dumps(release) + "\n"}
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres:
        for kind, databases in {
            "sqlite": (f"{folder}/made.db", f"{folder}/spare.db"),
            "postgresql": (postgres.new_database(), postgres.new_database()),
        }.items():
            sql, said = make(*databases)
            files |= {f"{kind}.sql": sql, f"{kind}.json": as_lines(said) + "\n"}
    kept.mkdir()
    for name, text in files.items():
        (kept / name).write_text(text, encoding="utf-8")
    print(f"Wrote {kept}")


if __name__ == "__main__":
    main()
