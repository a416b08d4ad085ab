"""A thin source keeps a posting's text only where it is wanted, and alerts as a whole one does."""

from dataclasses import replace
from itertools import product

import pytest

from jobmonitor.matching.reading import read
from jobmonitor.matching.thin import could_match, surely_matches
from jobmonitor.services import rounds
from jobmonitor.services.queries import JobQuery
from jobmonitor.store.postings.filters import Thin
from jobmonitor.store.postings.lists import find_postings
from jobmonitor.store.sources.health import source_states
from jobmonitor.testing.server import Answer
from tests.kit.project import HOOK, changed, job


class Board:
    """One board of a vendor. `jobs` has each posting's title, place and text by its id."""

    def __init__(self, server, spider):
        self.server, self.spider = server, spider
        self.jobs = {"1": ("Nurse", "Oslo", "Wards."), "2": ("Welder", "Oslo", "Steel.")}
        self.texts_fail = False
        self.texts_sent = 0
        server.fallback = getattr(self, spider)

    def source(self, **keys):
        table = {"spider": self.spider, "board": "acme", "origin": self.server.origin}
        return {"acme": table | {"thin": True, "interval": "7d"} | keys}

    def _with_texts(self, body):
        self.texts_sent += 1
        return Answer(status=500) if self.texts_fail else body

    def greenhouse(self, asked):
        is_full = "content" in asked.query
        rows = [
            {"id": key, "title": title, "location": {"name": place}, "updated_at": hash(text)}
            | {"absolute_url": f"https://acme.example/{key}"}
            | ({"content": text, "departments": [{"name": "Works"}]} if is_full else {})
            for key, (title, place, text) in self.jobs.items()
        ]
        body = {"jobs": rows, "meta": {"total": len(rows)}}
        if asked.path == "/robots.txt":
            return Answer(status=404)
        return self._with_texts(body) if is_full else body

    def workable(self, asked):
        is_full = "details" in asked.query
        rows = [
            {"shortcode": key, "title": title, "city": place, "url": f"https://acme.example/{key}"}
            | ({"description": text} if is_full else {})
            for key, (title, place, text) in self.jobs.items()
        ]
        return self._with_texts({"jobs": rows}) if is_full else {"jobs": rows}

    def breezy(self, asked):
        is_full = "verbose" in asked.query
        rows = [
            {"id": key, "name": title, "location": {"name": place}}
            | ({"description": text} if is_full else {})
            for key, (title, place, text) in self.jobs.items()
        ]
        return self._with_texts(rows) if is_full else rows

    def lever(self, asked):
        return [
            {"id": key, "text": title, "categories": {"location": place}, "description": text}
            | {"hostedUrl": f"https://acme.example/{key}"}
            for key, (title, place, text) in self.jobs.items()
        ]

    def bamboohr(self, asked):
        rows = {
            key: {"id": key, "jobOpeningName": title, "location": {"city": place}}
            for key, (title, place, _) in self.jobs.items()
        }
        if not asked.path.endswith("/detail"):
            return {"result": list(rows.values()), "meta": {"totalCount": len(rows)}}
        key = asked.path.split("/")[-2]
        opening = rows[key] | {"description": self.jobs[key][2]}
        return self._with_texts({"result": {"jobOpening": opening}})


def watch(project, server, spider, **rule):
    board = Board(server, spider)
    project.configure(sources=board.source(), channels={"hook": HOOK}, alerts={"mine": rule})
    assert look(project)["baseline"]
    return board


def look(project):
    rounds.choose(project.workspace, [], due=False)
    return project.look()


def texts(project):
    return {each["id"]: each["description"] for each in project.json("jobs")}


def is_due_within(project, seconds):
    return source_states(project.store)["acme"].schedule.next_run <= project.clock() + seconds


every_kind = pytest.mark.parametrize("spider", ["greenhouse", "lever", "bamboohr"])
apart = pytest.mark.parametrize("spider", ["greenhouse", "bamboohr"])


@pytest.mark.parametrize("spider", ["greenhouse", "workable", "breezy", "lever", "bamboohr"])
def test_an_alert_is_decided_on_the_text_of_the_few_that_could_match(project, server, spider):
    board = watch(project, server, spider, title="nurse", not_description="nights")
    board.jobs |= {
        "3": ("Nurse", "Bergen", "Days."),
        "4": ("Nurse", "Bodø", "Nights."),
        "5": ("Cook", "Oslo", "Days."),
    }
    assert changed(look(project)) == {"added": 3, "unchanged": 2}
    assert project.alerts() == [("hook", "added", "3")]
    assert texts(project) == {"1": "Wards.", "2": None, "3": "Days.", "4": "Nights.", "5": None}
    assert {each["id"] for each in project.json("jobs") if each["thin"]} == {"2", "5"}

    sent = board.texts_sent
    project.clock.advance("3d")
    assert changed(look(project)) == {"unchanged": 5}
    assert board.texts_sent == sent
    assert not is_due_within(project, 86_400)


@every_kind
def test_a_thin_posting_that_is_edited_into_a_match_is_told(project, server, spider):
    board = watch(project, server, spider, title="nurse")
    board.jobs["2"] = ("Senior Welder", "Oslo", "Steel.")
    assert changed(look(project))["modified"] == 1
    assert project.alerts() == []
    board.jobs["2"] = ("Night Nurse", "Oslo", "Wards.")
    look(project)
    assert project.alerts() == [("hook", "added", "2")]


@apart
def test_an_alert_waits_for_a_text_that_failed(project, server, spider):
    board = watch(project, server, spider, title="nurse", description="days")
    board.jobs |= {"3": ("Nurse", "Bergen", "Days."), "4": ("Nurse", "Bodø", "Nights.")}
    board.texts_fail = True
    look(project)
    assert project.alerts() == []
    assert is_due_within(project, 1_800)
    board.texts_fail = False
    look(project)
    assert project.alerts() == [("hook", "added", "3")]


@apart
def test_a_text_that_never_comes_loses_no_alert(project, server, spider):
    board = watch(project, server, spider, title="nurse", description="days")
    project.configure(defaults={"broken_after": 9})
    board.jobs["3"] = ("Nurse", "Bergen", "Days.")
    board.texts_fail = True
    for _ in range(3):
        look(project)
    assert project.alerts() == [("hook", "added", "3")]
    board.texts_fail = False
    look(project)
    assert texts(project)["3"] == "Days."
    assert len(project.alerts()) == 1


def test_deferred_texts_are_waited_for(project, server):
    board = watch(project, server, "bamboohr", title="nurse", description="days")
    project.configure(defaults={"max_details": 1})
    board.jobs |= {str(key): ("Nurse", "Bodø", "Nights.") for key in range(3, 7)}
    board.jobs["7"] = ("Nurse", "Bergen", "Days.")
    for _ in range(5):
        assert project.alerts() == []
        look(project)
    assert project.alerts() == [("hook", "added", "7")]


@every_kind
def test_a_new_rule_fetches_the_texts_that_it_needs_and_tells_nothing(any_project, server, spider):
    project = any_project
    watch(project, server, spider, title="nurse")
    look(project)
    project.configure(alerts={"other": {"title": "welder", "description": "steel"}})
    assert [source.name for source in rounds.choose(project.workspace, [], due=True)] == ["acme"]
    assert changed(look(project)) == {"unchanged": 2}
    assert [each["id"] for each in project.json("jobs", "--rule", "other")] == ["2"]
    assert project.alerts() == []


@every_kind
def test_a_search_says_what_it_could_not_judge_and_fetches_it(project, server, spider):
    watch(project, server, spider, title="nurse")
    assert "could not be judged" not in project.cli("jobs", "--title", "welder").stderr
    assert not is_due_within(project, 0)
    assert "1 posting could not be judged" in project.cli("jobs", "steel").stderr
    assert is_due_within(project, 0)
    look(project)
    found = project.cli("jobs", "steel")
    assert "Welder" in found.stdout
    assert "could not be judged" not in found.stderr


@every_kind
def test_marking_a_posting_fetches_its_text(project, server, spider):
    watch(project, server, spider, title="nurse")
    project.cli("mark", "acme:2", "saved")
    look(project)
    assert texts(project)["2"] == "Steel."
    assert project.alerts() == []


@every_kind
def test_turning_whole_and_back_is_no_news(project, server, spider):
    board = watch(project, server, spider, title="nurse", on=["added", "modified"])
    project.configure(alerts={"other": {"description": "steel", "on": ["added", "modified"]}})
    for thin in (False, True, False):
        project.configure(sources=board.source(thin=thin))
        assert changed(project.look()) == {"unchanged": 2}
        assert texts(project) == {"1": "Wards.", "2": "Steel."}
    assert project.alerts() == []


TITLES = ("Software Engineer", "Backend Developer", "Specialist", "Junior Nurse", "Engineer")
PLACES = ("Berlin", "Austin, TX", "Remote", "Remote, Germany", "Headquarters", "Toronto")
TEXTS = (
    "Django, Postgres, Kafka and microservices in Python. This role is fully remote.",
    "React, CSS and TypeScript. We sponsor visas. This is not a remote position.",
    "You have 8+ years of experience. The salary is 40,000 EUR a year.",
)


@pytest.mark.parametrize(
    "keys",
    [
        {"role": "backend"},
        {"role": "python developer", "location": "Germany"},
        {"role": "nurse", "level": "junior", "location": "Canada"},
        {"remote_from": "Munich"},
        {"location": "remote", "title": "engineer"},
        {"workplace": "onsite", "not_location": "remote"},
        {"sponsorship": "offered", "near": "Potsdam 50km"},
        {"department": "care", "require": "salary"},
        {"search": "kafka -react", "max_years": 3},
    ],
    ids=str,
)
def test_whatever_matches_whole_could_match_thin_and_is_found(project, keys):
    whole, thin = {}, {}
    for number, (title, place, text) in enumerate(product(TITLES, PLACES, TEXTS)):
        row = {"title": title, "locations": (place,)}
        rest = {"description": text, "department": "Care", "extra": {"offices": ["Berlin"]}}
        whole[str(number)] = job(number, **row, **rest)
        thin[str(number)] = job(number, **row, extra={"thin": "text"})
    project.observe("whole", whole)
    project.observe("thin", thin)
    matching = {
        each["id"] for each in JobQuery(project.workspace, keys | {"source": "whole"}).find()
    }
    query = JobQuery(project.workspace, keys)
    (rule,) = query.wanted.rules
    possible = {key for key in thin if could_match(rule, "thin", read(thin[key]), 0)}
    found = find_postings(project.store, replace(query.wanted, thin=Thin.COULD_MATCH))
    assert matching
    assert matching <= possible == {each["id"] for each in found}
    undecided = {key for key in possible if not surely_matches(rule, "thin", read(thin[key]), 0)}
    found = find_postings(project.store, replace(query.wanted, thin=Thin.UNDECIDED))
    assert undecided == {each["id"] for each in found}


def test_why_does_not_judge_a_text_that_was_not_read(project, server):
    board = watch(project, server, "greenhouse", title="nurse", description="wards")
    board.jobs["3"] = ("Cook", "Oslo", "Cook for the wards.")
    look(project)
    (fate,) = project.json("why", "acme:3")
    assert "its text has not been read" in fate["message"]
