"""Word of sources that break and recover."""

import pytest

from tests.kit.project import HOOK


def fail(project, source="acme", times=1, reason="http_error"):
    for _ in range(times):
        project.observe(source, {}, [reason])


def kinds(project):
    return [kind for _, kind, _ in project.alerts()]


def test_one_alert_a_weekly_reminder_and_one_recovery(project, board, hook, mail):
    quiet = HOOK | {"health": False}
    project.configure(channels={"hook": hook.channel, "mail": mail.channel, "quiet": quiet})
    acme = board(project)
    for _ in range(12):
        project.clock.advance("1d")
        fail(project)
        project.cli("send")
    acme.look()
    acme.look()
    project.cli("send")
    assert [message["Subject"] for message in mail.messages] == [
        "Source acme is broken",
        "Source acme is still broken",
        "Source acme works again",
    ]
    assert "Last complete look: 2026-03-02 09:00 UTC." in mail.texts[0]
    told = [(a["kind"], a["posting"], a["health"]["unhealthy_runs"]) for a in hook.alerts]
    assert told == [
        ("source_broken", None, 3),
        ("source_broken", None, 10),
        ("source_recovered", None, 0),
    ]
    (reason,) = hook.alerts[0]["health"]["reasons"]
    assert reason["message"] in mail.texts[0]


@pytest.mark.parametrize(
    ("reason", "told"), [("window", []), ("interrupted", []), ("total_mismatch", ["source_broken"])]
)
def test_which_runs_are_unhealthy(project, board, reason, told):
    project.configure(channels={"hook": HOOK})
    board(project)
    fail(project, times=4, reason=reason)
    assert kinds(project) == told


def test_a_flaky_source_says_nothing(project, board):
    project.configure(channels={"hook": HOOK})
    acme = board(project)
    for _ in range(3):
        fail(project, times=2)
        acme.look()
    assert not kinds(project)


def test_sources_that_break_in_one_round_make_one_message(project, mail):
    project.configure(channels={"mail": mail.channel})
    for _ in range(3):
        for number in range(8):
            fail(project, f"s{number}")
        project.cli("send")
        project.clock.advance("30m")
    assert [message["Subject"] for message in mail.messages] == ["8 sources broken"]


@pytest.mark.parametrize(("last_one", "subject"), [("fails", "3 sources"), ("works", "2 sources")])
def test_so_do_those_that_fall_due_one_by_one(project, mail, last_one, subject):
    project.configure(channels={"mail": mail.channel})
    for source in "abc":
        fail(project, source, times=2)
        project.clock.advance("5m")
    project.clock.advance("45m")
    for source in "abc":
        project.observe(source, {}, [] if (source, last_one) == ("c", "works") else ["http_error"])
        project.cli("send")
        project.clock.advance("5m")
    project.clock.advance("5m")
    project.cli("send")
    assert [message["Subject"] for message in mail.messages] == [f"{subject} broken"]
