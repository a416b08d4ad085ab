"""A crawl does not load postings that closed long ago, and still knows one that returns."""

import pytest

from tests.kit.project import changed


@pytest.mark.parametrize("kind", ["greenhouse", "site"])
def test_a_posting_that_closed_long_ago_is_restored(project, board, watch, kind):
    watch(board.greenhouse() if kind == "greenhouse" else board.site(detail=True))
    board.close(1)
    project.look()
    project.look()
    assert changed(project.look("80d")) == {"unchanged": 5, "still_absent": 1}
    assert changed(project.look("20d")) == {"unchanged": 5}
    board.open(1)
    assert changed(project.look()) == {"unchanged": 5, "restored": 1}
    assert [kind for _, kind, _ in project.alerts()] == ["restored"]
