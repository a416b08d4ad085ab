import re
import time

import pytest

from jobmonitor.store.sources import schedule
from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.project import HOOK, codes


@pytest.fixture
def board(server):
    return Board(server, 8)


@pytest.fixture
def check(project):
    """What `check` prints for a source, with its columns one space apart."""

    def run(source, *words, code=0):
        project.configure(sources={"acme": source})
        return re.sub(" +", " ", project.cli("check", "acme", *words, code=code).stdout)

    return run


def test_it_shows_postings_fields_selectors_and_the_verdict(project, board, check):
    board.page_size = 5
    source = board.site()
    source["fields"]["salary"] = ".pay"
    shown = check(source)
    for line in (
        f"Engineer 8 Lisbon {board.key(8)}",
        "locations 8 of 8 Lisbon",
        "salary 0 of 8",
        "fields.title h3 8 of 8 rows",
        "fields.salary .pay 0 of 8 rows never matched",
        "next a[rel=next] 1 of 2 pages",
        "acme: complete (8 listed, 2 requests)",
    ):
        assert line in shown.splitlines()
    assert "sample" not in shown
    assert [path.name for path in project.folder.iterdir()] == ["jobmonitor.toml"]


@pytest.mark.parametrize(
    ("keys", "line", "code"),
    [
        ({"container": "ul.roles"}, "container ul.roles 0 of 1 page", "container_missing"),
        ({"item": "li.role"}, "item li.role 0 of 1 page", "empty_unconfirmed"),
        ({"fields": {"title": "h4", "url": "a"}}, "fields.title h4 0 of 8 rows", "rows_invalid"),
    ],
)
def test_the_selector_that_failed_is_the_only_one_blamed(board, check, keys, line, code):
    shown = check(board.site(**keys), code=3)
    assert [each for each in shown.splitlines() if "never" in each] == [f"{line} never matched"]
    assert f" {code}: " in shown


def test_details_are_sampled_unless_more_or_json_is_asked_for(project, board, check):
    shown = check(board.site(detail={"description": "main", "salary": ".pay"}, max_details=7))
    assert "description 5 of 8 5 of 5 Work 1." in shown
    assert "detail.salary .pay 0 of 5 posting pages never matched" in shown
    assert "as a sample, 5 of 8. Use --details N for more." in shown
    (run,) = project.json("check", "acme")
    assert sum(bool(posting["description"]) for posting in run["postings"]) == 7
    assert "sample" not in check(board.site(detail=True), "--details", 8)


def test_a_posting_that_cannot_be_read_is_named(board, check):
    board.faults["job 2"] = Answer(status=500)
    shown = check(board.site(detail=True))
    assert f"Could not read {board.key(2)}: http_error" in shown
    assert "acme: complete (8 listed, 1 could not be read" in shown


def test_json_paths_are_counted_too(board, server, check):
    source = {"spider": "json", "url": f"{server.origin}/v1/boards/acme/jobs", "container": "jobs"}
    shown = check(source | {"total": "meta.total", "fields": {"title": "title", "location": "at"}})
    assert "fields.location at 0 of 8 rows never matched" in shown
    assert "the board declares 8" in shown


def test_json_output_and_an_existing_database_is_left_as_it_was(project, board):
    project.configure(sources={"acme": board.greenhouse()}, channels={"hook": HOOK})
    project.look()
    before = [project.json(command) for command in ("jobs", "runs", "status", "outbox")]
    board.open(9)
    (run,) = project.json("check", "acme")
    assert (run["outcome"], run["listed"], run["declared_total"]) == ("complete", 9, 9)
    assert run["postings"][0].keys() == before[0][0].keys()
    assert run["postings"][-1]["description"] == "Work 9."
    board.faults["api"] = Answer(status=503, headers={"Retry-After": "3600"})
    (run,) = project.json("check", "acme", code=3)
    assert (run["outcome"], run["postings"]) == ("degraded", [])
    assert [project.json(command) for command in ("jobs", "runs", "status", "outbox")] == before
    assert schedule.waits(project.store) == {}


def test_a_hosts_stored_wait_binds_it(project, board, server, clock):
    project.configure(sources={"acme": board.greenhouse()})
    until = max(clock(), time.time()) + 3_600
    schedule.save_wait(project.store, server.origin.removeprefix("http://"), until)
    (run,) = project.json("check", "acme")
    assert (run["outcome"], codes(run), server.asked) == ("skipped", ["host_wait"], [])


def test_text_from_the_board_stays_text_and_secrets_stay_out(board, check, monkeypatch):
    monkeypatch.setenv("TOKEN", "very-secret")
    source = board.site(url=f"{board.server.origin}/acme?key=${{TOKEN}}")
    board.jobs[1]["title"] = "[bold]Cook\x1b[2J"
    assert "[bold]Cook[2J" in check(source)
    board.faults["page 1"] = "<html>\x1b[2JNo such key: very-secret</html>"
    shown = check(source, code=3)
    assert "No such key: ${TOKEN}" in shown
    assert not re.search("very-secret|\x1b", shown)


def test_an_unknown_source_is_exit_2(project, board):
    project.configure(sources={"acme": board.site()})
    assert 'did you mean "acme"' in project.cli("check", "acne", code=2).stderr
