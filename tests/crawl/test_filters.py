"""A pipeline that drops a posting says "listed, and not wanted"."""

import pytest
from scrapy.exceptions import DropItem

from jobmonitor.items import DetailItem
from jobmonitor.testing.server import Answer
from tests.kit.project import HOOK, changed, codes


class NoInterns:
    def process_item(self, item):
        if isinstance(item, DetailItem) and "Engineer" not in (item.title or ""):
            raise DropItem("not wanted")
        return item


FILTER = {"ITEM_PIPELINES": {NoInterns: 300}}
SOURCES = {
    "vendor": lambda board: board.greenhouse(),
    "rows": lambda board: board.site(),
    "pages": lambda board: board.site(detail=True),
}


def use(project, source):
    rule = {"on": ["added", "restored", "modified", "deleted"]}
    project.configure(sources={"acme": source}, channels={"hook": HOOK}, alerts={"all": rule})


@pytest.fixture(params=SOURCES)
def acme(request, project, board):
    use(project, SOURCES[request.param](board))
    return board


def post(board, key, title):
    board.open(key)
    board.jobs[key]["title"] = title


def told(project):
    return [(kind, key[-1]) for _, kind, key in project.alerts()]


def titles(project):
    return {job["title"] for job in project.json("jobs")}


def run_filtered(project, times=1):
    for _ in range(times):
        assert project.look(settings=FILTER)["outcome"] == "complete"


def test_a_dropped_posting_is_not_announced_and_the_source_stays_healthy(project, acme):
    post(acme, 1, "Intern 1")
    run_filtered(project)
    for key in (7, 8):
        post(acme, key, f"Intern {key}")
    run_filtered(project, 5)
    acme.open(9)
    run_filtered(project)
    assert told(project) == [("added", "9")]
    assert titles(project) == {f"Engineer {key}" for key in (2, 3, 4, 5, 6, 9)}
    acme.close(7)
    run_filtered(project, 3)
    assert told(project) == [("added", "9")]


def test_a_board_with_nothing_wanted_is_complete(project, acme):
    for key in acme.jobs:
        post(acme, key, f"Intern {key}")
    run_filtered(project, 4)
    assert (told(project), titles(project)) == ([], set())


def test_a_posting_known_before_the_filter_stays_open_until_it_leaves_the_board(project, acme):
    project.look()
    post(acme, 1, "Intern 1")
    run_filtered(project, 4)
    assert told(project) == []
    assert set(project.states().values()) == {"active"}
    acme.close(1)
    run_filtered(project, 3)
    assert told(project) == [("deleted", "1")]


def test_removing_the_filter_announces_what_it_held_back_but_not_the_baseline(project, acme):
    post(acme, 1, "Intern 1")
    run_filtered(project)
    post(acme, 2, "Intern 2")
    post(acme, 7, "Intern 7")
    run_filtered(project, 3)
    project.look("25h")
    project.look()
    assert sorted(told(project)) == [("added", "7"), ("modified", "2")]
    assert {"Intern 1", "Intern 2", "Intern 7"} < titles(project)


def test_an_unchanged_page_does_not_hide_an_edit_that_the_filter_held_back(project, board):
    use(project, board.greenhouse())
    run_filtered(project)
    post(board, 2, "Intern 2")
    run_filtered(project, 2)
    project.look()
    assert told(project) == [("modified", "2")]


def test_an_edit_that_makes_a_posting_wanted_is_announced(project, acme):
    post(acme, 1, "Intern 1")
    run_filtered(project, 2)
    post(acme, 1, "Engineer 1")
    run_filtered(project)
    assert told(project) == [("added", "1")]


def test_a_closed_posting_that_returns_unwanted_stays_closed(project, acme):
    project.look()
    acme.close(1)
    run_filtered(project, 3)
    post(acme, 1, "Intern 1")
    run_filtered(project, 4)
    assert told(project) == [("deleted", "1")]
    project.look("25h")
    assert told(project) == [("deleted", "1"), ("restored", "1")]


def test_unwanted_pages_do_not_use_up_a_runs_details(project, board):
    use(project, board.site(detail=True))
    for key in range(1, 6):
        post(board, key, f"Intern {key}")
    run_filtered(project)
    assert project.look(settings=FILTER)["requests"] == 1


def test_dropping_a_failed_detail_does_not_hide_the_failure(project, board):
    use(project, board.site(detail=True))
    run_filtered(project)
    board.open(7)
    board.faults["job 7"] = Answer(status=500)
    assert changed(project.look(settings=FILTER))["fetch_failed"] == 1
    del board.faults["job 7"]
    run_filtered(project)
    assert told(project) == [("added", "7")]


def test_a_drop_after_the_diff_changes_nothing_that_is_stored(project, acme):
    post(acme, 1, "Intern 1")
    assert codes(project.look(settings={"ITEM_PIPELINES": {NoInterns: 900}})) == []
    assert "Intern 1" in titles(project)
