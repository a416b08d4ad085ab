"""Our own outage is told from the boards', and told once."""

import errno
import socket
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from jobmonitor.services.rounds import choose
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


def test_dead_hosts_are_broken_in_whatever_order_the_live_one_answers(any_project, hosts, hook):
    for name in "ab":
        hosts[name].faults["api"] = SILENCE
    for order in ("abc", "cab", "abc"):
        any_project.clock.advance("30m")
        for name in order:
            run(any_project, name, "--no-send", after=0, code=0 if name == "c" else DEGRADED)
    assert [alert[1:] for alert in any_project.alerts()] == [
        ("source_broken", "a"),
        ("source_broken", "b"),
    ]


@pytest.fixture
def one_host(any_project, server, hook):
    """Three boards on one host, which is known by name as a vendor's is."""
    made = {name: Board(server, name=name) for name in "abc"}
    origin = server.origin.replace("127.0.0.1", "localhost")
    watch(any_project, hook, **{name: b.greenhouse(origin=origin) for name, b in made.items()})
    run(any_project)
    return made


@contextmanager
def lookups_fail(code, only="localhost"):
    """As the system's resolver fails. The webhook, which has an address, still works."""
    real = socket.getaddrinfo

    def look_up(name, *args, **options):
        if name == only:
            raise socket.gaierror(code, "No lookup")
        return real(name, *args, **options)

    with patch("socket.getaddrinfo", look_up):
        yield


@contextmanager
def no_route(port):
    real = socket.socket.connect_ex

    def connect(self, address):
        return errno.ENETUNREACH if address[1] == port else real(self, address)

    with patch("socket.socket.connect_ex", connect):
        yield


@pytest.mark.parametrize(
    ("fault", "names", "cause"),
    [
        ("route", "a", "this machine has no network route"),
        (socket.EAI_AGAIN, "a", "no name service answered"),
        (socket.EAI_NONAME, "abc", "the name localhost was not found"),
    ],
)
@pytest.mark.slow
def test_one_host_is_enough_to_show_an_outage(
    any_project, one_host, server, hook, fault, names, cause
):
    port = int(server.origin.rpartition(":")[2])
    with no_route(port) if fault == "route" else lookups_fail(fault):
        for _ in range(5):
            run(any_project, *names, code=DEGRADED)
    assert cause in hook.alerts[0]["health"]["reasons"][0]["message"]
    one_host["a"].open(7)
    run(any_project)
    assert heard(hook) == [("monitor_offline", None), ("added", "Engineer 7")]


def test_a_lone_name_that_is_gone_is_broken(any_project, one_host, hook):
    with lookups_fail(socket.EAI_NONAME):
        for _ in range(3):
            run(any_project, "a", code=DEGRADED)
    assert heard(hook) == [("source_broken", "a")]


def test_a_host_that_turns_every_source_away_is_one_message(any_project, one_host, hook):
    for board in one_host.values():
        board.faults["api"] = SILENCE
    for _ in range(3):
        run(any_project, code=DEGRADED)
    assert len(hook.accepted) == 1
    assert sorted(heard(hook)) == [("source_broken", name) for name in "abc"]


def test_early_retries_do_not_blame_us_for_one_boards_name_service(project, server, board, hook):
    named = Board(server, name="named").greenhouse(
        origin=server.origin.replace("127.0.0.1", "localhost")
    )
    watch(project, hook, acme=board.greenhouse(), named=named)
    run(project)
    with lookups_fail(socket.EAI_AGAIN):
        for _ in range(14):
            project.clock.advance("10m")
            if due := choose(project.workspace, (), due=True):
                project.crawl(*(source.name for source in due))
    project.cli("send")
    assert heard(hook) == [("source_broken", "named")]
