"""Pages that load, without proof that they were all of the board."""

import re

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes


@pytest.fixture
def paged(board):
    board.open(7, 8, 9)
    board.page_size = 3
    return board


def without_rows(body):
    return re.sub("<li.*</li>", "", body)


def assert_partial(project, code):
    run = project.look()
    assert (run["outcome"], codes(run), run["discovery_complete"]) == ("partial", [code], False)
    assert set(project.states().values()) == {"active"}
    return run


@pytest.mark.parametrize(
    ("fault", "code"), [(Answer(status=500), "http_error"), (without_rows, "page_empty")]
)
def test_a_failed_middle_page_holds_the_first_pages_news_for_a_good_run(
    project, paged, watch, fault, code
):
    watch(paged.site())
    paged.jobs = {10: paged.jobs[1] | {"title": "New"}} | paged.jobs
    paged.faults["page 2"] = fault
    assert (codes(project.look()), project.alerts()) == ([code], [])
    paged.faults.clear()
    project.look()
    project.look()
    assert project.alerts() == [("hook", "added", paged.key(10))]


def test_half_the_declared_total_is_partial_and_still_alerts(project, board, watch):
    board.open(*range(7, 28))
    watch(board.greenhouse())
    board.open(28)
    board.faults["api"] = lambda body: body | {"jobs": body["jobs"][14:]}
    run = assert_partial(project, "total_mismatch")
    assert (run["listed"], run["declared_total"]) == (14, 28)
    assert project.alerts() == [("hook", "added", "28")]


@pytest.mark.parametrize("shows_total", [True, False])
@pytest.mark.parametrize("event", ["closes", "opens"])
def test_a_posting_that_opens_or_closes_mid_walk_is_partial(
    project, paged, watch, shows_total, event
):
    paged.shows_total = shows_total
    watch(paged.site())

    def once(body):
        paged.faults.clear()
        if event == "closes":
            paged.close(1)
        else:
            paged.jobs = {10: paged.jobs[1]} | paged.jobs
        return body

    paged.faults["page 1"] = once
    assert_partial(project, "board_moved")


def test_a_real_closing_on_a_board_with_no_total_is_seen_by_reading_twice(project, paged, watch):
    watch(paged.site())
    assert project.look()["requests"] == 3
    paged.close(2)
    run = project.look()
    assert (run["requests"], changed(run)) == (6, {"pending_delete": 1, "unchanged": 8})


def test_a_next_link_that_points_back_ends_the_walk(project, paged, watch):
    watch(paged.site())
    paged.faults["page 2"] = lambda body: body.replace("/acme?page=3", "/acme")
    assert assert_partial(project, "page_repeated")["requests"] == 2


def test_a_server_that_ignores_the_page_number_ends_the_walk(project, paged, watch):
    watch(paged.site())
    paged.server.routes["/acme"] = lambda asked: paged.page(1).replace(
        "page=2", f"page={int(asked.query.get('page', 1)) + 1}"
    )
    assert assert_partial(project, "page_repeated")["requests"] == 2


@pytest.mark.parametrize("way_out", ["hold", "accept"])
def test_a_next_link_gone_from_a_full_page_is_partial_for_a_while(project, paged, watch, way_out):
    watch(paged.site())
    paged.close(7, 8, 9)
    for _ in range(2):
        assert_partial(project, "paging_shrank")
    if way_out == "accept":
        project.cli("accept", "acme")
    run = project.look("24h" if way_out == "hold" else "30m")
    assert changed(run) == {"pending_delete": 3, "unchanged": 6}


def test_a_next_control_that_needs_a_script_is_not_an_end(project, paged, watch):
    watch(paged.site())
    paged.faults["page 2"] = lambda body: body.replace("/acme?page=3", "javascript:more()")
    assert_partial(project, "end_not_seen")


def test_a_disabled_next_control_is_an_end(paged, watch):
    control = '<li class="disabled"><a rel="next" href="/acme?page=4">Next</a></li></body>'
    paged.faults["page 3"] = lambda body: body.replace("</body>", control)
    assert watch(paged.site())["requests"] == 3


def test_a_total_that_cannot_be_read_is_a_missing_proof(project, paged, watch):
    paged.shows_total = True
    watch(paged.site())
    paged.shows_total = False
    assert_partial(project, "total_missing")


def test_a_row_with_no_id_cannot_be_counted_absent(project, board, watch):
    watch(board.greenhouse())
    board.faults["api"] = lambda body: body | {"jobs": [{"title": "?"}, *body["jobs"][1:]]}
    run = project.look()
    assert (run["outcome"], codes(run)[0]) == ("partial", "row_unidentified")
    assert project.states()["1"] == "active"


def test_a_heading_row_is_ordinary_but_a_posting_gone_blank_is_not(project, board, watch):
    heading = '<ul class="jobs"><li class="job"><b>Role</b></li>'
    board.faults["page 1"] = lambda body: body.replace('<ul class="jobs">', heading)
    watch(board.site())
    row = board.row
    board.row = lambda key: '<li class="job"><div>…</div></li>' if key == 1 else row(key)
    assert_partial(project, "row_unidentified")
    board.close(1)
    assert changed(project.look()) == {"pending_delete": 1, "unchanged": 5}


def test_a_source_that_is_never_complete_has_its_baseline_after_three_runs(project, board, hook):
    board.faults["api"] = lambda body: body | {"meta": {"total": 99}}
    source = board.greenhouse(broken_after=9)
    project.configure(sources={"acme": source}, channels={"hook": hook.channel})
    for key in (7, 8, 9, 10):
        board.open(key)
        project.look()
    assert project.alerts() == [("hook", "added", "10")]
