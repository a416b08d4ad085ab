from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_row_that_repeats_in_one_language_is_counted_once(vendor):
    board = vendor("jibe")
    board.files["page-2.json"]["jobs"][0]["data"]["language"] = "en-us"
    assert codes(board.look()) == ["page_repeated"]


def test_the_order_of_translations_changes_nothing(vendor):
    board = vendor("jibe")
    board.baseline()
    files = board.files
    files["page-1.json"], files["page-2.json"] = files["page-2.json"], files["page-1.json"]
    run = board.look()
    assert (codes(run), changed(run)) == ([], {"unchanged": 2})


@needs_shared
def test_a_real_first_page(vendor):
    board = vendor("jibe", url="https://jobs.jcp.com/careers-home/jobs")
    board.lists(recording("jibe/jcp-list.json"))
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["page_repeated"], 2, 6172)
    fields = {
        "url": "https://jobs.jcp.com/jobs/9291",
        "company": "JCPenney",
        "locations": ["Thornton, Colorado"],
        "salary": None,
    }
    assert_reads(board.postings["9291"], fields)
