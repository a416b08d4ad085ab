import json

import pytest

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.testing.server import Answer
from tests.kit.project import codes

BUSINESS = "https://phg.tbe.taleo.net/phg02/ats/careers/v2/searchResults?org=HALYARD&cws=37"


def declare(board, total):
    for name in ("page-1.json", "page-2.json"):
        board.files[name]["pagingData"]["totalCount"] = total


def rows(numbers, goes_on=False):
    link = '<a class="viewJobLink" href="viewRequisition?org=HALYARD&cws=37&rid={0}">Mate {0}</a>'
    more = '<a class="jscroll-next" href="searchResults?next&rowFrom=10">next</a>' * goes_on
    return f'<div class="oracletaleocwsv2-list">{"".join(map(link.format, numbers))}{more}</div>'


def page(body, total=""):
    return f'<html><span class="oracletaleocwsv2-panel-number">{total}</span>{body}</html>'


@pytest.fixture
def business(vendor, server):
    def serve(first, second=None, **keys):
        server.routes["/phg02/ats/careers/v2/searchResults"] = lambda asked: (
            second
            if "rowFrom" in asked.query
            else Answer(first, headers={"Set-Cookie": "JSESSIONID=one-visit"})
        )
        return vendor("taleo", url=BUSINESS, max_details=0, **keys)

    return serve


@pytest.mark.parametrize(
    ("url", "board"),
    [
        ("Halyard.taleo.net/careersection/2/jobdetail.ftl?job=7", "halyard.taleo.net/2"),
        (BUSINESS, "phg.tbe.taleo.net/phg02/37/HALYARD"),
        (
            BUSINESS.replace("searchResults", "viewRequisition") + "&rid=5",
            "phg.tbe.taleo.net/phg02/37/HALYARD",
        ),
    ],
)
def test_addresses(url, board):
    assert BUILT_IN.recognise(url) == ("taleo", board)


def test_the_search_names_the_portal_and_a_time_zone(vendor, server):
    vendor("taleo", options={"lang": "fr"}).baseline()
    search = next(asked for asked in server.asked if asked.method == "POST")
    assert (search.query, search.headers["tz"]) == (
        {"lang": "fr", "portal": "8100123"},
        "GMT+00:00",
    )


def test_an_overstated_total_needs_two_walks_that_agree(vendor, server):
    board = vendor("taleo")
    declare(board, 4)
    board.baseline()
    assert [asked.json["pageNo"] for asked in server.asked if asked.body] == [1, 2, 1, 2]


def test_two_walks_that_differ_prove_nothing(vendor):
    board = vendor("taleo")
    declare(board, 4)
    first, second = board.files["page-1.json"], board.files["page-2.json"]
    pages = iter([first, second, first, json.loads(json.dumps(second).replace("73", "74"))])
    board.lists(lambda _: next(pages))
    assert codes(board.look()) == ["board_moved"]


def test_a_large_shortfall_is_never_complete(vendor):
    board = vendor("taleo")
    declare(board, 40)
    pages = {1: board.files["page-1.json"], 2: board.files["page-2.json"]}
    board.lists(lambda asked: pages.get(asked.json["pageNo"], pages[2] | {"requisitionList": []}))
    assert codes(board.look()) == ["page_empty"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (page(rows(range(10)), 12), page(rows([10, 11]), 12)),
        (page(rows(range(10), goes_on=True)), rows([10, 11])),
    ],
)
def test_business_edition_pages_by_its_total_or_its_link(business, server, first, second):
    board = business(first, second)
    assert board.baseline()["listed"] == 12
    assert server.asked[-1].headers["Cookie"] == "JSESSIONID=one-visit"
    assert board.postings["11"]["url"].endswith("viewRequisition?org=HALYARD&cws=37&rid=11")


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (page(rows(range(10))), None, "total_missing"),
        (page(rows(range(10), goes_on=True)), rows([10, 11])[:-6], "body_cut"),
        (page(rows(range(10), goes_on=True)), rows(range(10)), "page_repeated"),
        (page(rows(range(10), goes_on=True)), "<p>Session over</p>", "container_missing"),
        (page(rows(range(3)).replace("viewJobLink", "other")), None, "container_missing"),
        (page(""), None, "container_missing"),
    ],
)
def test_business_edition_fails_closed(business, first, second, reason):
    assert codes(business(first, second, allow_empty=True).look()) == [reason]
