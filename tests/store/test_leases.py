from dataclasses import replace

import pytest

from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.planning import JudgedRun, RunPolicy
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.store import leases, schema
from tests.kit.project import codes, job, record

TERMS = RunPolicy("test", 600, 86_400, 1_800, 3)


@pytest.fixture
def project(any_project):
    return any_project


def commit(project, lease, key, started_at=None):
    seen = {key: ListedPosting(DetailStatus.READ, job(key))}
    run = JudgedRun(f"run-{key}", started_at or project.clock(), Verdict((), 1), seen)
    return record(project.store, lease, TERMS, project.config.routing, run)


def expire(project):
    with project.store.write() as conn:
        conn.execute(schema.sources.update().values(lease_until=1))


def test_a_lease_is_held_by_one_until_it_is_released(project):
    first = leases.acquire(project.store, "acme")
    assert leases.acquire(project.store, "acme").token is None
    commit(project, first, "1")
    assert list(leases.acquire(project.store, "acme").known) == ["1"]


def test_renewing_keeps_a_lease(project):
    lease = leases.acquire(project.store, "acme")
    expire(project)
    leases.renew(project.store, [lease])
    assert leases.acquire(project.store, "acme").token is None


def test_the_late_commit_of_an_expired_lease_is_refused(project):
    late = leases.acquire(project.store, "acme")
    expire(project)
    taken_over = leases.acquire(project.store, "acme")
    assert codes(commit(project, late, "late")) == ["superseded"]
    assert commit(project, taken_over, "new")["outcome"] == "complete"
    assert project.states() == {"new": "active"}


def test_a_run_that_began_before_the_last_applied_one_is_refused(project):
    commit(project, leases.acquire(project.store, "acme"), "1")
    early = commit(project, leases.acquire(project.store, "acme"), "2", project.clock() - 1)
    assert (early["outcome"], project.states()) == ("skipped", {"1": "active"})


def test_a_failure_midway_through_a_commit_writes_nothing(project):
    lease = leases.acquire(project.store, "acme")
    run = JudgedRun(
        "r", project.clock(), Verdict((), 1), {"1": ListedPosting(DetailStatus.READ, job(1))}
    )
    with pytest.raises(Exception, match=r"(?i)null"):
        record(
            project.store,
            lease,
            TERMS,
            project.config.routing,
            replace(run, extra={"listed": None}),
        )
    assert (project.states(), project.json("runs"), project.json("changes")) == ({}, [], [])
