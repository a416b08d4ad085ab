"""Random histories against the real store, beside a model that knows only what was shown."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from jobmonitor.core.completeness.reasons import Reason
from jobmonitor.core.completeness.verdict import Verdict
from jobmonitor.core.planning import JudgedRun, RunPolicy
from jobmonitor.core.postings.posting import DetailStatus, ListedPosting
from jobmonitor.store import leases
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import ChangeFilter, find_changes, find_postings
from tests.kit.clock import Clock
from tests.kit.project import HOOK, Project, job, record

GAP = 600
TERMS = RunPolicy("test", GAP, collapse_hold=3 * GAP, interval=1, broken_after=10**6)
REASONS = {"complete": (), "partial": ("total_mismatch",), "degraded": ("http_error",)}
# A version of the posting's text, or None where its detail fails.
LISTINGS = st.dictionaries(st.sampled_from("abcd"), st.sampled_from([1, 1, 2, None]))


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.project = Project(Path(self.folder.name), Clock())
        self.project.configure(channels={"hook": HOOK})
        self.routing = self.project.config.routing
        self.last = None
        self.applied, self.has_baseline = 0, False
        self.misses = {}  # The times of each posting's complete misses since it was last listed.
        self.text = {}
        self.open, self.covered = set(), set()
        self.openings = Counter()

    def teardown(self):
        self.project.close()
        self.folder.cleanup()

    def postings(self):
        found = find_postings(self.project.store, PostingFilter(state="all"))
        return {posting["id"]: posting for posting in found}

    def everything(self):
        changes = list(find_changes(self.project.store, ChangeFilter()))
        return self.postings(), changes, self.project.alerts()

    @rule(
        listing=LISTINGS,
        outcome=st.sampled_from(["complete"] * 4 + ["partial", "degraded"]),
        wait=st.sampled_from([1, GAP, 4 * GAP]),
    )
    def observe(self, listing, outcome, wait):
        clock, store = self.project.clock, self.project.store
        clock.advance(wait)
        seen = {
            key: ListedPosting(DetailStatus.READ, job(key, description=f"v{v}"))
            if v
            else ListedPosting(DetailStatus.FAILED)
            for key, v in listing.items()
        }
        verdict = Verdict(tuple(map(Reason, REASONS[outcome])), len(seen))
        run = JudgedRun(str(clock()), clock(), verdict, seen)
        before = self.everything()
        self.last = (leases.acquire(store, "acme"), TERMS, self.routing, run)
        self.report = record(store, *self.last)
        if outcome == "degraded":
            assert self.everything() == before, "a degraded run changes no posting"
        else:
            self.model(listing, outcome == "complete")

    def model(self, listing, complete):
        for key, version in listing.items():
            self.misses[key] = []
            if key not in self.open and not self.has_baseline:
                self.covered.add(key)
            if version:
                self.openings[key] += key not in self.open and key not in self.covered
                self.text[key] = f"v{version}"
                self.open.add(key)
                self.covered.discard(key)
        for key in self.open - listing.keys() if complete else ():
            self.misses[key].append(self.project.clock())
        for key, posting in self.postings().items():
            if key in self.open and posting["state"] == "deleted":
                first, *_, last = self.misses[key]  # Nothing is deleted without two misses.
                assert last - first >= GAP
                self.open.remove(key)
            elif key in self.open and self.misses[key]:
                assert self.misses[key][-1] - self.misses[key][0] < TERMS.collapse_hold
        self.applied += 1
        self.has_baseline = self.has_baseline or complete or self.applied >= 3

    @precondition(lambda self: self.last)
    @rule()
    def replay(self):
        before = self.everything()
        assert record(self.project.store, *self.last) == self.report
        assert self.everything() == before

    @invariant()
    def content_is_what_was_last_read(self):
        stored = {key: posting["description"] for key, posting in self.postings().items()}
        assert {key: text for key, text in stored.items() if text} == self.text

    @invariant()
    def each_opening_after_the_baseline_alerts_once(self):
        assert Counter(key for _, _, key in self.project.alerts()) == +self.openings


@pytest.mark.slow
@pytest.mark.parametrize("histories", [15, pytest.param(40, marks=pytest.mark.repeat)])
def test_any_history_keeps_to_the_rules(histories):
    sizes = settings(max_examples=histories, stateful_step_count=20)
    run_state_machine_as_test(History, settings=sizes)
