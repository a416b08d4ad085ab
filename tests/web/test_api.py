from xml.etree import ElementTree

import feedparser
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.kit.project import job
from tests.web import scenes


def follow(site, url, cursor=""):
    items = []
    while True:
        reply = site.get(f"{url}&cursor={cursor}").json
        items, cursor = items + reply["items"], reply["cursor"]
        if not reply["more"]:
            return items, cursor


def test_paging_gives_what_the_commands_print(any_project, reader):
    scenes.ordinary(any_project)
    site = reader(any_project)
    assert follow(site, "/api/jobs?limit=1") == (any_project.json("jobs"), None)
    assert follow(site, "/api/jobs?q=baker")[0] == any_project.json("jobs", "baker")
    assert follow(site, "/api/changes?limit=2")[0] == any_project.json("changes")
    chosen = follow(site, "/api/changes?source=acme&kind=added&kind=deleted&since=70m")[0]
    assert [(c["id"], c["change"]) for c in chosen] == [("new", "added"), ("gone", "deleted")]
    assert follow(site, "/api/changes?since=2030-01-01")[0] == []


def test_the_last_cursor_brings_each_later_change_once(project, reader):
    site, cursor, board = reader(project), "", {}
    for keys in ([], ["1", "2"], [], ["3"]):
        board |= {key: job(key) for key in keys}
        if board:
            project.observe("acme", board)
        changes, cursor = follow(site, "/api/changes?limit=1", cursor)
        assert [change["id"] for change in changes] == keys


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [
        ("/api/jobs?limit=0", 400, "from 1 to 1000"),
        ("/api/jobs?cursor=-1", 400, "whole number"),
        ("/api/changes?cursor=" + "9" * 5_000, 400, "whole number"),
        ("/api/changes?kind=opened", 400, "added, modified"),
        ("/api/jobs?source=acne", 404, "did you mean"),
        ("/api/nothing", 404, "no page"),
        ("/feed.atom?state=open", 400, "active"),
        ("/jobs?since=lately", 400, "such as 7d"),
        ("/jobs?q=" + "a+" * 400, 400, "at most 500"),
        ("/posting?source=acme&id=%00", 400, "NUL"),
        ("/posting?source=acme&id=%FF", 404, "has no posting"),
        ("/posting?source=acme", 400, "needs"),
        ("/source?name=acme&days=0", 400, "one of 1, 7"),
        ("/run?source=acme&id=9", 404, "has no run"),
        ("/static/app.py", 404, "no page"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_says_what_to_write(project, reader, url, status, advice):
    project.observe("acme", {"1": job("1")})
    response = reader(project).get(url, status)
    assert advice in response.text
    assert response.is_json == url.startswith(("/api", "/feed"))


def test_the_feed_holds_news_under_ids_that_never_change(any_project, reader):
    scenes.ordinary(any_project)
    site = reader(any_project)
    response = site.get("/feed.atom")
    feed = feedparser.parse(response.data)
    (entry,) = feed.entries
    assert (feed.bozo, feed.version) == (False, "atom10")
    assert (entry.title, entry.link) == ("C++ Developer", "https://jobs.example/new")
    site.get("/feed.atom", 304, headers={"If-None-Match": response.headers["ETag"]})
    for query, count in (("q=c%2B%2B&source=acme", 1), ("q=baker", 0), ("since=10m", 0)):
        assert len(feedparser.parse(site.get(f"/feed.atom?{query}").data).entries) == count
    any_project.observe("acme", {"new": job("new", title="Rust Developer")})
    (edited,) = feedparser.parse(site.get("/feed.atom", base_url="http://127.0.0.1").data).entries
    assert (edited.id, edited.title) == (entry.id, "Rust Developer")


def test_hostile_text_leaves_the_feed_well_formed(project, reader):
    scenes.hostile(project)
    feed = ElementTree.fromstring(reader(project).get("/feed.atom").data)
    assert scenes.SHOWN in [title.text for title in feed.findall(".//{*}title")]
    assert not feed.findall(".//{*}script")
    assert all(link.get("href").startswith("http") for link in feed.findall(".//{*}link"))


def test_prometheus_reads_the_metrics(project, reader, clock):
    scenes.ordinary(project)
    odd = 'a "b" \\n'
    project.observe(odd, {"1": job("1")})
    families = text_string_to_metric_families(reader(project).get("/metrics").text)
    found = {
        (sample.name.removeprefix("jobmonitor_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }
    assert found["source_health", "globex", "broken"] == 1
    assert (found["source_open_postings", "acme"], found["source_open_postings", odd]) == (2, 1)
    assert found["source_last_complete_timestamp_seconds", "globex"] == clock() - 5_400
    assert [found["unsent_alerts", "hook", status] for status in ("pending", "failed")] == [2, 0]


def test_healthz_fails_with_the_database_and_not_with_a_board(project, reader):
    scenes.ordinary(project)
    site = reader(project)
    assert site.get("/healthz").json == {"status": "ok"}
    with project.store.write() as conn:
        conn.exec_driver_sql("ALTER TABLE sources RENAME TO lost")
    assert "Restore a backup" in site.get("/healthz", 503).json["error"]
    assert "Restore a backup" in site.get("/", 503).text
