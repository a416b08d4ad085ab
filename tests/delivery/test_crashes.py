"""Senders that are killed, stopped, stalled or not alone."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, update

from jobmonitor.delivery import passes, webhook
from jobmonitor.delivery.sender import send_due
from jobmonitor.store import open_store
from jobmonitor.store.schema import outbox
from tests.kit.project import job


class Stall:
    """An answer that keeps the first request waiting."""

    def __init__(self):
        self.arrived, self.go_on = threading.Event(), threading.Event()

    def __call__(self, _):
        if not self.arrived.is_set():
            self.arrived.set()
            self.go_on.wait(60)
        return 200


@pytest.fixture
def stall(hook):
    hook.answer = Stall()
    yield hook.answer
    hook.answer.go_on.set()


def statuses(project):
    return {row["status"] for row in project.json("outbox")}


def test_a_killed_senders_message_goes_again_at_once_under_its_id(any_project, board, hook, stall):
    any_project.configure(channels={"hook": hook.channel})
    any_project.clock.now = time.time()  # As the other process's is.
    acme = board(any_project)
    acme.post("a", "b")
    with any_project.start("send") as sender:
        try:
            assert stall.arrived.wait(60)
            any_project.cli("send", "--now")
            assert len(hook.requests) == 1, "a live sender keeps its claim"
        finally:
            sender.kill()
            sender.communicate()  # On Windows, Python ends a moment after its launcher.
    assert statuses(any_project) == {"sending"}
    acme.post("c")
    any_project.cli("send")
    first, again, later = hook.requests
    assert again.body == first.body
    assert again.headers["Idempotency-Key"] == first.headers["Idempotency-Key"]
    assert [alert["posting"]["id"] for alert in later.json["alerts"]] == ["c"]
    assert statuses(any_project) == {"sent"}


def test_another_machines_claim_holds_until_it_expires(any_project, board, hook):
    any_project.configure(channels={"hook": hook.channel})
    board(any_project).post("a")
    store = any_project.store
    for seconds_left, requests in ((60, 0), (-1, 1)):
        with store.write() as conn:
            until = store.lease_time(conn) + seconds_left
            lease = {"lease_token": "t", "lease_holder": "elsewhere/1", "lease_until": until}
            conn.execute(update(outbox).values(status="sending", message_id="msg_1", **lease))
        any_project.cli("send")
        assert len(hook.requests) == requests


def test_senders_at_once_send_each_alert_once(any_project, board, hook, monkeypatch):
    monkeypatch.setattr(webhook, "LARGEST_BODY", 1)  # A message for each alert.
    any_project.configure(channels={"hook": hook.channel})
    board(any_project).post(*(f"n{number}" for number in range(30)))
    config, ready = any_project.config, threading.Barrier(3, timeout=30)

    def sender(_):
        with open_store(any_project.database, any_project.clock) as store:
            ready.wait()
            return send_due(config, store)

    with ThreadPoolExecutor(3) as pool:
        reports = list(pool.map(sender, range(3)))
    assert sorted(alert["id"] for alert in hook.alerts) == list(range(1, 31))
    assert sum(report.sent for report in reports) == 30
    assert not any(report.undelivered for report in reports)


def test_a_send_holds_no_transaction_and_can_be_stopped(project, board, hook, stall, monkeypatch):
    monkeypatch.setattr(passes, "GRACE", 0)
    project.configure(channels={"hook": hook.channel})
    acme, stop = board(project), threading.Event()
    acme.post("a")
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(send_due, project.config, project.store, stop=stop)
        assert stall.arrived.wait(30)
        acme.post("b")
        stop.set()
        assert running.result().undelivered == 2
    assert statuses(project) == {"pending"}
    project.cli("send")
    assert statuses(project) == {"sent"}


def test_a_server_that_never_answers_keeps_the_row(project, board, hook, stall):
    project.configure(channels={"hook": hook.channel | {"timeout": "0.1s"}})
    board(project).post("a")
    project.cli("send", code=4)
    (row,) = project.json("outbox")
    assert row["status"] == "pending"
    assert "in time" in row["last_error"] or "did not finish" in row["last_error"]


def test_a_reader_with_an_open_transaction_does_not_hold_up_a_send(any_project, board, hook):
    any_project.configure(channels={"hook": hook.channel})
    board(any_project).post("a")
    with any_project.store.read() as conn:
        conn.execute(outbox.select()).all()
        any_project.cli("send")
    assert statuses(any_project) == {"sent"}


def test_runs_of_one_source_at_once_alert_once(any_project, board, hook):
    any_project.configure(channels={"hook": hook.channel})
    postings = board(any_project).postings | {"a": job("a")}
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: any_project.observe("acme", postings), range(3)))
    any_project.cli("send")
    assert sum(run["changes"]["added"] for run in runs) == len(hook.alerts) == 1


def test_claims_and_sent_marks_are_flushed_to_disk(project, board, hook):
    project.configure(channels={"hook": hook.channel})
    board(project).post("a")
    levels = []

    @event.listens_for(project.store.engine, "before_cursor_execute")
    def note(_, cursor, statement, *__):
        if statement.startswith("UPDATE outbox"):
            levels.append(cursor.connection.execute("PRAGMA synchronous").fetchone()[0])

    assert send_due(project.config, project.store).sent == 1
    assert set(levels) == {2}, "FULL"
