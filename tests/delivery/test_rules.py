"""Rules as a user writes them, against single postings."""

import pytest

from jobmonitor.config.alerts import Alert
from jobmonitor.core.content import Salary
from jobmonitor.core.times import from_iso, iso
from jobmonitor.core.words import fold, mentions
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import read
from tests.kit.project import HOOK, job

NOW = from_iso("2026-03-02T09:00:00Z")


def rule(**keys):
    return Alert.model_validate(keys).as_rule("rule", ("hook",), None)


def holds(keys, **fields):
    return matches(rule(**keys), "acme", read(job("a", **fields)), NOW)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("c++", "Senior C++ Developer"),
        ("c++", "C/C++17"),
        ("c#", "Developer (C#/.NET)"),
        (".net", "ASP.NET Core"),
        ("node.js", "Node.js, React"),
        ("c", "C/C++"),
        ("r", "Python, R, SQL"),
        ("montreal", "Montréal"),
        ("Montréal", "MONTRE\u0301AL"),
        ("strasse", "Straße"),
        ("lodz", "Łódź"),
        ("istanbul", "İSTANBUL"),
        ("java", "Java™ Developer"),
        ("工程师", "后端工程师"),
        ("python", "高级Python工程师"),
        ("エンジニア", "ｴﾝｼﾞﾆｱ募集"),
        ("data engineer*", "Data\u00a0Engineering Lead"),
        ("full stack", "Full-Stack"),
        ("intern", "Engineer (Intern)"),
        ("r&d", "R&D Lead"),
        ("ui/ux", "UI / UX"),
    ],
)
def test_a_term_is_found(term, text):
    assert mentions(fold(text), term)


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("intern", "Internal Auditor"),
        ("java", "JavaScript"),
        ("India", "Indianapolis"),
        ("AL", "Montréal"),
        ("AL", "Montre\u0301al"),
        ("c", "C++ and C#"),
        ("c++", "C and Objective-C"),
        ("r", "R&D Lead"),
        (".net", "Network, .netrc"),
        ("node.js", "nodexjs"),
        ("engineer*", "Reengineering"),
        ("data engineer", "Data Platform Engineer"),
        ("कम", "कमी"),
        ("(", "Engineer"),
    ],
)
def test_a_term_is_not_found(term, text):
    assert not mentions(fold(text), term)


@pytest.mark.parametrize("key", ["title", "company", "department", "description"])
def test_any_term_of_a_key_and_its_twin(key):
    assert holds({key: ["go", "rust"]}, **{key: "All Rust"})
    assert not holds({key: ["go", "rust"]}, **{key: "Trust"})
    assert not holds({key: "rust", f"not_{key}": "all"}, **{key: "All Rust"})


def test_every_key_must_hold():
    assert holds({"sources": "acme", "company": "acme", "workplace": "remote"})
    assert not holds({"title": "engineer", "sources": "globex"})
    assert not holds({"title": "engineer", "workplace": "remote"}, workplace="onsite")


@pytest.mark.parametrize(
    ("places", "workplace", "passes"),
    [
        ((), None, True),
        (("3 Locations",), None, True),
        (("Multiple locations",), None, True),
        (("N/A",), None, True),
        (("Hybrid",), None, True),
        (("Paris", "+2 more"), None, True),
        (("Paris", "Berlin, DE"), None, True),
        (("Paris",), "remote", True),
        (("Remote, US", "Berlin"), None, True),
        (("Remote, US; Berlin",), None, True),
        (("Remote, US",), None, False),
        (("Paris",), None, False),
        (("Paris (Hybrid)",), None, False),
        (("北京",), None, False),
    ],
)
def test_places(places, workplace, passes):
    keys = {"location": ["berlin", "remote"], "not_location": "us"}
    assert holds(keys, locations=places, workplace=workplace) == passes


@pytest.mark.parametrize(
    ("least", "pay", "passes"),
    [
        ("90000 EUR", None, True),
        ("90000 EUR", (None, None, None, None), True),
        ("90000 EUR", (70_000, 90_000, "EUR", "year"), True),
        ("90000 EUR", (70_000, 89_999, "EUR", "year"), False),
        ("90000 EUR", (70_000, None, "EUR", "year"), True),
        ("90000 EUR", (7_500, 7_500, "EUR", "month"), True),
        ("90000 EUR", (40, 43, "EUR", "hour"), False),
        ("90000 EUR", (10, 20, "USD", "year"), True),
        ("90000 EUR", (50_000, 60_000, "EUR", None), False),
        ("90000 EUR", (7_000, 8_000, "EUR", None), True),
        ("1500000 PKR", (150_000, 150_000, "PKR", None), True),
        ("50 USD/hour", (104_000, 104_000, "USD", "year"), True),
        ("50 USD/hour", (100_000, 100_000, "USD", "year"), False),
        ("€90k", (80_000, 80_000, "EUR", "year"), False),
        ({"amount": 8000, "currency": "EUR", "period": "month"}, (1, 95_000, "EUR", "year"), False),
    ],
)
def test_pay(least, pay, passes):
    salary = pay and Salary(*(amount and amount * 100 for amount in pay[:2]), *pay[2:])
    assert holds({"min_salary": least}, salary=salary) == passes


def test_age():
    assert holds({"max_age": "7d"})
    assert holds({"max_age": "7d"}, posted_at="2026-02-23T09:00:00Z")
    assert not holds({"max_age": "7d"}, posted_at="2026-02-23T08:59:59Z")


@pytest.mark.parametrize(
    ("digest", "start", "times"),
    [
        ("08:00", "2026-03-27T08:00Z", ["03-28T07:00", "03-29T06:00", "03-30T06:00"]),
        ("08:00", "2026-10-23T08:00Z", ["10-24T06:00", "10-25T07:00", "10-26T07:00"]),
        ("02:30", "2026-03-27T08:00Z", ["03-28T01:30", "03-29T01:30", "03-30T00:30"]),
        ("02:30", "2026-10-23T08:00Z", ["10-24T00:30", "10-25T00:30", "10-26T01:30"]),
    ],
)
def test_a_digest_is_once_a_day_across_clock_changes(digest, start, times):
    daily, at = rule(digest=digest, timezone="Europe/Berlin").digest, from_iso(start)
    assert [iso(at := daily.next_after(at))[5:16] for _ in times] == times


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"min_salary": 90000}, "with its currency"),
        ({"min_salary": {"amount": [], "currency": 3}}, "with its currency"),
        ({"digest": "8am"}, "a time of day"),
        ({"digest": "08:00 Berlin"}, "not a time zone"),
        ({"timezone": "Europe"}, "not a time zone"),
        ({"on": ["closed"]}, "'deleted'"),
        ({"title": [" "]}, "must not be blank"),
        ({"channels": ["hok"]}, 'did you mean "hook"'),
        ({"not_tilte": "x"}, 'did you mean "not_title"'),
    ],
)
def test_a_bad_rule_is_explained(project, keys, complaint):
    project.configure(channels={"hook": HOOK}, alerts={"mine": keys})
    assert complaint in project.cli("rules", "test", code=2).stderr


def test_rules_test_previews_and_explains(project):
    backend = {"title": ["python", "c++"], "not_title": "intern"}
    project.configure(channels={"hook": HOOK}, alerts={"backend": backend})
    titles = {"1": "Python Developer", "2": "Python Intern", "3": "Chef"}
    project.observe("acme", {key: job(key, title=title) for key, title in titles.items()})
    preview = project.cli("rules", "test").stdout
    assert "Rule backend matches 1 of 3 postings" in preview
    assert [title in preview for title in titles.values()] == [True, False, False]
    why = project.cli("rules", "test", "https://jobs.example/2?utm_source=x").stdout
    assert 'in   title: it has "python"\n  OUT  not_title: it has "intern"' in why
    assert 'OUT  title: it has none of "python", "c++"' in project.cli("rules", "test", 3).stdout
    assert "use --rule backend" in project.cli("rules", "test", "backend", code=2).stderr
    assert not project.alerts()
