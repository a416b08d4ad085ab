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


NOTICE = '<div class="sg-unavailable-notifier">現在募集中の求人はありません</div>'


def test_the_notice_means_empty_only_with_no_list(vendor):
    board = vendor("hrmos")
    board.edit("page-1.html", "</body>", f"{NOTICE}</body>")
    assert board.baseline()["listed"] == 2
    board.lists(f"<html><body>{NOTICE}</body></html>")
    run = board.look()
    assert (run["outcome"], run["listed"]) == ("complete", 0)


def test_a_graduate_posting_keeps_its_rows_text(vendor):
    board = vendor("hrmos")
    board.files["job-1.html"] = "<html><body><h1>新卒採用</h1></body></html>"
    assert board.baseline()["changes"]["fetch_failed"] == 0
    assert board.postings["0000021"]["description"] in board.files["page-1.html"]
