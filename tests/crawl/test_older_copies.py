import pytest

from jobmonitor.core.times import DAY
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

EARLIER, LATER = (f"Mon, 0{day} Jan 2024 10:00:00 GMT" for day in (1, 8))


def serve(board, body=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    board.faults["page 1"] = lambda right: Answer(body or right, headers=named)


@pytest.fixture
def old_page(project, board, watch):
    """The page as it was before one posting closed and another opened."""
    watch(board.site())
    old = board.page(1)
    board.close(1)
    board.open(7)
    serve(board, Last_Modified=LATER)
    project.look()
    assert changed(project.look())["deleted"] == 1
    return old


@pytest.mark.parametrize(
    "headers",
    [{"Last_Modified": EARLIER, "Age": "900"}, {"Age": "86400"}, {"Last_Modified": EARLIER}],
)
def test_an_older_copy_changes_nothing(project, board, old_page, headers):
    before = project.states(), project.alerts()
    serve(board, old_page, **headers)
    assert [codes(project.look()) for _ in range(2)] == [["older_copy"]] * 2
    serve(board, Last_Modified=LATER, Age="86400")
    assert changed(project.look()) == {"unchanged": 6, "still_absent": 1}
    assert (project.states(), project.alerts()) == before


def test_an_older_copy_is_known_just_after_a_fast_clock_was_mended(project, board, old_page):
    project.look("365d")
    project.clock.advance(-365 * DAY)
    serve(board, old_page, Age="86400")
    assert codes(project.json("run", "--no-send", code=3)[0]) == ["older_copy"]
    board.open(8)
    serve(board, Age="600")
    assert changed(project.look())["added"] == 1


def test_a_rollback_is_believed_after_a_while(project, board, old_page):
    serve(board, old_page, Last_Modified=EARLIER)
    assert changed(project.look("2h"))["restored"] == 1


def test_a_cached_copy_that_is_newer_than_the_last_counts(project, board, watch):
    serve(board, Age="3000")
    watch(board.site())
    board.open(7)
    assert changed(project.look())["added"] == 1
