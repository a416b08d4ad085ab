"""A posting's own page that has none of the markup that its spider reads."""

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed

JOB = "/job/utica/weaver/5/9002"


@pytest.fixture
def board(vendor):
    """Its baseline has one posting, and the next run finds the weaver."""
    board = vendor("radancy")
    first = board.files["page-1.json"]
    board.lists(first | {"results": first["results"].replace("results='2'", "results='1'")})
    board.baseline()
    del board.server.routes[board.path]
    return board


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<nav>Home</nav><h1>Weaver</h1><p>Weave cloth.</p><footer>Legal</footer>", "Weave cloth."),
        ("<h1>Millrace</h1><main><p>We need a weaver.</p></main>", "We need a weaver."),
        ('<div id="app"></div>', None),
    ],
)
def test_it_is_announced_at_once_with_what_there_is(board, project, body, text):
    board.server.routes[JOB] = f"<html><body>{body}</body></html>"
    board.look()
    assert project.alerts() == [("hook", "added", "9002")]
    posting = board.postings["9002"]
    assert (posting["title"], posting["description"]) == ("Weaver", text)
    assert posting["locations"]
    assert "modified" not in changed(board.look("25h"))


@pytest.mark.parametrize(
    "answer",
    [
        "<html><title>Just a moment</title><body>Checking your browser</body></html>",
        "<html><body><h1>Down for maintenance</h1><p>Weaver</p></body></html>",
        "<html><body><h1>Weaver</h1><p>Weave",
        Answer(status=302, headers={"Location": "/about"}),
    ],
)
def test_a_stand_in_is_not_its_text(board, answer):
    board.server.routes |= {JOB: answer, "/about": "<html><h1>Weaver</h1><p>Us.</p></html>"}
    assert changed(board.look()) == {"fetch_failed": 1, "unchanged": 1}


def test_it_replaces_no_stored_markup(board):
    board.look()
    before = board.postings["9002"]["description"]
    board.server.routes[JOB] = "<html><body><h1>Weaver</h1><p>Accept cookies.</p></body></html>"
    assert "modified" not in changed(board.look("25h"))
    assert board.postings["9002"]["description"] == before
