import json

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording

NOT_ENABLED = Answer({"message": "PCSX is not enabled for this user."}, 403)
OLDER = "/api/apply/v2/jobs"


def test_a_tenant_of_the_older_api_is_read_there(vendor, server):
    board = vendor("eightfold")
    board.lists(NOT_ENABLED)
    server.routes[OLDER] = {"count": 1, "positions": [{"id": 5, "name": "Pilot"}]}
    markup = json.dumps({"@type": "JobPosting", "title": "Pilot", "description": "Fly."})
    page = f'<html><script type="application/ld+json">{markup}</script></html>'
    server.routes["/careers/job/5"] = page
    board.baseline()
    assert board.postings["5"]["description"] == "Fly."


def test_a_firewalls_refusal_stands(vendor, server):
    board = vendor("eightfold")
    board.lists(Answer("Forbidden", 403))
    assert codes(board.look()) == ["access_refused"]
    assert OLDER not in [each.path for each in server.asked]


def test_a_domain_in_the_address_is_not_looked_up(vendor, server):
    url = "https://jobs.kestrel.example/careers/job/7001?domain=kestrel.example"
    vendor("eightfold", url=url).baseline()
    assert "/careers" not in server.targets


def test_a_page_that_names_no_domain_is_not_guessed_at(vendor):
    board = vendor("eightfold")
    board.edit("careers.html", "domain", "other")
    assert codes(board.look()) == ["container_missing"]


@needs_shared
def test_a_real_page_and_posting(vendor, server):
    board = vendor("eightfold")
    board.lists(recording("eightfold/morganstanley-list.json"))
    server.routes["/api/pcsx/position_details"] = recording("eightfold/morganstanley-detail.json")
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["page_repeated"], 10, 1330)
    fields = {"workplace": "hybrid", "employment_type": "Full-time"}
    assert_reads(board.postings["549798858854"], fields, ["Java developer"])
    places = [{"city": "Bengaluru", "region": "KA", "country": "IN"}]
    stated = {"level": "Vice President", "requisition": "PT-JR040351", "places": places}
    assert stated in board.extras


@needs_shared
def test_a_real_page_of_the_older_api_proves_nothing_without_its_count(vendor, server):
    board = vendor("eightfold", max_details=0)
    board.lists(NOT_ENABLED)
    server.routes[OLDER] = recording("eightfold/albemarle-list-v2.json")
    assert "total_missing" in codes(board.look())
    assert len(board.postings["1099555326551"]["locations"]) == 2


@pytest.mark.parametrize(
    ("refusal", "outcome"),
    [
        ({"message": "PCSX no está habilitado para este usuario."}, "complete"),
        ({"message": "このユーザーではPCSXが有効になっていません"}, "complete"),
        ({"message": "Forbidden", "path": "/api/pcsx/search"}, "degraded"),
    ],
)
def test_a_refusal_that_names_pcsx_leads_on_in_any_language(vendor, server, refusal, outcome):
    board = vendor("eightfold", max_details=0)
    board.lists(Answer(refusal, 403))
    server.routes[OLDER] = {"count": 1, "positions": [{"id": 5, "name": "Pilot"}]}
    assert board.look()["outcome"] == outcome


def test_a_tenants_board_keeps_the_domain_that_was_added(vendor, server):
    vendor("eightfold", board="kestrel.eightfold.ai/brand.example").look()
    assert server.targets[0].startswith("/api/pcsx/search?domain=brand.example&")
