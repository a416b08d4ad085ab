"""After a clock that was fast is mended, everything carries on."""

import pytest

from jobmonitor.core.times import DAY, HOUR
from jobmonitor.store import leases
from jobmonitor.store.sources import schedule
from tests.health.kit import healths, heard, run, watch


@pytest.mark.parametrize("fast", [365 * DAY, 2 * HOUR])
def test_openings_and_closings_are_alerted_again(any_project, board, hook, fast):
    project = any_project
    watch(project, hook, acme=board.greenhouse())
    run(project)
    board.close(1)
    run(project, after=fast)
    project.clock.advance(-fast)
    assert healths(project) == {"acme": "overdue"}
    board.open(7)
    run(project, "--due", after="1m")
    assert heard(hook) == [("added", "Engineer 7")]
    run(project, "--due")
    assert heard(hook) == [("deleted", "Engineer 1")]
    assert healths(project) == {"acme": "healthy"}


def test_so_do_alerts_waits_and_leases_of_that_time(project, board, hook, server):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    board.open(7)
    hook.answer = (429, {"Retry-After": "60"})
    run(project, after="365d", code=4)
    schedule.save_wait(project.store, server.origin.removeprefix("http://"), project.clock() + 90)
    leases.acquire(project.store, "acme")
    project.clock.advance(-365 * DAY)
    hook.answer = 200
    board.open(8)
    run(project, "--due", after=0, code=4)  # What each asked for still binds.
    run(project, "--due", after="2m")
    assert heard(hook) == [("added", "Engineer 7"), ("added", "Engineer 8")]


def test_a_clock_that_is_slow_rewrites_no_history(project, board, hook):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    before = [row["first_seen"] for row in project.json("jobs")]
    run(project, after=-365 * DAY)
    run(project, after="366d")
    assert [row["first_seen"] for row in project.json("jobs")] == before
    assert not heard(hook)
