"""`check --record`: what it saves replays in the conformance suite, and holds no secret."""

import json
import subprocess
import sys

import pytest

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.testing import CASES, conform
from jobmonitor.testing.fixtures import first_for, load_fixtures
from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.spiders.vendor import ROOT


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "recording"


def everything_in(folder):
    return "".join(path.read_text("utf-8") for path in folder.rglob("*") if path.is_file())


def serve_fixtures(server, spider):
    """Returns the keys of a source that reads the spider's normal board."""
    place = ROOT / "fixtures" / spider
    fixtures = load_fixtures(place)

    def answer(asked):
        reply = first_for(asked, fixtures.normal)
        return reply.answer(place) if reply else Answer(status=404)

    server.fallback = answer
    return fixtures.source | {"spider": spider, "origin": server.origin}


# One of each kind: a bare list, POSTs with details, lookups, a vendor's pages, XML and a window.
@pytest.mark.parametrize("spider", ["lever", "workday", "oracle", "icims", "sitemap", "feed"])
def test_a_recording_passes_the_suite(project, server, folder, spider):
    project.configure(sources={"acme": serve_fixtures(server, spider)})
    (run,) = project.json("check", "acme", "--record", folder)
    asked = len(server.asked)
    for case in CASES:
        conform(spider, case, folder)
    expected = json.loads((folder / "fixtures" / spider / "expected.json").read_text("utf-8"))
    assert [each["id"] for each in expected] == [each["id"] for each in run["postings"]] != []
    assert len(server.asked) == asked


@pytest.mark.slow
def test_page_1_does_not_answer_for_page_10(project, server, folder):
    board = Board(server, 11)
    board.page_size = 1
    project.configure(sources={"acme": board.site(detail=True)})
    said = project.cli("check", "acme", "--record", folder, "--details", 2).stdout
    assert "test_recorded_html.py" in said
    assert "Nothing was written" not in said
    conform("html", "normal", folder)


def test_a_fault_is_replayed(project, server, folder):
    board = Board(server, 4)
    board.page_size, board.faults["page 2"] = 2, "<html><body>Moved</body></html>"
    project.configure(sources={"acme": board.site()})
    project.cli("check", "acme", "--record", folder, code=3)
    with pytest.raises(AssertionError, match=r'is degraded.*container "ul.jobs"'):
        conform("html", "normal", folder)


def test_no_secret_is_saved(project, server, folder, monkeypatch):
    monkeypatch.setenv("BOARD_KEY", "from/the+environment")
    secrets = ["the+environment", "the%2Benv", "in-a-header", "in-the-url", "cookie-1", "hunter22"]
    secrets += ["cursor-0123456789", "csrf-0123456789", "Consent by"]

    def answer(asked):
        is_first = "after" not in asked.query
        body = {
            "jobs": [{"id": 1 + is_first, "name": "Baker", "link": f"/1?k={asked.query['k']}"}],
            "echo": [asked.target, asked.headers["X-Key"]],
            "csrfToken": "csrf-0123456789",
            "nextToken": "cursor-0123456789" if is_first else None,
        }
        return Answer(body, headers={"Set-Cookie": "visitor=cookie-1"})

    server.routes["/api"] = answer
    origin = server.origin.replace("//", "//me:hunter22@")
    source = {
        "spider": "json",
        "url": origin + "/api?k=${BOARD_KEY}&api_key=in-the-url",
        "headers": {"X-Key": "Bearer in-a-header"},
        "permission": "Consent by mail",
        "container": "jobs",
        "next": "nextToken",
        "cursor_param": "after",
        "fields": {"id": "id", "title": "name"},
    }
    project.configure(sources={"acme": source})
    project.cli("check", "acme", "--record", folder)
    saved = everything_in(folder)
    assert [secret for secret in secrets if secret in saved] == []
    assert "environment" not in saved
    conform("json", "normal", folder)


def test_nothing_is_overwritten_and_no_request_is_wasted(project, server, folder):
    board = Board(server)
    project.configure(sources={"acme": board.site(), "drawn": board.site(browser=True)})
    project.cli("check", "acme", "--record", folder)
    saved, asked = everything_in(folder), len(server.asked)
    for source, place, why in [
        ("acme", folder, "is there already"),
        ("acme", project.path, "is a file"),
        ("drawn", folder / "other", "read in the browser"),
    ]:
        assert why in project.cli("check", source, "--record", place, code=2).stderr
    assert (everything_in(folder), len(server.asked)) == (saved, asked)


def test_a_board_that_never_answers_leaves_no_folder(project, server, folder):
    board = Board(server)
    board.faults["page 1"] = Answer(ending="reset")
    project.configure(sources={"acme": board.site()})
    assert "nothing was recorded" in project.cli("check", "acme", "--record", folder, code=3).stdout
    assert not folder.exists()


def test_the_workflows_script_checks_each_declared_board(server, folder):
    def script(*words):
        command = [sys.executable, "-m", "scripts.public_boards", *words]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    open_to_all = [v.name for v in BUILT_IN if v.public_board and not v.needs_permission]
    assert json.loads(script().stdout) == sorted(open_to_all)
    Board(server, name=BUILT_IN.board_of(BUILT_IN["greenhouse"].public_board).board)
    assert "complete, 6 listed" in script("greenhouse", folder, "--origin", server.origin).stdout
    failed = script("lever", folder, "--origin", server.origin)
    assert (failed.returncode, "404" in failed.stderr) == (1, True)
    assert (folder / "fixtures" / "lever" / "board.toml").exists()
