"""`/jobs` with its facets, and `/trends`."""

import pytest

from jobmonitor.core.postings.content import Salary
from tests.kit.project import job
from tests.web import scenes
from tests.web.forms import said

PLACES = [
    ("Berlin",),
    ("München", "Lisbon"),
    ("Remote, Germany",),
    (),
    ("Austin, TX",),
    ("Remote",),
]
TITLES = ["Senior Baker", "Baker", "Junior Cook", "Staff Engineer", "Cook"]
TEXTS = ["We offer visa sponsorship.", "We cannot sponsor visas.", "Come and work."]
PAYS = [None, (50, "EUR"), (80, "EUR"), (120, "USD"), (60, "GBP"), (95, "EUR"), (900, "MNT")]


def varied(source, number):
    pay = PAYS[number % len(PAYS)]
    return job(
        f"{source}{number}",
        title=TITLES[number % len(TITLES)],
        company={"acme": "Acme", "labs": "Acme Labs", "globex": "Globex"}[source],
        locations=PLACES[number % len(PLACES)],
        description=f"{TEXTS[number // 4 % len(TEXTS)]} Team {source}{number}.",
        salary=pay and Salary(None, pay[0] * 100_000, pay[1], "year"),
    )


@pytest.fixture
def site(project, reader):
    tags = {"acme": ["top"], "labs": ["top", "small"], "globex": []}
    project.configure(sources={name: scenes.board(name, tags=own) for name, own in tags.items()})
    for at, source in enumerate(tags):
        project.observe(source, {str(n): varied(source, n) for n in range(7 * at, 7 * at + 12)})
    return reader(project)


def options(site, url):
    return {
        (nav.attrib["aria-label"], link.css("bdi::text").get()): link
        for nav in site.page(url).css("#facets nav")
        for link in nav.css("li a:not(.also)")
    }


@pytest.mark.parametrize("start", ["/jobs", "/jobs?q=baker&location=Germany&require=location"])
def test_each_facets_count_is_the_length_of_the_list_that_it_leads_to(site, start):
    found = options(site, start)
    headings = [
        "Role",
        "Country",
        "City",
        "Remote",
        "Level",
        "Pay",
        "Visa sponsorship",
        "Company",
        "Tag",
    ]
    assert list(dict.fromkeys(heading for heading, _ in found)) == headings
    for name, link in found.items():
        if "aria-current" not in link.attrib:
            count = link.css(".count::text").getall()
            assert site.texts(link.attrib["href"], "#count") == count, name


def test_a_count_that_stopped_early_says_so(site, monkeypatch):
    monkeypatch.setattr("jobmonitor.web.facets.MOST_COUNTED", 20)
    assert site.texts("/jobs", "#count") == ["36"]
    counts = {
        key: link.css(".count::text").get()
        for key, link in options(site, "/jobs?tags=small").items()
    }
    assert (counts["Tag", "top"], counts["Company", "Acme Labs"]) == ("12+", "12")


def test_a_chosen_facet_keeps_its_alternatives_and_can_be_let_go(site):
    senior = options(site, "/jobs")["Level", "Senior"].attrib["href"]
    both = site.page(senior).css("[aria-label='Also Staff']::attr(href)").get()
    assert set(site.texts(both, ".title")) == {"Senior Baker", "Staff Engineer"}
    germany = options(site, "/jobs")["Country", "Germany"].attrib["href"]
    assert options(site, germany)["Country", "Germany"].attrib["href"] == "/jobs"


def test_the_order_can_be_chosen_and_the_form_carries_every_other_filter(site):
    url = "/jobs?order=title&level=junior&level=staff&location=Berlin&location=Austin"
    assert site.texts(url, ".title") == sorted(site.texts(url, ".title"))
    hidden = site.page(url).css(".filters [type=hidden]::attr(value)").getall()
    assert sorted(hidden) == ["junior", "staff"]
    assert site.page(url).css("[name=location]::attr(value)").get() == "Berlin; Austin"


def test_a_filter_that_cannot_be_read_stays_in_the_form_and_says_why(site):
    page = site.page("/jobs?q=baker&min_salary=lots", 400)
    assert page.css(".filters input::attr(value)").getall() == ["baker", "", "lots"]
    assert "90000 EUR" in page.css(".notice").get()


def test_copies_are_one_entry_and_paging_skips_and_repeats_nothing(project, reader, monkeypatch):
    def copy(place):
        return {place: job(place, title="Baker", locations=(place,), description="Bake bread.")}

    others = {str(n): job(str(n)) for n in range(130)}
    project.observe("acme", others | copy("Berlin") | {"x": job("x")} | copy("Lisbon"))
    monkeypatch.setattr("jobmonitor.web.jobs._GROUPED", 70)
    site, url, titles = reader(project), "/jobs", []
    assert site.texts(url, ".entry .facts")[0] == "acme Lisbon; Berlin"
    while url:
        titles += site.texts(url, ".title")
        url = site.page(url).css("[rel=next]::attr(href)").get()
    assert len(titles) == len(set(titles)) == 132


def test_trends_count_by_period_and_group_and_mark_the_days_unseen(project, reader, clock):
    project.configure(sources={"acme": scenes.board("acme", interval="1d")})
    pay = Salary(6_000_000, 8_000_000, "EUR", "year")
    kept = {"kept": job("kept", locations=("Lisbon",))}
    brief = {"brief": job("brief", title="Senior Baker", locations=("Berlin",), salary=pay)}
    for postings in (kept, kept | brief, kept | brief, kept, kept, kept, None, kept, kept):
        clock.advance("1d")
        project.observe("acme", postings or {}, [] if postings else ["timeout"])
    site = reader(project)
    assert site.texts("/trends", ".tile b") == ["1", "1", "1", "6 of 9 days"]
    assert len(site.page("/trends").css("#over-time svg .blind")) == 3
    rows = "#groups tbody .lead, #groups tbody .figure"
    assert site.texts("/trends?by=country&sort=open", rows) == [
        *("Portugal", "1", "0", "0", "–", "–"),
        *("Germany", "0", "1", "1", "2 days", "70,000 EUR"),
    ]
    senior = (
        site.page("/trends?by=level&days=90&sort=open")
        .css("#groups .title::attr(href)")
        .getall()[1]
    )
    assert site.texts(senior, "#groups .title") == ["Senior"]


def test_trends_ask_before_counting_very_many_postings(site, monkeypatch):
    monkeypatch.setattr("jobmonitor.web.trends._MOST_READ", 20)
    assert site.texts("/trends?source=acme", ".tile b")[0] == "12"
    for url in ("/trends", "/trends?not_title=plumber"):
        anyway = site.page(url).css(".empty a::attr(href)").get()
        assert site.texts(anyway, ".tile b")[0] == "36"


def test_the_search_form_takes_several_places_and_speaks_in_its_own_words(site):
    both = site.texts("/jobs?location=Berlin&location=Austin", "#count")
    for typed in ("Berlin, Austin", "Berlin; Austin, TX"):
        assert site.texts(f"/jobs?location={typed}", "#count") == both
    assert 'did you mean "Berlin' in site.texts("/jobs?location=Berlinn", ".understood .warn")[0]
    assert said(site.page("/jobs?min_salary=70000", 400)).startswith("Pays at least: add its curr")
