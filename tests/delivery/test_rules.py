"""Rules as a user writes them, against single postings."""

import pytest

from jobmonitor.config.alerts import AlertConfig
from jobmonitor.core.postings.content import Salary
from jobmonitor.core.times import from_iso, iso
from jobmonitor.core.words import fold, mentions
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import read
from tests.kit.project import HOOK, job

NOW = from_iso("2026-03-02T09:00:00Z")


def rule(**keys):
    return AlertConfig.model_validate(keys).as_rule("rule", ("hook",), None)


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
        ("90000 EUR", (10, 20, "USD", "year"), False),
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
        ({"min_salary": 90000}, "add its currency"),
        ({"min_salary": {"amount": [], "currency": 3}}, "with its currency"),
        ({"digest": "8am"}, "a time of day"),
        ({"digest": "08:00 Berlin"}, "not a time zone"),
        ({"timezone": "Europe"}, "not a time zone"),
        ({"on": ["closed"]}, "'deleted'"),
        ({"title": [" "]}, "must not be blank"),
        ({"channels": ["hok"]}, 'did you mean "hook"'),
        ({"level": "senoir"}, 'did you mean "senior"'),
        ({"level": "director"}, 'did you mean "executive"'),
        ({"remote_from": "Germny"}, 'did you mean "Germany"'),
        ({"near": "Berlin"}, "a city and a distance"),
        ({"near": "Germany 50km"}, "name a city"),
        ({"tags": "top"}, 'no source has the tag "top"'),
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


@pytest.mark.parametrize(
    ("term", "title", "passes"),
    [
        ("director of engineering", "Director, Engineering", True),
        ("director engineering", "Director of Engineering", True),
        ("backend", "Back-End Developer", True),
        ("frontend", "Front End Developer", True),
        ("full stack", "Fullstack Developer", True),
        ("machine learning & ai", "Machine Learning and AI Lead", True),
        ("r&d", "R & D Chemist", True),
        ("sr engineer", "Sr. Engineer", True),
        ("node.js", "NodeJS Developer", True),
        (".net", "ASP.NET Core", True),
        ("administrator", "Netzwerkadministrator (m/w/d)", True),
        ("entwickler", "Softwareentwicklerin", True),
        ("graduate", "Undergraduate Researcher", False),
        ("engineer*", "Reengineering", False),
        ("port", "Support Agent", False),
        ("java", "JavaScript Developer", False),
        ("intern", "Internal Auditor", False),
        ("data engineer", "Data Platform Engineer", False),
        ("c developer", "C++ Developer", False),
        (".net", "Net Zero Lead", False),
        ("r", "R&D Lead", False),
    ],
)
def test_a_title_may_be_spelt_another_way(term, title, passes):
    assert holds({"title": term}, title=title) == passes


@pytest.mark.parametrize(
    ("keys", "place", "passes"),
    [
        ({"location": "united states"}, "Tulsa, OK", True),
        ({"location": "usa"}, "Remote - U.S.", True),
        ({"location": "köln"}, "Cologne, Germany", True),
        ({"location": "münchen"}, "Muenchen", True),
        ({"location": "Leipzig, Germany"}, "Leipzig, Saxony, Germany", True),
        ({"location": "europe"}, "Porto", True),
        ({"location": "plant 7"}, "Plant 7", True),
        ({"location": "remote germany"}, "Germany (Remote)", True),
        ({"location": "remote germany"}, "Berlin", False),
        ({"not_location": "mexico"}, "Santa Fe, New Mexico", True),
        ({"location": "berlin"}, "Remote - US: All locations", False),
        ({"not_location": "india"}, "India - Multiple Locations", False),
        ({"location": "austria", "not_location": "italy"}, "Remote, Austria or Italy", True),
        ({"not_location": "london"}, "London / Dublin", True),
        ({"location": "remote"}, "Praca zdalna", True),
        ({"location": "remote"}, "Anywhere", True),
        ({"location": "berlin", "require": "location"}, "3 Locations", False),
        ({"near": "Berlin 50km"}, "Potsdam, Germany", True),
        ({"near": "Berlin 50km"}, "Leipzig", False),
        ({"near": "Berlin 100 mi"}, "Leipzig", True),
        ({"remote_from": "Germany"}, "Remote", True),
        ({"remote_from": "Germany"}, "Remote, EMEA", True),
        ({"remote_from": "Germany"}, "Remote - US", False),
        ({"remote_from": "Germany"}, "Berlin", False),
        ({"remote_from": "Germany"}, "3 Locations", False),
        ({"remote_from": "Germany", "location": "Portugal"}, "Lisbon", True),
    ],
)
def test_a_place_is_more_than_its_spelling(keys, place, passes):
    assert holds(keys, locations=(place,)) == passes


REFUSAL = {"description": "We do not offer visa sponsorship."}
DENIAL = {"description": "This job is fully on-site; remote work is not offered."}
IN_DOLLARS = {"description": "The base pay range for this role is $58,000 - $72,000 per year."}


@pytest.mark.parametrize(
    ("keys", "fields", "passes"),
    [
        ({"all_title": ["vp", "engineering"]}, {"title": "VP, Platform Engineering"}, True),
        ({"all_title": ["vp", "engineering"]}, {"title": "VP, Sales"}, False),
        ({"location": "germany"}, {"extra": {"places": [{"country": "DE"}]}}, True),
        ({"location": "leeds"}, {"locations": ["Remote"], "extra": {"offices": ["Leeds"]}}, True),
        ({"location": "remote"}, {"title": "Weaver - Remote", "locations": ["Dayton"]}, True),
        ({"workplace": "remote"}, {"locations": ["US, OH, Remote"], **DENIAL}, False),
        ({"level": "senior"}, {"title": "Sr. Weaver"}, True),
        ({"level": "senior"}, {"title": "Weaver"}, False),
        ({"level": ["senior", "unstated"]}, {"title": "Weaver"}, True),
        ({"not_level": "intern"}, {"title": "Weaving Intern"}, False),
        ({"max_years": 3}, {"description": "You have 5+ years of experience."}, False),
        ({"max_years": 0}, {}, True),
        ({"sponsorship": "possible"}, {}, True),
        ({"sponsorship": "possible"}, REFUSAL, False),
        ({"sponsorship": "offered"}, {}, False),
        ({"employment": "Full-time"}, {"employment_type": "Part time"}, False),
        ({"employment": "full_time"}, {}, True),
        ({"min_salary": "120000 USD"}, IN_DOLLARS, False),
        ({"min_salary": "90000 EUR"}, {"title": "Backend Engineer (€50k-€60k)"}, False),
        ({"min_salary": "120000 EUR", "convert_pay": False}, IN_DOLLARS, True),
        ({"min_salary": "120000 EUR"}, IN_DOLLARS, False),
        ({"min_salary": "30000 EUR", "convert_pay": True}, IN_DOLLARS, True),
        ({"require": "salary"}, {}, False),
    ],
)
def test_rules_go_by_facts(keys, fields, passes):
    assert holds(keys, **fields) == passes


def test_rules_test_says_how_terms_were_understood(project):
    keys = {"location": ["lisboa", "Amsterdm"], "remote_from": "DE"}
    project.configure(channels={"hook": HOOK}, alerts={"mine": keys})
    project.observe("acme", {"1": job("1", locations=("Lisbon",))})
    shown = project.cli("rules", "test").stdout
    assert 'location "lisboa": Lisbon, Portugal (city)' in shown
    assert 'matched as words; did you mean "Amsterdam' in shown
    assert "https://jobs.example/1" in shown
    (trial,) = project.json("rules", "test")
    assert [term["known"] for term in trial["terms"]] == [True, False, True]
    assert (trial["matched"], trial["postings"][0]["id"]) == (1, "1")
    (verdict,) = project.json("rules", "test", "1")
    assert (verdict["matches"], verdict["findings"][0]["key"]) == (True, "location")
