import pytest

from jobmonitor.config.vendors import BUILT_IN, NoBoard
from jobmonitor.testing.server import Answer
from tests.kit.project import codes
from tests.shared import SHARED, needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_the_not_found_page_is_no_board(vendor, server):
    board = vendor("paylocity", allow_empty=True)
    board.lists(Answer(status=302, headers={"Location": "/Recruiting/Jobs/JobNotFound"}))
    server.routes["/Recruiting/Jobs/JobNotFound"] = board.files["empty.html"]
    assert codes(board.look()) == ["not_found"]


def test_a_heading_is_no_company(vendor):
    board = vendor("paylocity")
    board.edit("board.html", "Emberbean [40112]", "Current Openings")
    board.baseline()
    assert not any("Openings" in (each["company"] or "") for each in board.postings.values())


def test_a_postings_address_names_no_board():
    with pytest.raises(NoBoard):
        BUILT_IN.recognise("https://recruiting.paylocity.com/Recruiting/Jobs/Details/81/Ember/Cook")


@needs_shared
@pytest.mark.parametrize("kind", [b"application/ld+json", b"text/plain"])
def test_a_real_board_with_and_without_its_markup(vendor, server, kind):
    board = vendor("paylocity")
    board.lists(recording("paylocity/sendcutsend-list.html"))
    detail = (SHARED / "pages/jobpages/paylocity_sendcutsend.html").read_bytes()
    server.routes["/Recruiting/Jobs/Details/4272751"] = detail.replace(b"application/ld+json", kind)
    assert board.baseline()["listed"] == 7
    fields = {"title": "Production Technician - Swing Shift", "posted_at": "2026-06-22T17:56:03Z"}
    assert_reads(board.postings["4272751"], fields, ["tumbling, deburring"])
