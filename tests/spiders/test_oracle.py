import re

import pytest

from jobmonitor.spiders.boards import oracle
from tests.kit.project import changed, codes


class Site:
    """`hidden` has, for each walk, the slots that are counted and not sent."""

    def __init__(self, board, total, hidden=((), ()), window=10_000):
        self.total, self.hidden, self.window, self.walks = total, hidden, window, 0
        board.lists(self.answer)

    def answer(self, asked):
        limit, offset = map(int, re.search(r"limit=(\d+),offset=(\d+)", asked.target).groups())
        assert limit <= 200
        assert asked.query["expand"].startswith("requisitionList")
        self.walks += not offset
        total = 0 if offset + limit > self.window else self.total
        hidden = self.hidden[(self.walks - 1) % 2]
        slots = range(offset, min(offset + limit, total))
        rows = [{"Id": str(n), "Title": f"Job {n}"} for n in slots if n not in hidden]
        return {"items": [{"TotalJobsCount": total, "requisitionList": rows}], "hasMore": False}


@pytest.fixture
def board(vendor):
    return vendor("oracle", max_details=0)


def test_a_board_that_adds_up_is_walked_once(board):
    Site(board, 400)
    run = board.baseline()
    assert (run["listed"], run["requests"]) == (400, 2)


@pytest.mark.parametrize(("total", "hidden"), [(230, {7}), (230, {7, 229}), (201, {200})])
def test_a_steady_shortfall_of_one_or_two_is_complete_on_a_second_walk(board, total, hidden):
    Site(board, total, (hidden, hidden))
    run = board.baseline()
    assert (run["listed"], run["declared_total"]) == (total - len(hidden), total)
    assert run["requests"] == 4


@pytest.mark.parametrize(
    ("hidden", "code"),
    [(({7}, {8}), "board_moved"), (({7}, ()), "board_moved"), (({1, 2, 3},) * 2, "total_mismatch")],
)
def test_any_other_shortfall_is_partial(board, hidden, code):
    Site(board, 230, hidden)
    assert codes(board.look()) == [code]


def test_a_whole_page_that_is_missing_is_degraded(board):
    Site(board, 230, (range(200, 230),) * 2)
    assert codes(board.look()) == ["page_empty"]


@pytest.mark.parametrize(("total", "reasons"), [(400, []), (401, ["capped"])])
def test_it_stays_inside_the_window(board, monkeypatch, total, reasons):
    monkeypatch.setattr(oracle, "_WINDOW", 400)
    Site(board, total, window=400)
    run = board.look()
    assert (run["listed"], codes(run)) == (400, reasons)


def test_an_unknown_id_is_a_200_and_keeps_the_content(vendor):
    board = vendor("oracle")
    board.baseline()
    board.files["job-1.json"] = {"items": [], "count": 0}
    assert changed(board.look("25h")) == {"fetch_failed": 1, "unchanged": 1}
    assert "Keep signals lit." in board.postings["9001"]["description"]
