"""A database that a release wrote opens whole, and carries on where it stopped.

Each folder in `tests/released` holds one release's databases, and what that release said of them.
A new migration, or a change to identity, scope or extraction, is tried on them all.
"""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from jobmonitor import __version__
from jobmonitor.core.times import iso
from jobmonitor.services import inbox, marking
from jobmonitor.store.maintenance.versioning import current_version
from jobmonitor.store.postings.lists import with_link
from tests.kit.project import Project, changed
from tests.released import dumps
from tests.released.boards import REPOST, SECRET, SECRET_NAME, Boards, title

DEGRADED = 3  # The exit code while the source "broken" is.
RELEASES = {
    path.parent: json.loads(path.read_text())
    for path in sorted(Path(__file__).parents[1].glob("released/*/release.json"))
}
REWRITTEN_IDS = {"R&amp;D Engineer 145 | Montréal, QC": "R&D Engineer 145 | Montréal, QC"}
since_format_2 = pytest.mark.parametrize(
    "dump",
    [folder for folder, release in RELEASES.items() if release["format"] >= 2],
    ids=lambda folder: folder.name,
    indirect=True,
)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def dump(request, any_project):
    kind = "postgresql" if "://" in any_project.database else "sqlite"
    return request.param / f"{kind}.sql"


@pytest.fixture
def said(dump):
    """What the release printed and sent, and the config and boards that it had."""
    text = dump.with_suffix(".json").read_text(encoding="utf-8")
    for old, new in REWRITTEN_IDS.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return json.loads(text)


@pytest.fixture
def boards(server, said):
    return Boards(server, **said["boards"])


@pytest.fixture
def seen_up_to():
    """The change at which its user last chose "Mark all as seen"."""


@pytest.fixture
def upgraded(any_project, dump, said, seen_up_to, server, hook, mail, monkeypatch):
    """The release's project under today's code, at the moment when it was kept."""
    monkeypatch.setenv(SECRET_NAME, SECRET)
    any_project.clock.now = said["now"]
    config = said["config"]
    sources = {name: keys | {"origin": server.origin} for name, keys in config["sources"].items()}
    channels = {"hook": hook.channel, "mail": mail.channel}
    any_project.configure(**config | {"sources": sources, "channels": channels})
    dumps.restore(dump.read_text(encoding="utf-8"), any_project.database)
    if seen_up_to:
        with connect(any_project.database) as conn:
            row = f"('inbox_seen', '[[{seen_up_to}, {said['now']}]]')"
            conn.exec_driver_sql(f"INSERT INTO key_values (key, value) VALUES {row}")
    if dump.stem == "postgresql":
        any_project.cli("db", "upgrade")
    return any_project


@pytest.fixture
def caught_up(upgraded, boards, hook, mail):
    """The same a day later, with the waiting alerts sent and every detail due again."""
    upgraded.clock.advance("25h")
    upgraded.cli("send")
    hook.accepted.clear()
    mail.messages.clear()
    return upgraded


def test_a_posting_that_an_earlier_run_left_without_opened_at_gets_it(project):
    folder = next(folder for folder, release in RELEASES.items() if release["format"] == 2)
    dumps.restore((folder / "sqlite.sql").read_text(encoding="utf-8"), project.database)
    with closing(sqlite3.connect(project.database)) as conn, conn:
        opened = conn.execute("SELECT pk, opened_at, baseline FROM postings").fetchall()
        conn.execute("UPDATE postings SET opened_at = NULL, baseline = 0")
    with project.store.read() as conn:
        assert conn.exec_driver_sql("SELECT pk, opened_at, baseline FROM postings").all() == opened


def released_part(now, then):
    """`now` without the keys that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: released_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [released_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def states(project):
    rows = project.json("jobs", "--state", "all") + project.json("jobs", "--state", "remembered")
    return {(row["source"], row["id"]): row["state"] for row in rows}


def news(hook):
    """The alerts since the last call, as (source, kind, title)."""
    alerts = [(a["source"], a["kind"], a["posting"] and a["posting"]["title"]) for a in hook.alerts]
    hook.accepted.clear()
    return sorted(alerts)


def connect(database):
    """To the database as it is, with no upgrade."""
    url = database.replace("://", "+psycopg://") if "://" in database else f"sqlite:///{database}"
    return sa.create_engine(url, poolclass=sa.NullPool).begin()


def layout(database):
    """Tables with their columns, keys and indexes, in whatever order they were added."""
    found = {}
    with connect(database) as conn:
        tables = sa.inspect(conn)
        for table in tables.get_table_names():
            parts = [
                *tables.get_columns(table),
                tables.get_pk_constraint(table),
                *tables.get_foreign_keys(table),
                *tables.get_unique_constraints(table),
                *tables.get_check_constraints(table),
                *tables.get_indexes(table),
            ]
            found[table] = {json.dumps(part, default=str, sort_keys=True) for part in parts}
        if conn.dialect.name == "sqlite":  # Rebuilding a table loses this, and reflection omits it.
            query = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
            for table in conn.scalars(sa.text(query)):
                found[table].add("AUTOINCREMENT")
    return found


def test_every_released_format_has_a_kept_database():
    """The latest format counts as released once `__version__` is a new one, without `.dev`."""
    versions = {release["version"] for release in RELEASES.values()}
    released = set(range(1, current_version()))
    if __version__ not in versions and ".dev" not in __version__:
        released.add(current_version())
    missing = released - {release["format"] for release in RELEASES.values()}
    assert RELEASES, "tests/released holds no database."
    assert not missing, (
        f"No database of format {min(missing)} is kept. Run tests/released/make.py against the "
        "commit that released it. If none did, join its migration step and the next into one."
    )


def test_its_layout_becomes_that_of_a_new_database(upgraded, request, tmp_path_factory):
    on_server = "://" in upgraded.database
    database = request.getfixturevalue("postgres").new_database() if on_server else None
    with closing(Project(tmp_path_factory.mktemp("new"), upgraded.clock, database)) as new:
        new.cli("db", "upgrade")
    upgraded.cli("jobs")
    assert layout(upgraded.database) == layout(new.database)


def test_it_is_whole(upgraded, said):
    for status in said["commands"]["status"]:
        if status["next_run"]:  # Its `origin` has been edited, which makes it due.
            status["next_run"] = min(status["next_run"], iso(said["now"]))
    stored = said["commands"]["jobs --state all"]
    twins = {row["source"]: row for row in stored if row["title"] == title(5)}
    unmarked = dict(twins["feed"])  # A mark spreads to the posting's twin.
    marked = unmarked | {
        k: twins["greenhouse"][k] for k in unmarked.keys() & {"mark", "note", "marked_at"}
    }
    said["commands"].get("jobs --state all --mark interviewing", []).insert(0, marked)
    for words, then in said["commands"].items():
        if isinstance(then, list):
            then[:] = [marked if row == unmarked else row for row in then]
        assert released_part(upgraded.json(*words.split()), then) == then, words
    for text, then in said["searches"].items():
        assert [[row["source"], row["id"]] for row in upgraded.json("jobs", text)] == then, text


def test_every_posting_is_found_by_its_link(upgraded, said):
    for row in said["commands"]["jobs --state all"]:
        if row["url"]:
            assert (row["source"], row["id"]) in with_link(upgraded.store, row["url"])


def test_its_import_is_not_applied_again(upgraded, said):
    snapshot = upgraded.folder / "snapshot.json"
    snapshot.write_text(json.dumps(said["snapshot"]))
    runs = upgraded.json("runs", "--source", "other")
    printed = upgraded.cli("import", snapshot, "--run-id", "first", "--source", "other").stdout
    assert released_part(json.loads(printed), said["report"]) == said["report"]
    assert upgraded.json("runs", "--source", "other") == runs


def test_waiting_alerts_are_sent_once_and_no_others(upgraded, said, hook, mail):
    upgraded.cli("send", "--now")
    assert not mail.messages  # The digest keeps its time.
    for _ in range(2):
        upgraded.clock.advance("1d")
        upgraded.cli("send", "--now")

    then = [alert for message in said["messages"] for alert in message["alerts"]]
    assert released_part(hook.alerts, then) == then
    # The release had tried the first message, so a receiver may know it by its id.
    assert hook.accepted[0].headers["Idempotency-Key"] == said["messages"][0]["id"]

    (digest,) = mail.texts
    for row in said["commands"]["outbox --limit 1000"]:
        if row["channel"] == "mail" and row["title"]:
            assert digest.count(row["title"]) == (1 if row["status"] == "pending" else 0), row


def test_the_next_runs_announce_only_what_is_new(caught_up, boards, hook):
    before, outbox = states(caught_up), caught_up.json("outbox")
    # Rows that are as before are not read. Padded ones are, and must give the stored content.
    for padding in ("", "<p> </p>"):
        boards.padding = padding
        runs = caught_up.json("run", code=DEGRADED)
        outcomes = {run["source"]: run["outcome"] for run in runs if run["outcome"] != "complete"}
        assert outcomes == {"broken": "degraded", "feed": "partial"}
        assert [run["source"] for run in runs if run["baseline"]] == []
        kinds = {kind for run in runs for kind in changed(run)}
        assert kinds == {"unchanged", "still_absent", "fetch_failed"}
        assert states(caught_up) == before
        assert caught_up.json("outbox") == outbox
        caught_up.clock.advance("30m")

    expected = [("workday", "restored", title(12))]  # Its page still fails, on the third try.
    for place, board in enumerate(sorted(boards.listed.keys() - {"broken", "emptied"})):
        number = 501 + 10 * place
        boards.listed[board].append(number)
        expected.append((board, "added", title(number)))
    for _ in range(2):
        caught_up.cli("run", code=DEGRADED)
        caught_up.clock.advance("30m")
    assert news(hook) == sorted(expected)


def test_what_was_under_way_is_finished(caught_up, boards, hook):
    boards.down.clear()
    boards.listed["feed"].append(REPOST + 3)  # The twin of a posting that the release announced.
    boards.listed["greenhouse"].append(REPOST + 4)
    caught_up.clock.advance("3d")
    caught_up.cli("run")
    assert news(hook) == [
        ("broken", "source_recovered", None),
        ("greenhouse", "added", title(4)),
        ("greenhouse", "deleted", title(4)),
        ("sitemap", "added", title(175)),
        ("workday", "restored", title(12)),
    ]
    found = {row["id"]: row for row in caught_up.json("jobs", "--source", "greenhouse")}
    assert found[str(REPOST + 4)]["repost"]["id"] == "4"
    # Retired postings close in silence, and held ones wait longer.
    assert Counter(caught_up.states("moved").values()) == {"active": 1, "deleted": 2}
    assert Counter(caught_up.states("emptied").values()) == {"pending_delete": 2}

    caught_up.clock.advance("30d")
    caught_up.cli("run", "emptied")
    assert news(hook) == sorted(("emptied", "deleted", title(number)) for number in (50, 51))


def test_an_edit_is_announced_once_the_new_code_has_read_the_posting(caught_up, boards, hook):
    """The first reading by changed code rewrites content silently, so the edit comes after it."""
    caught_up.cli("run", "oracle")
    boards.edited.append(20)
    caught_up.clock.advance("25h")
    caught_up.cli("run", "oracle")
    assert news(hook) == [("oracle", "modified", title(20))]


@since_format_2
def test_marks_notes_facts_twins_and_a_removed_source_outlast_a_run(caught_up, boards, hook):
    boards.padding = "<p> </p>"
    caught_up.cli("run", code=DEGRADED)

    def found(*words):
        return {(row["source"], row["title"]): row for row in caught_up.json("jobs", *words)}

    applied = found("--mark", "applied")["greenhouse", title(4)]
    assert applied["note"] == 'Ask about the "café" <b>perk</b>;\nit\'s 100% 远程'
    assert found("--mark", "saved")["greenhouse", title(1)]["facts"]["countries"] == ["CA"]
    assert caught_up.cli("jobs", "--title", title(5), "--copies").stdout.count(title(5)) == 2
    assert caught_up.cli("jobs", "--title", title(5)).stdout.count(title(5)) == 1  # Twins.
    assert ("removed", title(70)) not in found()
    assert found("--mark", "offered")["removed", title(70)]["note"] == "Answer by May"
    health = {row["source"]: row["health"] for row in caught_up.json("status")}
    assert health["removed"] == "removed"

    boards.edited += [20, 21]  # 21 is hidden.
    caught_up.clock.advance("25h")
    caught_up.cli("run", "oracle")
    assert news(hook) == [("oracle", "modified", title(20))]


@since_format_2
@pytest.mark.parametrize("seen_up_to", [None, 10**6])
def test_what_was_seen_or_marked_is_not_unread(upgraded, seen_up_to):
    page = inbox.page(upgraded.workspace, None, 1_000)
    unread = [copy for job in page.jobs for copy in job.copies]
    assert bool(unread) is (seen_up_to is None)
    assert not any(
        copy["baseline"] and job.kind == "added" for job in page.jobs for copy in job.copies
    )
    assert [copy["id"] for copy in unread if copy["mark"]] == []
    (applied,) = upgraded.json("jobs", "--mark", "applied")
    job = marking.job_with(upgraded.workspace, applied["source"], applied["id"])
    assert [(mark, iso(at)) for mark, at in job.history] == [("applied", applied["marked_at"])]


@since_format_2
@pytest.mark.parametrize("seen_up_to", [10**6])
def test_what_was_seen_is_listed_as_read_and_later_news_is_unread(caught_up, boards):
    assert inbox.page(caught_up.workspace, None, 1_000, unread=False).jobs
    boards.listed["greenhouse"].append(501)
    caught_up.cli("run", "greenhouse")
    unread = inbox.page(caught_up.workspace, None, 1_000).jobs
    assert [job.copies[0]["title"] for job in unread] == [title(501)]
