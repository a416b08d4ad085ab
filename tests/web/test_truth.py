"""Pages agree with each other, and with how things stand now."""

import feedparser
import pytest

from jobmonitor.config import Source
from jobmonitor.config.board_address import board_address
from jobmonitor.config.vendors import BUILT_IN, VENDORS
from jobmonitor.store.alerts import queueing
from jobmonitor.store.sources.roster import follow_config
from tests.kit.project import HOOK, job
from tests.web import scenes

KEPT = {"kept": job("kept")}


def look(project, postings, after="30m", **options):
    project.clock.advance(after)
    return project.observe("acme", postings, **options)


def many(count):
    return {str(n): job(str(n)) for n in range(count)}


def follow(site, url, css):
    """The texts on every page of a list."""
    found = []
    while url:
        found += site.texts(url, css)
        url = site.page(url).css("[rel=next]::attr(href)").get("").partition("#")[0]
    return found


def test_a_search_reads_workplace_type_and_department_and_can_exclude(project, reader):
    remote = job("r", title="Python Developer", workplace="remote", department="Payments")
    office = job("o", title="Python Tester", workplace="onsite", description="No remote work.")
    look(project, {"r": remote | {"employment_type": "Contract"}, "o": office})
    site = reader(project)
    assert len(site.texts("/jobs?q=python+remote", ".title")) == 2
    for words in ("python+remote+-onsite", "payments", "contract"):
        assert site.texts(f"/jobs?q={words}", ".title") == ["Python Developer"]


def test_the_feed_is_explained_and_is_ordered_and_dated_by_opening(project, reader):
    look(project, KEPT | {"back": job("back")})
    site = reader(project)
    about = site.page("/jobs?q=engineer&level=unstated").css(".heading a::attr(href)").get()
    assert "starts empty" in site.texts(about, ".card-text")[0]
    look(project, KEPT | {"a": job("a")})
    look(project, KEPT | {"a": job("a"), "b": job("b")})
    look(project, KEPT | {"a": job("a", description="Edited."), "b": job("b"), "back": job("back")})
    address = site.page(about).css("input[readonly]::attr(value)").get()
    assert address == "http://localhost/feed.atom?q=engineer&level=unstated"
    feed = feedparser.parse(site.get(address).text)
    titles = ["Engineer back", "Engineer b", "Engineer a"]
    assert [entry.title for entry in feed.entries] == site.texts(about, ".title") == titles
    assert feed.entries[0].updated > feed.entries[1].updated


def test_news_is_shown_as_it_is_now_and_every_count_leads_to_its_list(project, reader):
    look(project, KEPT)
    look(project, KEPT | many(62))
    now = KEPT | many(61) | {"60": job("60", title="Renamed")}
    for _ in range(2):
        look(project, now)
    site = reader(project)
    assert site.texts("/", "#new .title")[0] == "Renamed"
    counts = site.page("/").css(".tile a[href^='/jobs'], #new header a")
    assert len(counts) == 6
    for link in counts:
        titles = follow(site, link.attrib["href"], "#found .title, #new .title")
        assert len(titles) == int(link.re_first(r">\D*(\d+)"))
    rows = site.texts("/source?name=acme", "#latest .title, #latest .badge")
    assert rows[4:8] == ["Engineer 61", "Opened, now closed", "Renamed", "Opened"]


def test_new_means_opened_or_reopened_and_never_a_baseline(any_project, reader):
    look(any_project, KEPT | {"back": job("back")})
    site = reader(any_project)
    last_day = site.page("/jobs").xpath("//option[.='Last 24 hours']")
    url = f"/jobs?{last_day.xpath('../@name').get()}={last_day.attrib['value']}"
    assert (site.texts("/", ".tile b")[1], site.texts(url, ".title")) == ("0", [])
    for postings in (KEPT, KEPT, KEPT | {"back": job("back")}):
        look(any_project, postings, "2d")
    assert (site.texts("/", ".tile b")[1], site.texts(url, ".title")) == ("1", ["Engineer back"])


@pytest.mark.parametrize(
    ("looks", "told"),
    [
        ("-+", ["Listed again, and still open", "Missing"]),
        ("?+", ["Read again, and unchanged", "Could not be read"]),
        ("+?", ["Could not be read"]),
        ("-+-", ["Missing", "Listed again", "Missing"]),
        ("--?-", ["No longer listed, so still closed", "Could not be read", "Closed", "Missing"]),
        ("e" + "?" * 201, ["Could not be read in 201 runs", "Edited"]),
    ],
    ids=lambda value: value[:4] if isinstance(value, str) else "",
)
def test_a_history_ends_on_the_truth(project, reader, monkeypatch, looks, told):
    seen = {"+": {"a": job("a")}, "-": {}, "?": {"a": None}, "e": {"a": job("a", title="Edited")}}
    config = project.config
    monkeypatch.setattr(type(project), "config", config)
    for each in "+" + looks:
        look(project, KEPT | seen[each])
    assert reader(project).texts("/posting?source=acme&id=a", ".history b")[:-1] == told


def test_a_run_says_what_is_still_missing_why_and_until_when(project, reader):
    look(project, KEPT | {"a": job("a"), "b": job("b")})
    look(project, KEPT)
    look(project, KEPT, "1m", run_id="again")
    site, url = reader(project), "/run?source=acme&id=again"
    assert site.texts("/source?name=acme", "#runs td.soft")[:2] == ["2 still missing", "2 missing"]
    for page, words in ((url, "could close before"), ("/source?name=acme", "can close from")):
        assert site.texts(page, "#missing .title") == ["Engineer a", "Engineer b"]
        assert f"{words} 2 Mar 2026, 10:10" in site.texts(page, "#missing p")[0]
    decided = site.texts(url, "#missing .list-heading, #missing .title")
    project.configure(defaults={"confirm_gap": "1m"})
    look(project, KEPT | {"b": job("b")})
    assert site.texts(url, "#missing .list-heading, #missing .title") == decided
    assert site.texts(url, "#missing .badge") == ["Now closed", "Now open"]
    look(project, KEPT, reasons=["total_mismatch"], run_id="part")
    why, title = site.texts("/run?source=acme&id=part", "#missing .list-heading, #missing .title")
    assert ("whole board was not seen" in why, title) == (True, "Engineer b")


def test_after_accept_the_chart_the_tile_and_the_run_agree(project, reader):
    look(project, KEPT | many(30))
    look(project, KEPT)
    look(project, KEPT, run_id="held")
    look(project, {}, reasons=["timeout"])
    site, source = reader(project), "/source?name=acme"
    assert site.texts(source, "#runs td.soft")[1] == "30 still missing"
    assert "on hold. It can close from 3 Mar 2026, 10:00" in site.texts(source, "#missing p")[0]
    project.cli("accept", "acme")
    assert site.texts(source, ".tile b")[0] == "1"
    assert [run["open"] for run in project.json("runs")] == [31, 31, 1, 1]
    assert "V97.5" in site.page(source).css(".line::attr(d)").get()  # 1, of a scale up to 40.
    run = site.page("/posting?source=acme&id=0").css(".history a::attr(href)").get()
    assert (run, site.texts(run, "dd")[0]) == ("/run?source=acme&id=held", "30 closed")
    assert len(site.texts(run, "#changes .title")) == len(site.texts(run, "#missing .title")) == 30
    assert "closing was on hold" in site.texts(run, "#missing .list-heading")[0]


def test_a_removed_board_is_set_aside(project, reader):
    scenes.ordinary(project)
    follow_config(project.config, project.store, adopt=True)
    site = reader(project)
    del project.tables["sources"]["globex"]
    project.configure()
    assert site.texts("/", ".source .title") == site.texts("/sources", ".source .title") == ["acme"]
    assert site.texts("/", ".tile b")[::3] == ["2", "1 of 1"]
    assert "Engineer other" not in site.texts("/jobs", ".title")
    assert site.texts("/sources?health=removed", ".title, .badge") == ["globex", "Removed"]
    assert "globex" not in site.get("/metrics").text
    assert "not called closed" in site.texts("/source?name=globex", ".notice")[0]


def test_a_renamed_channels_alerts_say_what_status_says(project, reader, hook):
    scenes.ordinary(project)
    project.configure(channels={"hook": {"type": "webhook", "url": hook.url}})
    hook.answer = 503
    project.cli("send", code=4)
    project.tables["channels"] = {"renamed": HOOK}
    project.configure()
    (said,) = reader(project).texts("/outbox", "main")
    assert "no longer in the config; put it back, or run jobmonitor outbox drop" in said
    assert "503" not in said
    assert "due" not in said


def test_a_source_edited_while_backing_off_is_due(project, reader, server):
    project.configure(sources={"acme": scenes.board("acme", origin=server.origin)})
    project.crawl()
    site = reader(project)
    assert site.texts("/source?name=acme", ".tile b")[3].startswith("in ")
    project.configure(sources={"acme": scenes.board("mended", origin=server.origin)})
    assert site.texts("/source?name=acme", ".tile b")[3] == "Due now"


def test_a_source_shows_its_address_its_last_good_look_and_a_lone_run(project, reader):
    project.configure(sources={"acme": scenes.board("acme")})
    look(project, {}, reasons=["timeout"])
    site, url = reader(project), "/source?name=acme"
    assert site.texts(url, "#address") == ["https://job-boards.greenhouse.io/acme"]
    assert site.texts(url, ".tile b")[0] == "Unknown"
    assert site.texts("/sources", ".facts") == ["not read yet"]
    look(project, KEPT)
    look(project, {}, "3h", reasons=["timeout"])
    assert site.texts("/sources", ".facts") == ["1 open seen 3 hours ago"]
    assert len(site.page(url).css("#chart .dot")) == 1


@pytest.mark.parametrize(
    ("spider", "board", "address"),
    [
        ("lever", "eu/acme", "https://jobs.eu.lever.co/acme"),
        ("personio", "acme.jobs.personio.com", "https://acme.jobs.personio.com"),
        ("teamtailor", "jobs.acme.example", "https://jobs.acme.example"),
        ("ashby", "Acme Labs", "https://jobs.ashbyhq.com/Acme%20Labs"),
        (
            "workday",
            "acme.wd1.myworkdayjobs.com/acme/Jobs",
            "https://acme.wd1.myworkdayjobs.com/Jobs",
        ),
        ("cornerstone", "acme/7", "https://acme.csod.com/ux/ats/careersite/7/home"),
        ("adp", "acme", "https://myjobs.adp.com/acme"),
        ("comeet", "acme/B2.001", "https://www.comeet.com/jobs/acme/B2.001"),
    ],
)
def test_a_boards_address_is_built_for_each_way_of_writing_one(project, spider, board, address):
    project.configure(sources={"acme": {"spider": spider, "board": board}})
    assert board_address(project.config.source("acme"), BUILT_IN) == address


def test_every_vendors_real_board_gets_an_address_that_names_it():
    for vendor in VENDORS.values():
        if found := BUILT_IN.board_of(vendor.public_board):
            source = Source(name="acme", spider=found.spider, board=found.board)
            address = board_address(source, BUILT_IN)
            assert address, found
            assert vendor.key(BUILT_IN.board_of(address).board) == vendor.key(found.board)


def test_long_lists_are_paged_sources_sort_as_shown_and_channels_are_named(any_project, reader):
    names = {"acme": "Zenith", "b": "Émile", "c": "Able"}
    sources = {name: scenes.board(name, company=company) for name, company in names.items()}
    any_project.configure(sources=sources, channels={"hook": HOOK})
    look(any_project, KEPT)
    look(any_project, KEPT | many(130), run_id="flood")
    with any_project.store.write() as conn:
        queueing.queue_channel_health(conn, ["hook"], "channel_broken", {"channel": "mail"}, 0)
    site = reader(any_project)
    assert len(set(follow(site, "/run?source=acme&id=flood", "#changes .title"))) == 130
    alerts = follow(site, "/outbox", "#alerts .title")
    assert (alerts[0], len(set(alerts))) == ("Channel broken: mail", 131)
    assert site.texts("/sources", ".source .title") == ["Able", "Émile", "Zenith"]


def test_a_table_is_in_the_order_of_its_dates_and_marks_what_is_missing(project):
    dates = {"a": "2026-02-10", "b": "2026-01-05", "c": "2026-02-20"}
    postings = {key: job(key, posted_at=date) for key, date in dates.items()}
    look(project, postings)
    look(project, {key: postings[key] for key in "bc"})
    rows = project.cli("export", "--format", "markdown").stdout.splitlines()[2:]
    found = [(row.partition("[Engineer ")[2][0], "Missing" in row) for row in rows]
    assert found == [("c", False), ("a", True), ("b", False)]
