"""The outbox's promises, on both databases, against real servers."""

from tests.kit.mail import text_of


def test_a_run_is_one_message_on_each_channel_and_goes_once(any_project, board, mail, hook):
    any_project.configure(channels={"mail": mail.channel, "hook": hook.channel})
    board(any_project).post("a", "b", company="Acme", locations=("Berlin",))
    assert "Sent 4 alerts." in any_project.cli("send").stderr
    assert "Nothing is due." in any_project.cli("send", "--now").stderr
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
    rows = any_project.json("outbox")
    assert {(r["status"], r["attempts"], r["sent_at"]) for r in rows} == {
        ("sent", 1, "2026-03-02T09:00:00Z")
    }
    assert rows[0]["title"] == "Engineer a"
