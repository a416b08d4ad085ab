import json
from xml.sax.saxutils import escape

import pytest

from jobmonitor.core.postings.content import JOB_FIELDS
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes
from tests.shared import SHARED, needs_shared

FEED = "/api/feeds/offers.xml"


def element(name, value):
    if isinstance(value, dict):
        inner = "".join(element(key, part) for key, part in value.items() if key != "translations")
    elif isinstance(value, list):
        inner = "".join(element(name.removesuffix("s"), part) for part in value)
    elif isinstance(value, str):
        inner = f"<![CDATA[{value}]]>" if "<" in value else escape(value)
    else:
        inner = "" if value is None else str(value).lower()
    return f"<{name}>{inner}</{name}>\n"


def contents(board):
    return {key: [job[name] for name in JOB_FIELDS] for key, job in board.postings.items()}


def switch(board, xml, status=401):
    board.lists(Answer({"error": "no token"}, status))
    board.server.routes[FEED] = xml.encode()


@pytest.mark.parametrize(
    "recording",
    [
        None,
        *(pytest.param(f"{n}-list.json", marks=needs_shared) for n in ("bunq", "aikidosecurity")),
    ],
)
def test_json_and_xml_give_the_same_ids_and_content(vendor, project, recording):
    board = vendor("recruitee")
    if recording:
        board.files["list.json"] = json.loads(
            (SHARED / "recorded/recruitee" / recording).read_bytes()
        )
    board.baseline()
    before = contents(board)
    switch(board, element("offers", board.files["list.json"]["offers"]))
    run = board.look()
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": len(before)})
    assert contents(board) == before
    assert project.alerts() == []
    assert project.json("status")[0]["health"] == "healthy"


def test_a_feed_in_other_words_alerts_nothing_and_later_edits_are_seen(vendor, project):
    board = vendor("recruitee")
    board.baseline()
    jobs = [
        {"reference": offer["id"], "title": offer["title"], "url": offer["careers_url"]}
        for offer in board.files["list.json"]["offers"]
    ]
    switch(board, element("jobs", jobs))
    assert changed(board.look()) == {"unchanged": 2}
    assert project.alerts() == []

    jobs[0]["title"] = "Senior Dike Inspector"
    switch(board, element("jobs", [*jobs, {"reference": 312, "title": "Pump Fitter"}]))
    board.look()
    assert sorted(project.alerts()) == [("hook", "added", "312"), ("hook", "modified", "310")]


@pytest.mark.parametrize(
    ("xml", "code"),
    [
        ("<error>No</error>", "container_missing"),
        ("<offers><vacancy><id>1</id></vacancy></offers>", "container_missing"),
        ("<offers><offer><id>1</id><title>Cut</title></offer>", "bad_format"),
        ("<offers><offer/></offers>", "rows_invalid"),
    ],
)
def test_a_bad_feed_is_degraded(vendor, xml, code):
    board = vendor("recruitee")
    switch(board, xml)
    assert codes(board.look()) == [code]


@pytest.mark.parametrize("status", [403, 404, 500])
def test_only_a_401_leads_to_the_feed(vendor, status):
    board = vendor("recruitee")
    switch(board, element("offers", board.files["list.json"]["offers"]), status)
    assert board.look()["outcome"] == "degraded"
    assert FEED not in board.server.targets


def test_a_feed_that_is_refused_too_is_a_refusal(vendor, server):
    board = vendor("recruitee")
    server.routes[board.path] = server.routes[FEED] = Answer(status=401)
    assert codes(board.look()) == ["access_refused"]


@pytest.mark.parametrize("xml", ["<offers/>", "<?xml version='1.0'?>\n<jobs>\n</jobs>"])
def test_an_empty_board_stays_healthy_and_its_first_job_is_announced(vendor, project, xml):
    board = vendor("recruitee")
    switch(board, xml)
    board.baseline()
    switch(board, element("offers", board.files["list.json"]["offers"][:1]))
    board.look()
    assert project.alerts() == [("hook", "added", "310")]


def test_a_feed_whose_references_are_no_numbers_announces_nothing_again(vendor, project):
    board = vendor("recruitee")
    board.baseline()
    jobs = [
        {"reference": f"r{offer['id']}", "title": offer["title"], "url": offer["careers_url"]}
        for offer in board.files["list.json"]["offers"]
    ]
    switch(board, element("jobs", jobs))
    assert (changed(board.look()), project.alerts()) == ({"unchanged": 2}, [])


@pytest.mark.parametrize("asked_for", ["Polder", "https://polder.recruitee.com/o/fitter"])
def test_a_board_is_added_after_the_switch(project, server, asked_for):
    job = {"reference": 5, "title": "Fitter", "company": "Polder", "date": "2027-02-11"}
    server.routes["/api/offers/"] = Answer({"error": "no token"}, 401)
    server.routes[FEED] = element(
        "jobs", [job | {"url": "https://polder.recruitee.com/o/f"}]
    ).encode()
    (row,) = project.json("add", "--origin", server.origin, asked_for)
    assert (row["result"], row["spider"], row["board"]) == ("added", "recruitee", "polder")
    assert project.look()["outcome"] == "complete"
    assert project.json("jobs")[0]["posted_at"].startswith("2027-02-11")
