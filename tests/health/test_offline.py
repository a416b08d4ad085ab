"""Our own outage is told from the boards', and told once."""

from contextlib import ExitStack

import pytest

from jobmonitor.testing.server import Answer, Server
from tests.health.kit import DEGRADED, healths, heard, run, watch
from tests.kit.board import Board

SILENCE = Answer(ending="reset")


@pytest.fixture
def hosts(any_project, hook):
    """Three boards, each on a host of its own."""
    with ExitStack() as stack:
        made = {name: Board(stack.enter_context(Server()), name=name) for name in "abc"}
        watch(any_project, hook, **{name: host.greenhouse() for name, host in made.items()})
        run(any_project)
        yield made


def test_an_outage_is_one_alert_and_we_catch_up(any_project, hosts, hook, mail):
    project = any_project
    project.configure(channels={"mail": mail.channel})
    for host in hosts.values():
        host.faults["api"] = SILENCE
    hook.stop()
    for _ in range(7):
        assert len(run(project, "--due", after="35m", code=DEGRADED)) == 3  # No back-off.
    assert set(healths(project).values()) == {"failing"}
    assert "Offline" in project.cli("status").output
    hook.start()
    for host in hosts.values():
        host.faults.clear()
    hosts["c"].open(7)
    run(project, "a", "--no-send", after="1m")
    assert {each["source"] for each in run(project, "--due", after=0)} == {"b", "c"}
    assert heard(hook) == [("monitor_offline", None), ("added", "Engineer 7")]
    assert [message["Subject"] for message in mail.messages] == ["jobmonitor has been offline"]
    assert "Offline" not in project.cli("status").output


def test_dead_hosts_beside_a_live_one_are_broken(any_project, hosts, hook):
    for name in "ab":
        hosts[name].faults["api"] = SILENCE
    for _ in range(3):
        run(any_project, code=DEGRADED)
    assert sorted(heard(hook)) == [("source_broken", "a"), ("source_broken", "b")]
