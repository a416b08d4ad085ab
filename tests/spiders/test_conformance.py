import itertools
import sys

import pytest

from jobmonitor.spiders.loader import Loader
from jobmonitor.testing import CASES, conform
from jobmonitor.testing.scaffold import write_spider
from tests.spiders.vendor import ROOT

_numbers = itertools.count()


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("spider", Loader().list())
def test_every_built_in_spider_conforms(spider, case):
    conform(spider, case, ROOT)


@pytest.fixture
def failures(tmp_path, monkeypatch):
    """What each case says of the template, once `old` is replaced by `new` in one of its files."""
    monkeypatch.setattr(sys, "path", [*sys.path])

    def run(file, old, new):
        write_spider("own", tmp_path)
        path = tmp_path / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        module = f"own_{next(_numbers)}"
        (tmp_path / "spiders/own.py").rename(tmp_path / f"{module}.py")
        said = {}
        for case in CASES:
            try:
                conform("own", case, tmp_path, module)
            except AssertionError as error:
                said[case] = str(error)
        return said

    return run


def test_a_spider_that_forgets_its_proof_is_partial(failures):
    said = failures("spiders/own.py", "    proof =", "    forgotten =")
    assert said.keys() == {"normal", "empty", "slow_body"}
    assert "should be complete, and is partial" in said["normal"]


def test_a_spider_that_takes_a_missing_list_for_an_empty_board_fails(failures):
    careless = 'Page(reply.json.get("jobs", []), empty="none")  # '
    said = failures("spiders/own.py", "Page.counted(", careless)
    assert (
        'page-1.json with "jobs" renamed, the run should be degraded' in said["renamed_container"]
    )


def test_a_crash_is_no_pass(failures):
    said = failures("spiders/own.py", 'rows_at(reply.json, "jobs")', 'reply.json["jobs"]')
    assert said.keys() == {"renamed_container", "foreign_refusal"}
    assert "KeyError" in said["renamed_container"]


def test_a_wrong_field_is_named_and_what_was_read_is_shown(failures):
    said = failures("spiders/own.py", 'at(row, "location")', 'at(row, "team")')
    assert said.keys() == {"normal"}
    assert "Posting 1: its locations is ['Engineering'], not ['Lisbon']." in said["normal"]
    assert '"title": "Recruiter"' in said["normal"]


def test_a_reply_that_is_never_asked_for_cannot_pass_as_a_failure(failures):
    said = failures("fixtures/own/board.toml", 'jobs", status = 404', 'jbos", status = 404')
    assert said.keys() == {"unknown_board"}
    assert "The spider asked for /boards/demo/jobs?offset=0." in said["unknown_board"]


def test_a_container_that_no_reply_holds_is_not_a_pass(failures):
    said = failures("fixtures/own/board.toml", 'container = "jobs"', 'container = "posts"')
    assert said.keys() == {"renamed_container"}


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("board.toml", "status = 404", "staus = 404", "unknown_board.0.staus"),
        ("board.toml", "page-2.json", "page-3.json", "Cannot read"),
        ("expected.json", '"id": "3", ', "", "must be a JSON list of postings with ids"),
    ],
)
def test_bad_fixtures_are_explained(failures, file, old, new, complaint):
    assert complaint in failures(f"fixtures/own/{file}", old, new)["normal"]
