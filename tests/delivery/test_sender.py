"""The outbox's promises, on both databases, against real servers."""

import re
import threading

import pytest

from jobmonitor.delivery.sender import send_due
from jobmonitor.store.alerts.outbox import channel_states
from tests.kit.mail import text_of


def test_a_run_is_one_message_on_each_channel_and_goes_once(project, board, mail, hook):
    project.configure(channels={"mail": mail.channel, "hook": hook.channel})
    board(project).post("a", "b", company="Acme", locations=("Berlin",))
    assert "Sent 4 alerts." in project.cli("send").stderr
    assert "Nothing is due." in project.cli("send", "--now").stderr
    (message,) = mail.messages
    assert message["Subject"] == "2 new postings at Acme"
    for kind in ("plain", "html"):
        for part in ("Engineer a", "Acme", "Berlin", "https://jobs.example/b"):
            assert part in text_of(message, kind)
    assert len(hook.requests) == 1
    assert [(a["kind"], a["source"], a["posting"]["id"]) for a in hook.alerts] == [
        ("added", "acme", "a"),
        ("added", "acme", "b"),
    ]
    rows = project.json("outbox")
    assert {(r["status"], r["attempts"], r["sent_at"]) for r in rows} == {
        ("sent", 1, "2026-03-02T09:00:00Z")
    }
    assert rows[0]["title"] == "Engineer a"


def statuses(project):
    return [row["status"] for row in project.json("outbox")]


def titles(hook):
    return [alert["posting"]["title"] for alert in hook.alerts if alert["posting"]]


def keys(hook):
    return {request.headers["Idempotency-Key"] for request in hook.requests}


def refusing(word, status):
    return lambda request: status if word.encode() in request.body else 200


def test_mail_waits_for_its_server_while_the_other_channel_is_served(project, board, mail, hook):
    project.configure(channels={"mail": mail.channel, "hook": hook.channel})
    mail.stop()
    board(project).post("a")
    assert "the connection was refused" in project.cli("send", code=4).stderr
    assert (statuses(project), titles(hook)) == (["pending", "sent"], ["Engineer a"])
    mail.start()
    project.cli("send", code=4)
    assert not mail.messages, "it is still backing off"
    project.clock.advance("30s")
    project.cli("send")
    assert (len(mail.messages), titles(hook)) == (1, ["Engineer a"])


def test_a_channel_down_for_a_week_loses_nothing_and_blocks_nothing(project, board, mail, hook):
    project.configure(channels={"mail": mail.channel, "hook": hook.channel})
    acme = board(project)
    mail.stop()
    expected = []
    for turn in range(14):
        acme.post(f"n{turn:02}")
        expected.append(f"Engineer n{turn:02}")
        assert send_due(project.config, project.store).undelivered == len(expected)
        assert titles(hook) == expected
        project.clock.advance("12h")
    assert "Channel mail began failing 7d ago and has 14 alerts" in project.cli("status").stdout
    mail.start()
    project.cli("send")
    assert re.findall(r"Engineer \w+", "".join(mail.texts)) == expected
    assert len(mail.messages) == 2, "the message that was fixed, and one for all behind it"
    health = [(a["kind"], a["health"]["channel"]) for a in hook.alerts if a["health"]]
    assert health == [("channel_broken", "mail"), ("channel_recovered", "mail")]
    assert "Channel" not in project.cli("status").stdout


@pytest.mark.parametrize("status", [500, 503])
def test_a_resend_has_the_same_id_and_members(project, board, hook, status):
    project.configure(channels={"hook": hook.channel})
    acme = board(project)
    acme.post("earlier")
    project.cli("send")
    hook.requests.clear()
    hook.answer = status
    acme.post("a", "b")
    for _ in range(8):
        project.clock.advance("1s")
        project.cli("send", "--now", code=4)
    assert len({request.body for request in hook.requests}) == len(keys(hook)) == 1
    acme.post("c")
    hook.answer = 200
    project.cli("send", "--now")
    assert hook.requests[8].body == hook.requests[0].body
    assert titles(hook) == ["Engineer earlier", "Engineer a", "Engineer b", "Engineer c"]


def test_a_dead_channel_is_tried_once_a_pass(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    hook.answer = 503
    acme = board(project)
    for turn in range(1, 4):
        acme.post(f"n{turn}")
        project.cli("send", "--now", code=4)
        assert len(hook.requests) == turn
    assert all("503" in row["last_error"] for row in project.json("outbox"))


def test_channels_are_served_at_the_same_time(project, board, hook):
    project.configure(channels={"one": hook.channel, "two": hook.channel})
    both = threading.Barrier(2, timeout=10)
    hook.answer = lambda _: 200 + both.wait()
    board(project).post("a")
    project.cli("send")
    assert len(hook.accepted) == 2


def test_a_refused_alert_does_not_sink_the_others(any_project, board, hook):
    project = any_project
    project.configure(channels={"hook": hook.channel})
    hook.answer = refusing("poison", 422)
    board(project).post("a", "b", "poison", "c", "d")
    assert "1 alert refused for good" in project.cli("send", code=4).stderr
    assert statuses(project) == ["sent", "sent", "failed", "sent", "sent"]
    assert titles(hook) == [f"Engineer {key}" for key in "abcd"]
    project.cli("send", "--now")
    assert "refused for good" in project.cli("status").stdout
    hook.answer = 200
    project.cli("outbox", "retry")
    project.cli("send")
    assert titles(hook)[4:] == ["Engineer poison"]


def test_an_alert_that_crashes_the_receiver_is_set_apart(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    hook.answer = refusing("poison", 500)
    acme = board(project)
    acme.post("a", "poison", "b")
    for _ in range(4):
        project.cli("send", code=4)
        project.clock.advance("30m")
    acme.post("c")
    for _ in range(8):
        project.cli("send", code=4)
        project.clock.advance("30m")
    assert sorted(titles(hook)) == ["Engineer a", "Engineer b", "Engineer c"]
    assert statuses(project) == ["sent", "pending", "sent", "sent"]
    assert channel_states(project.store)["hook"].failures == 0


@pytest.mark.parametrize("retry_after", ["120", "Mon, 02 Mar 2026 09:02:00 GMT"])
def test_retry_after_binds_even_send_now(project, board, hook, retry_after):
    project.configure(channels={"hook": hook.channel})
    hook.answer = 429, {"Retry-After": retry_after}
    board(project).post("a")
    project.cli("send", code=4)
    hook.answer = 200
    project.clock.advance("119s")
    project.cli("outbox", "retry")
    assert "asked us to wait 1s more" in project.cli("send", "--now", code=4).stderr
    project.clock.advance("1s")
    project.cli("send")
    assert len(hook.requests) == 2


def test_an_opening_that_closed_meanwhile_is_dropped(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    acme = board(project)
    hook.stop()
    acme.post("gone", "stays")
    project.cli("send", code=4)
    acme.close("gone")
    hook.start()
    project.cli("send")
    assert (statuses(project), titles(hook)) == (["dropped", "sent"], ["Engineer stays"])


def test_an_opening_is_sent_while_its_twin_is_open(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    acme, feed = board(project), board(project, "feed")
    acme.post("101")
    feed.post("101", title="Acme is hiring")
    acme.close("101")
    project.cli("send")
    assert titles(hook) == ["Engineer 101"]


def test_one_that_closed_and_reopened_meanwhile_is_told_once(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    acme = board(project)
    acme.post("a")
    acme.close("a")
    acme.post("a")
    project.cli("send")
    assert [alert["kind"] for alert in hook.alerts] == ["restored"]


def test_drop_and_retry(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    board(project).post("a", "b")
    assert "Say which" in project.cli("outbox", "drop", code=2).stderr
    assert 'did you mean "hook"' in project.cli("outbox", "drop", "--channel", "hok", code=2).stderr
    project.cli("outbox", "drop", 1)
    project.cli("send")
    assert titles(hook) == ["Engineer b"]
    assert "Left alone" in project.cli("outbox", "retry", 1, 2, code=2).stderr
    project.cli("send")
    assert titles(hook) == ["Engineer b", "Engineer a"]


def test_alerts_of_a_removed_channel_wait_for_a_decision(project, board, hook):
    project.configure(channels={"old": hook.channel})
    board(project).post("a")
    project.tables["channels"] = {}
    project.configure(channels={"new": hook.channel})
    assert "outbox drop --channel old" in project.cli("send", code=4).stderr
    project.cli("outbox", "drop", "--channel", "old")
    project.cli("send")
    assert not hook.requests


def test_many_sources_cost_one_request_and_no_heavy_import(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    for number in range(5):
        board(project, f"s{number}").post(f"n{number}")
    imports = project.spawn("send", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert (len(hook.requests), len(hook.alerts)) == (1, 5)
    assert "sqlalchemy" in imports
    assert not re.findall(r"\| +(jinja2|apprise|smtplib|scrapy|rich)$", imports, re.M)
