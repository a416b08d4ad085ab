"""Roles, near misses and a board's home country, through the commands."""

from tests.kit.project import HOOK, job

RULE = """
[alerts.mine]
title = "backend engineer"
location = "London"
level = "senior"
"""
FIVE_YEARS = "You have 5+ years of experience."


def board(*rows):
    return {
        str(key): job(str(key), title=title, locations=(place,), description=" ".join(text))
        for key, (title, place, *text) in enumerate(rows)
    }


def add_to_config(project, text):
    with project.path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_near_misses_fail_one_condition_and_come_likeliest_first(project):
    project.configure(channels={"hook": HOOK})
    add_to_config(project, RULE)
    rows = board(
        ("Senior Backend Engineer", "London"),
        ("Senior Accountant", "London"),
        ("Senior Golang Engineer", "London"),
        ("Senior Golang Engineer", "London, UK"),
        ("Senior Backend Engineer, Risk", "Remote, UK"),
        ("Backend Engineer", "London", FIVE_YEARS),
        ("Staff Backend Engineer", "London"),
        ("Shop Apprentice", "Leeds"),
    )
    project.observe("acme", rows)
    groups = project.json("rules", "test", "--near-misses")
    offers = [(group["key"], group["term"], group["count"]) for group in groups]
    assert sorted(offers[:3]) == [
        ("level", "unstated", 1),
        ("remote_from", "United Kingdom", 1),
        ("role", "backend engineer", 1),
    ]
    assert offers[3:] == [("level", "staff", 1), ("role", "accountant", 1)]


def test_jobs_and_stats_go_by_role(project):
    project.observe("acme", board(("Golang Engineer", "Bern"), ("Buchhalterin", "Bern")))
    assert [each["id"] for each in project.json("jobs", "--role", "bookkeeper")] == ["1"]
    rows = project.json("stats", "--by", "role")
    assert {row["role"] for row in rows} == {"backend", "software", "accountant", "finance"}


def test_stored_towns_move_home_once_the_board_shows_where_that_is(any_project):
    def found_in(country):
        return {each["locations"][0] for each in any_project.json("jobs", "--location", country)}

    any_project.observe("acme", board(("Cook", "Cham")))
    assert found_in("Syria") == {"Cham"}
    any_project.observe("acme", board(("Cook", "Cham"), ("Baker", "Bern"), ("Nurse", "Basel")))
    assert found_in("Switzerland") == {"Cham", "Bern", "Basel"}
    assert found_in("Syria") == set()
    assert "modified" not in {each["change"] for each in any_project.json("changes")}


def test_a_country_that_is_set_moves_stored_towns_with_no_alert(project, server):
    page = '<ul><li><a href="/jobs/1">Cook</a><p>Cham</p></li></ul>'
    server.routes["/jobs"] = lambda _: page
    fields = {"title": "a", "url": "a::attr(href)", "location": "p"}
    source = {
        "spider": "html",
        "container": "ul",
        "url": f"{server.origin}/jobs",
        "item": "li",
        "fields": fields,
    }
    project.configure(sources={"acme": source}, channels={"hook": HOOK})
    project.look()
    project.configure(sources={"acme": source | {"country": "Schweiz"}})
    project.look()
    assert [each["facts"]["countries"] for each in project.json("jobs")] == [["CH"]]
    assert project.alerts() == []
