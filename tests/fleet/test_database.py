"""`db upgrade`, `db copy`, and a crawl through a restart of PostgreSQL."""

import threading

import pytest
from sqlalchemy import delete, inspect, select

from jobmonitor.core.errors import StoreError
from jobmonitor.runtime import run_store
from jobmonitor.store import leases, schema
from jobmonitor.store.database import ConnectionLost
from jobmonitor.store.maintenance import migrations
from jobmonitor.store.sources import recording
from tests.kit.board import Board
from tests.kit.project import HOOK, Project, job


@pytest.fixture
def board(pg_project, server):
    """A board with a baseline on PostgreSQL, and one new posting since."""
    made = Board(server)
    pg_project.configure(sources={"acme": made.greenhouse()}, channels={"hook": HOOK})
    pg_project.crawl()
    made.open(7)
    return made


def assert_recorded_once(project):
    assert [run["outcome"] for run in project.json("runs")] == ["complete"] * 2
    assert project.alerts() == [("hook", "added", "7")]


def test_a_restart_mid_run_loses_and_repeats_nothing(pg_project, board, postgres, caplog):
    restart = threading.Thread(target=postgres.start)
    # It comes back only once the crawl has found it gone.
    run_store.logger.addFilter(come_back := lambda _: restart.start() or True)
    board.faults["api"] = lambda body: postgres.stop() or body
    try:
        assert pg_project.look()["outcome"] == "complete"
    finally:
        run_store.logger.removeFilter(come_back)
        restart.join() if restart.ident else postgres.start()
    assert "Trying again" in caplog.text
    assert_recorded_once(pg_project)


@pytest.mark.parametrize("step", ["_acquire", "_record"])
def test_a_commit_whose_answer_was_lost_is_not_made_twice(pg_project, board, monkeypatch, step):
    real = getattr(run_store.RunStore, step)

    def unheard(*args):
        result = real(*args)
        if not lost:
            lost.append(result)
            raise ConnectionLost("the connection was cut")
        return result

    lost = []
    monkeypatch.setattr(run_store.RunStore, step, unheard)
    assert pg_project.look()["outcome"] == "complete"
    assert lost
    assert_recorded_once(pg_project)


def test_patience_with_a_database_that_stays_away_ends(pg_project, board, monkeypatch):
    def away(*_):
        raise ConnectionLost("the connection was refused")

    monkeypatch.setattr(run_store, "RECONNECT_SECONDS", 0.1)
    monkeypatch.setattr(recording, "record_all", away)
    with pytest.raises(StoreError, match="refused"):
        pg_project.look()
    assert pg_project.alerts() == []


def test_postgresql_is_upgraded_only_when_asked(pg_project, monkeypatch):
    project = pg_project
    assert "Set up" in project.cli("db", "upgrade").output
    step = lambda op: op.create_index("ix_new", "runs", ["node"])  # noqa: E731
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
    assert "jobmonitor db upgrade" in project.cli("status", code=2).output
    assert "Upgraded" in project.cli("db", "upgrade").output
    assert "already has" in project.cli("db", "upgrade").output
    assert "ix_new" in {
        index["name"] for index in inspect(project.store.engine).get_indexes("runs")
    }


class TestCopy:
    @pytest.fixture
    def target(self, tmp_path, clock, postgres):
        (tmp_path / "new").mkdir()
        made = Project(tmp_path / "new", clock, postgres.new_database())
        yield made
        made.close()

    def test_the_history_moves_whole_and_goes_on(self, project, target, server, hook):
        board = Board(server)
        for each in (project, target):
            each.configure(sources={"acme": board.greenhouse()}, channels={"hook": hook.channel})
        project.cli("run")
        board.open(7, 8)
        board.jobs[7]["title"] = "C++ Ingénieur"
        board.close(1)
        project.cli("run")
        with project.store.write() as conn:  # Its id was seen by the receiver all the same.
            conn.execute(delete(schema.outbox).where(schema.outbox.c.id == 2))

        assert "1 source, 8 postings, 2 runs" in project.cli("db", "copy", target.database).output
        for table in schema.metadata.sorted_tables:
            with project.store.read() as old, target.store.read() as new:
                query = select(table).order_by(*table.primary_key)
                assert new.execute(query).all() == old.execute(query).all(), table.name
        assert [found["id"] for found in target.json("jobs", "c++", "ingenieur")] == ["7"]

        board.open(9)
        target.configure(sources={"more": Board(server, 1, "more").greenhouse()})
        target.cli("run")
        assert [alert["posting"]["id"] for alert in hook.alerts] == ["7", "8", "9"]
        assert [row["id"] for row in target.json("outbox")] == [1, 3]

    def test_a_target_with_history_is_refused(self, project, target):
        project.observe("acme", {"1": job(1)})
        target.observe("other", {"2": job(2)})
        said = target.cli("db", "copy", "--from", project.database, target.database, code=2).output
        assert "is not empty" in said
        assert target.states() == {"2": "active"}

    def test_a_database_in_use_is_refused(self, project, target):
        leases.acquire(project.store, "acme")
        assert "Stop `watch`" in project.cli("db", "copy", target.database, code=2).output
        assert target.json("status") == []

    def test_bad_usage_is_explained(self, project, target):
        assert "There is no database" in project.cli("db", "copy", target.database, code=2).output
        assert "use `backup`" in project.cli("db", "copy", "other.db", code=2).output
        assert "--from" in target.cli("db", "copy", target.database, code=2).output
