import pytest

from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


@pytest.mark.parametrize("counter", ["1-1 of 2,831", "1 - 1 von 2.831", "1-1 sur 2\xa0831"])
def test_the_total_is_read_in_any_language(vendor, counter):
    board = vendor("jobvite", max_details=0)
    board.edit("page-1.html", "1-1 of 2", counter)
    board.edit("page-1.html", "jv-pagination-next", "")
    run = board.look()
    assert (codes(run), run["declared_total"]) == (["total_mismatch"], 2831)


@pytest.mark.parametrize("line", ["<p>Join us</p>", '<p ng-if="none">No results found.</p>'])
def test_a_page_that_does_not_say_so_is_no_empty_board(vendor, line):
    board = vendor("jobvite")
    board.lists(f'<html><div class="jv-page-body">{line}</div></html>')
    assert codes(board.look()) == ["empty_unconfirmed"]


@needs_shared
def test_real_rows_prove_nothing_without_their_counter(vendor):
    board = vendor("jobvite", max_details=0)
    board.lists(recording("jobvite/feedingamerica-list.html"))
    assert codes(board.look()) == ["total_missing"]
    fields = {"title": "Manager, Development (Chicago/Hybrid)", "locations": ["Chicago, Illinois"]}
    assert_reads(board.postings["octxAfww"], fields)
