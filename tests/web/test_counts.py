"""Every count is the length of the list behind its link, also among namesakes."""

import random

import pytest

from jobmonitor.core.postings.content import Salary
from tests.kit.project import job
from tests.web import scenes
from tests.web.forms import sent_by
from tests.web.test_search import options

PLACES = [
    *("Washington, DC", "Seattle, Washington", "Tbilisi, Georgia", "Atlanta, Georgia"),
    *("San Jose, CA", "San José, Costa Rica", "Cambridge, MA", "Cambridge, UK", "London, Ontario"),
    *("London, UK", "Berlin, Germany", "Remote, Germany", "Remote, United States", "Remote"),
    *("Singapore", "3 Locations"),
]
COMPANIES = ["Acme", "Acme Labs", "ACME, Inc.", "Smith; Jones", 'The "Best" @home', "***", None]
PAYS = [None, (24, "GBP"), (50, "EUR"), (80, "EUR"), (120, "USD"), (900, "MNT")]


def generated(project, seed):
    """Four boards, of which two are one company's, with hidden, missing and closed postings."""
    dice = random.Random(seed)
    sources = {
        "acme": scenes.board("acme", company="Acme", tags=["Top"]),
        "acme-eu": scenes.board("acme-eu", company="Acme", tags=["top", "eu"]),
        "namesake": scenes.board("namesake"),
        "agency": scenes.board("agency"),
    }
    project.configure(sources=sources)

    def posting(key):
        pay = dice.choice(PAYS)
        return job(
            key,
            title=f"{dice.choice(['Senior', 'Junior', ''])} Baker {key}",
            company=dice.choice(COMPANIES),
            locations=tuple(dice.sample(PLACES, dice.randrange(4))),
            description=dice.choice(["We offer visa sponsorship.", "We cannot sponsor visas.", ""]),
            salary=pay and Salary(None, pay[0] * 100_000, pay[1], dice.choice(["year", None])),
        )

    boards = {name: {f"{name}{n}": posting(f"{name}{n}") for n in range(10)} for name in sources}
    for _ in range(4):
        project.clock.advance("1d")
        for name, postings in boards.items():
            project.observe(name, {k: v for k, v in postings.items() if dice.random() < 0.85})
    for posting in dice.sample(project.json("jobs"), 3):
        project.cli("mark", f"{posting['source']}:{posting['id']}", "hidden")
    return dice


def length(site, url):
    page = site.page(url)
    assert int(page.css("#count::text").get("0")) == len(page.css("#found .entry")), url
    return len(page.css("#found .entry"))


@pytest.mark.parametrize(
    ("seed", "start"),
    [pytest.param(1, "", marks=pytest.mark.repeat), (2, "location=United+States")],
)
def test_every_count_is_the_length_of_its_list(project, reader, seed, start):
    dice, site = generated(project, seed), reader(project)
    url = f"/jobs?{start}"
    for depth in range(4):
        links = [link for link in options(site, url).values() if link.css(".count")]
        for link in links if depth < 2 else dice.sample(links, min(8, len(links))):
            assert length(site, link.attrib["href"]) == int(link.css(".count::text").get()), link
        wide = [link for link in links if int(link.css(".count::text").get()) > 2]
        url = dice.choice(wide or links).attrib["href"]
    pages = [f"/trends?by={group}&{start}" for group in ("company", "role", "country", "level")]
    for page in (*pages, "/sources", "/"):
        for link in site.page(page).css("td.figure a, .source .facts a, .tile b a[href^='/jobs']"):
            assert length(site, link.attrib["href"]) == int(link.re_first(r">(\d+)")), link


def test_a_facet_carries_the_place_that_it_counted_and_narrows_what_is_chosen(project, editor):
    places = {str(at): (place,) for at, place in enumerate(PLACES)}
    places["both"] = ("Berlin, Germany", "Remote, United States")
    project.observe("acme", {key: job(key, locations=own) for key, own in places.items()})
    site = editor(project)

    def after(*clicks, url="/jobs"):
        for click in clicks:
            url = options(site, url)[click].attrib["href"]
        return url

    def found(url):
        return [fact.removeprefix("acme ") for fact in site.texts(url, ".entry .facts")]

    assert found(after(("Country", "Georgia"))) == ["Tbilisi, Georgia"]
    assert found(after(("City", "Washington"))) == ["Washington, DC"]
    cambridge = after(("Country", "United States"), ("City", "Cambridge"))
    assert found(cambridge) == ["Cambridge, MA"]
    assert len(site.page(cambridge).css(".chips li:not(.all)")) == 2
    remote = after(("Country", "Germany"), ("Remote", "Remote"))
    assert found(remote) == ["Remote, Germany"]
    assert found(after(("Remote", "Remote"), url="/jobs?location=Germany&require=location")) == [
        "Remote, Germany"
    ]
    for search in (cambridge, remote, after(("Country", "Georgia"))):
        form = sent_by(site.page(search.replace("/jobs", "/rules/new")), "/rules/save")
        site.post("/rules/save", form)
        assert found(f"/jobs?rule={form['name']}") == found(search)


def test_a_company_is_neither_its_namesake_nor_split_by_a_move(project, reader):
    stated = {"acme": ["Acme"], "labs": ["Acme Labs"], "other": ["Acme"], "mv": [None, "Mover"]}
    for source, names in stated.items():
        project.observe(source, {f"{n}": job(f"{source}{n}", company=n) for n in names})
    site = reader(project)
    names = ["Acme (acme)", "Acme (other)", "Acme Labs", "Mover"]
    assert site.texts("/trends?sort=name", "#groups .title") == names
    links = options(site, "/jobs")
    assert [length(site, links["Company", name].attrib["href"]) for name in names] == [1, 1, 1, 2]


def test_trends_are_sorted_and_paged_for_any_month(project, reader, clock, monkeypatch):
    monkeypatch.setattr("jobmonitor.web.trends._PER_PAGE", 2)
    steady = {key: job(key) for key in "abc"}
    for busy in ({}, {key: job(key) for key in "wxyz"}, {}, {}):
        clock.advance("1d")
        for name in ("one", "two"):
            project.observe(name, steady)
        project.observe("busy", {"kept": job("kept")} | busy)
    clock.advance("60d")
    site, march = reader(project), "/trends?month=2026-03"
    assert site.texts(march, "#groups .title") == ["busy", "one"]
    assert site.texts(f"{march}&sort=open&page=2", "#groups .title") == ["busy"]
    assert site.texts(march, ".tile b")[:3] == ["7", "4", "4"]
    assert site.texts("/trends?month=2026-04", ".tile b")[:3] == ["7", "0", "0"]
    assert length(site, site.page(march).css("td.figure a::attr(href)").get()) == 1
    site.get("/trends?month=1999-01", 400)


def test_doubt_is_marked_where_it_is_and_as_on_the_boards_chart(project, reader, clock):
    for day in range(12):
        clock.advance("1d")
        project.observe("broken", {}, ["http_error"])
        if day % 3 == 0:  # As from cron, whatever its `interval` says.
            project.observe("steady", {"a": job("a", company="Steady")})
        if day >= 9:
            project.observe("late", {"b": job("b", company="Late")})
    site = reader(project)
    assert site.texts("/source?name=steady", "#gaps") == []
    assert site.texts("/trends?company=Steady", "#groups .lead") == ["Steady"]
    assert site.texts("/trends?company=Steady", ".tile b")[3] == "12 of 12 days"
    assert site.texts("/trends?company=Late", ".tile b")[3] == "3 of 12 days"
    assert "LateWatched only since 12 Mar 2026" in site.texts("/trends", "#groups .lead")
    assert len(site.texts("/trends?q=engineer", "#groups .lead")) == 2


def test_a_list_with_copies_gives_both_numbers(project, reader):
    text = "Bake bread at dawn, and keep the ovens clean. " * 10
    copies = {c: job(c, title="Baker", locations=(c,), description=text) for c in ("Bern", "Oslo")}
    project.observe("acme", copies | {"other": job("other")})
    site = reader(project)
    assert site.texts("/jobs", "#found h2")[0].startswith("3 postings of 2 jobs")
    assert len(site.page("/jobs").css("#found .entry")) == 2
    assert site.texts("/jobs?q=other", "#found h2") == ["1 posting"]


@pytest.mark.parametrize(("pause", "days_in_full"), [("40m", 1), ("5h", 0)])
def test_a_short_pause_is_hatched_on_both_charts_or_on_neither(
    project, reader, pause, days_in_full
):
    project.configure(sources={"acme": scenes.board("acme", interval="15m")})
    for wait in ("15m", "15m", "15m", pause, "15m"):
        project.clock.advance(wait)
        project.observe("acme", {"a": job("a")})
    site = reader(project)
    assert site.texts("/trends", ".tile b")[3] == f"{days_in_full} of 1 day"
    assert len(site.texts("/source?name=acme", "#gaps li")) == 1 - days_in_full
