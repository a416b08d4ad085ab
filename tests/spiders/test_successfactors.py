from parsel import Selector

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.discovery.board_search import suggested_by_page
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_feed_with_fewer_than_the_search_page_declares_is_partial(vendor):
    board = vendor("successfactors")
    board.edit("search.html", "<b>2</b>", "<b>1,200</b>")
    assert codes(board.look()) == ["total_mismatch"]


def test_an_edit_in_the_feed_is_seen_on_the_next_look(vendor):
    board = vendor("successfactors")
    board.baseline()
    board.edit("feed.xml", "casks", "barrels")
    assert changed(board.look()) == {"modified": 1, "unchanged": 1}


def test_the_search_pages_give_the_same_postings_when_the_feed_goes(vendor, server):
    board = vendor("successfactors")
    board.baseline()

    def search(asked):
        number = int(asked.query["startrow"]) + 1
        link = f'<a class="jobTitle-link" href="/job/x/10000000{number}/">Job</a>'
        row = f'<table><tr class="data-row"><td>{link}</td></tr></table>'
        return board.files["search.html"].replace("</body>", f"{row}</body>")

    server.routes |= {"/search/": search, "/sitemal.xml": Answer(status=404), "/robots.txt": b""}
    server.fallback = lambda _: '<html><span itemprop="description">Work.</span></html>'
    run = board.look()
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 2})


@needs_shared
def test_a_real_search_page_and_posting(vendor, server):
    board, path = vendor("successfactors"), "/job/Bangalore-Developer-Associate-560066/1414343333/"
    server.fallback = lambda _: Answer(status=404)
    server.routes["/search/"] = recording("successfactors/sap-search-1.html")
    server.routes[path] = recording("successfactors/sap-detail.html")
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["total_mismatch"], 25, 633)
    fields = {"title": "Developer Associate", "company": "SAP"}
    assert_reads(board.postings["1414343333"], fields, ["SAP"])
    server.routes[path] = recording("successfactors/sap-detail-notfound.html")
    assert "modified" not in changed(board.look("25h"))
    assert_reads(board.postings["1414343333"], fields, ["SAP"])


@needs_shared
def test_a_real_page_shows_that_its_host_is_a_board():
    page = Selector(recording("successfactors/sap-search-1.html").decode())
    found = suggested_by_page(page, "https://jobs.sap.com/search/", BUILT_IN)
    assert {(each["spider"], each["board"]) for each in found} == {
        ("successfactors", "jobs.sap.com")
    }
