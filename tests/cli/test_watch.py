"""`watch`: its loop is ticked by hand, on the test's clock; its crawls are real processes."""

import signal
import sys
import time

import psutil
import pytest

from jobmonitor.core.errors import StoreError
from jobmonitor.watch import process as worker_process
from jobmonitor.watch import watcher
from tests.kit.board import Board
from tests.kit.project import codes
from tests.kit.system import WINDOWS, ask_to_stop
from tests.kit.waiting import Hold, until
from tests.kit.watching import Loop, workers

pytestmark = pytest.mark.slow


@pytest.fixture
def board(project, server, hook):
    made = Board(server)
    server.routes["/beat"] = "ok"
    project.clock.now = time.time()  # As the worker's is.
    project.configure(
        sources={"acme": made.greenhouse()},
        channels={"hook": hook.channel},
        heartbeat=f"{server.origin}/beat",
    )
    return made


@pytest.fixture
def loop(project, board):
    made = Loop(project)
    yield made
    made.watcher.stop()


def beats(board):
    return board.server.targets.count("/beat")


def test_it_crawls_sends_and_beats_on_the_last_good_config(project, board, hook, loop, capsys):
    project.crawl()
    loop.settle("1m")
    assert (len(project.json("runs")), beats(board)) == (1, 1)

    good = project.path.read_text()
    project.path.write_text(good.replace("retries", "retrys"))
    board.open(7)
    loop.clock.now += 1_800
    loop.until(lambda: hook.alerts and beats(board) > 1)
    assert [alert["posting"]["id"] for alert in hook.alerts] == ["7"]
    assert capsys.readouterr().err.count('did you mean "retries"') == 1


def test_an_edit_comes_into_force_and_a_broken_spider_costs_only_its_sources(
    project, board, loop, capsys
):
    project.crawl()
    loop.settle()
    (project.folder / "own.py").write_text("import nothing_of_that_name")
    project.configure(
        spider_modules=["own"],
        sources={"new": board.site(), "mine": {"spider": "mine", "board": "x"}},
    )
    loop.settle()
    runs = {run["source"]: codes(run) for run in project.json("runs")}
    assert runs == {"acme": [], "new": [], "mine": ["cannot_run"]}
    assert "nothing_of_that_name" in capsys.readouterr().out

    project.configure(database=str(project.folder / "other.db"))
    loop.settle()
    assert "needs a restart" in capsys.readouterr().err


def test_a_slow_source_holds_up_no_other_and_no_alert(project, board, server, hook):
    slow = Board(server, 1, "slow")
    project.configure(sources={"slow": slow.greenhouse(timeout="10m")})
    project.crawl()
    slow.faults["api"] = hold = Hold()
    board.open(7)
    project.clock.advance("1h")
    loop = Loop(project)
    try:
        loop.until(lambda: hook.alerts)
        board.open(8)
        loop.until(lambda: len(hook.alerts) == 2)
        assert hold.came == 1
    finally:
        hold.release()
        loop.watcher.stop()


def test_a_stalled_channel_holds_up_no_other(project, board, server, hook):
    server.routes["/stalls"] = hold = Hold()
    project.configure(channels={"stalls": {"type": "webhook", "url": f"{server.origin}/stalls"}})
    project.crawl()
    loop = Loop(project)
    try:
        for count in (1, 2):
            board.open(6 + count)
            project.crawl()
            loop.until(lambda count=count: len(hook.alerts) == count and hold.came)
        assert hold.came == 1
    finally:
        server.routes["/stalls"] = "ok"
        hold.release()
        loop.watcher.stop()


def test_a_crawl_that_keeps_crashing_is_tried_ever_more_rarely(project, board, monkeypatch, capsys):
    monkeypatch.setattr(
        worker_process, "COMMAND", [sys.executable, "-S", "-c", "raise SystemExit(9)"]
    )
    project.configure(sources={"other": board.site()})
    loop = Loop(project)
    for _ in range(3):
        loop.settle()
    assert capsys.readouterr().err.count("A crawl failed: it exited with 9.") == 2
    assert beats(board) == 0

    loop.settle("30s")  # Each now has a process to itself, and so takes the blame.
    assert [codes(run) for run in project.json("runs")] == [["cannot_run"]] * 2
    capsys.readouterr()
    loop.settle("10m")
    assert capsys.readouterr().err == ""


def test_a_database_that_is_away_is_told_once_and_waited_for(project, board, monkeypatch, capsys):
    project.configure(defaults={"interval": "10s"}, sources={"acme": board.site(paused=True)})
    monkeypatch.setattr(watcher, "pause_of", lambda _: 1)
    loop, tries = Loop(project), []

    def away():
        tries.append(1)
        raise StoreError("The database is away.")

    with monkeypatch.context() as patch:
        patch.setattr(project.store, "read", away)
        for _ in range(16):
            loop.settle(1)
    assert len(tries) == 2 * 5  # To crawl and to send: at once, and after 1, 2, 4 and 8 seconds.
    assert beats(board) == 0
    loop.settle("1m")
    said = [line.partition(" ")[2] for line in capsys.readouterr().err.splitlines()]
    assert said == ["The database is away.", "All is working again."]


def test_with_nodes_it_dispatches_and_does_not_crawl(project, board, server, capsys):
    server.routes["/listjobs.json"] = server.routes["/schedule.json"] = {"status": "ok"}
    project.configure(scrapyd={"nodes": [server.origin]})
    Loop(project).settle()
    assert server.targets == ["/listjobs.json?project=jobmonitor", "/schedule.json", "/beat"]
    assert "1 greenhouse source in job" in capsys.readouterr().out


@pytest.mark.parametrize(("number", "crashes"), [(signal.SIGTERM, 1), (signal.SIGINT, 0)])
def test_it_survives_a_killed_crawl_and_stops_on_a_signal(project, board, number, crashes):
    board.faults["api"] = hold = Hold()
    with project.start("watch") as process:
        try:
            for attempt in range(1 + crashes):
                until(lambda attempt=attempt: hold.came > attempt)
                (child,) = map(psutil.Process, workers(process.pid))
                if attempt < crashes:
                    child.kill()
            ask_to_stop(process, number)
            said = "".join(process.communicate(timeout=60))
        finally:
            process.kill()
            hold.release()
    assert process.returncode == 0, said
    assert said.count("it exited with" if WINDOWS else "it was killed by signal 9") == crashes
    assert "Traceback" not in said
    assert not child.is_running()
    assert [codes(run) for run in project.json("runs")] == [["interrupted"]]


def test_a_crawl_does_not_outlive_a_killed_watch(project, board):
    board.faults["api"] = hold = Hold()
    with project.start("watch") as process:
        try:
            until(lambda: hold.came)
            process.kill()
            said = "".join(process.communicate(timeout=60))  # The worker shares its stderr.
        finally:
            process.kill()
            hold.release()
    assert "Traceback" not in said
    assert [codes(run) for run in project.json("runs")] == [["interrupted"]]


def test_it_reads_the_projects_scrapy_settings(project, board, loop, monkeypatch):
    monkeypatch.chdir(project.folder)
    (project.folder / "scrapy.cfg").write_text("[settings]\ndefault = own\n")
    (project.folder / "own.py").write_text('USER_AGENT = "ours"')
    loop.settle()
    crawled = [asked for asked in board.server.asked if asked.path.endswith("/jobs")]
    assert {asked.headers["User-Agent"] for asked in crawled} == {"ours"}
