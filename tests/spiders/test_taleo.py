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


@pytest.mark.parametrize("sizes", [(25, 25, 12, 0), (17, 0, 25, 3)], ids=["at the end", "anywhere"])
def test_a_total_that_overstates_by_far_only_bounds_the_pages(vendor, project, server, sizes):
    board = vendor("taleo", max_details=0)
    pages = [[100 * number + n for n in range(size)] for number, size in enumerate(sizes)]

    def answer(asked):
        found = [{"jobId": n, "column": [f"Mate {n}"]} for n in pages[asked.json["pageNo"] - 1]]
        return {"requisitionList": found, "pagingData": {"totalCount": 92, "pageSize": 25}}

    board.lists(answer)
    assert board.baseline()["listed"] == sum(sizes)
    assert [asked.json["pageNo"] for asked in server.asked if asked.body] == [1, 2, 3, 4] * 2
    pages[0].pop(3)
    board.look()
    board.look()
    assert project.alerts() == [("hook", "deleted", "3")]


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


SORTS = "".join(
    f'<option value="searchResults?sortColumn={number}">{label}</option>'
    for number, label in enumerate(["Title", "Department", "Location"])
)
FACTS = """<div class="col-md-4"><div class="well oracletaleocwsv2-job-description">
    <strong>Mate</strong><span>Employment Type</span><strong>Full Time</strong></div></div>"""


@pytest.mark.parametrize("sorts", [f"<select>{SORTS}</select>", ""], ids=["labels", "no labels"])
@pytest.mark.parametrize(
    "layout",
    [
        f'{FACTS}<div name="cwsJobDescription"><p>Keep watch.</p></div>',
        f'<div class="row">{FACTS}<div class="col-md-8"><p>Keep watch.</p></div></div>',
    ],
    ids=["named", "second layout"],
)
def test_business_edition_with_no_markup(vendor, project, server, sorts, layout):
    def listing(*numbers):
        card = '<div><h4><a class="viewJobLink" href="viewRequisition?rid={0}">Mate {0}</a></h4>'
        card += "<div>Mobile</div><div>Tacoma, WA</div></div>"
        return page(sorts + "".join(map(card.format, numbers)), len(numbers))

    board, folder = vendor("taleo", url=BUSINESS), "/phg02/ats/careers/v2"
    server.routes[f"{folder}/viewRequisition"] = f"<html><body>{layout}</body></html>"
    server.routes[f"{folder}/searchResults"] = listing(1)
    board.baseline()
    server.routes[f"{folder}/searchResults"] = listing(1, 2)
    board.look()
    assert project.alerts() == [("hook", "added", "2")]
    shown = [board.postings["2"][key] for key in ("locations", "employment_type", "description")]
    assert shown == [["Tacoma, WA"], "Full-time", "Keep watch."]
