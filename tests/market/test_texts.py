"""A market board's turn comes early when one of its postings waits for its text."""

import pytest

from jobmonitor.testing.server import Answer

ACME = "greenhouse:acme"


@pytest.fixture
def swept(market, project):
    project.configure(alerts={"mine": {"title": "nurse"}})
    market.board(ACME, ("Welder", "Oslo"))
    market.sweep()
    assert market.sweep(after="1m") == []
    return market


def text_of(project):
    (posting,) = project.json("jobs", "--title", "welder")
    return posting["description"]


def test_a_mark_brings_the_text(swept, project):
    assert text_of(project) is None
    project.cli("mark", f"{ACME}:1", "saved")
    assert swept.sweep() == [ACME]
    assert text_of(project) == "About Welder at acme."


def test_a_new_rule_brings_the_text(swept, project):
    project.configure(alerts={"other": {"description": "welder"}})
    assert swept.sweep() == [ACME]
    assert text_of(project) == "About Welder at acme."
    assert project.alerts() == []


def test_a_text_that_failed_is_tried_again_soon(swept, project, server):
    swept.board(ACME, ("Nurse", "Oslo"))
    usual = server.routes["/v1/boards/acme/jobs"]
    swept.answer(ACME, lambda a: Answer(status=500) if "content" in a.query else usual(a))
    swept.sweep("--all")
    assert project.alerts() == []
    swept.answer(ACME, usual)
    assert swept.sweep(after="30m") == [ACME]
    assert project.alerts() == [("hook", "added", "2")]
