import json

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

NO_JOBS = {"refineSearch": {"totalHits": 0, "data": {"jobs": []}}}


def embedding(reply):
    data = json.dumps({"eagerLoadRefineSearch": reply["refineSearch"]})
    return f"<html><script>var phApp = phApp || {{}}; phApp.ddo = {data};</script></html>"


def test_the_country_and_language_are_those_that_the_site_redirects_to(vendor, server):
    board = vendor("phenom", board="careers.larkspur.example")
    server.routes["/search-results"] = Answer(status=302, headers={"Location": "/ca/fr"})
    server.routes["/ca/fr"] = board.files["search.html"]
    board.baseline()
    assert board.postings["R-1"]["url"] == "https://careers.larkspur.example/ca/fr/job/R-1"
    assert {json.loads(each.body)["lang"] for each in server.asked if each.body} == {"fr_ca"}


def test_a_call_with_no_list_gives_way_to_the_search_pages(vendor, server):
    board = vendor("phenom", max_details=0)
    board.lists({"refineSearch": {"totalHits": 2, "data": {"aggregations": []}}})
    server.routes["/us/en/search-results"] = lambda asked: embedding(
        board.files[f"page-{int(asked.query.get('from', 0)) + 1}.json"]
    )
    assert board.baseline()["listed"] == 2


@pytest.mark.parametrize(("page", "outcome"), [(embedding(NO_JOBS), "complete"), ("", "degraded")])
def test_no_jobs_in_a_guessed_country_needs_the_search_page_to_agree(vendor, server, page, outcome):
    board = vendor("phenom", board="careers.larkspur.example")
    board.lists(NO_JOBS)
    server.routes["/search-results"] = page or board.files["search.html"]
    assert board.look()["outcome"] == outcome


def test_nothing_is_asked_past_the_cap(vendor, monkeypatch):
    monkeypatch.setattr("jobmonitor.spiders.boards.phenom._CAP", 1)
    run = vendor("phenom").look()
    assert (codes(run), run["listed"]) == (["capped"], 1)


def test_a_detail_with_no_text_keeps_the_stored_one(vendor):
    board = vendor("phenom")
    board.baseline()
    board.files["job-1.json"] = {"jobDetail": {"data": {}}}
    assert "modified" not in changed(board.look("25h"))
    assert board.postings["R-1"]["description"] == "Test seeds."


def test_a_stated_workplace_is_read(vendor):
    board = vendor("phenom")
    board.files["page-1.json"]["refineSearch"]["data"]["jobs"][0]["RemoteType"] = "Hybrid"
    board.baseline()
    assert board.postings["R-1"]["workplace"] == "hybrid"
