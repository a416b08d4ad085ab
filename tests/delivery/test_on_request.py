"""What a user asks for: today's matches, digests before their time, and no silent new baseline."""

from pathlib import Path

from tests.kit.board import Board
from tests.kit.project import job


def test_a_new_user_is_told_of_open_matches_and_gets_them_once(any_project, server, mail):
    project, board = any_project, Board(server, 4)
    for key in (1, 2, 3):
        board.jobs[key]["title"] = f"Dyer {key}"
    rules = {"mine": {"title": "dyer", "digest": "08:00", "on": ["added", "deleted"]}}
    project.configure(
        sources={"acme": board.greenhouse()}, channels={"m": mail.channel}, alerts=rules
    )
    said = project.cli("run").stdout
    assert "Rule mine matches 3 open postings" in said
    assert "`jobmonitor rules send mine`" in said

    project.cli("rules", "send", "mine", "--limit", 1)
    mail.answer = "451 Try later"
    project.cli("rules", "send", "mine", code=4)
    mail.answer = "250 OK"
    project.cli("send", "--now")
    assert "Left out 3 already announced" in project.cli("rules", "send", "mine").stderr
    subjects = [message["Subject"] for message in mail.messages]
    assert subjects == ["Open: Dyer 3 at acme", "2 open postings at acme"]
    project.cli("rules", "send", "mine", "--again")
    assert mail.messages[-1]["Subject"] == "3 open postings at acme"

    board.open(5, 6)
    assert "Nothing new matches your rules (2 other postings)." in project.cli("run").stdout
    board.open(7, 8)
    board.jobs[8]["title"] = "Senior Dyer"
    said = project.cli("run").stdout
    assert "New: 1 posting (and 1 that your rules leave out)\n  Senior Dyer · acme · Lisbon" in said
    assert "Engineer" not in said
    assert len(mail.messages) == 3
    project.cli("run", "--flush-digests")
    assert mail.messages[-1]["Subject"] == "Daily digest: 1 new posting at acme"


def test_open_matches_leave_out_twins_and_closed_postings(project, board, hook):
    project.configure(alerts={"mine": {}})
    assert "no channel" in project.cli("rules", "send", "mine", code=2).stderr
    acme = board(project)
    project.observe("feed", {"twin": job("acme-old")})
    acme.post("gone")
    acme.close("gone")
    project.configure(channels={"hook": hook.channel})
    project.cli("rules", "send", "mine")
    assert [alert["posting"]["title"] for alert in hook.alerts] == ["Engineer acme-old"]
    assert "mine" in project.cli("rules", "send", "mein", code=2).stderr


def test_a_flushed_digest_is_not_sent_again_at_its_time(project, board, hook):
    project.configure(channels={"hook": hook.channel}, alerts={"daily": {"digest": "08:00"}})
    board(project).post("a")
    project.cli("send", "--flush-digests")
    assert len(hook.alerts) == 1
    project.clock.advance("1d")
    project.cli("send")
    assert len(hook.alerts) == 1


def test_existing_refuses_a_lost_database_and_creates_nothing(any_project, server):
    project = any_project
    project.configure(sources={"acme": Board(server).greenhouse()})
    before = list(project.folder.rglob("*"))
    for _ in range(2):
        assert "is missing or empty" in project.cli("run", "--existing", code=2).stderr
    assert list(project.folder.rglob("*")) == before
    if "://" not in project.database:
        Path(project.database).touch()  # As a failed download leaves it.
        project.cli("run", "--existing", code=2)
    project.cli("run")
    assert not project.json("run", "--existing")[0]["baseline"]
