"""Real responses, served on loopback to the real engine."""

import json
from pathlib import Path

import pytest

from jobmonitor.config.vendors import VENDORS
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recorded import AS_ROWS, DETAILS, LISTS, NOT_FOUND, PAGES
from tests.spiders.recordings import RECORDED, assert_reads, recording

pytestmark = needs_shared


def spider_of(file):
    return file.partition("/")[0]


@pytest.mark.parametrize("spider", VENDORS)
def test_a_vendor_says_truly_whether_it_was_tested_on_recordings(spider):
    own = Path(__file__).with_name(f"test_{spider}.py")
    in_own = own.exists() and "recording(" in own.read_text(encoding="utf-8")
    is_tested = in_own or spider in map(spider_of, LISTS)
    assert VENDORS[spider].tested_on == ("recordings" if is_tested else "mocks")


def test_every_recording_is_tested_and_none_that_is_partial_is_complete():
    vendors = {spider_of(file) for file in LISTS}
    files = {f"{name}/{path.name}" for name in vendors for path in (RECORDED / name).iterdir()}
    assert files == {*LISTS, *DETAILS, *AS_ROWS, *NOT_FOUND, *PAGES}
    notes = (RECORDED / "SOURCES.tsv").read_text(encoding="utf-8").splitlines()
    partial = files & {line.partition("\t")[0] for line in notes if "PARTIAL" in line}
    assert partial
    assert all(LISTS[file][0] for file in partial)


@pytest.mark.parametrize("file", LISTS)
def test_a_list(vendor, file):
    reasons, count, key, fields = LISTS[file]
    board = vendor(spider_of(file), max_details=0)
    board.lists(Answer(recording(file), 404 if reasons == ["not_found"] else 200))
    run = board.look()
    assert (codes(run), run["listed"]) == (reasons, count)
    assert run["discovery_complete"] == (not reasons)
    postings = board.postings
    assert len(postings) == count
    for posting in postings.values():
        assert posting["title"]
        assert posting["url"].startswith("https://")
        assert_reads(posting, fields if posting["id"] == key else {})
    assert key is None or key in postings


@pytest.mark.parametrize(
    "file",
    [file for file, (reasons, *_) in LISTS.items() if reasons == ["page_repeated"]],
)
def test_a_first_page_whose_later_pages_are_empty_is_not_complete(vendor, file):
    board = vendor(spider_of(file), max_details=0)
    first, empty = [recording(file)], board.fixtures.empty[0].body.encode()
    board.lists(lambda _: first.pop() if first else empty)
    assert not board.look()["discovery_complete"]


@pytest.mark.parametrize("file", DETAILS)
def test_a_detail(vendor, file):
    board = vendor(spider_of(file))
    board.files["job-1.json"] = json.loads(recording(file))
    board.baseline()
    assert_reads(board.postings[board.files["expected.json"][0]["id"]], *DETAILS[file])


@pytest.mark.parametrize("file", AS_ROWS)
def test_a_detail_as_a_row(vendor, file):
    board = vendor(spider_of(file))
    rows = [json.loads(recording(file))]
    board.lists(rows if spider_of(file) == "lever" else {"jobs": rows, "meta": {"total": 1}})
    board.baseline()
    assert_reads(board.postings[str(rows[0]["id"])], *AS_ROWS[file])


@pytest.mark.parametrize("file", NOT_FOUND)
def test_a_detail_that_is_not_found_keeps_its_posting(vendor, server, file):
    board = vendor(spider_of(file))
    board.baseline()
    before = [job["description"] for job in board.postings.values()]
    for reply in board.fixtures.normal:
        if reply.detail:
            server.routes[reply.path] = Answer(recording(file), NOT_FOUND[file])
    run = board.look("25h")
    assert (run["outcome"], changed(run)) == ("complete", {"fetch_failed": 2})
    assert [job["description"] for job in board.postings.values()] == before


def test_teamtailors_two_pages(vendor):
    board = vendor("teamtailor")
    board.lists(lambda asked: recording(PAGES[asked.query.get("page") == "2"]))
    assert board.baseline()["listed"] == 2
    assert board.server.targets[1:] == ["/jobs.json", "/jobs.json?page=2&per_page=100"]
    board.lists(recording(PAGES[0]))
    assert codes(board.look()) == ["page_repeated"]


def test_workdays_recorded_facets_lead_to_a_split_by_job_family(vendor, server):
    board = vendor("workday", max_details=0)
    board.lists(recording("workday/nvidia-list-capped.json"))
    board.look()
    queries = [asked.json["appliedFacets"] for asked in server.asked if asked.method == "POST"]
    assert queries[1] == {"jobFamilyGroup": ["0c40f6bd1d8f10ae43ffaefd46dc7e78"]}


@pytest.mark.parametrize(
    ("file", "title", "link"),
    [
        ("greenhouse/safariai-list.json", "title", "absolute_url"),
        ("lever/leverdemo-list.json", "text", "hostedUrl"),
        ("ashby/browserbase-list.json", "title", "jobUrl"),
    ],
)
def test_an_opening_is_mailed_once_and_a_closing_takes_two_misses(
    vendor, project, mail, file, title, link
):
    board, reply = vendor(spider_of(file)), json.loads(recording(file))
    rows = reply if isinstance(reply, list) else reply["jobs"]
    board.lists(reply)
    project.tables.pop("alerts")
    project.tables["channels"] = {"mail": mail.channel}
    project.configure()
    project.cli("run")
    assert mail.messages == []

    gone = rows[0]
    rows[0] = gone | {"id": "new", title: "Lighthouse Keeper", link: "https://jobs.example/new"}
    for state in ("pending_delete", "deleted", "deleted"):
        project.clock.advance("30m")
        project.cli("run")
        assert project.states()[str(gone["id"])] == state
    (text,) = mail.texts
    assert "Lighthouse Keeper" in text
    assert "https://jobs.example/new" in text
