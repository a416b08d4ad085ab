"""Figures over a history whose right answers can be worked out by hand."""

import pytest

from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.content import Salary
from jobmonitor.services.stats import stats
from jobmonitor.store.postings import derived
from tests.kit.project import job


def pay(low, high, currency="EUR", period="year"):
    return Salary(100 * low, 100 * high, currency, period)


def live_three_weeks(project):
    """Daily looks from Monday 2 March. Beta fails on days 9 to 11, and gone always does."""
    old = job("old", company="Acme", locations=("Berlin",), salary=pay(50_000, 70_000))
    brief = job("brief", company="Acme", title="Senior Dyer", locations=("Berlin", "Paris"))
    late = job(
        "late", company="Acme", locations=("Berlin",), salary=pay(6000, 6000, period="month")
    )
    for day in range(16):
        project.clock.advance("1d" if day else "0s")
        acme = {"old": old} if day < 12 else {}
        acme |= {"brief": brief} if 2 <= day < 6 or day >= 14 else {}
        acme |= {"late": late} if day >= 8 else {}
        project.observe("acme", acme)
        if 9 <= day <= 11:
            project.observe("beta", {}, ["http_error"])
        else:
            project.observe("beta", {"b": job("b", salary=pay(50, 50, "USD", "hour"))})
        project.observe("gone", {}, ["not_found"])


def figures(project, by, filters=None, **options):
    return stats(project.workspace, filters or {}, by, **options)


def counts(rows, *keys):
    return [tuple(row[key] for key in (*keys, "open", "opened", "closed")) for row in rows]


def test_figures_follow_the_history(any_project):
    project = any_project
    live_three_weeks(project)
    acme, beta, gone = figures(project, "company")
    assert acme == {
        "company": "Acme",
        "open": 2,
        "opened": 3,
        "closed": 2,
        "median_days_open": 4.0,  # The baseline posting's age is unknown, so it is left out.
        "median_pay": 66_000,
        "pay_currency": "EUR",
        "with_pay": 2,
        "company_terms": ["Acme @acme"],
        "unseen": [],
        "watched_since": None,
    }
    assert (beta["median_pay"], beta["pay_currency"]) == (104_000, "USD")
    assert beta["unseen"] == [{"source": "beta", "days": 4.0}]
    assert (gone["open"], gone["unseen"]) == (0, [{"source": "gone", "days": 15.0}])

    weeks = figures(project, "week")
    assert counts(weeks, "week") == [
        ("2026-03-02", 3, 1, 0),
        ("2026-03-09", 2, 1, 2),
        ("2026-03-16", 3, 1, 0),
    ]
    assert ["beta" in str(week["unseen"]) for week in weeks] == [False, True, False]
    assert counts(figures(project, "month"), "month") == [("2026-03", 3, 3, 2)]
    countries = [("DE", 2, 3, 2), (None, 1, 0, 0), ("FR", 1, 2, 1)]
    assert counts(figures(project, "country"), "country") == countries
    senior = figures(project, "week", {"level": "senior"}, split="country")
    assert counts(senior, "week", "country")[:2] == [
        ("2026-03-02", "DE", 1, 1, 0),
        ("2026-03-02", "FR", 1, 1, 0),
    ]
    bounded = {"source": "acme", "since": "2026-03-09", "as_of": "2026-03-12"}
    assert counts(figures(project, "source", bounded), "source") == [("acme", 2, 1, 1)]
    assert figures(project, "week", {"as_of": "2020-01-01"}) == []


def test_a_time_when_nothing_looked_is_unseen_too(project):
    project.observe("acme", {"a": job("a", salary=pay(100_000, 100_000, "USD"))})
    project.clock.advance("30m")
    assert figures(project, "source")[0]["unseen"] == []
    project.clock.advance("1410m")
    assert figures(project, "source")[0]["unseen"] == [{"source": "acme", "days": 1.0}]
    project.clock.advance("9d")
    (row,) = figures(project, "source", currency="aed")
    assert row["unseen"] == [{"source": "acme", "days": 10.0}]
    assert (row["median_pay"], row["pay_currency"]) == (367_250, "AED")
    with pytest.raises(UserError, match="ISO 4217"):
        figures(project, "source", currency="euros")


def test_the_past_is_shown_filtered_and_counted_as_it_read_then(any_project):
    project = any_project
    for title, place in (
        ("Junior Dyer", "Oslo"),
        ("Senior Weaver", "Lund"),
        ("Lead Fuller", "Bern"),
    ):
        project.observe("acme", {"a": job("a", title=title, locations=(place,)), "b": job("b")})
        project.clock.advance("2d")

    def titles(day, *filters):
        return [row["title"] for row in project.json("jobs", "--as-of", f"2026-03-{day}", *filters)]

    for _ in range(2):
        assert titles("03") == ["Junior Dyer", "Engineer b"]
        assert titles("05", "--location", "sweden", "--require", "location") == ["Senior Weaver"]
        assert titles("03", "dyer") == titles("03", "--level", "junior") == ["Junior Dyer"]
        assert titles("03", "fuller") == titles("07", "dyer") == []
        assert titles("07", "fuller") == ["Lead Fuller"]
        rows = figures(project, "country", {"as_of": "2026-03-03", "title": "dyer"})
        assert counts(rows, "country") == [("NO", 1, 0, 0)]
        with project.store.write() as conn:  # Better readers keep no facts of old versions.
            derived.forget(conn)
