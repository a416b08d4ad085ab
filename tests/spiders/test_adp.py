import pytest

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.testing.server import Answer, Server
from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording, whole_board

ID = "3f0c1a52-7b1e-4c55-9a10-000000000003"
PAGE = "https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html"
CENTER = "/mascsr/default/careercenter/public/events/staffing/v1/content-links/career-center"
SITE = "/public/staffing/v1/career-site/pippin"
LIST = "/myadp_prefix/mycareer/public/staffing/v1/job-requisitions/apply-custom-filters"


@pytest.mark.parametrize(
    ("url", "board"),
    [
        (f"{PAGE}?cid={ID}&ccId=19000101_000001&jobId=5", ID),
        (f"{PAGE}?cid={ID}&ccId=19000101_000001&lang=fr_CA", f"{ID}/fr_CA"),
        (f"{PAGE}?ccId=9200_2&cid={ID}", f"{ID}/9200_2"),
        (f"{PAGE}?cid={ID}&ccId=9200_2&lang=fr_CA", f"{ID}/9200_2/fr_CA"),
        (f"{PAGE}?lang=fr_CA&cid={ID}", f"{ID}/fr_CA"),
        ("https://myjobs.adp.com/pippin/cx/job-details?reqId=5", "pippin"),
    ],
)
def test_addresses(url, board):
    assert BUILT_IN.recognise(url) == ("adp", board)


def test_the_given_language_is_asked_for_from_row_1(vendor, server):
    vendor("adp", url=f"{PAGE}?cid={ID}&lang=fr_CA").baseline()
    assert server.asked[2].query == {"cid": ID, "locale": "fr_CA", "$top": "20", "$skip": "1"}


def test_the_login_that_stands_for_robots_txt_does_not_stop_it(vendor, server):
    with Server() as login:
        server.routes["/robots.txt"] = Answer(status=302, headers={"Location": login.origin})
        assert vendor("adp").baseline()["listed"] == 2


def test_myjobs_is_asked_with_the_sites_token(vendor, server):
    board = vendor("adp", board="pippin")
    server.routes[SITE] = {"clientName": "Pippin", "orgoid": "G3ABC", "myJobsToken": "visitor"}
    server.routes[LIST] = lambda asked: {
        "count": 2,
        "jobRequisitions": [{"reqId": f"5{asked.query['$skip']}", "jobTitle": "Picker"}],
    }
    board.baseline()
    assert {key: each["company"] for key, each in board.postings.items()} == dict.fromkeys(
        ("50", "51"), "Pippin"
    )
    sent = [server.asked[-1].headers[name] for name in ("myjobstoken", "orgoid", "rolecode")]
    assert sent == ["visitor", "G3ABC", "manager"]


@needs_shared
def test_a_real_board(vendor, server):
    board = vendor("adp")
    board.lists(recording("adp/wfn-small-list.json"))
    server.routes[f"{board.path}/584587"] = recording("adp/wfn-small-detail.json")
    server.routes["/robots.txt"] = b""
    server.fallback = lambda _: recording("adp/wfn-detail-notfound.json")
    run = board.baseline()
    assert (run["listed"], list(board.postings)) == (2, ["9206691534014_1"])
    posting = board.postings["9206691534014_1"]
    assert_reads(posting, {"locations": ["Cleveland, OH, US"]}, ["Account Specialist"])
    assert (posting["salary"]["min_minor"], posting["salary"]["period"]) == (5_500_000, "year")


@needs_shared
def test_real_pages_with_one_missing_are_degraded(vendor):
    board = vendor("adp", max_details=0)
    pages = {"1": "adp/wfn-list-1.json", "21": "adp/wfn-list-3.json"}
    board.lists(lambda asked: recording(pages.get(asked.query["$skip"], "adp/wfn-list-empty.json")))
    run = board.look()
    assert (codes(run), run["listed"]) == (["page_empty"], 28)


@needs_shared
def test_a_real_myjobs_site(vendor, server):
    board = vendor("adp", board="pippin")
    server.routes[SITE] = recording("adp/myjobs-guitarcenter-site.json")
    server.routes[LIST] = whole_board(recording("adp/myjobs-guitarcenter-list-1.json"), count=5)
    board.baseline()
    fields = {"company": "Guitar Center", "locations": ["Langhorne, PA, United States"]}
    assert_reads(board.postings["5001217894100"], fields, ["300 stores", "Requirements"])


def in_languages(board, listed):
    """`listed` has the ids in each of the center's languages."""
    fields = [{"stringValue": each, "nameCode": {"codeValue": "Locale"}} for each in listed]
    board.server.routes[CENTER] = {"meta": {"customFieldGroup": {"stringFields": fields}}}

    def answer(asked):
        locale = asked.query["locale"]
        rows = [{"itemID": n, "requisitionTitle": f"{locale} {n}"} for n in listed.get(locale, ())]
        return {"jobRequisitions": rows} | ({"meta": {"totalNumber": len(rows)}} if rows else {})

    board.lists(answer)


def test_a_career_center_is_in_every_request_and_link(vendor, server):
    board = vendor("adp", url=f"{PAGE}?cid={ID}&ccId=9200_2")
    board.baseline()
    assert all("ccId=9200_2" in target for target in server.targets)
    assert all("ccId=9200_2" in each["url"] for each in board.postings.values())


@pytest.mark.parametrize(
    ("lang", "listed", "titles"),
    [
        ("", {"fr_CA": [1, 2], "en_CA": [2, 3]}, {"fr_CA 1", "en_CA 2", "en_CA 3"}),
        ("", {"en_US": [], "es_US": [1]}, {"es_US 1"}),
        ("&lang=en_US", {"fr_CA": [1]}, {"fr_CA 1"}),
        ("&lang=fr_CA", {"fr_CA": [1], "en_CA": [2]}, {"fr_CA 1"}),
        ("", {"fr_CA": []}, set()),
    ],
)
def test_a_center_is_read_in_its_own_languages(vendor, lang, listed, titles):
    board = vendor("adp", url=f"{PAGE}?cid={ID}{lang}", max_details=0)
    in_languages(board, listed)
    board.baseline()
    assert {each["title"] for each in board.postings.values()} == titles
    assert all(f"lang={each['title'][:5]}" in each["url"] for each in board.postings.values())


def test_a_center_that_names_no_language_confirms_no_empty_board(vendor):
    board = vendor("adp")
    in_languages(board, {})
    assert codes(board.look()) == ["empty_unconfirmed"]


def test_languages_that_were_not_read_before_bring_no_alert(vendor, project):
    board = vendor("adp", max_details=0)
    in_languages(board, {"en_US": [1]})
    board.baseline()
    in_languages(board, {"en_US": [1], "es_US": [1, 2]})
    board.look()
    assert (len(board.postings), project.alerts()) == (2, [])
