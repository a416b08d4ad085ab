"""Postings kept in memory between runs are used only while the database says the same."""

import pytest

from jobmonitor.runtime import crawls
from jobmonitor.runtime.run_store import CachingRunStore
from jobmonitor.store import leases
from tests.kit.board import Board
from tests.kit.project import changed, job


@pytest.fixture
def board(any_project, server):
    made = Board(server, 20)
    any_project.configure(sources={"acme": made.greenhouse()})
    any_project.look()
    return made


@pytest.fixture
def look(any_project, monkeypatch):
    """A run by one and the same run store, whose memory is checked against the database."""

    class Checked(CachingRunStore):
        def _acquire(self, names):
            lease = leases.acquire(self.store, *names)
            with self.store.write() as conn:
                leases.revoke(conn, leases.this_process(), names)
            (ours,) = super()._acquire(names)
            assert ours.known == lease.known
            look.known.append(ours.known)
            return [ours]

        def _take_kept(self, name):
            kept = super()._take_kept(name)
            look.kept.append(kept and kept.known)
            return kept

        def close(self):
            pass

    def look():
        with monkeypatch.context() as patch:
            patch.setattr(crawls, "RunStore", lambda _: run_store)
            return any_project.look()

    run_store, look.known, look.kept = Checked(any_project.store), [], []
    yield look
    CachingRunStore.close(run_store)


def test_quiet_runs_keep_their_postings_and_a_change_is_still_found(board, look):
    look()
    board.open(21)
    assert changed(look())["added"] == 1
    look()
    used = [kept is known for kept, known in zip(look.kept, look.known, strict=True)]
    assert used == [False, True, False]


def test_what_others_write_in_between_is_seen(any_project, board, look):
    look()
    board.open(21)
    any_project.look()
    assert "added" not in changed(look())

    any_project.observe("acme", {"99": job(99)})  # At the very time of the last run.
    look()
    assert "99" in look.known[-1]


def test_an_accepted_collapse_is_seen(any_project, board, look):
    board.close(*range(1, 16))
    for _ in range(3):
        look()
    any_project.cli("accept", "acme")
    look()
    assert sum(posting.is_open for posting in look.known[-1].values()) == 5
