"""No new job is kept quiet by a guess that leaves no trace, and `why` finds each trace."""

import json
from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.exceptions import DropItem

from jobmonitor.core.postings.held_back import is_test
from jobmonitor.core.words import mentions
from jobmonitor.testing.server import Answer
from jobmonitor.web.app import create_app
from tests.kit.board import Board
from tests.kit.mail import text_of
from tests.kit.project import HOOK, changed

PROSE = "We weave cloth for the makers of fine coats, and have done so for a long time. " * 3


def told(project):
    return [key for _, kind, key in project.alerts() if kind in ("added", "restored")]


def why(project, name):
    (fate,) = project.json("why", name)
    return fate


def held(project):
    return {job["title"]: job["held_back"]["code"] for job in project.json("jobs", "--held-back")}


def left_out(project, run):
    (stored,) = project.json("runs", run["run_id"])
    rows = stored["evidence"]["rows"]
    assert rows["listed"] == rows["postings"] + sum(each["count"] for each in rows["left_out"])
    return {each["why"]: each["count"] for each in rows["left_out"]}


def test_why_names_each_stage(project, board, hook):
    rules = {"mine": {"title": "engineer"}}
    sources = {"acme": board.greenhouse()}
    project.configure(sources=sources, channels={"hook": hook.channel}, alerts=rules)
    assert why(project, "acme:1")["stage"] == "not_listed"
    project.cli("run")
    board.open(7, 8, 9)
    board.jobs[8]["title"], board.jobs[9]["title"] = "Cook", "TEST - DO NOT APPLY Engineer"
    project.cli("run")
    board.open(10)
    project.cli("run", "--no-send")
    stages = {
        "acme:1": "baseline",
        "https://acme.example/jobs/7?utm_source=mail": "sent",
        "acme.example/jobs/7": "sent",
        "https://job-boards.greenhouse.io/acme/jobs/7": "sent",
        "acme:8": "no_match",
        "acme:9": "held_back",
        "acme:10": "waiting",
        "acme:11": "not_listed",
        "https://acme.example/jobs/11": "not_listed",
        "https://job-boards.greenhouse.io/acme/jobs/11": "not_listed",
        "https://job-boards.greenhouse.io/other/jobs/7": "not_watched",
        "https://other.example/jobs/7": "not_watched",
        "other:7": "not_watched",
    }
    assert {name: why(project, name)["stage"] for name in stages} == stages
    assert 'title: it has none of "engineer"' in project.cli("why", "acme:8").stdout
    assert "SOURCE:ID" in project.cli("why", "a cook", code=2).stderr

    client = create_app(project.workspace).test_client()
    assert "says that it is a test" in client.get("/why?link=https://acme.example/jobs/9").text
    assert client.get("/api/why?link=acme:7").json["items"] == [why(project, "acme:7")]
    assert [job["id"] for job in client.get("/api/jobs?held_back=1").json["items"]] == ["9"]
    for page in ("/jobs?held_back=1", "/posting?source=acme&id=9"):
        assert "says that it is a test" in client.get(page).text


@pytest.mark.parametrize(
    "sentence",
    [
        "This position requires a valid, non-expired driver's license.",
        "The role includes rotating stock and removing expired products.",
        "The role is based in our Leeds office, which is closed between Christmas and New Year.",
        "A job offer is withdrawn upon a failed drug test.",
        "The role includes removing products that have expired.",
        "This position is no longer open to agencies.",
        "Die Stelle ist befristet besetzt.",
    ],
)
def test_an_ordinary_sentence_is_no_banner(project, board, watch, sentence):
    watch(board.site(detail=True))
    board.open(7, 8)
    board.jobs[7]["text"] = f"<p>{sentence}</p>"
    board.jobs[8]["text"] = f"<p>{PROSE}</p><p>This role has been filled.</p><p>{sentence}</p>"
    project.look()
    assert sorted(told(project)) == [board.key(7), board.key(8)]


@pytest.mark.parametrize("page", [Answer(status=410), "<html><p>This job has expired.</p></html>"])
def test_a_dead_page_is_held_back_until_it_revives(project, board, watch, page):
    watch(board.site(detail=True))
    board.open(7)
    board.faults["job 7"] = page
    project.look()
    assert (held(project), told(project)) == ({"Engineer 7": "dead_page"}, [])
    assert why(project, board.key(7))["stage"] == "held_back"
    board.faults.clear()
    project.look()
    assert (held(project), told(project)) == ({}, [board.key(7)])
    assert project.json("changes")[-1]["before"] is None


@pytest.mark.parametrize(
    "marking",
    ['class="job" hidden', 'class="job" style="display:none"', 'class="job sponsored"'],
)
def test_a_marked_row_that_looks_like_the_rest_is_a_posting(project, board, watch, marking):
    watch(board.site())
    board.open(7)
    rows = {board.row(key): board.row(key).replace('class="job"', marking) for key in (1, 7)}

    def marked(body):
        for plain, new in rows.items():
            body = body.replace(plain, new)
        return body

    board.faults["page 1"] = marked
    assert changed(project.look()) == {"added": 1, "unchanged": 6}
    assert told(project) == [board.key(7)]


def test_a_row_that_is_left_out_has_its_reason(project, board, watch):
    others = (
        '<li class="job ad"><a href="https://ads.example/learn"><h3>Learn to code</h3></a></li>'
        '<li class="job" hidden><h3>No jobs match your search</h3></li><li class="job"></li>'
    )
    board.faults["page 1"] = lambda body: body.replace("</ul>", f"{others}{board.row(1)}</ul>")
    for run in (watch(board.site()), project.look()):
        assert left_out(project, run) == {
            "it is marked as an advert": 1,
            "the page does not show it": 1,
            "it has no title, link or id": 1,
            "it lists a posting again": 1,
        }


def test_two_jobs_behind_one_form_are_no_twins(project, server):
    boards = [Board(server, 0, name) for name in ("north", "south")]
    project.configure(sources={b.name: b.site() for b in boards}, channels={"hook": HOOK})
    project.crawl()
    for each, title in zip(boards, ("Baker", "Delivery Driver"), strict=True):
        each.link = lambda _: "/apply"
        each.jobs[1] = {"title": title, "place": "Leeds"}
        project.crawl()
    assert len(told(project)) == 2


@pytest.mark.parametrize("other", ["removed", "a window"])
def test_a_twin_that_cannot_close_does_not_hide_a_reopening(project, board, other):
    board.page_size = 6
    board.jobs = {key: board.jobs[key] for key in (1, 2, 3)}
    window = {"spider": "feed", "url": f"{board.server.origin}/feed"}
    entries = "<item><title>Engineer {0}</title><link>{1}</link></item>".format
    feed = f"<rss><channel>{entries(1, board.key(1))}{{}}</channel></rss>"
    board.server.routes["/feed"] = feed.format("").encode()
    second = window if other == "a window" else board.site(company="Acme")
    project.configure(sources={"one": board.site(), "two": second}, channels={"hook": HOOK})
    project.cli("run", "--no-send")
    board.open(7)
    board.server.routes["/feed"] = feed.format(entries(7, board.key(7))).encode()
    project.cli("run", "--no-send")
    assert (len(told(project)), held(project)) == (1, {"Engineer 7": "twin"})
    if other == "removed":
        project.cli("remove", "two")
    for change in (board.close, lambda _: None, board.open):
        change(7)
        project.clock.advance("1h")
        project.cli("run", "--no-send")
    assert [kind for _, kind, _ in project.alerts()] == ["added", "restored"]


def test_what_an_edit_brings_into_view_is_one_message(project, board, mail, hook):
    board.page_size = 3
    unpaged = {key: value for key, value in board.site().items() if key != "next"}
    channels = {"mail": mail.channel | {"health": False}, "hook": hook.channel | {"health": False}}
    rules = {"mine": {"title": "engineer"}}
    project.configure(sources={"acme": unpaged}, channels=channels, alerts=rules)
    project.look()
    board.open(7)
    board.jobs[4]["title"] = "Cook"
    project.configure(sources={"acme": board.site()})
    project.cli("run")
    (message,), (alert,) = mail.messages, hook.alerts
    assert message["Subject"] == "4 postings came into view at acme"
    assert f"Engineer 7 · Lisbon: {board.key(7)}" in text_of(message)
    assert (alert["kind"], alert["health"]["matching"]) == ("came_into_view", 3)
    assert held(project) == {f"Engineer {n}": "came_into_view" for n in (5, 6, 7)}
    project.cli("rules", "send", "mine")
    assert (held(project), why(project, board.key(7))["stage"]) == ({}, "sent")


@pytest.mark.parametrize(
    ("title", "text", "is_a_test"),
    [
        ("TEST - DO NOT APPLY Data Engineer", "", True),
        ("Data Engineer (do not apply)", "", True),
        ("Test Job 2", "", True),
        ("Teststelle - bitte nicht bewerben", "", True),
        ("Data Engineer", "This is not a real job. We are trying out our system.", True),
        ("Data Engineer", "Note: this is a test posting, please do not apply", True),
        ("Data Engineer", "This job is not real.", True),
        ("[TEST] Data Engineer", "", True),
        ("Data Engineer DO NOT APPLY", "", True),
        ("Cook", "This is a test. Do not apply.", True),
        ("Cook", "This position is not real and is used for testing our ATS.", True),
        ("Cook", "This is not a real job, it exists to test our site.", True),
        ("Cook", "Please do not apply, this is not a real position.", True),
        ("Cook", "This is not a real job and applications will not be reviewed.", True),
        pytest.param("Cook", f"{PROSE * 10}This is not a real job.", True, id="last"),
        ("Cook", "Beware of scams. Were you asked for money? Stop. This is not a real job.", False),
        ("Cook", "This is a test. Do not apply unless you can pass it.", False),
        ("Cook, recruiters please do not apply", "", False),
        ("Cook (agencies: do not apply)", "", False),
        ("Driver - no licence? Do not apply", "", False),
        ("Bar crew - under 18 do not apply", "", False),
        ("TEST: do not apply", "", True),
        ("Cook (Recruiters, do not apply)", "", False),
        ("Backend Engineer (Agencies - please do not apply)", "", False),
        ("Mitarbeiter (m/w/d) Teststelle", "", False),
        ("MFA Corona-Teststelle", "", False),
        ("Test Engineer", "This is a test role in our lab.", False),
        ("Engineer (Test)", "This is a test engineering job.", False),
        ("Test Job Scheduler Developer", "", False),
        ("Cook - do not apply through an agency", "Please do not apply through an agency.", False),
        ("Cook", "If you are asked for money, this is not a real job.", False),
        ("Agent", "This is not a real estate job.", False),
    ],
)
def test_a_test_posting_says_so_outright(title, text, is_a_test):
    assert is_test({"title": title, "description": text}) == is_a_test


def test_a_test_posting_is_held_back_until_it_is_real(project, board, mail):
    rules = {"daily": {"digest": "08:00"}}
    project.configure(
        sources={"acme": board.greenhouse()}, channels={"m": mail.channel}, alerts=rules
    )
    project.look()
    board.open(7, 8)
    board.jobs[7]["title"] = "TEST - DO NOT APPLY Data Engineer"
    project.cli("run", "--flush-digests")
    assert held(project) == {"TEST - DO NOT APPLY Data Engineer": "test_posting"}
    assert "Data Engineer" not in mail.texts[0]
    assert "1 new posting was held back" in text_of(mail.messages[0], "html")
    board.jobs[7]["title"] = "Data Engineer"
    project.clock.advance("1d")
    project.cli("run", "--flush-digests")
    assert "Data Engineer" in mail.texts[1]
    assert (held(project), "held back" in mail.texts[1]) == ({}, False)


class DropCooks:
    def process_item(self, item):
        if getattr(item, "title", "") == "Cook":
            raise DropItem("no cooks")
        return item


def test_what_a_pipeline_dropped_has_its_reason(project, board, watch):
    watch(board.greenhouse())
    board.jobs[7] = {"title": "Cook", "place": "Leeds", "text": "Private words."}
    project.look(settings={"ITEM_PIPELINES": {DropCooks: 300}})
    assert (held(project), told(project)) == ({"Cook": "pipeline"}, [])
    assert "pipeline" in why(project, "https://acme.example/jobs/7")["message"]
    page = create_app(project.workspace).test_client().get("/posting?source=acme&id=7").text
    assert "Not read yet" not in page
    assert "Private words" not in page


def test_a_key_that_the_board_repeats_is_stored_nowhere(project, server, hook, monkeypatch):
    monkeypatch.setenv("API_KEY", "k3y/s3cr3t")
    monkeypatch.setenv("CITY", "Berlin")
    numbers = [1]
    server.routes["/api"] = lambda asked: [
        {
            "title": f"Cook {number}",
            "place": "Berlin",
            "url": f"/jobs/{number}?partner=k3y%2Fs3cr3t",
            "text": f"Sent to partner {asked.query['api_key']}.",
        }
        for number in numbers
    ]
    fields = {"title": "title", "url": "url", "location": "place", "description": "text"}
    url = server.origin + "/api?api_key=${API_KEY}&city=${CITY}"
    source = {"spider": "json", "url": url, "container": "@", "fields": fields}
    project.configure(sources={"acme": source}, channels={"hook": hook.channel})
    project.cli("run")
    numbers.append(2)
    said = project.cli("run").output + json.dumps(hook.alerts)
    posting = hook.alerts[0]["posting"]
    assert posting["url"].endswith("/jobs/2?partner=${API_KEY}")
    assert (posting["description"], posting["locations"]) == (
        "Sent to partner ${API_KEY}.",
        ["Berlin"],
    )
    assert "s3cr3t" not in said
    assert not any(b"s3cr3t" in file.read_bytes() for file in project.folder.glob("*.db*"))
    assert why(project, f"{server.origin}/jobs/2?partner=k3y%2Fs3cr3t")["stage"] == "sent"


@pytest.mark.parametrize("term", ["*engineer*", "*a*a*a*b", "a*a*b", "* engineer"])
def test_a_wildcard_gets_through_a_very_long_word(project, board, watch, term):
    """Trying every start and every split of this word would take hours."""
    project.configure(alerts={"mine": {"description": term}})
    watch(board.greenhouse())
    board.open(7, 8)
    board.jobs[7]["text"], board.jobs[8]["text"] = "a" * 100_000, "aaab engineers, one engineer"
    project.look()
    assert told(project) == ["8"]


@given(st.text("ab ", max_size=12), st.text("ab*", min_size=1, max_size=6))
def test_a_wildcard_matches_within_one_word(text, term):
    assert mentions(text, term) == any(fnmatchcase(word, term) for word in text.split())


@pytest.mark.parametrize("way", ["it never comes", "a selector is mended"])
def test_a_rule_on_texts_loses_no_job_whose_text_is_late(project, board, watch, way):
    project.configure(alerts={"mine": {"description": "work"}})
    watch(board.site(detail=True))
    board.open(7)
    board.faults["job 7"] = Answer(status=500)
    for _ in range(3):
        project.look()
    assert told(project) == []
    if way == "it never comes":
        project.look("25h")
        assert told(project) == [board.key(7)]
    board.faults.clear()
    project.configure(sources={"acme": board.site(detail={"description": "main"})})
    project.look()
    assert told(project) == [board.key(7)]


def test_a_job_that_reopens_is_told_though_its_page_fails(project, board, watch):
    watch(board.site(detail=True))
    board.close(6)
    for _ in range(2):
        project.look()
    board.open(6)
    board.faults["job 6"] = Answer(status=500)
    for _ in range(2):
        project.look()
        assert why(project, board.key(6))["stage"] == "waiting"
    project.look()
    assert project.alerts() == [("hook", "restored", board.key(6))]


def test_why_says_that_a_job_left_before_it_could_be_read(project, board, watch):
    watch(board.site(detail=True))
    board.open(7)
    board.faults["job 7"] = Answer(status=500)
    project.look()
    board.close(7)
    project.look()
    assert "left the list" in why(project, board.key(7))["message"]


def test_a_number_on_every_page_makes_no_twins(project, server):
    paths = [f"/en/jobs/cook-{number}" for number in range(55)]

    def publish():
        entries = "".join(f"<url><loc>{server.origin}{path}</loc></url>" for path in paths)
        server.routes["/map.xml"] = f"<urlset>{entries}</urlset>"
        for path in paths:
            markup = {"@type": "JobPosting", "title": path, "description": path, "identifier": "7"}
            script = f'<script type="application/ld+json">{json.dumps(markup)}</script>'
            server.routes[path] = f"<html><head>{script}</head></html>"
        project.look()

    source = {"spider": "sitemap", "url": f"{server.origin}/map.xml"}
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    publish()
    paths += ["/en/jobs/accountant", "/de/jobs/schweisser"]
    publish()
    assert len(told(project)) == 2
