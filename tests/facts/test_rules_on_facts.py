"""Dates and pay that only a reader of words can find, through a real crawl."""

from types import SimpleNamespace

from tests.kit.project import HOOK, changed

FIELDS = {name: name for name in ("id", "title", "posted_at", "description", "salary", "location")}


def watch(project, server, **rule):
    jobs = [{"id": 0, "title": "Cook"}]
    server.routes["/api"] = lambda asked: {"jobs": jobs}
    source = {"spider": "json", "url": f"{server.origin}/api", "container": "jobs"}
    project.configure(
        sources={"acme": source | {"fields": FIELDS}},
        channels={"hook": HOOK},
        alerts={"mine": {"channels": ["hook"], "on": ["added", "modified"], **rule}},
    )
    project.look()
    return jobs


def announced(project):
    return [key for _, _, key in project.alerts()]


def test_an_old_relative_date_fails_max_age_and_an_ageing_one_is_no_change(
    project, server, monkeypatch
):
    monkeypatch.setattr("jobmonitor.extract.fields.time", SimpleNamespace(time=project.clock))
    jobs = watch(project, server, max_age="14d")
    jobs.append({"id": 1, "title": "Baker", "posted_at": "Posted 30+ Days Ago"})
    jobs.append({"id": 2, "title": "Waiter", "posted_at": "vor 2 Tagen"})
    project.look()
    jobs[2]["posted_at"] = "vor einer Woche"
    assert changed(project.look("4d")) == {"unchanged": 3}
    assert announced(project) == ["2"]


def test_min_salary_sees_pay_in_the_title_and_text_and_the_places_currency(project, server):
    jobs = watch(project, server, min_salary="120000 CAD")
    toronto = {"title": "Analyst", "location": "Toronto, Canada"}
    jobs.append(toronto | {"id": 1, "salary": "$60,000 - $70,000 a year"})
    jobs.append(toronto | {"id": 2, "description": "Pay range: $21.00 - $26.00 per hour."})
    jobs.append(toronto | {"id": 3, "title": "Engineer ($80k-$90k)"})
    jobs.append(toronto | {"id": 4, "description": "Salary: $110,000 - $130,000"})
    project.look()
    assert announced(project) == ["4"]
