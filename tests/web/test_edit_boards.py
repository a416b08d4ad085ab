"""Adding boards in the dashboard, and what can be done to one."""

import io
from pathlib import Path
from urllib.parse import urlencode

import pytest
from openpyxl import Workbook

from jobmonitor.services import lookups
from jobmonitor.testing.server import Answer
from tests.discovery.conftest import _only_loopback  # noqa: F401
from tests.kit.board import Board
from tests.kit.named_boards import Vendors
from tests.kit.project import job
from tests.kit.waiting import Hold, until
from tests.web.forms import said, sent_by

ACME = "https://boards.greenhouse.io/acme"


def settled(site):
    """Wait until no task runs, and no look-up is due."""
    extensions = site.client.application.extensions
    workspace = extensions["site"].workspace

    def is_looking(summary):
        rows = lookups.find(workspace, summary.id).rows
        return any(row.due_at is not None and row.due_at <= workspace.clock() for row in rows)

    until(lambda: not any(task.is_running for task in extensions.get("tasks", {}).values()))
    until(lambda: not any(map(is_looking, lookups.summaries(workspace))))


def add(site, **fields):
    """The page of what was found, once the looking is over."""
    site.post("/setup/add", fields)
    settled(site)
    return site.page(site.page("/setup").css("main .notice a::attr(href)").get())


@pytest.fixture
def acme(project, server):
    board = Board(server)
    project.configure(sources={"acme": board.greenhouse()})
    return board


def test_pasted_and_uploaded_companies_are_added_tagged_and_read(project, editor, server):
    Board(server), Board(server, 2, "globex")
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Company", "Careers"])
    book.active.append(["${HOME} Globex", "boards.greenhouse.io/globex"])
    book.save(file)
    file.seek(0)
    site, pasted = editor(project, server.origin), f"{ACME}\r\n{ACME}/\r\n{ACME}-gone"
    page = add(site, companies=pasted, file=(file, "list.xlsx"), tags="top, ${HOME}")
    assert "2 boards added, 1 already there, 1 not found" in page.get()
    assert "6 jobs" in page.css("#added").get()
    globex = project.config.sources["globex"]
    assert (globex.company, globex.tags) == ("$ {HOME} Globex", ("top", "$ {HOME}"))
    site.post("/boards/run")
    settled(site)
    assert site.texts("/setup/matches", "h1") == ["8 open postings match"]


def test_a_name_is_added_when_its_board_says_so_and_else_the_user_chooses(project, editor, server):
    for name, says in {"globex": {"company_name": "Globex"}, "acme": {}}.items():
        listed = Board(server, 2, name).api()
        for each in listed["jobs"]:
            each |= says | {"absolute_url": f"https://jobs.example/{each['id']}"}
        server.routes[f"/v1/boards/{name}/jobs"] = listed
    site = editor(project, server.origin)
    page = add(site, companies="Globex\nAcme", tags="top")
    assert list(project.config.sources) == ["globex"]
    choice = sent_by(page, "/setup/choose")
    site.post("/setup/choose", choice | {"candidate": "9"}, 400)
    site.post("/setup/choose", choice | {"row": "9"}, 400)
    assert "2 boards added." in site.post("/setup/choose", choice).css("[role=status]").get()
    assert "already" in said(site.post("/setup/choose", choice))
    acme = project.config.sources["acme"]
    assert (acme.company, acme.tags) == ("Acme", ("top",))


def test_a_board_is_watched_without_waiting_for_a_slow_one(project, editor, server):
    Board(server)
    Board(server, 2, "slow").faults["api"] = hold = Hold()
    site = editor(project, server.origin)
    site.post("/setup/add", {"companies": f"{ACME}\n{ACME}-gone\nboards.greenhouse.io/slow"})
    until(lambda: list(project.config.sources) == ["acme"])
    assert "still looking" in said(site.page("/setup/matches"))
    hold.release()
    settled(site)
    assert list(project.config.sources) == ["acme", "slow"]
    assert "Not every company" in said(site.page("/setup/matches"))


def test_a_list_and_its_choices_outlive_a_restart(any_project, editor, server):
    vendors = Vendors(server)
    vendors.board("greenhouse", "globex", company="Globex")
    vendors.board("lever", "acme")
    lookups.begin(any_project.workspace, {"list": b"Globex\nAcme\nNowhere"}, ["top"])
    settled(editor(any_project, server.origin))  # Starting is enough.
    assert list(any_project.config.sources) == ["globex"]
    site = editor(any_project, server.origin)
    assert "1 for you to choose, 1 not found" in said(site.page("/"))
    site.post(
        "/setup/choose",
        sent_by(site.page("/setup/found?id=1").css("#unsure li")[0], "/setup/choose"),
    )
    vendors.board("greenhouse", "elsewhere")
    again = {"id": "1", "row": "2", "url": "boards.greenhouse.io/elsewhere"}
    assert "a web address" in said(site.post("/setup/again", again | {"url": "?"}))
    site.post("/setup/again", again)
    settled(site)
    assert [source.tags for source in any_project.config.sources.values()] == [("top",)] * 3
    assert "your list" not in said(site.page("/"))


@pytest.mark.parametrize("company", ["Globex", "https://boards.greenhouse.io/globex"])
def test_a_vendors_outage_loses_no_company(project, editor, server, clock, company):
    server.routes["/v1/boards/globex/jobs"] = Answer(status=500)
    site = editor(project, server.origin)
    page = add(site, companies=company)
    if company == "Globex":
        assert "Next try" in page.css("#postponed").get()
        assert "No action" not in page.get()
        Vendors(server).board("greenhouse", "globex", company="Globex")
        clock.advance("1m")
        site.get("/setup/found?id=1")
        settled(site)
    assert list(project.config.sources) == ["globex"]


def test_a_list_tags_boards_that_are_watched_already(project, editor, acme):
    project.configure(sources={"acme": acme.greenhouse(company="Acme", tags="Old")})
    add(editor(project), companies=f"Company,URL,Tags\nAcme,,top\n,{ACME},old; eu")
    assert project.config.sources["acme"].tags == ("Old", "top", "eu")


def test_cells_that_may_be_companies_are_asked_about_and_no_login_is_stored(
    project, editor, server
):
    site = editor(project, server.origin)
    page = add(site, companies="Acme,Globex\nHooli,Initech")
    site.post("/setup/unused", sent_by(page, "/setup/unused"))
    settled(site)
    assert site.texts("/setup/found?id=2", "#missed .title") == ["Globex", "Initech"]
    assert site.texts("/setup/found?id=1", "#unused") == []
    add(site, companies="https://me:hunter22@acme.example/jobs")
    assert "hunter22" not in repr(lookups.find(project.workspace, 3))
    site.post("/setup/dismiss", {"id": "3"})
    assert [each.id for each in lookups.unfinished(project.workspace)] == [2, 1]
    site.get("/setup/found?id=9", 404)


def test_a_name_that_is_a_private_address_is_not_asked(project, editor, server):
    page = add(editor(project, server.origin), companies="Company,Tags\nAcme.localhost,top")
    assert "private address" in page.css("#missed").get()
    assert server.targets == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "localhost.", "127.1", "2130706433"])
def test_a_board_at_a_private_address_is_neither_asked_nor_added(project, editor, server, host):
    Board(server)
    asked = []
    server.routes["/acme"] = server.routes["/robots.txt"] = asked.append
    port = server.origin.rpartition(":")[2]
    page = add(editor(project, server.origin), companies=f"http://{host}:{port}/acme")
    assert "private address" in page.css("#missed").get()
    assert (project.config.sources, asked) == ({}, [])


def test_a_list_that_cannot_be_used_is_refused_and_what_was_typed_is_kept(project, editor):
    site = editor(project)
    assert "Paste at least one" in said(site.post("/setup/add", {"companies": " "}, 400))
    page = site.post("/setup/add", {"companies": ACME, "file": (io.BytesIO(b"%PDF"), "a.pdf")}, 400)
    assert "a.pdf is not a list we can read" in said(page)
    assert sent_by(page, "/setup/add")["companies"] == ACME
    many = "\n".join(f"{ACME}{number}" for number in range(5_001))
    assert "takes 5,000" in said(site.post("/setup/add", {"companies": many}, 400))


def test_a_board_is_tagged_paused_resumed_and_run(project, editor, acme):
    site, name = editor(project), {"name": "acme"}
    form = sent_by(site.page("/boards/manage?name=acme"), "/boards/tag")
    site.post("/boards/tag", form | {"tags": "top, eu", "allow_private": "true"})
    assert "was changed" in said(site.post("/boards/tag", form | {"tags": "stale"}, 400))
    source = project.config.sources["acme"]
    assert (source.tags, source.allow_private) == (("top", "eu"), False)
    site.post("/boards/pause", name)
    assert "is paused" in site.post("/boards/run", name, 400).get()
    site.post("/boards/resume", name)
    site.post("/boards/run", name)
    settled(site)
    assert len(project.states()) == 6
    site.post("/boards/pause", {"name": "other"}, 404)


def test_a_removed_board_leaves_the_lists_and_comes_back_with_its_history(project, editor, acme):
    project.look()
    site = editor(project, acme.server.origin)
    site.post("/boards/remove", {"name": "acme"})
    assert site.get("/api/jobs").json["items"] == []
    add(site, companies=ACME)
    assert len(site.get("/api/jobs").json["items"]) == 6


@pytest.mark.parametrize("by_address", [False, True])
def test_a_board_that_is_added_again_is_as_it_was(project, editor, acme, by_address):
    other = {"spider": "lever", "board": "other"}
    project.configure(
        sources={"acme": acme.greenhouse(tags=["top"], interval="2h"), "other": other},
        alerts={"mine": {"sources": ["other", "acme"]}},
    )
    project.crawl("acme")
    site, before = editor(project, acme.server.origin), project.config
    asking = site.page("/boards/removing?name=acme")
    assert "leaves the rule mine" in " ".join("".join(asking.css("main ::text").getall()).split())
    page = site.post("/boards/remove", sent_by(asking, "/boards/remove"))
    assert project.config.routing.rules[0].sources == ("other",)
    if by_address:
        add(site, companies=ACME)
    else:
        site.post("/boards/add-again", sent_by(page, "/boards/add-again"))
    assert (project.config.sources, project.config.routing) == (before.sources, before.routing)


def test_the_last_board_with_a_rules_tag_stays_and_the_rule_is_linked(project, editor, acme):
    project.configure(
        sources={"acme": acme.greenhouse(tags="Top")}, alerts={"a b": {"tags": "top"}}
    )
    site = editor(project)
    untagged = sent_by(site.page("/boards/manage?name=acme"), "/boards/tag") | {"tags": ""}
    for page in (
        site.page("/boards/removing?name=acme"),
        site.post("/boards/remove", {"name": "acme"}, 409),
        site.post("/boards/tag", untagged, 400),
    ):
        assert 'The rule "a b" needs the tag "top"' in page.get()
        assert page.css("main a[href='/rules/edit?name=a+b']")
    assert project.config.sources["acme"].tags == ("Top",)


def test_accepting_closes_what_was_on_hold(project, editor, clock):
    project.configure(sources={"acme": {"spider": "lever", "board": "acme"}})
    project.observe("acme", {str(key): job(key) for key in range(30)})
    for _ in range(2):
        clock.advance("30m")
        project.observe("acme", {"0": job(0)})
    site = editor(project)
    assert "press Accept" in said(site.page("/source?name=acme"))
    assert "29 postings vanished" in site.get("/boards/manage?name=acme").text
    assert "Closed 29 postings." in said(site.post("/boards/accept", {"name": "acme"}))


def redesigned(board):
    row = '<div class="card"><a href="/acme/job?id={0}"><b>{title}</b></a><i>{place}</i></div>'
    rows = "".join(row.format(key, **each) for key, each in board.jobs.items())
    return f"<html><body><section>{rows}</section></body></html>"


def look_for_repair(site, url=""):
    form = {"csrf_token": site.csrf_token(), "name": "acme", "url": url}
    sent = site.client.post("/boards/repair", data=form, headers={"Origin": "http://localhost"})
    settled(site)
    return site.page(sent.location)


@pytest.mark.slow
def test_a_repair_is_shown_first_and_made_only_when_asked(project, editor, server):
    board = Board(server)
    project.configure(sources={"acme": board.site()})
    project.look()
    site = editor(project)
    assert look_for_repair(site).css("h1::text").get() == "It needs no repair"
    board.open(7)
    board.faults["page 1"] = redesigned(board)
    project.look()
    advice = said(site.page("/source?name=acme"))
    assert ("press Repair" in advice, "jobmonitor" in advice) == (True, False)
    before = project.path.read_text(encoding="utf-8")
    page = look_for_repair(site)
    assert "1 posting will be announced" in page.get()
    assert project.path.read_text(encoding="utf-8") == before
    form = sent_by(page, "/boards/repair/apply")
    old = {"id": form["id"], "name": form["name"], "url": "acme.test/jobs"}
    restarted = editor(project).post("/boards/repair/apply", old, 409)
    assert sent_by(restarted, "/boards/repair")["url"] == "acme.test/jobs"
    assert "was restarted" in editor(project).get(f"/boards/repair/found?{urlencode(old)}").text
    board.faults["page 1"], page = Hold(), board.faults["page 1"]
    saved = site.post("/boards/repair/apply", form)
    assert "Saved the repair" in said(saved)
    assert saved.css("h1 .badge::text").get() == "Changed, and not read since"
    hold, board.faults["page 1"] = board.faults["page 1"], page
    hold.release()
    settled(site)
    site.post("/boards/repair/apply", form, 400)
    assert (project.look()["outcome"], len(project.states())) == ("complete", 7)


def test_a_repair_leads_to_no_private_address_and_reads_no_variable(project, editor, acme, hook):
    site = editor(project)
    page = look_for_repair(site, hook.url)
    assert "private address" in said(page)
    assert sent_by(page, "/boards/repair")["url"] == hook.url
    assert (hook.requests, acme.server.targets) == ([], [])
    look_for_repair(site, "acme.example/${HOME}")
    assert "/$%7BHOME%7D" in acme.server.targets


@pytest.mark.posix
def test_a_removed_boards_key_is_left_only_in_the_private_folder(project):
    keyed = {"spider": "jsonld", "url": "https://jobs.example/?key=s3cret-key"}
    project.configure(sources={"acme": keyed})
    project.cli("remove", "acme")
    files = filter(Path.is_file, project.folder.rglob("*"))
    (kept,) = (file for file in files if b"s3cret-key" in file.read_bytes())
    assert (kept.parent / ".gitignore").read_bytes() == b"*\n"
    assert not (kept.stat().st_mode | kept.parent.stat().st_mode) & 0o077
