"""Real pages, feeds and replies through the engine, against their model-labelled answers."""

import json
from urllib.parse import urljoin

import pytest

from jobmonitor.core.times import from_iso, iso
from jobmonitor.runtime.crawls import check
from tests.extract.test_real_pages import DETAIL_SELECTORS, LISTING_SELECTORS, PAGES, each_page
from tests.kit.project import changed, codes
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

RECORDED = SHARED / "recorded"
TITLE_PATTERNS = {
    "newgradjobs": "(?P<title>.+) at (?P<company>.+)",
    "researchcomputing": "(?P<title>.+) - (?P<company>.+)",
    "wwr_2014": "(?P<company>.+?): (?P<title>.+)",
}
NEXT = {"afpy_fr": ".next a", "afpy_fr_plus_one": ".next a", "hackernews_jobs": ".morelink"}


@pytest.fixture
def read(project, server):
    """Serve a file and check it. Returns the run."""

    def run(path, spider, **keys):
        server.routes["/board"] = path if isinstance(path, bytes) else path.read_bytes()
        project.configure(
            sources={"s": {"spider": spider, "url": f"{server.origin}/board", **keys}}
        )
        return check(project.config, [project.config.source("s")])[0]

    return run


def expected_of(path):
    return json.loads(path.with_name(f"{path.name}.expected.json").read_bytes())


def by_selectors(name):
    container, item, fields = LISTING_SELECTORS[name]
    ids = {"id": "@id"} if name == "hackernews_jobs" else {}
    return {"container": container, "item": item, "fields": fields | ids}


@each_page("schemaorg", "jobpages")
def test_job_page(server, read, path):
    expected = expected_of(path)
    server.routes["/jobs/1"] = path.read_bytes()
    sitemap = f"<urlset><url><loc>{server.origin}/jobs/1</loc></url></urlset>".encode()
    runs = [read(path, "jsonld"), read(sitemap, "sitemap")]
    if not expected["postings"]:
        assert [codes(run) for run in runs] == [["empty_unconfirmed"], []]
        assert [job["title"] for job in runs[1]["postings"]] == [expected["title"]]
        listing = f'<html><p><a href="/jobs/1">{expected["title"]}</a></p></html>'.encode()
        keys = {"container": "p", "item": "a", "fields": {"title": ".", "url": "."}}
        runs = [read(listing, "html", detail=DETAIL_SELECTORS[path.stem], **keys)]
    for run in runs:
        assert run["outcome"] == "complete"
        (job,) = run["postings"]
        assert (job["title"], job["locations"]) == (expected["title"], expected["locations"])
        posted, pay = expected["date_posted"], expected["salary"]
        assert job["posted_at"] == (posted and iso(from_iso(posted)))
        assert (job["salary"] and job["salary"]["max_minor"]) == (pay and pay["max"] * 100)


@each_page("listings")
def test_listing(server, read, path):
    expected, here = expected_of(path), f"{server.origin}/board"
    paging = {"next": NEXT[path.stem], "max_pages": 1} if expected.get("has_next") else {}
    run = read(path, "html", **by_selectors(path.stem), **paging)
    assert codes(run) == (["window"] if paging else [])
    titles = expected.get("visible_titles") or [job["title"] for job in expected["jobs"]]
    assert [job["title"] for job in run["postings"]] == titles
    if "jobs" in expected:
        links = [urljoin(here, job["href"]) for job in expected["jobs"]]
        assert [job["url"] for job in run["postings"]] == links
    if "jsonld_items_with_url" in expected:
        run = read(path, "jsonld")
        assert (codes(run), [job["title"] for job in run["postings"]]) == ([], titles)


def test_without_ids_a_job_that_was_posted_twice_is_one_posting(read):
    keys = by_selectors("hackernews_jobs")
    del keys["fields"]["id"]
    assert read(PAGES / "listings/hackernews_jobs.html", "html", **keys)["listed"] == 29


def test_one_more_job_on_a_real_listing_is_one_alert(project, server, follow):
    server.routes["/jobs"] = (PAGES / "listings/afpy_fr.html").read_bytes()
    follow("html", "/jobs", **by_selectors("afpy_fr"), next=NEXT["afpy_fr"], max_pages=1)
    server.routes["/jobs"] = (PAGES / "listings/afpy_fr_plus_one.html").read_bytes()
    assert changed(project.look()) == {"added": 1, "unchanged": 7}
    assert len(project.alerts()) == 1


@pytest.mark.parametrize("name", TITLE_PATTERNS)
def test_feed(read, name):
    path = PAGES / "feeds" / f"{name}.rss"
    entries = expected_of(path)["entries"]
    run = read(path, "feed")
    assert codes(run) == ["window"]
    assert [(job["title"], job["url"], job["posted_at"]) for job in run["postings"]] == [
        (" ".join(each["raw_title"].split()), each["link"], iso(from_iso(each["published"])))
        for each in entries
    ]
    assert all(job["description"] and "<p" not in job["description"] for job in run["postings"])
    split = read(path, "feed", title_pattern=TITLE_PATTERNS[name])["postings"]
    assert [(job["title"], job["company"]) for job in split] == [
        (" ".join(each["title"].split()), each["company"]) for each in entries
    ]


@each_page("blocked")
def test_a_maintenance_page_degrades_every_spider(read, path):
    runs = [read(path, spider) for spider in ("jsonld", "feed", "sitemap")]
    runs.append(read(path, "json", container="@", fields={"title": "title"}))
    runs += [read(path, "html", **by_selectors(name)) for name in LISTING_SELECTORS]
    assert {run["outcome"] for run in runs} == {"degraded"}


def test_a_feed_with_elements_of_its_own(read):
    run = read(RECORDED / "weworkremotely/backend-list.xml", "feed")
    job = run["postings"][0]
    assert (run["listed"], job["title"]) == (7, "Proxify AB: Senior Java Backend Developer")
    assert (job["locations"], job["employment_type"]) == (["Anywhere in the World"], "Full-time")


def test_a_json_window_that_starts_with_a_legal_notice(read):
    fields = {"id": "id", "title": "position", "url": "url", "salary_min": "salary_min"}
    fields |= {"salary_currency": "'USD'"}
    run = read(
        RECORDED / "remoteok/remoteok-list.json", "json", container="@", fields=fields, window=True
    )
    assert codes(run) == ["window"]
    pay = [job["salary"] and job["salary"]["min_minor"] for job in run["postings"]]
    assert pay == [None] * 5 + [5_000_000]


def test_the_first_page_of_a_long_json_list_is_not_complete(read):
    fields = {"id": "id", "title": "name", "url": "positionUrl", "location": "locations"}
    fields |= {"workplace": "workLocationOption", "posted_at": "postedTs"}
    keys = {"container": "data.positions", "total": "data.count", "fields": fields}
    run = read(RECORDED / "eightfold/morganstanley-list.json", "json", offset_param="start", **keys)
    assert (run["outcome"], run["listed"], run["declared_total"]) == ("partial", 10, 1330)
    job = run["postings"][0]
    assert (job["id"], job["workplace"]) == ("549798858854", "hybrid")
    assert (job["locations"], job["posted_at"][:10]) == (
        ["Bengaluru, Karnataka, India"],
        "2026-07-13",
    )


@pytest.mark.parametrize("name", ["colgate", "zurich"])
def test_xml_that_is_no_feed_is_degraded(read, name):
    assert codes(read(RECORDED / f"successfactors/{name}-list.xml", "feed")) == ["bad_format"]
