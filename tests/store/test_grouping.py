"""Runs that end together share a commit, and each is in it whole."""

import pytest

from jobmonitor.core.errors import StoreError
from jobmonitor.store import leases
from jobmonitor.store.sources import recording
from tests.kit.board import Board
from tests.kit.project import HOOK

NAMES = ("one", "two", "three")


@pytest.fixture
def news(any_project, server, monkeypatch):
    """Three boards, each with a posting that is yet to be found."""
    monkeypatch.setattr("jobmonitor.runtime.run_store._WAIT_FOR_OTHER_RUNS", 60)
    boards = {name: Board(server, name=name) for name in NAMES}
    sources = {name: board.greenhouse() for name, board in boards.items()}
    any_project.configure(sources=sources, channels={"hook": HOOK})
    any_project.crawl()
    for number, board in enumerate(boards.values(), 70):
        board.open(number)
    any_project.clock.advance("30m")
    return any_project


def test_a_commit_that_fails_keeps_no_run_of_its_group_and_loses_no_alert(news, monkeypatch):
    real, written = recording.record_in, []

    def fail_on_the_last(*args):
        written.append(real(*args))
        if len(written) == len(NAMES):
            raise StoreError("the disk is full")
        return written[-1]

    monkeypatch.setattr(recording, "record_in", fail_on_the_last)
    with pytest.raises(StoreError, match="full"):
        news.crawl()
    monkeypatch.setattr(recording, "record_in", real)
    assert news.alerts() == []
    with news.store.write() as conn:
        leases.revoke(conn, leases.this_process(), NAMES)
    assert [run["outcome"] for run in news.crawl()] == ["complete"] * len(NAMES)
    assert sorted(key for _, _, key in news.alerts()) == ["70", "71", "72"]
