from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_full_page_may_be_cut_off(vendor, monkeypatch):
    monkeypatch.setattr("jobmonitor.spiders.boards.jobylon._PAGE_SIZE", 3)
    assert codes(vendor("jobylon").look()) == ["capped"]


def test_a_group_of_companies(vendor, server):
    board = vendor("jobylon", url="https://cdn.jobylon.com/jobs/company-groups/8/embed/v1/")
    server.routes["/jobs/company-groups/8/embed/v2/"] = board.files["widget.html"]
    assert board.baseline()["listed"] == 2


@needs_shared
def test_a_real_board(vendor):
    board = vendor("jobylon", max_details=0)
    board.lists(recording("jobylon/mcdonalds-se-list.html"))
    assert board.baseline()["listed"] == 30
    fields = {
        "title": "McDonald's Varberg Nord söker nya glada medarbetare",
        "locations": ["Varberg"],
        "workplace": "onsite",
    }
    assert_reads(board.postings["344100"], fields)
