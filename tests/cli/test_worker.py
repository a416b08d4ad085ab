"""The worker under `watch`: how long it lives, and what its end costs."""

import threading
import time

import pytest

from jobmonitor.cli.watch import Log
from jobmonitor.config.loading import Reloader
from jobmonitor.core.errors import UserError
from jobmonitor.services import rounds
from jobmonitor.services.workspace import Workspace
from jobmonitor.store.sources.health import find_runs
from jobmonitor.testing.server import Answer, Server
from jobmonitor.watch import process, supervisor
from tests.kit.board import Board
from tests.kit.project import codes
from tests.kit.waiting import Hold, until
from tests.kit.watching import Loop, workers

pytestmark = pytest.mark.slow

OWN_SPIDERS = """
import os, time
from jobmonitor.spiders.boards import greenhouse

(Base,) = [each for each in vars(greenhouse).values() if getattr(each, "name", "") == "greenhouse"]

class Dies(Base):
    name = "dies"
    def read_page(self, source, reply):
        os._exit(7)

class Hangs(Base):
    name = "hangs"
    def read_page(self, source, reply):
        open(os.path.join(os.path.dirname(__file__), "hanging"), "w").close()
        time.sleep(600)
"""


@pytest.fixture
def board(project, server):
    made = Board(server)
    project.clock.now = time.time()  # As the worker's is.
    project.configure(sources={"acme": made.greenhouse()})
    return made


@pytest.fixture
def loop(project, board):
    made = Loop(project)
    yield made
    made.watcher.stop()
    assert not workers()


def runs_of(project, name):
    return [codes(run) for run in find_runs(project.store, source=name)]


def run_again(project, loop, name="acme"):
    before = len(runs_of(project, name))
    rounds.run_soon(project.workspace, [name])
    loop.until(lambda: len(runs_of(project, name)) > before, step=0.1)


def use_own_spider(project, board, spider):
    (project.folder / "own.py").write_text(OWN_SPIDERS, encoding="utf-8")
    project.configure(spider_modules=["own"], sources={"own": board.greenhouse(spider=spider)})


def test_one_worker_serves_round_after_round_until_it_is_old_or_large(project, loop, monkeypatch):
    loop.settle()
    first = workers()
    run_again(project, loop)
    assert workers() == first

    with monkeypatch.context() as patch:
        patch.setattr(supervisor, "MOST_GROWTH", -(2**40))
        loop.settle("2m")
        until(lambda: not workers())
    run_again(project, loop)
    second = workers()

    monkeypatch.setattr(supervisor, "LONGEST_LIFE", 100)
    loop.settle("2m")
    until(lambda: not workers() & second)
    assert all(run == [] for run in runs_of(project, "acme"))


def test_a_worker_is_renewed_after_the_machine_slept(project, loop):
    loop.settle()
    before = workers()
    loop.settle("10m")
    until(lambda: not workers() & before)


def test_a_robots_txt_that_failed_is_asked_for_again(project, board, loop):
    board.server.routes["/robots.txt"] = Answer(status=503)
    loop.settle()
    del board.server.routes["/robots.txt"]
    run_again(project, loop)
    assert sorted(runs_of(project, "acme")) == [[], ["robots_unreadable"]]


def test_eight_slow_boards_and_an_edit_hold_up_no_other(project, board):
    hold = Hold()
    with Server() as slow_host:
        for number in range(8):
            slow = Board(slow_host, 1, f"slow{number}")
            slow.faults["api"] = hold
            project.configure(sources={slow.name: slow.greenhouse(timeout="10m")})
        loop = Loop(project)
        try:
            loop.until(lambda: hold.came == 8 and runs_of(project, "acme"), step=0.1)
            run_again(project, loop)
            project.configure(sources={"new": board.site()})
            loop.until(lambda: runs_of(project, "new"), step=0.1)
            hold.release()  # The worker from before the edit finishes its runs, and exits.
            loop.until(lambda: len(workers()) == 1, step=0.1)
        finally:
            hold.release()
            loop.watcher.stop()
    assert [runs_of(project, f"slow{number}") for number in range(8)] == [[[]]] * 8


def test_the_source_that_kills_its_worker_is_found(project, board, loop, capsys):
    use_own_spider(project, board, "dies")
    loop.until(lambda: runs_of(project, "own") and runs_of(project, "acme"), step=0.2)
    assert runs_of(project, "own") == [["cannot_run"]]
    assert runs_of(project, "acme")[0] == []
    until(lambda: not loop.watcher.has_chores())  # A run is recorded first, and then logged.
    assert "its crawl keeps failing: it exited with 7" in capsys.readouterr().out


def test_a_worker_that_hangs_is_passed_over_and_then_killed(
    project, board, loop, monkeypatch, capsys
):
    project.crawl()
    use_own_spider(project, board, "hangs")
    loop.until((project.folder / "hanging").exists, step=0.1)
    hung = workers()
    with monkeypatch.context() as patch:
        patch.setattr(process, "STALLED_AFTER", 0)
        loop.settle_chores(1)
    run_again(project, loop)
    assert hung < workers()

    project.configure(sources={"own": board.greenhouse(spider="hangs", paused=True)})
    monkeypatch.setattr(process, "HUNG_AFTER", 0)
    loop.until(lambda: "A crawl failed: it stopped answering." in capsys.readouterr().err)
    assert not hung & workers()


def test_python_can_watch_from_a_config_with_no_sources(project, server):
    stop, results = threading.Event(), []
    workspace = Workspace(config_path=project.path)
    log = Log(Reloader(project.path), time.time)
    thread = threading.Thread(target=lambda: results.append(rounds.watch(workspace, log, stop)))
    thread.start()
    try:
        until(lambda: project.folder.joinpath("jobmonitor.db").exists())
        project.configure(sources={"acme": Board(server).greenhouse()})
        until(lambda: runs_of(project, "acme"))
    finally:
        stop.set()
        thread.join()
        workspace.close()
    assert results == [True]
    assert not workers()


def test_run_soon_makes_only_that_source_due(any_project, server):
    project, board = any_project, Board(server)
    sources = {"a": board.greenhouse(), "b": board.site(), "off": board.site(paused=True)}
    project.configure(sources=sources)
    project.crawl("a", "b")
    project.clock.advance("1m")
    workspace = project.workspace
    rounds.run_soon(workspace, ["a"])
    project.cli("run", "--due")
    assert [len(runs_of(project, name)) for name in sources] == [2, 1, 0]
    with pytest.raises(UserError, match="is paused"):
        rounds.run_soon(workspace, ["off"])
    with pytest.raises(UserError, match="There is no source"):
        rounds.run_soon(workspace, ["nobody"])
