"""Alerts and queries pick the same postings, on both databases."""

import random

import pytest

from jobmonitor.config.conditions import KEYS
from jobmonitor.core.postings.content import Salary
from jobmonitor.core.times import DAY, iso
from jobmonitor.services.queries import ORDERS, JobFilters, JobQuery
from jobmonitor.store.postings import candidates
from tests.kit.project import HOOK, job

TITLES = [
    "Senior Back-End Developer",
    "Fullstack Developer",
    "VP, Platform Engineering",
    "C++17 Engineer",
    "QA Lead",
    "Netzwerkadministratorin (m/w/d)",
    "R&D Chemist",
    "C#/.NET Intern",
    "后端工程师",
    "UI / UX Designer",
    "Director, Engineering",
    "Junior Engineer - Remote",
    "Staff Engineer (€50k-€60k)",
    "Node.js Developer",
    "Développeur·se Python",
]
TITLE_TERMS = [
    "backend",
    "full stack",
    "engineer*",
    "*administrator",
    "administrator",
    "c++",
    "c",
    "c#",
    ".net",
    "qa",
    "r and d",
    "ui/ux",
    "工程",
    "director of engineering",
    "developer",
    "nodejs",
    "e*r",
    "(",
    "vp",
    "netzwerkadministratorin",
    "développeuse",
    "q*",
]
ROLE_TERMS = ["backend", "software engineer", "product designer", "engineer", "c++ developer", "qa"]
PLACES = [
    "Berlin",
    "Potsdam, Germany",
    "Köln",
    "Remote",
    "Remote - US",
    "Remote, Europe",
    "3 Locations",
    "Tulsa, OK",
    "Plant 7",
    "London / Dublin",
    "Santa Fe, New Mexico",
    "Remote, Austria or Italy",
    "上海",
    "Bay Area",
    "Paris (Hybrid)",
]
PLACE_TERMS = [
    "germany",
    "cologne",
    "remote",
    "usa",
    "europe",
    "plant",
    "mexico",
    "london",
    "ital*",
    "remote us",
    "上海",
    "san francisco",
    "7",
]
TEXTS = [
    None,
    "We don’t offer visa sponsorship. 5+ years of experience with C++ and Node.js.",
    "Visa sponsorship is available. At least 2 years of experience. Python, C#.",
    "The base pay range for this role is $58,000 - $72,000 per year. 高级Python工程师",
    "This job is fully on-site; remote work is not offered. ASP.NET Core.",
]
TEXT_TERMS = ["python", "c++", "c#", "node.js", ".net", "visa spons*", "*ship", "工程师", "c"]
PAYS = [
    None,
    Salary(7_000_000, 9_000_000, "EUR", "year"),
    Salary(None, 8_999_900, "EUR", None),
    Salary(4_000, 6_000, "USD", "hour"),
    Salary(6_000_000, None, "GBP", "year"),
    Salary(400_000, 500_000, "JPY", "month"),
]
LEVELS = ["intern", "junior", "senior", "staff", "executive", "unstated"]
SEARCHES = ["python remote", "-python", "c++ -hybrid", "spons* zurich", "工程师", "node.js", "?"]
LISTS = {
    "role": ROLE_TERMS,
    "not_role": ROLE_TERMS,
    **dict.fromkeys(["title", "all_title", "not_title"], TITLE_TERMS),
    **dict.fromkeys(["location", "not_location"], PLACE_TERMS),
    **dict.fromkeys(["description", "not_description"], TEXT_TERMS),
    **dict.fromkeys(["company", "not_company"], ("acme", "zurich", "3m", "robot*", "at&t")),
    **dict.fromkeys(["department", "not_department"], ("it", "r&d", "sales")),
    **dict.fromkeys(["level", "not_level"], LEVELS),
    "near": ["Berlin 50km", "Cologne 10mi", "San Francisco 30mi"],
    "remote_from": ["Germany", "US", "Vienna", "Europe"],
    "workplace": ["remote", "hybrid", "onsite"],
    "employment": ["full_time", "contract", "internship"],
    "require": ["location", "salary", "date", "workplace", "years"],
    "sources": ["acme", "globex"],
    "tags": ["top", "eu"],
}
SINGLES = {
    "search": SEARCHES,
    "max_years": [0, 2, 5],
    "sponsorship": ["possible", "offered"],
    "min_salary": ["90000 EUR", "50 USD/hour", "55000 EUR"],
    "convert_pay": [True],
    "max_age": ["1d", "30d", "100d"],
}


def some_posting(chance, key, now):
    age = chance.choice([None, -400, 0, 1, 29, 31, 90, 400])
    return job(
        key,
        title=chance.choice(TITLES),
        company=chance.choice([None, "Zürich Robotics", "3M", "AT&T"]),
        department=chance.choice([None, "IT", "R & D", "Sales"]),
        locations=tuple(chance.sample(PLACES, chance.choice([0, 1, 1, 2]))),
        workplace=chance.choice([None, None, "remote", "hybrid", "onsite"]),
        employment_type=chance.choice([None, "Full-time", "Contract"]),
        salary=chance.choice(PAYS),
        description=chance.choice(TEXTS),
        posted_at=None if age is None else iso(now - age * DAY),
    )


def some_rules(chance):
    """Each value alone, then mixtures."""
    every = LISTS | SINGLES
    rules = [{key: v} for key, values in every.items() if "not_" not in key for v in values]
    rules += [{"min_salary": pay, "convert_pay": True} for pay in SINGLES["min_salary"]]
    for _ in range(50):
        keys = chance.sample(sorted(every), chance.randint(2, 3))
        rules.append(
            {k: chance.sample(LISTS[k], 2) if k in LISTS else chance.choice(every[k]) for k in keys}
        )
    return {f"rule{number}": rule for number, rule in enumerate(rules)}


def test_every_key_is_tried_and_typed():
    assert KEYS.keys() == (LISTS | SINGLES).keys()
    assert KEYS.keys() <= JobFilters.__annotations__.keys()


def test_a_search_saved_as_a_rule_finds_the_same_postings(project, clock):
    chance = random.Random(3)
    project.observe("acme", {str(n): some_posting(chance, n, clock()) for n in range(40)})
    workspace, sizes = project.workspace, set()
    for text in SEARCHES:
        searched, ruled = (list(JobQuery(workspace, {k: text}).find()) for k in ("text", "search"))
        assert ruled == searched, text
        sizes.add(len(ruled))
    assert len(sizes) > 3


@pytest.mark.slow
def test_alerts_and_queries_pick_the_same_postings(any_project, clock, monkeypatch):
    chance, project = random.Random(7), any_project
    rules = some_rules(chance)
    tags = {"acme": ["Top"], "globex": ["top", "eu"], "initech": []}
    project.configure(
        sources={name: {"spider": "lever", "board": name, "tags": tags[name]} for name in tags},
        channels=dict.fromkeys(rules, HOOK),
        alerts={name: rule | {"channels": name} for name, rule in rules.items()},
    )
    for source in tags:
        project.observe(source, {})
        keys = [f"{source}{number}" for number in range(20)]
        project.observe(source, {key: some_posting(chance, key, clock()) for key in keys})
    alerted = {name: set() for name in rules}
    for channel, _, key in project.alerts():
        alerted[channel].add(key)
    assert sum(0 < len(keys) < 60 for keys in alerted.values()) > len(rules) / 2

    workspace = project.workspace
    for name, rule in rules.items():
        # A small database is then read as a large one is.
        for few in ("_MOST_TO_READ_FIRST", "_MOST_TO_SORT", "_NEWEST_HITS"):
            monkeypatch.setattr(candidates, few, chance.choice([1, 500]))
        filters = chance.choice([rule, {"rule": name}])
        query = JobQuery(workspace, filters | {"order": chance.choice(ORDERS)})
        found, cursor = [], None
        while True:
            items, cursor, more = query.page(cursor, 35)
            found += [posting["id"] for posting in items]
            if not more:
                break
        assert sorted(found) == sorted(alerted[name]), rule
