import json

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.project import changed, codes


def test_a_new_posting_is_mailed_once_and_a_closing_takes_two_misses(any_project, board, mail):
    project = any_project
    project.configure(sources={"acme": board.greenhouse()}, channels={"mail": mail.channel})
    assert "Baseline: 6 postings" in project.cli("run").stdout
    assert mail.messages == []

    board.open(7)
    board.close(1)
    project.clock.advance("30m")
    shown = project.cli("run").stdout
    assert "New: 1 posting\n  Engineer 7 · acme · Lisbon · https://acme.example/jobs/7" in shown
    assert project.states()["1"] == "pending_delete"

    project.clock.advance("30m")
    assert "Nothing new." in project.cli("run").stdout
    assert project.states()["1"] == "deleted"
    (message,) = mail.messages
    assert "https://acme.example/jobs/7" in message.get_body(("plain",)).get_content()


def test_pages_and_details_are_read(project, board, watch):
    board.page_size, board.shows_total = 4, True
    run = watch(board.site(detail=True))
    assert (run["listed"], run["declared_total"], run["requests"]) == (6, 6, 8)
    first = next(job for job in project.json("jobs") if job["id"] == board.key(1))
    assert (first["title"], first["locations"]) == ("Engineer 1", ["Lisbon"])
    assert (first["description"], first["url"]) == ("Work 1.", board.key(1))
    (stored,) = project.json("runs")
    assert [(p["status"], p["rows"]) for p in stored["evidence"]["pages"]] == [(200, 4), (200, 2)]


def test_details_are_fetched_when_new_changed_or_old_and_new_ones_come_first(project, board, watch):
    watch(board.site(detail=True, max_details=6))
    assert project.look()["requests"] == 1

    board.jobs[2]["title"] = "Senior Engineer 2"
    board.open(7)
    run = project.look()
    assert (run["requests"], changed(run)) == (3, {"added": 1, "modified": 1, "unchanged": 5})

    board.open(8, 9)
    board.server.asked.clear()
    run = project.look("25h")
    assert (run["requests"], changed(run)) == (7, {"added": 2, "unchanged": 7})
    # Nine were due and six allowed: the two new ones, though listed last, and the four oldest.
    assert set(board.server.targets[1:]) == {f"/acme/job?id={key}" for key in (8, 9, 1, 3, 4, 5)}


def test_a_baseline_with_details_put_off_never_alerts_on_them(project, board, watch):
    watch(board.site(detail=True, max_details=2))
    for _ in range(2):
        assert changed(project.look()) == {"unchanged": 6}
    assert all(job["description"] for job in project.json("jobs"))
    assert project.alerts() == []


def test_one_crawl_serves_many_sources_of_several_kinds(project, server):
    boards = [Board(server, 3, f"c{number}") for number in range(20)]
    sources = {b.name: b.site() if at % 2 else b.greenhouse() for at, b in enumerate(boards)}
    project.configure(sources=sources)
    boards[4].faults["api"] = Answer(status=500)
    runs = project.json("run", code=3)
    assert [run["source"] for run in runs] == list(sources)
    assert [run["source"] for run in runs if not run["discovery_complete"]] == ["c4"]
    assert [asked.path for asked in server.asked].count("/robots.txt") == 1
    assert len(project.json("jobs")) == 57


def test_a_window_is_partial_healthy_and_closes_nothing(project, board, hook):
    board.page_size = 2
    project.configure(sources={"acme": board.site(max_pages=2)}, channels={"hook": hook.channel})
    assert codes(project.look()) == ["window"]
    board.close(1)
    for _ in range(4):
        assert project.look()["outcome"] == "partial"
    assert set(project.states().values()) == {"active"}
    assert project.alerts() == [("hook", "added", board.key(5))]
    assert project.json("status")[0]["health"] == "healthy"


def test_due_keeps_to_the_interval_and_paused_sources_rest(project, board):
    project.configure(sources={"acme": board.greenhouse(), "idle": board.site(paused=True)})
    assert [run["source"] for run in project.json("run", "--due")] == ["acme"]
    project.clock.advance("20m")
    assert project.json("run", "--due") == []
    project.clock.advance("10m")
    assert len(project.json("run", "--due")) == 1


def test_an_undelivered_alert_is_exit_4_and_no_send_only_queues(project, board, hook):
    project.configure(sources={"acme": board.greenhouse()}, channels={"hook": hook.channel})
    project.cli("run")
    board.open(7)
    project.cli("run", "--no-send")
    assert hook.requests == []
    hook.answer = 503
    project.cli("run", code=4)
    hook.answer = 200
    project.cli("send", "--now")
    assert [alert["posting"]["id"] for alert in hook.alerts] == ["7"]


def test_a_change_of_address_starts_a_silent_baseline(project, board, server, watch):
    watch(board.greenhouse())
    other = Board(server, 0, "other")
    other.open(5, 6, 7, 8)
    project.configure(
        sources={"acme": other.greenhouse()}, alerts={"all": {"on": ["added", "deleted"]}}
    )
    assert project.look()["baseline"]
    assert changed(project.look()) == {"deleted": 4, "unchanged": 4}
    assert project.alerts() == []


class TestScrapyCrawl:
    def test_it_records_queues_exports_and_does_not_send(self, project, board, hook):
        project.configure(sources={"acme": board.greenhouse()}, channels={"hook": hook.channel})
        project.look("0s")
        board.open(7)
        words = ("crawl", "greenhouse", "-a", "source=acme", "-O", "items.json")
        log = project.spawn(*words, module="scrapy").stderr
        assert project.alerts() == [("hook", "added", "7")]
        assert hook.requests == []
        inventory, *details = json.loads((project.folder / "items.json").read_text())
        assert inventory["ids"] == [detail["id"] for detail in details] == list("1234567")
        assert not [line for line in log.splitlines() if "WARNING" in line or "ERROR" in line]
        assert "listening" not in log.lower()

    def test_a_board_needs_no_config_and_degraded_is_exit_3(self, project, board):
        project.path.unlink()
        board.faults["api"] = Answer(status=404)
        words = ("-a", "board=acme", "-a", f"origin={board.server.origin}", "-a", "delay=0s")
        project.spawn("crawl", "greenhouse", *words, module="scrapy", code=3)
        project.configure()
        (run,) = project.json("runs")
        assert (run["source"], codes(run)) == ("greenhouse:acme", ["not_found"])

    @pytest.mark.parametrize(
        ("words", "complaint"),
        [
            (("greenhouse", "-a", "source=acne"), 'did you mean "acme"'),
            (("html", "-a", "source=acme"), "scrapy crawl greenhouse -a source=acme"),
            (("greenhose", "-a", "source=acme"), 'did you mean "greenhouse"'),
        ],
    )
    def test_bad_usage_is_a_plain_exit_2(self, project, board, words, complaint):
        project.configure(sources={"acme": board.greenhouse()})
        result = project.spawn("crawl", *words, module="scrapy", code=2)
        assert complaint in result.stderr
        assert "Traceback" not in result.stderr
