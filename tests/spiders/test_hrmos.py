from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_page_with_no_rows_and_no_counter_is_no_empty_board(vendor):
    board = vendor("hrmos")
    board.lists('<html><section id="jsi-joblist"></section></html>')
    assert board.look()["outcome"] == "degraded"


@needs_shared
def test_a_real_board(vendor):
    board = vendor("hrmos", max_details=0)
    board.lists(recording("hrmos/visional-list.html"))
    assert board.baseline()["listed"] == 9
    fields = {
        "title": "特許スペシャリスト／法務室 知的財産グループ",
        "employment_type": "Full-time",
    }
    assert_reads(board.postings["0000381"], fields, ["知的財産"])
