"""Real processes that are killed, interrupted, crowded or out of disk."""

import signal
import sqlite3
import threading
import time

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.project import HOOK, codes
from tests.kit.system import KILLED, ask_to_stop

# Kills its own process at the statement, or the side of the run's commit, that DIE_AT names.
SITECUSTOMIZE = """
import gc, os
gc.disable()  # As the command all but does, to start sooner.
from sqlalchemy import Engine, event

def die_at(point, words=""):
    if os.environ["DIE_AT"] in f"{point} {words}"[:60]:
        os.kill(os.getpid(), 9)

seen = []

@event.listens_for(Engine, "before_cursor_execute")
def statement(conn, cursor, words, *_):
    if "committed" in seen:
        die_at("after commit")
    seen.append(words[:16])
    die_at("statement", words)

@event.listens_for(Engine, "commit")
def commit(conn):
    if "INSERT INTO runs" in seen:
        die_at("before commit")
        seen.append("committed")
"""


@pytest.fixture
def news(project, board):
    """A source with a baseline, and one posting that has opened since."""
    project.configure(sources={"acme": board.greenhouse()}, channels={"hook": HOOK})
    project.look()
    board.open(7)
    return board


def stall(board, page):
    """Make `page` hang. The event is set once it is asked for."""
    asked = threading.Event()
    board.faults[page] = lambda _: (asked.set(), Answer(ending="stall"))[1]
    return asked


def assert_whole_and_once(project):
    with sqlite3.connect(project.database) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert project.alerts() == [("hook", "added", "7")]
    assert [change["id"] for change in project.json("changes")].count("7") == 1


def run_again(project):
    """On the real clock, as the process before it was."""
    project.clock.now = time.time()
    (run,) = project.json("run", "--no-send")
    return run


@pytest.mark.parametrize(
    "point", ["INSERT INTO changes", "INSERT INTO outbox", "before commit", "after commit"]
)
def test_kill_9_while_recording_loses_and_repeats_nothing(project, news, point):
    (project.folder / "sitecustomize.py").write_text(SITECUSTOMIZE)
    env = {"DIE_AT": point, "PYTHONPATH": str(project.folder)}
    project.spawn("run", "--no-send", env=env, code=KILLED)
    assert len(project.alerts()) == (point == "after commit")
    assert run_again(project)["outcome"] == "complete"
    assert_whole_and_once(project)


def test_a_running_source_is_skipped_and_a_killed_ones_lease_is_taken_at_once(project, news):
    asked = stall(news, "api")
    with project.start("run") as process:
        assert asked.wait(60)
        project.clock.now = time.time()  # As the other process's is.
        assert codes(project.look(after=0)) == ["source_busy"]
        process.kill()
        process.communicate()  # On Windows, Python ends a moment after its launcher.
    news.faults.clear()
    assert project.look()["outcome"] == "complete"
    assert_whole_and_once(project)


@pytest.mark.parametrize(
    ("module", "words", "sent"),
    [
        ("jobmonitor", ["run"], signal.SIGINT),
        ("jobmonitor", ["run"], signal.SIGTERM),
        ("scrapy", ["crawl", "greenhouse"], signal.SIGTERM),
    ],
)
def test_an_interrupt_ends_a_stalled_crawl_and_keeps_what_is_finished(
    project, news, module, words, sent
):
    slow = Board(news.server, name="slow")
    asked = stall(slow, "api")
    project.configure(sources={"slow": slow.greenhouse(timeout="1h")})
    with project.start(*words, module=module) as process:
        stream = process.stdout if module == "jobmonitor" else process.stderr
        assert any("acme: complete" in line for line in stream)
        assert asked.wait(60)
        ask_to_stop(process, sent)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (3, False)
    assert_whole_and_once(project)
    assert codes(project.json("runs", "--source", "slow")[-1]) == ["interrupted"]
    assert project.json("status")[1]["health"] == "unknown"


def test_three_runs_at_once_record_and_alert_each_change_once(any_project, server, hook):
    project, boards = any_project, [Board(server, name=f"c{number}") for number in range(12)]
    sources = {board.name: board.greenhouse() for board in boards}
    project.configure(sources=sources, channels={"hook": hook.channel})
    project.crawl()
    for board in boards:
        board.open(7)
    for process in [project.start("run") for _ in range(3)]:
        _, errors = process.communicate(timeout=120)
        assert process.returncode == 0, errors
    assert sorted(alert["source"] for alert in hook.alerts) == sorted(sources)
    assert [change["id"] for change in project.json("changes")].count("7") == 12


def test_a_reader_with_an_open_transaction_holds_nothing_up(project, news):
    reader = sqlite3.connect(project.database, isolation_level=None)
    reader.execute("BEGIN")
    count = "SELECT count(*) FROM postings"
    assert reader.execute(count).fetchone() == (6,)
    assert project.look()["changes"]["added"] == 1
    assert reader.execute(count).fetchone() == (6,)
    reader.close()
    assert_whole_and_once(project)


def test_a_writer_holding_the_lock_delays_the_commit_and_no_download(project, news):
    slow = Board(news.server, name="slow")
    slow.page_size = 1
    project.configure(sources={"slow": slow.site()})
    writer = sqlite3.connect(project.database, isolation_level=None, check_same_thread=False)
    locked = threading.Event()
    news.faults["api"] = lambda body: (writer.execute("BEGIN IMMEDIATE"), locked.set(), body)[2]
    slow.faults["page 1"] = lambda body: (locked.wait(60), body)[1]
    slow.faults["page 6"] = lambda body: (writer.close(), body)[1]  # Reached only if we go on.
    assert [run["outcome"] for run in project.crawl()] == ["complete", "complete"]
    assert project.alerts() == [("hook", "added", "7")]


@pytest.mark.posix
def test_a_full_disk_is_a_plain_error_and_loses_nothing(project, news):
    import resource

    news.jobs[7]["text"] = " ".join(f"word{number}" for number in range(40_000))
    project.close()

    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    result = project.spawn("run", "--no-send", code=2, preexec_fn=with_little_room)
    assert "Free some disk space" in result.stderr
    assert "Traceback" not in result.stderr
    assert project.alerts() == []
    assert run_again(project)["changes"]["added"] == 1
    assert_whole_and_once(project)
