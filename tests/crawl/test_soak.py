import pytest

from benchmarks.soak import decisions, engine, failures
from benchmarks.soak.cases import OTHER
from benchmarks.soak.truth import (
    CLOSINGS,
    ERRORS,
    FALSE_ALERT,
    FALSE_CLOSING,
    OPENINGS,
    UNACCOUNTED,
    rates,
)
from jobmonitor.core.identity import matcher

pytestmark = pytest.mark.slow


def check(counts, errors, *, least):
    """So few runs give no rate to speak of. Each error must at least be in a known hard case."""
    assert min(counts[f"{kind} runs"] for kind in ("complete", "partial", "degraded")) > 0
    assert min(counts[OPENINGS], counts[CLOSINGS]) > least
    assert counts[UNACCOUNTED] == 0
    assert not any(counts[error, OTHER] for error in ERRORS), errors
    assert max(rates(counts).values()) < 0.03, errors


@pytest.mark.parametrize("boards", [4, pytest.param(8, marks=pytest.mark.repeat)])
def test_failing_boards_match_the_truth(boards):
    runs, counts = failures.soak(boards=boards, rounds=15, seed=1)
    assert min(runs["complete"], runs["partial"], runs["degraded"]) > 0
    assert min(counts.pop("real openings"), counts.pop("real closings")) > 10
    assert set(counts.values()) == {0}, counts


@pytest.mark.parametrize("sites", [10, pytest.param(20, marks=pytest.mark.repeat)])
def test_changing_sites_match_the_truth_in_the_decisions(sites):
    check(*decisions.soak(seed=1, numbers=range(sites), rounds=100), least=10 * sites)


@pytest.mark.parametrize("sites", [4, pytest.param(10, marks=pytest.mark.repeat)])
def test_changing_sites_match_the_truth_through_the_engine(sites):
    check(*engine.soak(seed=1, numbers=range(sites), rounds=30), least=1.5 * sites)


def test_the_soak_notices_a_monitor_that_pairs_no_links(monkeypatch):
    monkeypatch.setattr(matcher._Listing, "ground_for", lambda *_: None)
    counts, _ = decisions.soak(seed=1, numbers=range(5), rounds=60)
    assert min(rates(counts)[error] for error in (FALSE_CLOSING, FALSE_ALERT)) > 0.1
