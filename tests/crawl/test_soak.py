import pytest

from benchmarks.soak import decisions, engine, failures
from benchmarks.soak.excuses import EXCUSES
from jobmonitor.core.identity import inventory
from jobmonitor.core.identity.renames import Renames

pytestmark = pytest.mark.slow


def check(counts, errors, *, least):
    assert errors == []
    assert min(counts[f"{kind} runs"] for kind in ("complete", "partial", "degraded")) > 0
    real = counts["real openings announced"], counts["real closings announced"]
    assert min(real) > least
    assert sum(counts[excuse] for excuse in EXCUSES) < sum(real) / 4


def test_failing_boards_match_the_truth():
    runs, counts = failures.soak(boards=8, rounds=15, seed=1)
    assert min(runs["complete"], runs["partial"], runs["degraded"]) > 0
    assert min(counts.pop("real openings"), counts.pop("real closings")) > 10
    assert set(counts.values()) == {0}, counts


def test_changing_sites_match_the_truth_in_the_decisions():
    check(*decisions.soak(seed=1, numbers=range(25), rounds=100), least=200)


def test_changing_sites_match_the_truth_through_the_engine():
    check(*engine.soak(seed=1, numbers=range(10), rounds=30), least=15)


def test_the_soak_notices_a_monitor_that_pairs_no_links(monkeypatch):
    monkeypatch.setattr(inventory, "find_renames", lambda *_: Renames())
    counts, _ = decisions.soak(seed=1, numbers=range(5), rounds=60)
    assert min(counts["false closings"], counts["false or repeated alerts"]) > 0
