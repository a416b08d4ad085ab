from jobmonitor.testing.server import Answer, Server
from tests.kit.project import changed, codes

HOME = "/ux/ats/careersite/4/home"


def test_the_pages_token_and_cookie_go_with_the_search_and_the_details(vendor, server):
    board = vendor("cornerstone")
    server.routes[HOME] = Answer(board.files["home.html"], headers={"Set-Cookie": "s=1; Path=/"})
    board.baseline()
    later = [asked for asked in server.asked if asked.path not in (HOME, "/robots.txt")]
    assert [asked.headers["Authorization"] for asked in later] == ["Bearer visitor-token"] * 4
    assert later[-1].headers["Cookie"] == "s=1"


def test_a_new_token_is_no_change_and_is_not_stored(vendor, project):
    board = vendor("cornerstone")
    board.baseline()
    board.edit("home.html", "visitor-token", "another-token")
    run = board.look()
    assert (changed(run), run["requests"]) == ({"unchanged": 2}, 3)
    stored = b"".join(path.read_bytes() for path in project.folder.glob("jobmonitor.db*"))
    assert b"Millwright" in stored
    assert b"-token" not in stored


def test_the_error_page_is_no_site_though_it_has_a_token(vendor, server):
    board = vendor("cornerstone")
    server.routes[HOME] = Answer(status=302, headers={"Location": "/ui/error"})
    server.routes["/ui/error"] = board.files["home.html"]
    board.lists(board.files["empty.json"])
    assert codes(board.look()) == ["not_found"]


def test_the_token_goes_to_no_host_but_cornerstones(vendor):
    board = vendor("cornerstone")
    with Server() as other:
        board.edit("home.html", "https://eu-fra.api.csod.com", other.origin)
        assert codes(board.look()) == ["host_not_allowed"]
    assert other.asked == []
