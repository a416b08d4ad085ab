import re

import pytest

from jobmonitor.spiders.boards import oracle
from jobmonitor.testing.server import Answer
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
    assert (run["listed"], run["requests"]) == (400, 3)


@pytest.mark.parametrize(
    ("total", "hidden"),
    [
        (50, {7, 8}),
        (230, {7, 229}),
        (201, {200}),
        (230, {1, 2, 3, 4}),
        (1_610, range(1_580, 1_610)),
    ],
)
@pytest.mark.slow
def test_a_steady_shortfall_of_two_or_2_percent_is_complete_on_a_second_walk(board, total, hidden):
    site = Site(board, total, (hidden, hidden))
    run = board.baseline()
    assert (run["listed"], run["declared_total"]) == (total - len(hidden), total)
    assert site.walks == 2


@pytest.mark.parametrize(
    ("hidden", "code"),
    [
        (({7}, {8}), "board_moved"),
        (({7}, ()), "board_moved"),
        (({1, 2, 3, 4, 5},) * 2, "total_mismatch"),
    ],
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


class TestSiteNumber:
    """The host has postings 1 to 4, of which 1 and 2 are on the site whose alias is CX_2."""

    PAGE = "/hcmUI/CandidateExperience/en/sites/CX_2"

    @pytest.fixture(autouse=True)
    def host(self, board):
        self.sites = {"CX_2001": [1, 2]}

        def answer(asked):
            ids = self.sites.get(re.search(r"siteNumber=(\w+)", asked.target)[1], [1, 2, 3, 4])
            rows = [{"Id": str(n), "Title": f"Job {n}"} for n in ids]
            return {"items": [{"TotalJobsCount": len(rows), "requisitionList": rows}]}

        board.lists(answer)

    def test_it_is_read_from_the_page_and_links_keep_the_alias(self, board):
        board.baseline()
        assert board.postings.keys() == {"1", "2"}
        assert board.postings["1"]["url"].endswith("/sites/CX_2/job/1")

    @pytest.mark.parametrize("under_alias", [[1, 2, 3, 4], [8, 9]])
    def test_a_source_that_read_the_alias_moves_over_in_silence(
        self, board, server, project, under_alias
    ):
        self.sites["CX_2"] = under_alias
        server.routes[self.PAGE] = Answer(status=404)
        assert board.baseline()["listed"] == len(under_alias)
        del server.routes[self.PAGE]
        for _ in range(3):
            assert board.look()["outcome"] == "complete"
        assert board.postings.keys() == {"1", "2"}
        assert project.alerts() == []
        self.sites["CX_2001"].append(5)
        for _ in range(3):  # With no details, a posting is announced from its row on the third.
            board.look()
        assert len(project.alerts()) == 1

    def test_a_number_that_is_the_alias_starts_no_baseline(self, board, server):
        server.routes[self.PAGE] = Answer(status=404)
        board.baseline()
        server.routes[self.PAGE] = board.files["careers.html"].replace("CX_2001", "CX_2")
        assert not board.look()["baseline"]

    @pytest.mark.parametrize("fault", [Answer(status=404), Answer(status=503), "<html>Back soon"])
    def test_the_last_number_stands_in_when_the_page_fails(self, board, server, fault):
        board.baseline()
        server.routes[self.PAGE] = fault
        run = board.look()
        assert (run["outcome"], run["baseline"], run["listed"]) == ("complete", False, 2)

    def test_a_page_that_is_down_on_the_first_run_is_not_gone_round(self, board, server):
        server.routes[self.PAGE] = Answer(status=500)
        assert codes(board.look()) == ["http_error"]

    def test_the_page_does_not_count_toward_max_pages(self, vendor):
        assert vendor("oracle", max_pages=1, max_details=0).look()["listed"] == 2
