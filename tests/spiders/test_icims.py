import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_posting_that_only_the_sitemap_has_closes_nothing(vendor):
    board = vendor("icims")
    board.edit("sitemap.xml", "/jobs/intro", "/jobs/33/rigger/job")
    assert codes(board.look()) == ["total_mismatch"]


def test_a_lost_next_link_is_not_the_end(vendor):
    board = vendor("icims")
    board.edit("page-1.html", 'rel="next"', "")
    assert board.baseline()["listed"] == 2


def test_pages_that_are_not_counted_prove_nothing(vendor):
    board = vendor("icims")
    board.edit("page-2.html", "Page 2 of 2", "")
    assert codes(board.look()) == ["total_missing"]


def test_made_up_dates_are_left_out(vendor):
    board = vendor("icims")
    board.edit("job-1.html", "2026-02-01T05:00:00.000Z", "2024-02-01T09:14:07.312Z")
    board.baseline()
    assert board.postings["31"]["posted_at"] is None
    assert not any("valid_through" in each for each in board.extras)


@needs_shared
@pytest.mark.parametrize(
    ("file", "key", "fields"),
    [
        ("gdms", "73835", {"locations": ["US-VA-Fairfax Station"], "department": "Various"}),
        (
            "emory",
            "170893",
            {"locations": ["Johns Creek, GA, 30097"], "title": "Medical Assistant"},
        ),
    ],
)
def test_a_real_first_page_is_read_and_is_not_the_whole(vendor, file, key, fields):
    board = vendor("icims", max_details=0)
    board.lists(recording(f"icims/{file}-list-1.html"))
    run = board.look()
    assert (codes(run), run["listed"]) == (["page_repeated"], 20)
    assert_reads(board.postings[key], fields)


@needs_shared
def test_a_real_board_and_a_posting_whose_page_is_gone(vendor, server):
    board, path = vendor("icims"), "/jobs/1977/senior-product-manager/job"
    server.fallback = lambda _: Answer(status=404)
    server.routes[path] = recording("icims/buspatrol-detail.html")
    board.lists(recording("icims/buspatrol-list.html"))
    assert board.baseline()["listed"] == 3
    fields = {"company": "BusPatrol", "locations": ["Austin, TX, US"]}
    assert_reads(board.postings["1977"], fields, ["school"])
    server.routes[path] = Answer(recording("icims/buspatrol-detail-gone.html"), 410)
    assert "modified" not in changed(board.look("25h"))
    assert_reads(board.postings["1977"], fields, ["school"])


@needs_shared
def test_a_real_page_with_no_jobs_is_empty_only_if_the_sitemap_agrees(vendor, server):
    board = vendor("icims")
    board.lists(recording("icims/buspatrol-list-nomatch.html"))
    assert codes(board.look()) == ["total_mismatch"]
    server.routes["/sitemap.xml"] = b"<urlset/>"
    assert codes(board.look()) == []
