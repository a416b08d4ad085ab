"""A source is healthy only while its postings have their fields, and while it has postings."""

import pytest

from jobmonitor.core.times import DAY, from_iso
from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.mail import text_of
from tests.kit.project import HOOK, changed, codes
from tests.repair.test_repair import lever


@pytest.fixture
def board(server):
    return Board(server)


def status(project):
    (found,) = project.json("status")
    return found


def told(project):
    return [key for _, kind, key in project.alerts() if not kind.startswith("source")]


def with_teams(board, name):
    board.faults["page 1"] = lambda body: body.replace("</li>", f'<b class="{name}">Data</b></li>')


def site_with(board, department):
    return board.site(fields=board.site()["fields"] | {"department": department})


def test_a_renamed_class_loses_no_job_and_no_value(project, board):
    with_teams(board, "team")
    rules = {"mine": {"department": "data"}}
    project.configure(
        sources={"acme": site_with(board, ".team")}, channels={"x": HOOK}, alerts=rules
    )
    project.look()
    with_teams(board, "unit")
    assert changed(project.look()) == {"unchanged": 6}
    board.open(7)
    for _ in range(2):
        project.look()
    assert (status(project)["health"], codes(status(project))) == ("broken", ["field_blank"])
    assert "(department)" in project.cli("status").stdout
    assert [job["department"] for job in project.json("jobs")] == [None, *["Data"] * 6]
    project.configure(sources={"acme": site_with(board, ".unit")})
    project.look()
    assert (status(project)["health"], told(project)) == ("healthy", [board.key(7)])


@pytest.mark.parametrize("way", ["accept", "remove the selector"])
def test_a_field_that_is_gone_for_good_can_be_given_up(project, board, way):
    with_teams(board, "team")
    project.configure(sources={"acme": site_with(board, ".team")})
    project.look()
    board.faults.clear()
    project.look()
    assert status(project)["health"] == "failing"
    if way == "accept":
        project.cli("accept", "acme")
    else:
        project.configure(sources={"acme": board.site()})
    board.open(7)
    project.look()
    assert status(project)["health"] == "healthy"


def test_texts_that_go_and_return_flood_nobody(project, board):
    rules = {"mine": {"description": "work"}}
    project.configure(sources={"acme": board.greenhouse()}, channels={"x": HOOK}, alerts=rules)
    project.look()
    board.faults["api"] = lambda body: (
        body | {"jobs": [j | {"content": None} for j in body["jobs"]]}
    )
    board.open(7)
    project.look()
    assert (codes(status(project)), told(project)) == (["field_blank"], ["7"])
    assert sum(bool(job["description"]) for job in project.json("jobs")) == 6
    board.faults.clear()
    project.look()
    assert (status(project)["health"], told(project)) == ("healthy", ["7"])


def test_a_few_postings_that_drop_a_field_are_edits(project, board):
    project.configure(sources={"acme": board.site()})
    project.look()
    for key in (1, 2, 3):
        board.jobs[key]["place"] = ""
    assert changed(project.look()) == {"modified": 3, "unchanged": 3}
    assert status(project)["health"] == "healthy"


@pytest.mark.parametrize("has_links", [True, False])
def test_an_alert_says_that_the_place_could_not_be_read(project, board, mail, has_links):
    board.link = board.link if has_links else lambda _: "#"
    rules = {"mine": {"location": "Berlin"}}
    project.configure(sources={"acme": board.site()}, channels={"m": mail.channel}, alerts=rules)
    project.look()
    board.faults["page 1"] = lambda body: body.replace('"place"', '"town"')
    board.open(7)
    project.cli("run")
    (message,) = mail.messages
    assert message["Subject"] == "New: Engineer 7 at acme"
    assert "Its place could not be read" in text_of(message)


def test_a_field_is_missed_on_a_new_postings_own_page_before_the_rest_are_read(project, board):
    def own_page(team):
        return lambda body: body.replace("</body>", f'<b class="{team}">Data</b></body>')

    board.faults |= {f"job {key}": own_page("team") for key in board.jobs}
    source = board.site(detail={"description": "main", "department": ".team"})
    rules = {"mine": {"department": "data"}}
    project.configure(sources={"acme": source}, channels={"x": HOOK}, alerts=rules)
    project.look()
    board.open(7)
    board.faults = {f"job {key}": own_page("unit") for key in board.jobs}
    project.look()
    assert told(project) == [board.key(7)]
    project.look("25h")
    assert codes(status(project)) == ["field_blank"]


@pytest.mark.parametrize("has_moved", [True, False])
def test_a_board_that_stays_empty_is_told_once(project, server, board, mail, has_moved):
    for job in board.jobs.values():
        job["place"] = "Berlin"
    project.configure(sources={"acme": board.greenhouse()}, channels={"m": mail.channel})
    project.look()
    jobs, board.jobs, written = board.jobs, {}, project.path.read_bytes()
    if has_moved:
        server.routes["/v0/postings/acme"] = lever(jobs)
    for wait in ("1h", "1h", "1d", "30d", "30d"):
        assert bool(mail.messages) == (wait == "30d")
        project.clock.advance(wait)
        project.cli("run")
    (message,) = mail.messages
    assert message["Subject"] == "Source acme is empty"
    assert "jobmonitor repair acme" in text_of(message)
    assert ('the lever board "acme", which lists 6 of 6' in text_of(message)) == has_moved
    assert (codes(status(project)), project.path.read_bytes()) == (["board_emptied"], written)
    board.open(7)
    project.look()
    assert status(project)["health"] == "healthy"


def test_a_board_whose_only_job_closes_raises_no_alarm(project, board):
    board.close(*range(2, 7))
    project.configure(sources={"acme": board.greenhouse()}, channels={"x": HOOK})
    project.look()
    board.close(1)
    for _ in range(3):
        project.look("1d")
    assert (status(project)["health"], project.alerts()) == ("healthy", [])


def test_a_cached_copy_is_as_old_as_its_age(project, board):
    project.configure(sources={"acme": board.site()}, channels={"x": HOOK})
    project.look()
    made = project.clock()
    board.faults["page 1"] = lambda body: Answer(
        body, headers={"Age": str(int(project.clock() - made))}
    )
    project.look("10m")
    assert (status(project)["health"], from_iso(status(project)["last_good"])) == ("healthy", made)
    project.look("2h")
    assert (status(project)["health"], codes(status(project))) == ("failing", ["stale_copy"])
    project.look(DAY)
    assert project.alerts() == [("x", "source_broken", "acme")]
    board.faults.clear()
    project.look()
    assert status(project)["health"] == "healthy"
