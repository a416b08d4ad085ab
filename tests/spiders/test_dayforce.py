import pytest

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.testing.server import Answer
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording, whole_board


@pytest.mark.parametrize(
    ("url", "board"),
    [
        ("jobs.dayforcehcm.com/en-US/goose/CANDIDATEPORTAL/jobs/5", "goose/CANDIDATEPORTAL"),
        ("jobs.dayforcehcm.com/goose/Stores", "goose/Stores"),
        ("jobs.dayforcehcm.com/fr-CA/goose/Stores", "goose/fr-ca/Stores"),
        ("jobs.dayforcehcm.com/en-US/goose", "goose"),
        ("us232.dayforcehcm.com/CandidatePortal/en-US/goose/Posting/View/5", "goose"),
        ("can60.dayforcehcm.com/CandidatePortal/fr-CA/goose", "goose/fr-CA"),
        ("us59.dayforcehcm.com/CandidatePortal/en-US/goose/Site/Stores/Posting", "goose/Stores"),
    ],
)
def test_addresses(url, board):
    assert BUILT_IN.recognise(url) == ("dayforce", board)
    assert BUILT_IN["dayforce"].employer_in(board) == "goose"


def test_the_search_has_the_token_the_cookie_and_the_language(vendor, server):
    board = vendor("dayforce", board="snowgoose/fr-CA", max_details=0)
    cookie = {"Set-Cookie": "__Host-csrf=pair; Path=/; Secure; HttpOnly"}
    server.routes["/api/auth/csrf"] = Answer(board.files["csrf.json"], headers=cookie)
    board.baseline()
    last = server.asked[-1]
    assert last.headers["X-CSRF-TOKEN"] == "visitor-token"
    assert last.headers["Cookie"] == "__Host-csrf=pair"
    assert (last.json["cultureCode"], last.json["jobBoardCode"]) == ("fr-CA", "CANDIDATEPORTAL")


@needs_shared
def test_a_real_board(vendor, server):
    board = vendor("dayforce")
    pages = {0: recording("dayforce/pca-list-1.json"), 25: recording("dayforce/pca-list-2.json")}
    board.lists(lambda asked: whole_board(pages[asked.json["paginationStart"]], maxCount=50))
    detail = "/api/geo/snowgoose/jobposting/snowgoose/en-US/1/"
    for number in (62333, 62374):
        server.routes[f"{detail}{number}"] = recording("dayforce/pca-detail.json")
    assert board.baseline()["listed"] == 50
    assert_reads(board.postings["62333"], {"locations": ["Wallula, WA, US"]})
    assert_reads(
        board.postings["62374"], {"title": "Electrical Engineering Co Op/Intern - All Mills"}
    )
    assert board.postings["62374"]["salary"]["max_minor"] == 3000
