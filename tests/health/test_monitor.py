"""The monitor's own health: its channels, its heartbeat and its database."""

import os
import sys

import pytest

from jobmonitor.core.errors import DatabaseGone
from jobmonitor.services.status import channel_statuses
from jobmonitor.store.sources.health import check_readable, check_writable
from jobmonitor.testing.server import Answer
from tests.health.kit import DEGRADED, run, watch


def test_a_channel_whose_alerts_nothing_sends_is_overdue(project, board, hook):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    board.open(7)
    run(project)
    board.open(8)
    run(project, "--no-send")
    assert channel_statuses(project.workspace)["hook"].health == "healthy"
    project.clock.advance("6d")
    assert channel_statuses(project.workspace)["hook"].health == "overdue"
    assert "has 1 alert waiting: nothing is sending" in project.cli("status").output


def test_a_digest_that_waits_for_its_time_is_not_overdue(project, board, hook):
    watch(project, hook, acme=board.greenhouse())
    project.configure(timezone="UTC", alerts={"all": {"channels": ["hook"], "digest": "20:00"}})
    run(project)
    board.open(7)
    run(project)
    project.clock.advance("5h")
    assert project.alerts()
    assert channel_statuses(project.workspace)["hook"].health == "unknown"


@pytest.fixture
def beats(project, server):
    calls = []
    server.routes["/beat"] = lambda _: calls.append(1) or "ok"
    project.configure(heartbeat=f"{server.origin}/beat")
    return calls


def test_the_heartbeat_stops_while_no_source_is_read(project, board, hook, beats):
    watch(project, hook, acme=board.greenhouse())
    board.faults["api"] = Answer(status=500)
    for _ in range(3):
        said = project.cli("run", code=DEGRADED).output
    assert len(beats) == 2
    assert "held back, because no source is being read" in said
    board.faults.clear()
    run(project)
    assert len(beats) == 3


def test_and_while_no_channel_takes_alerts(project, board, hook, beats):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    board.open(7)
    hook.answer = 503
    run(project, code=4)
    assert len(beats) == 1
    project.cli("outbox", "drop", "--all")
    run(project)
    assert len(beats) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses to delete an open file")
@pytest.mark.parametrize("replaced", [False, True])
def test_a_deleted_database_is_not_written_to(project, replaced):
    check_writable(project.store)
    for suffix in ("", "-wal", "-shm"):
        os.remove(project.database + suffix)
    if replaced:
        project.cli("status")
    for check in (check_readable, check_writable):
        with pytest.raises(DatabaseGone, match="deleted or replaced"):
            check(project.store)
