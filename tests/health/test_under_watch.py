"""`watch` follows the config, and is honest about its database."""

import os
import sys
import time

import pytest

from jobmonitor.core.errors import DatabaseGone, StoreError
from jobmonitor.core.times import DAY
from jobmonitor.store.sources.health import _stored_sources
from tests.health.kit import run, watch
from tests.kit.watching import Loop
from tests.repair.test_repair import lever


@pytest.fixture
def loop(project, board, hook):
    """Its source is not due, so no worker starts."""
    project.clock.now = time.time()
    watch(project, hook, acme=board.greenhouse())
    run(project, after=0)
    made = Loop(project)
    made.settle()
    yield made
    made.watcher.stop()


def test_a_source_deleted_from_the_config_is_set_aside(project, hook, loop):
    watch(project, hook)
    loop.until(lambda: not _stored_sources(project.store)["acme"].watched)
    assert not project.json("jobs")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to delete an open file")
def test_it_stops_when_the_database_is_deleted(project, loop):
    os.remove(project.database)
    with pytest.raises(DatabaseGone, match="was deleted"):
        loop.settle("1m")


def test_there_is_no_all_clear_until_a_write_succeeds(project, board, loop, monkeypatch, capsys):
    board.open(7)
    run(project, "--no-send", after=0)

    def full(**_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(project.store, "write", full)
        loop.settle("1m")
        project.cli("outbox", "drop", "--all")  # From here on, `watch` has only to read.
        for _ in range(3):
            loop.settle("1m")
    said = capsys.readouterr().err
    assert (said.count("The disk is full."), said.count("All is working")) == (1, 0)
    loop.settle("2m")
    assert "All is working again." in capsys.readouterr().err


def test_it_names_the_new_board_of_an_empty_one_and_folds_old_runs(project, server, board, hook):
    project.clock.now = time.time() - 5 * DAY
    for job in board.jobs.values():
        job["place"] = "Berlin"
    watch(project, hook, acme=board.greenhouse())
    for _ in range(3):
        project.look()
    server.routes["/v0/postings/acme"], board.jobs = lever(board.jobs), {}
    project.look("3d")
    project.look(time.time() - project.clock())
    loop = Loop(project)
    try:
        loop.until(lambda: any(alert["health"] for alert in hook.alerts))
    finally:
        loop.watcher.stop()
    assert 'the lever board "acme"' in hook.alerts[-1]["health"]["new_board"]
    assert 'the lever board "acme"' in project.json("status")[0]["reasons"][0]["message"]
    assert [run["repeats"] for run in project.json("runs")][:2] == [1, 2]
