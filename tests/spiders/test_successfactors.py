import pytest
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


def with_other_routes(board, *, search_rows=True):
    """The fixtures' two postings, on the search page and in the sitemap too."""
    paths = ["/job/x/100000001/", "/job/y/100000002/"]
    rows = "".join(
        f'<tr class="data-row"><td><a class="jobTitle-link" href="{p}">Job</a>' for p in paths
    )
    links = "".join(f"<url><loc>https://jobs.corrie.example{path}</loc></url>" for path in paths)
    if search_rows:
        board.edit("search.html", "</body>", f"<table>{rows}</table></body>")
    page = '<html><h1 itemprop="title">Cooper</h1><span itemprop="description">Work.</span></html>'
    board.server.routes |= dict.fromkeys(paths, page)
    board.server.routes["/sitemap.xml"] = f"<urlset>{links}</urlset>".encode()


@pytest.mark.parametrize("search_rows", [True, False], ids=["search pages", "sitemap"])
@pytest.mark.parametrize(
    "fault",
    [{"ending": "short"}, {"ending": "stall"}, {"seconds": 5}, {"body": b"<rss><channel><it"}],
    ids=["cut", "silent", "slower than the run", "broken off"],
)
def test_a_feed_that_fails_gives_way_and_changes_nothing(vendor, project, fault, search_rows):
    keys = {"timeout": "0.5s"} if fault.get("ending") == "stall" else {"max_run_time": "3s"}
    board = vendor("successfactors", **keys)
    board.baseline()
    with_other_routes(board, search_rows=search_rows)
    board.lists(Answer(**{"body": board.files["feed.xml"].encode()} | fault))
    run = board.look("25h")
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 2})
    assert {each["description"] for each in board.postings.values()} == {"Work."}
    del board.server.routes[board.path]
    assert (changed(board.look()), project.alerts()) == ({"unchanged": 2}, [])


def test_with_no_other_route_the_feeds_own_failure_is_told(vendor):
    board = vendor("successfactors")
    board.lists(Answer(board.files["feed.xml"].encode(), ending="short"))
    assert codes(board.look()) == ["body_cut"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("&lt;p style=&quot;a:b&quot;&gt;5+ years of R&amp;amp;D&lt;/p&gt;", "5+ years of R&D"),
        ("<p>Knows the &lt;div&gt; tag</p>", "Knows the <div> tag"),
    ],
)
def test_a_description_is_unescaped_once_and_the_made_up_date_is_dropped(vendor, written, text):
    board = vendor("successfactors")
    item = "<title>Cooper</title><link>https://jobs.corrie.example/job/x/100000001/</link>"
    item += f"<description><![CDATA[{written}]]></description>"
    item += "<expiration_date>2031-01-30</expiration_date>"
    board.lists(f"<rss><channel><item>{item}</item></channel></rss>".encode())
    board.look()
    posting = board.postings["100000001"]
    assert (posting["description"], posting["deadline"], board.extras) == (text, None, [{}])


def test_a_brand_is_read_from_its_own_feed(vendor, server):
    board = vendor("successfactors", url="https://jobs.corrie.example/Oak/search/")
    server.routes["/Oak/search/"] = board.files["search.html"]
    server.routes["/Oak/sitemal.xml"] = board.files["feed.xml"].encode()
    board.baseline()
    assert server.targets == ["/Oak/search/?startrow=0", "/Oak/sitemal.xml"]
