from benchmarks.soak import soak


def test_a_short_soak_matches_the_truth():
    runs, counts = soak(boards=8, rounds=15, seed=1)
    assert min(runs["complete"], runs["partial"], runs["degraded"]) > 0
    assert min(counts.pop("real openings"), counts.pop("real closings")) > 10
    assert set(counts.values()) == {0}, counts
