"""The home page, and marks made in the dashboard."""

import pytest

from jobmonitor.core.postings.content import Salary
from tests.kit.project import job
from tests.web import scenes

NEW = "#new .title"


class Board:
    def __init__(self, project, name="acme"):
        self.project, self.name, self.jobs = project, name, {"old": job("old", title="Old Baker")}
        project.configure(sources={name: scenes.board(name)})
        self.look()

    def look(self, after="1h", times=1):
        for _ in range(times):
            self.project.clock.advance(after)
            self.project.observe(self.name, self.jobs)

    def open(self, *titles, after="1h", **fields):
        self.jobs |= {title: job(title, title=title, **fields) for title in titles}
        self.look(after)


def test_the_inbox_holds_what_matches_any_rule_and_opened_since_the_last_visit(any_project, reader):
    any_project.configure(alerts={"bread": {"title": "baker"}, "pipes": {"title": "plumber"}})
    board, site = Board(any_project), reader(any_project)
    board.open("Baker", "Plumber", "Nurse")
    assert sorted(site.texts("/", NEW)) == ["Baker", "Plumber"]
    assert site.texts("/", "#earlier .title") == ["Old Baker"]
    board.open("Night Baker", after="5m")
    assert len(site.texts("/", NEW)) == 3
    board.open("Head Baker", "Cook")
    assert site.texts("/", NEW) == ["Head Baker"]
    assert site.texts("/", "#new header p") == ["1 opened since you last looked, 60 min ago"]
    listed = site.page("/").css("#new header a::attr(href)").get()
    assert site.texts(listed, "#found .title") == ["Head Baker"]
    board.look()
    assert site.texts("/", NEW) == []


def test_a_run_that_began_before_the_last_look_is_still_new(project, reader, clock):
    board, site = Board(project), reader(project)
    clock.advance("2h")
    site.get("/")
    board.open("Baker", after=-600)
    clock.advance("2h")
    assert site.texts("/", NEW) == ["Baker"]


@pytest.mark.parametrize("value", ["", "x", "1.2.3", "9999.1.9999.1", "².1.1.1"])
def test_a_cookie_that_makes_no_sense_is_a_first_visit(project, reader, value):
    Board(project).open("Baker")
    site = reader(project)
    site.client.set_cookie(site.get("/").headers["Set-Cookie"].partition("=")[0], value)
    assert site.texts("/", NEW) == ["Baker"]


def test_marking_all_as_seen_holds_for_every_browser_and_spares_later_jobs(project, editor, reader):
    board, site = Board(project), editor(project)
    board.open("Baker")
    up_to = site.page("/").css("[name=up_to]::attr(value)").get()
    board.open("Plumber", after="1m")
    site.post("/seen", {"up_to": up_to})
    assert site.texts("/", NEW) == reader(project).texts("/", NEW) == ["Plumber"]


def test_a_rule_that_cannot_be_applied_is_named_and_the_page_stays(project, reader):
    Board(project)
    project.configure(alerts={"mine": {"near": "Xyzzyville 5km"}})
    assert "Xyzzyville" in reader(project).texts("/", "#new .empty")[0]


def test_the_inbox_tells_when_a_followed_job_closes_or_its_pay_changes(any_project, editor):
    board, site = Board(any_project), editor(any_project)
    board.open("Baker", "Cook", "Nurse", "Plumber", salary=Salary(5_000_000, None, "EUR", "year"))
    for key in ("Baker", "Cook", "Nurse"):
        site.post("/marks/set", {"source": "acme", "id": key, "mark": "applied"})
    del board.jobs["Baker"], board.jobs["Plumber"]
    board.jobs["Nurse"] |= {"description": "Reworded."}
    board.open("Cook", salary=Salary(6_000_000, None, "EUR", "year"))
    assert site.texts("/", "#updates .title") == ["Cook"]
    board.look()
    assert site.texts("/", "#updates .title") == ["Baker", "Cook"]
    closed, paid = site.texts("/", ".update")
    assert closed.startswith("Closed")
    assert paid == "Pay changed: from 50,000 EUR a year → from 60,000 EUR a year"
    any_project.clock.advance("1m")
    site.post("/marks/set", {"source": "acme", "id": "Baker", "mark": "rejected"})
    assert site.texts("/", "#updates .title") == ["Cook"]


def test_each_stage_has_a_page_and_a_note_outlives_a_stale_tab(project, editor):
    board, site = Board(project), editor(project)
    board.open("Baker")
    baker = {"source": "acme", "id": "Baker"}
    site.post("/marks/set", baker | {"mark": "saved", "note": "Ask\r\nAnn", "note_shown": ""})
    site.post("/marks/set", baker | {"mark": "interviewing", "note": "", "note_shown": ""})
    assert site.texts("/marks?mark=interviewing", ".title, .note") == ["Baker", "Ask Ann"]
    assert site.texts("/marks", ".tabs [aria-current]") == ["Interviewing 1"]
    assert site.texts("/marks?mark=saved", ".title") == []


def test_a_refused_note_is_kept_and_nothing_is_marked(project, editor):
    Board(project)
    site, fields = editor(project), {"source": "acme", "id": "old", "mark": "saved"}
    page = site.post("/marks/set", fields | {"note": "x" * 2_001}, 400)
    assert page.css("textarea::text").get() == "x" * 2_001
    assert "shorten it" in page.css(".notice").get()
    site.post("/marks/set", fields | {"id": "nothing"}, 404)
    site.post("/marks/set", fields | {"mark": "liked"}, 400)
    site.post("/marks/set", {"mark": "saved"}, 400)
    assert project.json("jobs", "--mark", "saved") == []


def test_a_dashboard_that_only_reads_shows_marks_and_names_the_command(project, reader):
    Board(project)
    project.cli("mark", "acme:old", "saved", "--note", "Ask Ann")
    site = reader(project)
    for url in ("/", "/jobs", "/marks", "/posting?source=acme&id=old"):
        assert site.texts(url, ".note") == ["Ask Ann"]
        assert not site.page(url).css("form[method=post]")
    assert "jobmonitor mark" in site.texts("/posting?source=acme&id=old", "#mark")[0]
    assert site.client.post("/marks/set").status_code == 405
