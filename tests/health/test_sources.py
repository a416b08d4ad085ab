"""A source is healthy only while a new job on it would be announced."""

import pytest

from jobmonitor.core.times import iso
from jobmonitor.testing.server import Answer
from tests.health.kit import DEGRADED, healths, heard, reasons, run, status, watch
from tests.kit.board import Board

DOWN = Answer(status=500)


def test_sources_behind_a_host_that_always_says_wait_are_broken(project, server, hook):
    boards = [Board(server, name=f"b{number}") for number in range(10)]
    watch(project, hook, **{board.name: board.greenhouse() for board in boards})
    run(project)
    for board in boards:
        board.faults["api"] = Answer(status=429, headers={"Retry-After": "43200"})
    run(project, "--due", code=DEGRADED)
    project.clock.advance("2h")
    assert set(healths(project).values()) == {"failing"}
    run(project, "--due", after="11h", code=DEGRADED)
    assert set(healths(project).values()) == {"broken"}
    project.clock.advance("2h")
    project.cli("send")
    assert "No action" not in str(hook.alerts)
    assert sorted(heard(hook)) == [("source_broken", board.name) for board in boards]


def test_one_short_wait_tells_nobody(project, server, hook):
    boards = [Board(server, name=f"b{number}") for number in range(3)]
    watch(project, hook, **{board.name: board.greenhouse() for board in boards})
    run(project)
    boards[0].faults["api"] = Answer(status=429, headers={"Retry-After": "600"})
    run(project, "b0", code=DEGRADED)
    run(project, "b1", after="1m")
    assert healths(project) == {"b0": "failing", "b1": "healthy", "b2": "healthy"}
    boards[0].faults.clear()
    run(project)
    assert set(healths(project).values()) == {"healthy"}
    assert not heard(hook)


def with_own_pages(board):
    return board.site(detail=True)


def test_own_pages_that_all_fail_break_the_source_and_still_allow_closings(project, board, hook):
    watch(project, hook, acme=with_own_pages(board))
    run(project)
    board.faults = {f"job {key}": DOWN for key in board.jobs}
    board.close(6)
    for _ in range(3):
        (last,) = run(project, after="1d")
    assert last["outcome"] == "complete"
    assert (healths(project), reasons(project)) == ({"acme": "broken"}, ["postings_unreadable"])
    assert heard(hook) == [("deleted", "Engineer 6"), ("source_broken", "acme")]
    board.faults.clear()
    run(project)
    assert heard(hook) == [("source_recovered", "acme")]


def test_newcomers_that_cannot_be_read_count_though_old_pages_work(project, board, hook):
    watch(project, hook, acme=with_own_pages(board))
    run(project)
    board.open(7, 8)
    board.faults = {"job 7": DOWN, "job 8": DOWN}
    run(project, after="1d")
    assert "2 of the 2 newest" in status(project)["acme"]["reasons"][0]["message"]
    assert healths(project) == {"acme": "failing"}


@pytest.mark.parametrize("dead", [(1, 2), (7,)], ids=["old", "new"])
def test_a_few_dead_links_are_no_alarm(project, board, hook, dead):
    watch(project, hook, acme=with_own_pages(board))
    board.faults = {f"job {key}": DOWN for key in dead}
    run(project)
    board.open(7)
    for _ in range(2):
        run(project)
        assert healths(project) == {"acme": "healthy"}


def test_a_source_that_nothing_crawls_is_overdue(project, board, hook):
    watch(project, hook, acme=board.greenhouse(), idle=board.site(paused=True))
    run(project)
    project.clock.advance("45m")
    assert healths(project) == {"acme": "healthy", "idle": "paused"}
    project.clock.advance("5d")
    assert healths(project) == {"acme": "overdue", "idle": "paused"}
    assert "Check that `watch` or cron is running" in project.cli("status").output


def test_status_gives_the_last_good_look_and_an_edit_makes_it_due(project, board, hook):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    good = iso(project.clock())
    board.faults["api"] = Answer(status=403)
    run(project, code=DEGRADED)
    now, found = iso(project.clock()), status(project)["acme"]
    assert (found["last_good"], found["last_run"]) == (good, now)
    assert found["next_run"] > now
    watch(project, hook, acme=board.greenhouse(timeout="5s"))
    assert status(project)["acme"]["next_run"] == now


def test_advice_changes_once_a_fault_has_lasted(project, hook):
    watch(project, hook)
    for expected in ("No action is needed", "No action is needed", "This has lasted. Open the"):
        project.observe("acme", {}, ["http_error"])
        assert expected in project.cli("status").output


@pytest.mark.parametrize(("code", "named"), [("container_missing", True), ("timeout", False)])
def test_the_alert_names_repair_where_that_could_help(project, mail, code, named):
    project.configure(channels={"mail": mail.channel})
    for _ in range(3):
        project.observe("Acme Ltd", {}, [code])
    project.cli("send")
    assert ("jobmonitor repair 'Acme Ltd'" in mail.texts[0]) is named
