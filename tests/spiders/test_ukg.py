from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording, whole_board


def test_its_robots_txt_keeps_us_out_without_permission(vendor, server):
    server.routes["/robots.txt"] = b"User-agent: *\nDisallow: */JobBoardView"
    assert codes(vendor("ukg").look()) == ["robots_denied"]
    assert server.targets == []
    assert vendor("ukg", permission="The owner, by letter").look()["outcome"] == "complete"


@needs_shared
def test_a_real_board(vendor, server):
    board = vendor("ukg", max_details=20)
    board.lists(whole_board(recording("ukg/technoserve-list-1.json"), totalCount=20))
    detail = board.path.replace("JobBoardView/LoadSearchResults", "OpportunityDetail")
    server.routes[detail] = recording("ukg/technoserve-detail.html")
    assert board.baseline()["listed"] == 20
    fields = {"department": "Finance", "workplace": "onsite", "salary": None}
    assert_reads(board.postings["015f6d1c-4d62-40dc-8b8c-1bd4646fd4d7"], fields, ["Titre du poste"])
