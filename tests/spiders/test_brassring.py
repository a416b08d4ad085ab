from jobmonitor.config.vendors import BUILT_IN
from tests.kit.project import changed
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_a_postings_address_names_the_host_and_both_numbers():
    url = "https://krb-sjobs.brassring.com/TGnewUI/Search/home/X?siteid=22&PartnerId=111#job=5"
    assert BUILT_IN.recognise(url) == ("brassring", "krb-sjobs.brassring.com/111/22")


def test_an_update_fetches_the_detail_and_is_no_change(vendor, server):
    board = vendor("brassring")
    board.baseline()
    board.files["page-1.json"]["Jobs"]["Job"][0]["Questions"][1]["Value"] = "09/20/2026"
    assert changed(board.look()) == {"unchanged": 2}
    assert server.targets[-1].endswith("jobid=61")


@needs_shared
def test_a_real_board(vendor):
    board = vendor("brassring", max_details=0)
    board.lists(recording("brassring/homedepot-list-1.json"))
    assert board.look()["outcome"] == "partial"
    fields = {"title": "Repair and Tool Technician", "locations": ["0179 - POOLER"]}
    assert_reads(board.postings["158283"], fields)
