from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_another_companys_page_is_not_the_board(vendor):
    board = vendor("join")
    board.edit("page-1.html", '"quillmark"', '"other"')
    assert codes(board.look()) == ["redirected"]


def test_a_new_link_is_the_same_posting(vendor, server):
    board = vendor("join")
    board.baseline()
    board.edit("page-1.html", "91-nib", "95-nib")
    server.routes["/companies/quillmark/95-nib-grinder"] = board.files["job-1.html"]
    assert changed(board.look()) == {"unchanged": 2}
    assert board.postings["11"]["url"].endswith("/95-nib-grinder")


@needs_shared
def test_a_real_board(vendor, server):
    board = vendor("join", board="routinelabs")
    server.routes["/companies/routinelabs"] = recording("join/routinelabs-list.html")
    server.routes["/robots.txt"] = b""
    server.fallback = lambda _: recording("join/routinelabs-detail.html")
    assert board.baseline()["listed"] == 3
    fields = {"company": "Routine Labs", "locations": ["Berlin, Germany"], "workplace": "onsite"}
    assert_reads(board.postings["15393396"], fields, ["FastAPI"])
