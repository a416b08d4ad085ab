"""Whole, well-formed pages with no total, whose design changed under the selectors."""

import re

import pytest

from jobmonitor.services.status import statuses
from tests.kit.project import changed, codes


@pytest.fixture(autouse=True)
def _no_total(board):
    board.shows_total = False


def unpaged(board):
    return {key: value for key, value in board.site().items() if key != "next"}


def with_control(control):
    return lambda body: re.sub('<a rel="next".*</a>', "", body).replace("</ul>", f"</ul>{control}")


def restyled(board, key):
    """Keeps the posting's link in the list, in a row that `item` does not match."""
    row = board.row(key).replace('class="job"', 'class="other"')
    board.close(key)
    return row


def with_rows(*rows):
    return lambda body: body.replace("</ul>", f"{''.join(rows)}</ul>")


@pytest.mark.parametrize(
    "control", ['<a href="?page=2">Next</a>', "<button>Load more</button>", "<a>Show more jobs</a>"]
)
def test_a_list_that_gains_pages_closes_nothing(project, board, watch, control):
    watch(unpaged(board))
    board.page_size, board.faults["page 1"] = 4, with_control(control)
    assert [codes(project.look()) for _ in range(2)] == [["paging_unread"]] * 2
    project.configure(sources={"acme": board.site()})
    board.faults.clear()
    assert changed(project.look()) == {"unchanged": 6}


@pytest.mark.parametrize(
    "control",
    [
        "<button>Show more</button>",
        "<button hidden>Load more</button>",
        "<button disabled>Load more</button>",
    ],
)
def test_a_control_that_promises_no_rows_holds_no_closing(project, board, watch, control):
    board.faults["page 1"] = with_control(control)
    watch(unpaged(board))
    board.close(6)
    assert changed(project.look()) == {"pending_delete": 1, "unchanged": 5}


@pytest.mark.parametrize("way_out", ["hold", "accept"])
def test_a_posting_that_is_still_linked_is_held_for_a_while(project, board, watch, way_out):
    watch(board.site(broken_after=9))
    board.faults["page 1"] = with_rows(first := restyled(board, 6))
    assert [codes(project.look()) for _ in range(2)] == [["still_linked"]] * 2
    assert project.alerts() == []
    if way_out == "accept":
        project.cli("accept", "acme")
    assert changed(project.look("24h" if way_out == "hold" else "30m"))["pending_delete"] == 1
    assert changed(project.look())["deleted"] == 1

    board.faults["page 1"] = with_rows(first, restyled(board, 5))  # So it is this site's way.
    assert changed(project.look())["pending_delete"] == 1


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ('<a href="#"><h3>Loading...</h3></a>', "rows_invalid"),
        ("<h3>Something went wrong. Please try again.</h3>", "rows_invalid"),
        ('<a href="{{ job.url }}"><h3>{{ job.title }}</h3></a>', "empty_unconfirmed"),
    ],
)
def test_a_row_that_stands_in_for_the_list_is_no_posting(project, board, watch, row, code):
    watch(board.site())
    board.faults["page 1"] = lambda body: re.sub("<li.*</li>", f'<li class="job">{row}</li>', body)
    run = project.look()
    assert (run["outcome"], codes(run), project.alerts()) == ("degraded", [code], [])


def test_a_last_posting_with_no_link_can_be_accepted(project, board, watch):
    watch(board.site())
    only = '<li class="job"><h3>Open application</h3></li>'
    board.faults["page 1"] = lambda body: re.sub("<li.*</li>", only, body)
    assert codes(project.look()) == ["rows_invalid"]
    project.cli("accept", "acme")
    assert changed(project.look()) == {"added": 1, "pending_delete": 6}


@pytest.fixture
def api(server, watch):
    """The reply of a watched JSON source, to be edited."""
    reply = {"jobs": [{"id": n, "name": f"Engineer {n}", "url": f"/j/{n}"} for n in range(1, 7)]}
    server.routes["/api"] = lambda asked: reply
    fields = {"id": "id", "title": "name", "url": "url"}
    watch({"spider": "json", "url": f"{server.origin}/api", "container": "jobs", "fields": fields})
    return reply


@pytest.mark.parametrize("sign", [{"has_more": True}, {"meta": {"nextCursor": "abc"}}])
def test_an_api_that_gains_pages_closes_nothing(project, api, sign):
    api |= {"jobs": api["jobs"][:4], **sign}
    assert codes(project.look()) == ["paging_unread"]
    api |= {"has_more": False, "meta": {"nextCursor": None}}
    assert changed(project.look()) == {"pending_delete": 2, "unchanged": 4}


@pytest.mark.parametrize(
    ("count", "expected"),
    [(6, {"unchanged": 6}), (1, {"added": 1, "pending_delete": 1, "unchanged": 5})],
)
def test_many_new_ids_on_the_same_links_are_no_openings(project, api, count, expected):
    for row in api["jobs"][:count]:
        row["id"] += 100
    assert changed(project.look()) == expected


def test_one_id_on_every_row_is_a_failed_look(project, api):
    for row in api["jobs"]:
        row["id"] = 0
    assert codes(project.look()) == ["rows_invalid"]


def test_a_job_that_opened_behind_a_new_pager_is_announced_once_that_is_read(project, board, watch):
    watch(unpaged(board))
    board.page_size = 6
    board.open(7)
    assert codes(project.look()) == ["paging_unread"]
    project.configure(sources={"acme": board.site()})
    project.look()
    assert [alert[1:] for alert in project.alerts()] == [("added", board.key(7))]


@pytest.mark.parametrize("remedy", ["next", "accept", "the page grows"])
def test_a_pager_that_was_never_read_is_not_healthy(project, board, remedy):
    board.page_size = 4
    project.configure(sources={"acme": unpaged(board)})
    assert [project.look()["outcome"] for _ in range(3)] == ["complete"] * 3
    (status,) = statuses(project.workspace)
    assert (status["health"], codes(status)) == ("broken", ["paging_unread"])
    if remedy == "next":
        project.configure(sources={"acme": board.site()})
    elif remedy == "accept":
        project.cli("accept", "acme")
    else:
        board.page_size = 5
    for _ in range(2):
        project.look()
        assert statuses(project.workspace)[0]["health"] == "healthy"


def test_a_later_suspicion_of_another_kind_has_its_own_hold(project, board, watch):
    board.page_size = 5
    watch(board.site())
    board.close(6)
    assert codes(project.look()) == ["paging_shrank"]
    board.faults["page 1"] = with_rows(restyled(board, 2))
    assert codes(project.look(after="2d")) == ["still_linked"]


def test_a_restyled_row_with_no_link_holds_its_closing(project, board, watch):
    board.link = lambda _: "#"
    board.jobs[5] |= {"title": "Engineer 6", "place": "Porto"}
    watch(board.site())
    other = '<li class="featured"><h3>Engineer 6</h3></li>'
    board.faults["page 1"] = lambda body: body.replace(board.row(6), other)
    assert codes(project.look()) == ["still_linked"]
    board.faults.clear()
    board.close(6)
    assert changed(project.look()) == {"pending_delete": 1, "unchanged": 5}
