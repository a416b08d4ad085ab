import pytest

from tests.kit.project import changed, codes
from tests.shared import SHARED, needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_where_robots_refuses_the_call_the_pages_give_the_same_postings(vendor, server):
    board = vendor("radancy")
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /search-jobs/\n"
    server.routes["/search-jobs"] = lambda asked: "<html>{results}</html>".format_map(
        board.files[f"page-{asked.query['p']}.json"]
    )
    board.baseline()
    assert board.path not in [each.path for each in server.asked]
    for expected in board.files["expected.json"]:
        assert_reads(board.postings[expected["id"]], expected)
    assert changed(board.look()) == {"unchanged": 2}


def test_blank_results_are_no_empty_board(vendor):
    board = vendor("radancy")
    board.lists({"results": "", "hasJobs": False})
    assert board.look()["outcome"] == "degraded"


@needs_shared
@pytest.mark.parametrize(
    ("file", "total", "key", "fields"),
    [
        ("att", 2171, "98395039840", {"locations": ["Chico, California"]}),
        ("aldi", 1213, "98393877456", {"department": "Store", "employment_type": "Full-time"}),
        ("veolia", 2962, "19904869696", {"title": "Electromécanicien F/H"}),
    ],
)
def test_a_real_first_page_of_each_theme(vendor, file, total, key, fields):
    board = vendor("radancy", max_details=0)
    board.lists(recording(f"radancy/{file}-list-1.json"))
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["page_repeated"], 6, total)
    assert_reads(board.postings[key], fields)
    assert all(len(each["locations"]) == 1 for each in board.postings.values())


@needs_shared
def test_a_real_posting_with_no_markup(vendor):
    board = vendor("radancy")
    board.files["job-1.html"] = (SHARED / "pages/jobpages/lockheed_no_jsonld.html").read_bytes()
    board.baseline()
    assert_reads(board.postings["9001"], {"title": "Millwright"}, ["Summer Intern"])
    assert {"requisition": "698029BR"} in board.extras
