"""A vendor's further fields are kept beside a posting's content, and are never news."""

from dataclasses import replace

import pytest

from jobmonitor.core.postings.content import (
    JOB_FIELDS,
    Job,
    content_hash,
    fingerprint,
    link_hash,
    problem_with,
)

BAKER = Job(title="Baker", url="https://jobs.example/1", locations=("Lyon",))


def test_extra_is_stored_and_is_not_compared():
    extra = {"country": "FR", "offices": ("Lyon",), "visa": False, "level": None, "path": r"\u0000"}
    job = replace(BAKER, extra=extra)
    plain, content = BAKER.as_content(), job.as_content()
    assert problem_with(job) is None
    assert content["extra"] == {
        "country": "FR",
        "offices": ["Lyon"],
        "visa": False,
        "path": r"\u0000",
    }
    assert content_hash(content) == content_hash(plain)
    assert link_hash(content) != link_hash(plain)
    assert link_hash(plain) == fingerprint([BAKER.url, None])


@pytest.mark.parametrize("extra", [{}, {"level": None, "offices": [], "country": ""}])
def test_an_empty_extra_is_not_stored(extra):
    assert tuple(replace(BAKER, extra=extra).as_content()) == JOB_FIELDS


def test_a_detail_adds_to_its_rows_extra():
    row = replace(BAKER, extra={"country": "FR", "level": "junior"})
    detail = Job(extra={"country": None, "level": "senior"})
    assert detail.over(row).extra == {"country": "FR", "level": "senior"}


@pytest.mark.parametrize(
    "extra",
    [
        None,
        ["a"],
        {1: 2},
        {"a": {1}},
        {"a": float("nan")},
        {"a": ["\0"]},
        {"a": "\ud800"},
        {"a": "x" * 20_000},
    ],
    ids=range(8),
)
def test_an_extra_that_cannot_be_stored_is_a_problem(extra):
    assert "its extra" in problem_with(replace(BAKER, extra=extra))
    assert "its extra" in problem_with(Job(extra=extra).over(BAKER))
