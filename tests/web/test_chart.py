from datetime import UTC

from hypothesis import given
from hypothesis import strategies as st

from jobmonitor.core.shapes import RunPoint
from jobmonitor.core.times import DAY, HOUR
from jobmonitor.web.chart import ChartGap, draw
from tests.kit.project import job

OUTCOMES = {"c": "complete", "p": "partial", "d": "degraded"}


def drawn(hours, since=0):
    """A letter an hour for the run made then, or a space for none. Now is the last hour."""
    points = [
        RunPoint(hour * HOUR, OUTCOMES[letter], 10 + hour, [{"code": "timeout"}] * (letter != "c"))
        for hour, letter in enumerate(hours)
        if letter != " "
    ]
    return draw(points, since * HOUR, (len(hours) - 1) * HOUR, HOUR)


def test_failed_runs_are_a_gap_from_the_last_good_look_to_the_next():
    chart = drawn("ccddcc")
    assert chart.gaps == [ChartGap(1 * HOUR, 4 * HOUR, ("timeout",))]
    assert [chart.line(stretch) for stretch in chart.stretches] == [
        "M0.0 50.0H20.0V45.0H20.0",
        "M80.0 30.0H100.0V25.0H100.0",
    ]


def test_time_without_runs_is_a_gap_up_to_now():
    assert drawn("ccc    ccc    ").gaps == [
        ChartGap(2 * HOUR, 7 * HOUR, ()),
        ChartGap(9 * HOUR, 13 * HOUR, ()),
    ]


def test_a_steady_pace_slower_than_the_interval_is_no_gap():
    assert drawn("c     " * 5).gaps == []


def test_a_source_never_seen_is_all_gap():
    chart = drawn("ddd")
    assert (chart.stretches, chart.gaps) == ([], [ChartGap(0, 2 * HOUR, ("timeout",))])


def test_counts_from_partial_runs_are_drawn_as_unproved():
    found = [(s.proved, [at / HOUR for at, _ in s.steps]) for s in drawn("ccppcc").stretches]
    assert found == [(True, [0, 1]), (False, [1, 2, 3, 4]), (True, [4, 5])]


def test_ticks_fall_on_round_times():
    chart = draw([RunPoint(0.3 * DAY, "complete", 1, [])], 0, 4.3 * DAY, HOUR)
    assert [label for _, label in chart.ticks(UTC)] == ["2 Jan", "3 Jan", "4 Jan", "5 Jan"]


@given(st.text("cpd ", min_size=1, max_size=30).filter(str.strip), st.integers(0, 20))
def test_no_line_crosses_a_gap_or_a_failed_run_or_leaves_the_frame(hours, since):
    chart = drawn(hours, since)
    failed = [hour * HOUR for hour, letter in enumerate(hours) if letter == "d"]
    for stretch in chart.stretches:
        first, last = stretch.steps[0][0], stretch.steps[-1][0]
        assert not any(first < gap.end and gap.start < last for gap in chart.gaps)
        assert not any(first <= at <= last for at in failed)
        assert all(0 <= chart.x(at) <= 100 and 0 < chart.y(n) <= 100 for at, n in stretch.steps)
    for at in failed:
        assert at <= chart.start or any(gap.start <= at <= gap.end for gap in chart.gaps)


def test_a_sources_page_draws_and_lists_its_gaps(project, reader, clock):
    for reasons in ([], [], ["timeout"], [], ["source_busy"], []):
        clock.advance("30m")
        project.observe("acme", {} if reasons else {"1": job("1")}, reasons)
    site, url = reader(project), "/source?name=acme"
    (gap,) = site.page(url).css("rect.gap")
    assert (gap.attrib["x"], gap.attrib["width"]) == ("20.0%", "40.0%")
    assert len(site.page(url).css("path.line")) == 2
    assert site.texts(url, "#gaps li") == ["From 2 Mar 2026, 10:00, for 60 min: Timeout"]
    clock.advance("9d")
    week = site.page(url + "&days=7")
    assert (week.css("rect.gap::attr(width)").getall(), week.css("path.line")) == (["100.0%"], [])
