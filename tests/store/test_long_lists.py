"""A list that is read in many small steps gives what one step gives.

Two tests lower a limit, because reaching it would take thousands of postings.
"""

from jobmonitor.core.postings.content import Salary
from jobmonitor.services import stats
from jobmonitor.services.queries import JobQuery
from jobmonitor.store.postings import candidates
from tests.kit.project import job


def found(project, size, **filters):
    query = JobQuery(project.workspace, filters)
    items, cursor, more = query.page(None, size)
    while more:
        further, cursor, more = query.page(cursor, size)
        items += further
    return [posting["id"] for posting in items]


def test_a_page_fills_when_most_candidates_are_turned_down(any_project):
    titles = {str(n): "Dyer" if n % 70 else "Weaver" for n in range(300)}
    any_project.observe("acme", {key: job(key, title=title) for key, title in titles.items()})
    assert sorted(map(int, found(any_project, 2, not_title="dyer"))) == [0, 70, 140, 210, 280]


def test_an_old_posting_that_reopened_leads_a_search_by_opening(any_project, monkeypatch):
    monkeypatch.setattr(candidates, "_MOST_TO_SORT", 1)
    monkeypatch.setattr(candidates, "_NEWEST_HITS", 1)
    for listed in ("ax", "b", "bc", "bcd", "bcde", "abcdex"):
        titles = {key: "Dyer" if key == "x" else "Weaver" for key in listed}
        any_project.observe("acme", {key: job(key, title=titles[key]) for key in listed})
        any_project.clock.advance("1d")
    for size in (1, 10):
        assert found(any_project, size, text="weaver", order="opened") == list("aedcb")


def test_postings_that_are_counted_together_each_weigh_in(project, monkeypatch):
    euros = [30_000, 30_000, 30_000, 60_000, 90_000]
    pays = [Salary(100 * each, 100 * each, "EUR", "year") for each in euros]
    board = {str(n): job(str(n), salary=pay) for n, pay in enumerate([*pays, None])}
    for listed in ({}, board):
        project.observe("acme", listed)
        project.clock.advance("1d")
    workspace = project.workspace
    for at_once in (2, 100):
        monkeypatch.setattr(stats, "_AT_ONCE", at_once)
        (row,) = stats.stats(workspace, {}, "source")
        figures = [row[name] for name in ("open", "opened", "with_pay", "median_pay")]
        assert figures == [6, 6, 5, 30_000]
