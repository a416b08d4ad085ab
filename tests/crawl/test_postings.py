"""What becomes of single postings when the board as a whole is fine."""

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed

SHELL = "<html><body><h1>Sorry</h1><main>This job is no longer available.</main></body></html>"
SELECTORS = {"title": "h1", "description": "main"}


def test_a_row_with_an_id_and_no_title_fails_alone(project, board, watch):
    board.open(*range(7, 29))
    watch(board.greenhouse())
    board.jobs[3]["title"] = ""
    run = project.look()
    assert (run["outcome"], changed(run)) == ("complete", {"fetch_failed": 1, "unchanged": 27})
    assert "Engineer 3" in [job["title"] for job in project.json("jobs")]


@pytest.mark.parametrize("detail", [True, SELECTORS], ids=["markup", "selectors"])
@pytest.mark.parametrize(
    "fault",
    [
        Answer(status=404),
        Answer(status=500),
        "<html><head><title>Just a moment...</title></head></html>",
        SHELL,
        Answer(status=302, headers={"Location": "/acme/job?id=99"}),
    ],
    ids=["404", "500", "challenge", "shell", "another posting"],
)
def test_a_failed_detail_keeps_its_content(project, board, watch, detail, fault):
    watch(board.site(detail=detail))
    board.faults["job 2"] = fault
    board.faults["job 99"] = board.job(1).replace("Engineer 1", "Head Chef")
    run = project.look("25h")
    assert (run["outcome"], changed(run)) == ("complete", {"fetch_failed": 1, "unchanged": 5})
    kept = next(job for job in project.json("jobs") if job["id"] == board.key(2))
    assert (kept["state"], kept["title"], kept["description"]) == (
        "active",
        "Engineer 2",
        "Work 2.",
    )
    assert kept["last_refreshed"] < kept["last_seen"]
    assert list(project.json("runs")[-1]["evidence"]["failed_details"]) == [board.key(2)]


def test_a_new_posting_whose_page_keeps_failing_is_announced_from_its_row(project, board, watch):
    watch(board.site(detail=True))
    board.open(7)
    board.faults["job 7"] = Answer(status=500)
    project.look()
    project.look()
    assert project.alerts() == []
    project.look()
    board.faults.clear()
    assert changed(project.look()) == {"unchanged": 7}
    assert project.alerts() == [("hook", "added", board.key(7))]
    assert all(job["description"] for job in project.json("jobs"))


@pytest.mark.parametrize("detail", [True, SELECTORS], ids=["markup", "selectors"])
def test_alarming_words_in_a_live_posting_are_just_words(project, board, watch, detail):
    watch(board.site(detail=detail))
    board.open(7)
    text = "Just a moment: captcha, access denied, this position has been filled."
    board.jobs[7] |= {"title": "Captcha Engineer", "text": text}
    assert changed(project.look()) == {"added": 1, "unchanged": 6}


def test_a_posting_missing_for_one_run_alerts_neither_way(project, board, watch):
    project.configure(alerts={"all": {"on": ["added", "restored", "modified", "deleted"]}})
    watch(board.greenhouse())
    board.close(1)
    assert changed(project.look()) == {"pending_delete": 1, "unchanged": 5}
    board.open(1)
    assert changed(project.look()) == {"unchanged": 6}
    assert project.alerts() == []


@pytest.mark.parametrize("left", [1, 0])
def test_a_collapse_is_held_and_then_believed(project, board, watch, left):
    board.open(*range(7, 501))
    watch(board.greenhouse())
    board.close(*range(left + 1, 501))
    project.look()
    assert changed(project.look("23h"))["still_absent"] == 500 - left
    assert "jobmonitor accept acme" in project.cli("status").stdout
    assert changed(project.look("1h"))["deleted"] == 500 - left


def test_accept_confirms_a_collapse(project, board, watch):
    watch(board.greenhouse())
    board.jobs.clear()
    project.look()
    project.look()
    project.cli("accept", "acme")
    assert set(project.states().values()) == {"deleted"}


class TestUnchangedPages:
    """The shortcuts for a page that has not changed weaken no verdict."""

    @pytest.fixture(params=["etag", "same body"])
    def shortcut(self, request, board):
        plain = board.server.routes["/acme"]

        def tagged(asked):
            body = plain(asked)
            tag = f'"{hash(body)}"'
            if asked.headers["If-None-Match"] == tag:
                return Answer(status=304, headers={"ETag": tag})
            return Answer(body, headers={"ETag": tag})

        if request.param == "etag":
            board.server.routes["/acme"] = tagged
        return 304 if request.param == "etag" else 200

    def test_an_unchanged_page_confirms_a_closing(self, project, board, watch, shortcut):
        watch(board.site())
        board.close(1)
        project.look()
        assert changed(project.look()) == {"deleted": 1, "unchanged": 5}
        latest = project.json("runs")[-1]
        assert latest["evidence"]["pages"][0]["status"] == shortcut
        assert {job["last_seen"] for job in project.json("jobs")} == {latest["started_at"]}

    def test_a_repeated_broken_page_stays_degraded(self, project, board, watch, shortcut):
        watch(board.site())
        board.faults["page 1"] = lambda body: body.replace('"jobs"', '"roles"')
        assert [project.look()["outcome"] for _ in range(3)] == ["degraded"] * 3

    def test_a_repeated_partial_page_stays_partial(self, project, board, watch, shortcut):
        board.shows_total = True
        watch(board.site())
        board.faults["page 1"] = lambda body: body.replace("6 jobs", "7 jobs")
        assert [project.look()["outcome"] for _ in range(3)] == ["partial"] * 3

    def test_changed_selectors_are_applied_silently(self, project, board, watch, shortcut):
        project.configure(alerts={"all": {"on": ["added", "modified"]}})
        watch(board.site(fields={"title": "h3", "url": "a::attr(href)"}))
        project.configure(sources={"acme": board.site()})
        assert changed(project.look()) == {"unchanged": 6}
        assert [job["locations"] for job in project.json("jobs")] == [["Lisbon"]] * 6
        assert project.alerts() == []

    def test_details_that_come_due_are_fetched(self, project, board, watch, shortcut):
        watch(board.site(detail=True, detail_refresh="1h"))
        board.jobs[1]["text"] = "Other work."
        assert project.look("30m")["requests"] == 1
        assert changed(project.look("30m")) == {"modified": 1, "unchanged": 5}

    def test_a_server_stuck_on_304_is_asked_afresh_within_a_day(self, project, board, watch):
        board.server.routes["/acme"] = lambda asked: Answer(
            b"" if asked.headers["If-None-Match"] else board.page(1),
            304 if asked.headers["If-None-Match"] else 200,
            {"ETag": '"always"'},
        )
        watch(board.site())
        board.open(7)
        assert [project.look("13h")["listed"] for _ in range(2)] == [6, 7]

    @pytest.mark.parametrize(("second", "trusted"), [("09", True), ("10", False)])
    def test_a_date_is_trusted_once_its_second_is_over(
        self, project, board, watch, second, trusted
    ):
        stamp = "Mon, 02 Mar 2026 09:00:{} GMT".format
        headers = {"Last-Modified": stamp(second), "Date": stamp("10")}
        board.faults["page 1"] = lambda body: Answer(body, headers=headers)
        watch(board.site())
        project.look()
        assert ("If-Modified-Since" in board.server.asked[-1].headers) == trusted
