"""The home page, and marks made in the dashboard."""

import pytest
from werkzeug.datastructures import MultiDict

from jobmonitor.core.postings.content import Salary
from jobmonitor.services import inbox
from jobmonitor.store import key_values, schema
from jobmonitor.store.postings import arrivals
from jobmonitor.store.postings.history import latest_change
from jobmonitor.store.postings.lists import pks_of
from tests.kit.project import HOOK, job
from tests.web import scenes
from tests.web.forms import said, sent_by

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


def row_of(page, title):
    """What the form in that job's row sends, as a browser would."""
    (row,) = page.xpath("//li[@class='entry'][.//a[@class='title'][.=$title]]", title=title)
    fields = MultiDict((f.attrib["name"], f.attrib["value"]) for f in row.css(".marking input"))
    for field in row.css("textarea"):
        fields[field.attrib["name"]] = field.css("::text").get("")
    return fields.to_dict(flat=False)


def marks(project):
    return {p["id"]: p["mark"] for p in project.json("jobs", "--state", "all") if p["mark"]}


def undo(site):
    return site.post("/undo", sent_by(site.page("/"), "/undo"))


def test_a_match_is_unread_until_it_is_opened_marked_or_dismissed(any_project, editor, reader):
    any_project.configure(alerts={"bread": {"title": "baker"}, "pipes": {"title": "plumber"}})
    board, site = Board(any_project), editor(any_project)
    board.open("Nurse", *(f"Baker {number}" for number in range(44)), "Plumber")
    first = site.page("/")
    assert site.texts("/", "#unread") == ["45"]
    site.get("/posting?source=acme&id=Plumber")
    site.post("/marks/set", row_of(first, "Baker 43") | {"mark": "saved"})
    site.post("/inbox/read", row_of(first, "Baker 42"))
    board.look("37m")
    site.get("/posting?source=acme&id=Baker 0", headers={"Sec-Purpose": "prefetch"})
    reader(any_project).get("/posting?source=acme&id=Baker 1")
    for browser in (site, editor(any_project), reader(any_project)):
        assert browser.texts("/", "#unread, #read") == ["42", "3"]
    # The next page of the first look skips none, though three have left the list since.
    assert len(site.texts(first.css("[rel=next]::attr(href)").get(), NEW)) == 20
    assert sorted(site.texts("/?show=read", NEW)) == ["Baker 42", "Baker 43", "Plumber"]
    site.post("/inbox/read", row_of(site.page("/?show=read"), "Plumber") | {"unread": "true"})
    assert site.texts("/", NEW)[0] == "Plumber"


def test_a_posting_that_is_edited_into_a_match_or_reopens_is_unread(any_project, editor):
    any_project.configure(alerts={"mine": {"title": "cook"}})
    board, site = Board(any_project), editor(any_project)
    board.open("Cook", "Porter")
    site.post("/inbox/read-all", sent_by(site.page("/"), "/inbox/read-all"))
    board.jobs["old"] |= {"title": "Old Cook"}
    board.jobs["Cook"] |= {"description": "Reworded."}
    board.look()
    assert site.texts("/", f"{NEW}, #new .reasons") == [
        "Old Cook",
        'Edited into a match. Matches mine: title has "cook".',
    ]
    board.jobs["old"] |= {"title": "Old Baker"}
    cook = board.jobs.pop("Cook")
    board.look(times=2)
    assert site.texts("/", "#unread, #read") == ["0", "0"]
    board.jobs["Cook"] = cook
    board.look()
    assert site.texts("/", NEW) == ["Cook"]


def test_the_inbox_follows_the_rules_and_remembers_what_was_read(project, editor):
    board, site = Board(project), editor(project)
    board.open("Baker", "Cook", "Nurse")
    site.get("/posting?source=acme&id=Cook")
    project.configure(alerts={"mine": {"title": "baker"}})
    assert site.texts("/", NEW) == ["Baker"]
    project.configure(alerts={"mine": {"title": ["baker", "cook", "nurse"]}})
    assert site.texts("/", NEW) == ["Nurse", "Baker"]


def test_a_job_that_states_what_the_rule_asks_comes_before_a_fresher_one(project, reader):
    project.configure(alerts={"mine": {"location": "Germany", "min_salary": "50000 EUR"}})
    board, pay = Board(project), Salary(6_000_000, 7_000_000, "EUR", "year")
    board.open("Stale", locations=("Berlin",), salary=pay)
    board.open("Stated", after="5d", locations=("Berlin",), salary=pay)
    board.open("Vague")
    site = reader(project)
    assert site.texts("/", NEW) == ["Stated", "Vague", "Stale"]
    assert "does not state its place or pay" in site.texts("/", "#new .reasons")[1]


def test_a_run_that_began_before_the_last_look_is_still_new(project, editor, clock):
    board, site = Board(project), editor(project)
    board.open("Cook")
    clock.advance("2h")
    site.post("/inbox/read-all", sent_by(site.page("/"), "/inbox/read-all"))
    board.open("Baker", after=-600)
    assert site.texts("/", NEW) == ["Baker"]


def test_marking_all_as_read_spares_later_jobs_and_can_be_undone(project, editor):
    board, site = Board(project), editor(project)
    board.open("Baker")
    form = sent_by(site.page("/"), "/inbox/read-all")
    board.open("Plumber", after="1m")
    site.get("/")
    site.post("/inbox/read-all", form)
    assert site.texts("/", NEW) == ["Plumber"]
    undo(site)
    assert site.texts("/", NEW) == ["Plumber", "Baker"]
    site.post("/inbox/read-all", {"up_to": "x"}, 400)
    site.get("/?cursor=1.2.3", 400)


def test_a_look_at_the_inbox_matches_only_what_is_new(project, reader, monkeypatch):
    project.configure(alerts={"mine": {"title": "baker"}})
    board, site = Board(project), reader(project)
    board.open(*(f"Baker {number}" for number in range(60)))
    site.get("/")
    board.open("Night Baker")
    tried = []
    monkeypatch.setattr(arrivals, "matches", lambda *given: tried.append(given) or True)
    assert (site.texts("/", "#unread"), len(tried)) == (["61"], 1)


def cook(place):
    return {place: job(place, title="Cook", description="Cook lunch.", locations=(place,))}


@pytest.mark.parametrize(("closes", "stays"), [("Berlin", "Austin"), ("Austin", "Berlin")])
def test_a_mark_is_on_each_copy_and_the_news_names_the_places(project, editor, closes, stays):
    board, site = Board(project), editor(project)
    for place in ("Austin", "Berlin"):
        board.jobs |= cook(place)
        board.look()
        assert site.texts("/", "#unread") == ["1"]
    site.post("/marks/set", row_of(site.page("/jobs?q=austin"), "Cook") | {"mark": "applied"})
    assert site.texts("/jobs?q=berlin", ".marking .badge") == ["Applied"]
    assert site.texts("/marks", ".tabs [aria-current], .title") == ["Applied 1", "Cook"]
    del board.jobs[closes]
    board.look(times=2)
    assert site.texts("/", ".update") == [f"Closed in {closes}. Still open in {stays}."]
    board.jobs |= cook("Lisbon")
    board.look()
    assert marks(project) == dict.fromkeys(("Austin", "Berlin", "Lisbon"), "applied")


def test_a_repost_has_its_jobs_mark_note_and_history_and_is_unread(project, editor):
    board, site = Board(project), editor(project)
    board.jobs |= cook("Berlin")
    board.look()
    project.cli("mark", "acme:Berlin", "saved", "--note", "Ask Ann")
    project.cli("mark", "acme:Berlin", "applied")
    board.jobs["again"] = board.jobs.pop("Berlin") | {"url": "https://jobs.example/again"}
    board.look(times=2)
    assert site.texts("/", f"{NEW}, #new .note") == ["Cook", "Ask Ann"]
    assert "Another is still open" in site.texts("/", ".update")[0]
    assert site.texts("/posting?source=acme&id=again", "#mark-history dt") == ["Applied", "Saved"]


def test_a_hidden_jobs_copy_for_a_new_place_is_news(project, editor):
    board, site = Board(project), editor(project)
    board.jobs |= cook("Austin")
    board.look()
    project.cli("mark", "acme:Austin", "hidden")
    board.jobs |= cook("Berlin")
    board.look()
    project.cli("mark", "acme:Austin", "--note", "Too far")
    assert site.texts("/", "#new .facts") == ["acme Berlin"]


def test_a_stale_page_changes_only_what_was_touched(project, editor):
    Board(project)
    site = editor(project)
    unmarked = row_of(site.page("/jobs"), "Old Baker")
    project.cli("mark", "acme:old", "saved")
    saved = row_of(site.page("/jobs"), "Old Baker")
    site.post("/marks/set", saved | {"mark": "applied"})
    site.post("/marks/set", saved | {"note": "Ask\r\nAnn"})
    assert "was marked applied" in said(site.post("/marks/set", unmarked | {"mark": "saved"}))
    page = site.post("/marks/set", saved | {"note": "Mine"}, 409)
    assert page.css(".note::text, textarea::text").getall() == ["Ask\nAnn", "Mine"]
    assert site.texts("/jobs", ".marking .badge, .note") == ["Applied", "Ask Ann"]
    site.post("/marks/set", sent_by(page, "/marks/set"))
    assert site.texts("/jobs", ".marking .badge, .note") == ["Applied", "Mine"]
    assert "no-store" in site.get("/jobs").headers["Cache-Control"]


@pytest.mark.parametrize("before", [None, "saved", "applied"])
def test_unhiding_brings_back_the_mark_that_was_there(project, editor, clock, before):
    Board(project)
    site, old = editor(project), {"source": "acme", "id": "old"}
    site.post("/marks/set", old | {"mark": before or "none"})
    (was,) = project.json("jobs")
    for _ in range(2):
        for fields in ({"mark": "hidden"}, {"note": "Too far"}, {"mark": "unhide"}):
            clock.advance("1m")
            site.post("/marks/set", old | fields)
        assert project.json("jobs") == [was | {"note": "Too far"}]


def test_actions_are_undone_one_by_one_with_their_history_and_alerts(any_project, editor):
    any_project.configure(channels={"hook": HOOK})
    board, site = Board(any_project), editor(any_project)
    board.open("Baker")
    baker = {"source": "acme", "id": "Baker"}
    for mark in ("applied", "applied", "hidden"):
        site.post("/marks/set", baker | {"mark": mark})
    form = sent_by(site.page("/"), "/undo")
    site.post("/undo", form)
    assert "already" in said(site.post("/undo", form))
    assert marks(any_project) == {"Baker": "applied"}
    assert [alert["status"] for alert in any_project.json("outbox")] == ["pending"]
    assert 'Undone: Marked "Baker" applied.' in said(undo(site))
    assert (marks(any_project), site.texts("/", NEW)) == ({}, ["Baker"])
    assert site.texts("/posting?source=acme&id=Baker", "#mark-history dt") == []


def test_a_rule_that_cannot_be_applied_is_named_and_the_page_stays(project, reader):
    Board(project)
    project.configure(alerts={"mine": {"near": "Xyzzyville 5km"}})
    assert "Xyzzyville" in reader(project).texts("/", "#new .empty")[0]


def test_the_inbox_tells_when_a_followed_job_closes_or_its_pay_changes(project, editor):
    board, site = Board(project), editor(project)
    board.open("Baker", "Cook", "Nurse", "Plumber", salary=Salary(5_000_000, None, "EUR", "year"))
    for key in ("Baker", "Cook", "Nurse"):
        site.post("/marks/set", {"source": "acme", "id": key, "mark": "applied"})
    del board.jobs["Baker"], board.jobs["Plumber"]
    board.jobs["Nurse"] |= {"description": "Reworded."}
    board.open("Cook", salary=Salary(6_000_000, None, "EUR", "year"))
    assert site.texts("/", "#updates .title") == ["Cook"]
    board.look()
    assert site.texts("/", "#updates .title") == ["Baker", "Cook"]
    assert site.texts("/", ".title").count("Cook") == 1
    closed, paid = site.texts("/", ".update")
    assert closed.startswith("Closed")
    assert paid == "Pay changed: from 50,000 EUR a year → from 60,000 EUR a year"
    project.clock.advance("1m")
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


@pytest.mark.parametrize("rules", [{}, {"mine": {"title": ["cook", "nurse", "zzz"]}}])
def test_not_this_company_or_role_changes_the_rules_and_can_be_undone(project, editor, rules):
    project.configure(alerts=rules)
    board, site = Board(project), editor(project)
    board.open("Cook", company="Acme")
    board.open("Head Cook", company="Acme Labs")
    board.open("Nurse", "Zzz", company="Globex")
    before = project.config.written.get("alerts", {})
    for key, what in (("Cook", "company"), ("Nurse", "role"), ("Zzz", "role")):
        site.post("/inbox/not", {"source": "acme", "id": key, "what": what})
    assert site.texts("/", NEW) == ["Head Cook"]
    for _ in range(3):
        undo(site)
    assert (len(site.texts("/", NEW)), project.config.written.get("alerts", {})) == (4, before)


def test_what_is_held_back_is_counted_and_not_in_the_inbox(project, reader):
    Board(project).open("Baker", "TEST - DO NOT APPLY Baker")
    site = reader(project)
    (link,) = site.page("/").css("#held-back a")
    assert (site.texts("/", NEW), link.css("::text").get()) == (["Baker"], "1 held back")
    assert len(site.texts(link.attrib["href"], ".entry")) == 1


def test_the_alert_of_a_closing_says_where_the_job_is_still_open(project, mail):
    project.configure(channels={"mail": mail.channel}, alerts={"none": {"title": "plumber"}})
    board = Board(project)
    board.jobs |= cook("Austin") | cook("Berlin")
    board.look()
    project.cli("mark", "acme:Austin", "applied")
    del board.jobs["Berlin"]
    board.look(times=2)
    project.cli("send")
    assert "still open in Austin" in mail.texts[0]


def test_the_last_visit_in_a_cookie_of_the_earlier_release_is_taken_over_once(project, editor):
    project.observe("acme", {"old": job("old")})
    project.observe("acme", {key: job(key) for key in ("old", "seen")})
    looked = f"0.0.{latest_change(project.store)}.{int(project.clock())}"
    project.observe("acme", {key: job(key) for key in ("old", "seen", "later")})
    site = editor(project)
    name = site.client.application.extensions["site"].cookie_name + "-looked"
    for cookie, unread in (("x", 2), ("0.0.99.1", 2), (looked, 1)):
        site.client.set_cookie(name, cookie)
        site.get("/")
        assert inbox.counts(project.workspace) == (unread, 2 - unread)
    site.post("/undo", sent_by(site.page("/"), "/undo"))
    assert inbox.counts(project.workspace) == (2, 0)


def test_a_mark_of_the_earlier_release_spreads_to_the_jobs_copies(any_project):
    project, text = any_project, "Bake bread at dawn, and keep the ovens clean. " * 10
    project.observe("acme", {"old": job("old")})
    postings = {
        f"{title}-{city}": job(f"{title}-{city}", title=title, locations=(city,), description=text)
        for title in ("Baker", "Cook")
        for city in ("Bern", "Oslo", "Rome")
    }
    project.observe("acme", postings)
    old = {"Baker-Bern": "applied", "Baker-Oslo": "saved", "Cook-Bern": "hidden"}
    with project.store.write() as conn:
        for age, (key, mark) in enumerate(old.items()):
            (pk,) = pks_of(conn, [("acme", key)]).values()
            row = {"posting_pk": pk, "job": pk, "mark": mark, "note": key}
            conn.execute(schema.marks.insert(), row | {"at": project.clock() + 9 - age})
    key_values.put(project.store, "unshared_marks", True)
    project.cli("db", "upgrade")
    found = project.json("jobs", "--copies", *(f"--mark={mark}" for mark in old.values()))
    assert {each["id"]: (each["mark"], each["note"]) for each in found} == {
        key: (mark, key) for key, mark in old.items()
    } | {"Baker-Rome": ("applied", "Baker-Bern")}
