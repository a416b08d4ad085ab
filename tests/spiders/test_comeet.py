from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_another_companys_page_is_not_the_board(vendor):
    board = vendor("comeet")
    board.edit("board.html", '"company_uid": "A1.00B"', '"company_uid": "A1.00C"')
    assert codes(board.look()) == ["redirected"]


def test_a_job_that_loses_its_first_place_is_the_same_posting(vendor):
    board = vendor("comeet")
    board.baseline()
    board.edit("board.html", '"uid": "11.A01",', '"uid": "11.A01-4D.100",')
    assert "added" not in changed(board.look())
    assert board.postings.keys() == {"11.A01", "12.B02"}


@needs_shared
def test_real_postings_are_merged_and_keep_no_token_or_address(vendor):
    board = vendor("comeet")
    rows = recording("comeet/wiliot-list-api.json").decode()
    board.edit("board.html", "</script>", f"COMPANY_POSITIONS_DATA = {rows};</script>")
    assert board.baseline()["listed"] == 1
    fields = {"locations": ["New York, NY, US", "Plano, TX, US"], "workplace": "onsite"}
    assert_reads(board.postings["18.767"], fields, ["IoT sticker"])
    stored = str([board.postings, board.extras])
    assert "token" not in stored
    assert "@" not in stored
