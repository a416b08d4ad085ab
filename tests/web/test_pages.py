import json

import pytest

from tests.kit.project import job
from tests.web import scenes


@pytest.fixture
def lived(any_project, reader):
    scenes.ordinary(any_project)
    return reader(any_project)


def test_the_inbox_shows_news_but_no_baseline_and_the_broken_source_first(lived):
    assert lived.texts("/", "#new .title") == ["C++ Developer"]
    assert sorted(lived.texts("/", "#earlier .title")) == ["Engineer other", "Senior Baker"]
    assert lived.texts("/", ".tile b") == ["3", "1", "1", "1 of 2"]
    assert lived.texts("/", "#sources .title, #sources .badge") == [
        *("globex", "Broken"),
        *("acme", "Healthy"),
    ]
    strip = lived.page("/").css(".source .strip")[0]
    assert strip.css("i::attr(class)").getall() == ["complete"] + ["degraded"] * 3
    assert strip.attrib["aria-label"] == "1 complete, 3 degraded, latest run degraded"


def test_jobs_searches_and_filters(lived):
    assert lived.texts("/jobs?q=c%2B%2B&source=&state=&since=", ".title") == ["C++ Developer"]
    assert lived.texts("/jobs?source=globex", ".title") == ["Engineer other"]
    assert lived.texts("/jobs?state=deleted", ".title") == ["Engineer gone"]
    assert lived.texts("/jobs?since=70m", ".title") == ["C++ Developer"]
    assert lived.texts("/jobs?q=plumber", ".empty b") == ["No posting matches"]


def test_a_posting_shows_its_history_and_freshness(lived):
    url = "/posting?source=acme&id=kept"
    assert lived.texts(url, ".history b") == ["Edited", "Already open at our first look"]
    assert lived.texts(url, ".difference h3") == ["Title", "Pay"]
    assert lived.texts(url, "del") == ["Junior"]
    assert lived.texts(url, "ins") == ["Senior", "from 90,000 EUR a year"]
    assert lived.texts(url, "#freshness dd") == ["90 min ago", "just now", "just now"]
    stale = "/posting?source=globex&id=other"
    assert lived.texts(stale, "#freshness dd") == ["90 min ago"] * 3
    assert "is broken, so this may be out of date" in lived.texts(stale, ".notice")[0]


def test_a_run_shows_its_evidence_and_changes(lived):
    url = "/run?source=globex&id=bad0"
    assert "http_error" in lived.texts(url, ".notice")[0]
    assert lived.texts(url, "#evidence td")[1:] == ["503", "0", "–", "9f2c"]
    assert lived.texts(url, "pre") == ["Back soon"]
    assert lived.texts("/run?source=acme&id=good0", "#changes .row .badge") == [
        "Edited",
        "Opened",
        "Missing, now closed",
    ]
    assert lived.texts("/run?source=acme&id=good2", ".row") == []


def test_an_edit_to_a_long_description_shows_only_its_surroundings(project, reader):
    words = [f"word{n}" for n in range(600)]
    for middle in ("three days", "five days"):
        text = " ".join([*words[:300], middle, *words[300:]])
        project.observe("acme", {"1": job("1", description=text)})
    for _ in range(3):
        project.observe("acme", {"1": None})
    site, url = reader(project), "/posting?source=acme&id=1"
    after = site.texts(url, ".difference p")[1]
    assert (after[0], after[-1], len(after) < 200) == ("…", "…", True)
    assert "word299 five days word300" in after
    assert site.texts(url, ".history b")[:2] == ["Could not be read in 3 runs", "Edited"]


def test_time_to_close_counts_only_postings_seen_to_open(any_project, reader, clock):
    lasts = {"baseline": 30, "a": 2, "b": 4, "c": 9, "stays": 99}
    any_project.observe("acme", {"baseline": job("baseline")})
    site, url = reader(any_project), "/source?name=acme"
    assert site.texts(url, ".tile b")[1] == "Unknown"
    for day in range(33):
        clock.advance("1d")
        any_project.observe("acme", {key: job(key) for key in lasts if day < lasts[key]})
    assert site.texts(url, ".tile dd")[1] == "4 daysof 3 postings seen to open and close"
    older = site.page(url).css("a[rel=next]::attr(href)").get().partition("#")[0]
    assert [len(site.texts(page, "#runs tbody tr")) for page in (url, older)] == [20, 14]


def test_the_outbox_shows_what_waits_and_why_but_no_secret(project, reader, hook):
    scenes.ordinary(project)
    project.configure(channels={"hook": {"type": "webhook", "url": f"{hook.url}/s3cret-path"}})
    hook.answer = 503
    project.cli("send", code=4)
    site = reader(project)
    assert site.texts("/outbox", "#alerts .title") == ["Source broken", "C++ Developer"]
    assert "503" in site.texts("/outbox", "#channels .why")[0]
    assert site.texts("/outbox?status=failed", "#alerts .title") == []
    assert "cannot be delivered to hook" in site.texts("/", ".notice")[0]
    assert not any("s3cret" in page.get() for page in scenes.crawl(site).values())
    hook.answer = 200
    project.cli("send", "--now")
    assert site.texts("/outbox", ".badge") == ["Healthy", "Sent", "Sent"]


def test_a_secret_in_a_boards_address_is_not_shown(project, reader, monkeypatch):
    monkeypatch.setenv("KEY", "s3cret-key")
    url = "https://jobs.example/feed"
    feeds = {"open": url, "keyed": url + "?key=${KEY}"}
    project.configure(sources={name: {"spider": "feed", "url": at} for name, at in feeds.items()})
    assert url in reader(project).get("/source?name=open").text
    assert "s3cret" not in reader(project).get("/source?name=keyed").text


def test_hostile_text_stays_text_on_every_page(any_project, reader):
    scenes.hostile(any_project)
    site = reader(any_project)
    pages = scenes.crawl(site)
    assert {url.partition("?")[0] for url in pages} == {
        *scenes.LISTS,
        *("/posting", "/source", "/run", "/rules/why"),
    }
    for url, page in pages.items():
        assert not page.css("style, [style], main img"), url
        assert page.css("script").getall() == ['<script src="/static/keys.js" defer></script>'], url
        assert not {"\x1b", "\u202e"} & set(page.get()), url
        links = page.css("::attr(href)").getall()
        assert all(link.startswith(("/", "#", "https://")) for link in links), url
    assert scenes.SHOWN in site.texts("/jobs", ".title")


def test_an_empty_database_says_what_to_do(any_project, reader):
    site = reader(any_project)
    assert {url.partition("?")[0] for url in scenes.crawl(site)} == set(scenes.LISTS)
    assert "jobmonitor add URL" in site.texts("/", ".empty")[0]
    assert site.texts("/jobs", ".empty b") == ["No postings yet"]


def test_products_and_unread_postings_have_pages(project, reader):
    mug = {"id": "mug", "status": "ok", "name": "Mug", "price_minor": 1250, "currency": "EUR"}
    snapshot = {"discovery_complete": True, "expected_ids": ["mug", "cup"], "results": [mug]}
    (project.folder / "shop.json").write_text(json.dumps(snapshot))
    project.cli("import", project.folder / "shop.json", "--run-id", "1", "--source", "shop")
    site = reader(project)
    assert site.texts("/jobs", ".title, .facts") == ["Mug", "shop 12.50 EUR"]
    assert site.texts("/posting?source=shop&id=cup", "h1") == ["cup Not read yet"]
    assert "/run?source=shop&id=1" in scenes.crawl(site)


def test_two_thousand_sources_are_paged_with_trouble_first(project, reader):
    project.observe("s1999", {}, ["timeout"])
    tables = (f'[sources.s{n:04}]\nspider = "lever"\nboard = "b{n}"\n' for n in range(2_000))
    project.path.write_text("".join(tables))
    site = reader(project)
    assert site.texts("/", ".source .title") == ["s1999", *(f"s{n:04}" for n in range(19))]
    assert site.texts("/sources?page=40", ".source .title")[-1] == "s1998"
    assert site.texts("/sources?health=failing", ".source .title") == ["s1999"]
    assert site.texts("/sources?q=S0777", ".source .title") == ["s0777"]


def test_the_inbox_warns_when_nothing_is_crawling(project, reader, clock):
    scenes.ordinary(project)
    assert reader(project).texts("/", ".notice") == []
    clock.advance("2d")
    assert "2 sources overdue" in reader(project).texts("/", ".notice")[0]


def test_config_edits_are_taken_up_and_a_bad_one_is_survived(project, reader):
    site = reader(project)
    project.configure(sources={"acme": scenes.board("acme", company="Acme Ltd")})
    assert site.texts("/", ".source .title") == ["Acme Ltd"]
    project.path.write_text("[sources")
    assert site.texts("/", ".source .title") == ["Acme Ltd"]
    assert "can no longer be read" in site.texts("/", ".notice")[0]


def test_times_are_in_the_configured_zone(project, reader):
    project.configure(timezone="Asia/Karachi")
    project.observe("acme", {"1": job("1")})
    assert reader(project).texts("/source?name=acme", "#runs time") == ["2 Mar 2026, 14:00"]


def test_pages_are_read_while_a_crawl_holds_the_write_lock(any_project, lived):
    with any_project.store.write() as conn:
        conn.exec_driver_sql("UPDATE postings SET state = 'deleted'")
        assert len(lived.texts("/jobs", ".title")) == 3
    assert lived.texts("/jobs", ".title") == []


def test_why_points_to_the_dashboards_own_pages(project, editor):
    project.observe("acme", {"old": job("old")})
    project.observe("acme", {key: job(key) for key in ("old", "new")})
    site = editor(project)
    assert "Add one under Outbox" in site.get("/why?link=acme:new").text
    for link in ("nobody:1", "baker"):
        assert "<code>jobmonitor" not in site.client.get(f"/why?link={link}").text
