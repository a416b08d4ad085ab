"""Copies of one job are told once, or as one entry. Jobs that only look alike stay apart."""

import pytest

from jobmonitor.core.identity.entries import entries
from jobmonitor.core.identity.twins import traits_of
from jobmonitor.core.postings.content import Salary
from jobmonitor.store.postings import twins
from tests.kit.board import Board
from tests.kit.mail import text_of
from tests.kit.project import HOOK, job

CITIES = ["Lima", "Quito", "Cali", "Cusco", "Bogota", "Rosario"]
WORKDAY = "https://mill.wd1.myworkdayjobs.com"
GREENHOUSE = "greenhouse.io/xl/jobs"


def dyer(url, title="Dyer", place="Oslo", company="Mill", text="Dye wool.", **extra):
    return job(
        "", url=url, title=title, locations=(place,), company=company, description=text, extra=extra
    )


def site(path, title="Dyer", **fields):
    return dyer(f"https://mill.example{path}", title, **{"text": f"On {title}."} | fields)


def translated(language, title, number="Q2", original="/en/jobs/2", **fields):
    link = original and f"https://mill.example{original}"
    return site(f"/{language}/jobs/2", title, requisition=number, canonical=link, **fields)


TWINS = {
    "referrers": (site("/jobs/88?ref=one"), site("/jobs/88?ref=two&lang=en", "Dyer at Mill")),
    "www": (site("/jobs/dyer?source=one"), dyer("http://www.mill.example/jobs/dyer/")),
    "two hosts of a vendor": (
        dyer(f"https://job-boards.{GREENHOUSE}/4455", requisition=7),
        dyer(f"https://boards.{GREENHOUSE}/4455?gh_jid=4455", company=None, text=None),
    ),
    "two sites of a tenant": (
        dyer(f"{WORKDAY}/Careers/job/Oslo/Dyer_R10002", requisition="R10002"),
        dyer(f"{WORKDAY}/Campus/job/Oslo/Dyer_R10002-1", requisition="R10002"),
    ),
    "a place on the page": (site("/jobs/88#apply"), site("/jobs/88#content")),
}
TRANSLATIONS = {
    "canonical and number": (translated("de", "Färber"), translated("en", "Dyer")),
    "canonical alone": (translated("de", "Färber", None), translated("en", "Dyer", None)),
    "number alone": (
        translated("de", "Färber", original=None, place="München"),
        translated("en", "Dyer", original=None, place="Munich"),
    ),
}
APART = {
    "anchors": (site("/roles#weaver", "Weaver"), site("/roles#dyer")),
    "one form": (site("/apply", "Baker"), site("/apply", "Driver")),
    "one numbered form": (site("/forms/4711", "Baker"), site("/forms/4711", "Driver")),
    "one anchor": (site("/roles", "Weaver"), site("/roles#dyer")),
    "anchors under one title": (
        site("/roles#dyer-day"),
        site("/roles#dyer-night", text="At night."),
    ),
    "ref as the id": (site("/job?ref=101"), site("/job?ref=102", text="Dye silk.")),
    "ref as the name": (site("/job?ref=dyer"), site("/job?ref=weaver", "Weaver")),
    "two boards of a vendor": (
        dyer(f"https://boards.{GREENHOUSE}/1", requisition=1),
        dyer(
            "https://boards.greenhouse.io/other/jobs/1", company="Other", text="Dye.", requisition=1
        ),
    ),
    "two tenants": (
        dyer(f"{WORKDAY}/Careers/job/Oslo/Dyer_R1", requisition="R1"),
        dyer(
            "https://b.wd1.myworkdayjobs.com/Careers/job/Oslo/Dyer_R1",
            company="B",
            requisition="R1",
        ),
    ),
    "one number on every page": (
        site("/1", requisition="7"),
        site("/2", "Weaver", requisition="7"),
    ),
    "one canonical on every page": (translated("en", "Dyer"), translated("de", "Weber", "Q3")),
    "other work": (site("/1"), site("/2", place="Lund", text="Dye silk.")),
    "other level": (site("/1", text="Dye."), site("/2", "Senior Dyer", text="Dye.")),
    "other language": (site("/1", "C++ Dyer", text="Dye."), site("/2", "C# Dyer", text="Dye.")),
    "other team": (site("/1") | {"department": "Wool"}, site("/2") | {"department": "Silk"}),
    "no text": (site("/1", text=None), site("/2", place="Lund", text=None)),
}


def gain(project, board, pair, names):
    project.configure(channels={"x": HOOK})
    boards = {name: board(project, name) for name in dict.fromkeys(names)}
    for at, name in enumerate(names):
        boards[name].postings[f"new{at}"] = pair[at]
    for each in boards.values():
        each.look()
    listed = [row for row in project.json("jobs") if row["id"] != "old"]
    assert len(listed) == 2, "each keeps its own history"
    return [key for _, _, key in project.alerts()], len(entries(listed))


@pytest.mark.parametrize("kind", TWINS)
def test_twins_of_two_sources_are_told_once(project, board, kind):
    assert gain(project, board, TWINS[kind], "ab") == (["new0"], 1)


@pytest.mark.parametrize("kind", TRANSLATIONS)
def test_translations_are_told_once_and_the_original_first(project, board, kind):
    told = "new1" if "canonical" in kind else "new0"
    assert gain(project, board, TRANSLATIONS[kind], "aa") == ([told], 1)


@pytest.mark.parametrize("names", ["aa", "ab"])
@pytest.mark.parametrize("kind", APART)
def test_near_twins_stay_apart(project, board, kind, names):
    assert gain(project, board, APART[kind], names) == (["new0", "new1"], 2)


def test_among_many_with_one_number_only_a_shared_title_is_looked_into(project, board, monkeypatch):
    project.configure(channels={"x": HOOK})
    many, other = board(project, "a"), board(project, "b")
    many.postings |= {str(n): site(f"/a/{n}", f"Dyer {n}", requisition="1") for n in range(60)}
    many.look()
    read = []
    monkeypatch.setattr(twins, "traits_of", lambda each: read.append(each) or traits_of(each))

    other.postings["own"] = site("/b/1", "Weaver", requisition="1")
    other.look()
    assert not read
    other.postings["twin"] = site("/b/2", "DYER  7", requisition="1")
    other.look()
    assert [key for _, _, key in project.alerts()][60:] == ["own"]
    assert sorted(each["url"] for each in read) == [site(p)["url"] for p in ("/a/7", "/b/2")]


def test_a_job_closes_with_its_last_translation(any_project, board):
    any_project.configure(channels={"x": HOOK}, alerts={"all": {"on": ["added", "deleted"]}})
    acme = board(any_project)
    acme.postings |= {"en": translated("en", "Dyer"), "de": translated("de", "Färber")}
    acme.look()
    acme.postings["fr"] = translated("fr", "Teinturier")
    acme.close("en")
    assert any_project.alerts() == [("x", "added", "en")]
    acme.close("de", "fr")
    assert [kind for _, kind, _ in any_project.alerts()] == ["added", "deleted"]


def test_a_job_posted_for_six_cities_is_one_entry(project, server, mail, hook):
    board = Board(server, 1)
    chat = {"type": "apprise", "url": f"json://127.0.0.1:{hook.port}/"}
    project.configure(sources={"acme": board.greenhouse()}, channels={"m": mail.channel, "c": chat})
    project.cli("run")
    for key, city in enumerate(CITIES, 10):
        board.jobs[key] = {
            "title": "Loom Engineer",
            "place": city,
            "text": f"Mend looms in {city}.",
        }
    said = project.cli("run").stdout
    (message,) = mail.messages
    assert message["Subject"] == "New: Loom Engineer at acme"
    for text in (text_of(message), hook.accepted[0].json["message"]):
        assert text.count("Loom Engineer") == 1
        for key, city in enumerate(CITIES, 10):
            assert f"{city}: https://acme.example/jobs/{key}" in text
    assert '/jobs/15" style="color:#1d4ed8">Rosario</a>' in text_of(message, "html")
    for listing in (said, project.cli("jobs").stdout):
        (row,) = [line for line in listing.splitlines() if "Loom Engineer" in line]
        assert all(city in row for city in CITIES)
    assert project.cli("jobs", "--copies").stdout.count("Loom Engineer") == 6


def test_what_differs_between_copies_stands_beside_each_link(project, board, mail):
    project.configure(channels={"mail": mail.channel})
    acme = board(project)
    for city, pay in (("Austin", 90_000), ("Boston", 99_000)):
        acme.postings[city] = job(
            city,
            title=f"Senior Dyer ({city})",
            locations=(city,),
            salary=Salary(100 * pay, 100 * pay, "USD", "year"),
            description="We cannot sponsor visas.",
        )
    acme.look()
    project.cli("send")
    assert mail.texts[0].splitlines()[3:] == [
        "Senior Dyer",
        "  Senior · No visa sponsorship",
        "  Austin · 90,000 USD a year: https://jobs.example/Austin",
        "  Boston · 99,000 USD a year: https://jobs.example/Boston",
    ]
