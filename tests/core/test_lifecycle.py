"""The table of a posting's life, row by row."""

import pytest

from jobmonitor.core.postings.content import Salary, content_hash
from jobmonitor.core.postings.lifecycle import Context, advance
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting, StoredPosting
from tests.kit.project import job

SIGHTINGS = {
    "read": {"1": ListedPosting(DetailStatus.READ, job(1))},
    "edited": {"1": ListedPosting(DetailStatus.READ, job(1, title="Other"))},
    "failed": {"1": ListedPosting(DetailStatus.FAILED)},
    "absent": {"2": ListedPosting(DetailStatus.READ, job(2))},
}


def context(**changes):
    usual = {"now": 1_000, "previous": 900, "complete": True, "baseline": False, "reader": "r"}
    return Context(**usual | {"confirm_gap": 600, "collapse_hold": 86_400} | changes)


def known(state, key="1", **fields):
    usual = {"reader": "r", "read_at": 1, "content_hash": content_hash(job(1)), "missed_at": 0}
    return {key: StoredPosting(key, 0, state=state, **usual | fields)}


def step_of_1(before, seen, **changes):
    return next(s for s in advance(before, seen, context(**changes)) if s.new.id == "1")


@pytest.mark.parametrize(
    ("run", "before", "after", "change"),
    [
        ("read", None, "active", "added"),
        ("read", "active", "active", "unchanged"),
        ("edited", "active", "active", "modified"),
        ("read", "pending_delete", "active", "unchanged"),
        ("edited", "pending_delete", "active", "modified"),
        ("read", "deleted", "active", "restored"),
        ("read", "restore_pending", "active", "restored"),
        ("failed", "active", "active", "fetch_failed"),
        ("failed", "pending_delete", "active", "fetch_failed"),
        ("failed", "deleted", "restore_pending", "fetch_failed"),
        ("failed", "restore_pending", "restore_pending", "fetch_failed"),
        ("failed", None, "remembered", "fetch_failed"),
        ("absent", "active", "pending_delete", "pending_delete"),
        ("absent", "pending_delete", "deleted", "deleted"),
        ("absent", "deleted", "deleted", "still_absent"),
        ("absent", "restore_pending", "deleted", "still_absent"),
        ("absent", "remembered", "remembered", None),
    ],
)
def test_the_table(run, before, after, change):
    step = step_of_1(known(before, misses=1) if before else {}, SIGHTINGS[run])
    assert (step.new.state, step.change) == (after, change)
    assert run == "absent" or step.new.misses == 0
    assert run != "failed" or step.content is None


def test_a_second_miss_too_soon_confirms_nothing():
    step = step_of_1(known("pending_delete", missed_at=401), SIGHTINGS["absent"])
    assert (step.new.state, step.change) == ("pending_delete", "still_absent")


def test_an_incomplete_run_counts_no_absence():
    step = step_of_1(known("pending_delete", misses=1), SIGHTINGS["absent"], complete=False)
    assert (step.new.state, step.new.misses, step.change) == ("pending_delete", 1, None)


@pytest.mark.parametrize(
    ("count", "missing", "held"), [(19, 10, True), (20, 10, False), (10, 9, False), (2, 2, True)]
)
def test_a_collapse_is_ten_and_over_half_or_an_empty_board(count, missing, held):
    before = {str(key): known("active", str(key))[str(key)] for key in range(count)}
    seen = dict.fromkeys(list(before)[missing:], ListedPosting(DetailStatus.SAME))
    assert sum(step.new.held for step in advance(before, seen, context())) == held * missing


def test_only_business_fields_are_compared_and_missing_is_not_zero():
    same = job(1, url="https://elsewhere.example/1", posted_at="2026-01-01T00:00:00Z")
    assert content_hash(same) == content_hash(job(1))
    assert content_hash(job(1, locations=("A", "B"))) == content_hash(job(1, locations=("B", "A")))
    assert content_hash(job(1, salary=Salary(min_minor=0))) != content_hash(job(1, salary=Salary()))


def test_a_list_that_becomes_paragraphs_says_the_same():
    as_list, as_paragraphs = job(1, description="- Rust\n- Go"), job(1, description="Rust\n\nGo")
    assert content_hash(as_list) == content_hash(as_paragraphs)
