from jobmonitor.testing.server import Answer
from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_last_page_short_of_the_count_is_partial(vendor):
    board = vendor("manatal")
    board.files["page-1.json"]["next"] = None
    assert codes(board.look()) == ["total_mismatch"]


def test_the_apis_redirect_to_its_other_host_is_followed(vendor, server):
    board = vendor("manatal")
    moved = "https://core.api.manatal.com/moved?page={page}"
    board.lists(lambda asked: Answer(status=301, headers={"Location": moved.format(**asked.query)}))
    server.routes["/moved"] = lambda asked: board.files[f"page-{asked.query['page']}.json"]
    assert board.baseline()["listed"] == 2


@needs_shared
def test_a_real_board_by_the_pages_own_list(vendor, server):
    board = vendor("manatal", board="ghostwerks")
    server.routes["/api/v1.0/c/ghostwerks/jobs/"] = recording("manatal/ghostwerks-list.json")
    assert board.baseline()["listed"] == 6
    fields = {
        "url": "https://www.careers-page.com/ghostwerks/job/RY684VW6",
        "locations": ["Wharton, New Jersey, United States"],
    }
    assert_reads(board.postings["3226536"], fields, ["Picatinny Arsenal"])
