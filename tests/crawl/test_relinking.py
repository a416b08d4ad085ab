"""Links, ids and settings that change under a source, through the whole engine."""

import itertools
import json
import random
import re

import pytest

from tests.kit.project import HOOK, changed, codes

TRADES = ["Weaver", "Dyer", "Fuller", "Spinner"]


def opened(project):
    return [key for _, kind, key in project.alerts() if kind in ("added", "restored")]


def rss(*entries):
    items = (
        f"<item><title>{title}</title><link>{link}</link>{''.join(more)}</item>"
        for title, link, *more in entries
    )
    return f"<rss><channel>{''.join(items)}</channel></rss>".encode()


def html(rows):
    items = (f'<li class="job"><a href="{link}"><h3>{title}</h3></a></li>' for title, link in rows)
    return f'<html><body><ul class="jobs">{"".join(items)}</ul></body></html>'


def jsonld(rows):
    jobs = [{"@type": "JobPosting", "title": title, "url": link} for title, link in rows]
    return f'<html><script type="application/ld+json">{json.dumps(jobs)}</script></html>'


FORMATS = {
    "html": (
        html,
        {"container": "ul", "item": "li", "fields": {"title": "h3", "url": "a::attr(href)"}},
    ),
    "json": (
        lambda rows: {"jobs": [{"title": title, "url": link} for title, link in rows]},
        {"container": "jobs", "fields": {"title": "title", "url": "url"}},
    ),
    "jsonld": (jsonld, {}),
    "feed": (lambda rows: rss(*rows), {}),
}


@pytest.fixture
def start(project, server):
    """Watch `/list`, with a rule that hears of every change."""

    def baseline(spider, path="/list", **keys):
        source = {"spider": spider, "url": server.origin + path, **FORMATS[spider][1], **keys}
        rule = {"on": ["added", "restored", "modified", "deleted"]}
        project.configure(sources={"acme": source}, channels={"hook": HOOK}, alerts={"all": rule})
        return project.look()

    return baseline


@pytest.mark.parametrize("spider", FORMATS)
def test_anchors_tell_postings_apart(project, server, start, spider):
    rows = [(title, f"/roles#{title.lower()}") for title in TRADES]
    server.routes["/list"] = FORMATS[spider][0](rows[:3])
    assert start(spider)["listed"] == 3
    server.routes["/list"] = FORMATS[spider][0](rows)
    assert changed(project.look()) == {"added": 1, "unchanged": 3}
    assert opened(project) == [f"{server.origin}/roles#spinner"]


@pytest.mark.parametrize("spider", FORMATS)
def test_entities_leave_titles(project, server, start, spider):
    titles = [
        "R&amp;D Chemist",
        "R&amp;#038;D Chemist",
        "R&amp;amp;D Chemist",
        "Q&amp;A &amp;notes;",
    ]
    rows = [(title, f"/j/{number}") for number, title in enumerate(titles)]
    server.routes["/list"] = FORMATS[spider][0](rows)
    start(spider)
    stored = sorted(job["title"] for job in project.json("jobs"))
    assert stored == ["Q&A &notes;", *["R&D Chemist"] * 3]


def test_entities_leave_a_vendors_titles(project, board, watch):
    board.jobs[1]["title"] = "R&amp;D Chemist"
    watch(board.greenhouse())
    assert "R&D Chemist" in {job["title"] for job in project.json("jobs")}


def test_mending_a_stored_title_raises_no_alert(project, server, start, monkeypatch):
    rows = [("R&amp;D Chemist", "/j/1"), ("R&amp;D Lead", "/j/2"), ("Cook", "/j/3")]
    server.routes["/list"] = FORMATS["json"][0](rows)
    with monkeypatch.context() as earlier:
        earlier.setattr("jobmonitor.extract.VERSION", 0)
        earlier.setattr("jobmonitor.spiders.engine.rows.without_entities", str)
        start("json")
    assert changed(project.look()) == {"unchanged": 3}
    assert {job["title"] for job in project.json("jobs")} == {"R&D Chemist", "R&D Lead", "Cook"}


@pytest.mark.parametrize(
    "form", ["/j/{key}?position={position}", "/j/{key}?page={page}", "/j/{key}/{token}", "/{token}"]
)
def test_noise_on_a_paged_board_hides_no_opening_or_closing(project, board, watch, form):
    chance = random.Random(1)

    def link(key):
        index, token = list(board.jobs).index(key), f"{chance.getrandbits(56):014x}"
        return form.format(key=key, position=index + 1, page=index // 3 + 1, token=token)

    board.link, board.page_size = link, 3
    watch(board.site())
    board.open(7)
    board.jobs = {7: board.jobs.pop(7), **board.jobs}
    board.close(4)
    assert changed(project.look()) == {"added": 1, "pending_delete": 1, "unchanged": 5}
    assert changed(project.look()) == {"deleted": 1, "unchanged": 6}
    assert len(project.alerts()) == 1


def test_learned_noise_makes_no_posting_due(project, board, watch):
    visits = itertools.count()
    board.link = lambda key: f"/acme/job?id={key}&visit={next(visits)}"
    watch(board.site(detail=True))
    assert [project.look()["requests"] for _ in range(3)][-1] == 1


def test_links_that_nothing_can_pair_close_nothing(project, board, watch):
    watch(board.site())
    for first in (10, 20, 30):
        board.close(*board.jobs)
        board.open(*range(first, first + 6))
        run = project.look()
    assert codes(run) == ["unstable_links"]
    assert "deleted" not in project.states().values()


def test_a_feed_that_gives_new_guids_and_dates_each_time(project, server, start):
    def feed(day, count):
        date = f"<pubDate>{day} Mar 2025 10:00:00 GMT</pubDate>"
        return rss(*((TRADES[n], f"/j/{n}", f"<guid>{day}{n}</guid>", date) for n in range(count)))

    server.routes["/list"] = feed(1, 3)
    start("feed")
    for day, count in ((2, 3), (3, 4), (4, 4)):
        server.routes["/list"] = feed(day, count)
        project.look()
    assert project.alerts() == [("hook", "added", "33")]


@pytest.mark.parametrize(
    ("days", "news"),
    [
        ([16, 15, 14, 13, 12, 11], []),
        ([20, 17, 16, 15, 14, 13], [20]),
        ([19, 18, 17, 16, 15, 14, 3], [3]),  # No entry made room for it.
        (range(19, 1, -1), []),
    ],
)
def test_old_entries_that_slide_into_a_feed_are_no_news(project, server, start, days, news):
    def feed(days):
        date = "<pubDate>{} Mar 2020 10:00:00 GMT</pubDate>"
        return rss(*((f"Cook {day}", f"/j/{day}", date.format(day)) for day in days))

    server.routes["/list"] = feed(range(19, 13, -1))
    start("feed")
    server.routes["/list"] = feed(days)
    project.look()
    assert opened(project) == [f"{server.origin}/j/{day}" for day in news]


def test_adding_a_forgotten_next_announces_only_what_opened(project, board):
    board.page_size = 2
    unpaged = {key: value for key, value in board.site().items() if key != "next"}
    project.configure(sources={"acme": unpaged}, channels={"hook": HOOK})
    for _ in range(3):
        project.look()
    board.open(7)
    board.jobs = {7: board.jobs.pop(7), **board.jobs}
    project.configure(sources={"acme": board.site()})
    assert project.look()["listed"] == 7
    board.open(8)
    project.look()
    assert opened(project) == [board.key(7), board.key(8)]


def test_what_container_takes_out_of_view_or_brings_back_is_no_opening(project, server, start):
    def page(ours, theirs):
        lists = (html((f"Job {n}", f"/j/{n}") for n in each) for each in (ours, theirs))
        first, second = (re.search("<ul.*</ul>", each)[0] for each in lists)
        return f"<html><body><main>{first}</main><aside>{second}</aside></body></html>"

    server.routes["/list"] = page([1, 2, 3], [11, 12])
    start("html")
    server.routes["/list"] = page([1, 2, 4], [11, 12])
    start("html", container="main ul")
    project.look()
    server.routes["/list"] = page([1, 2, 4, 5], [11, 12, 13])
    run = start("html")
    told = [(kind, key.rpartition("/")[2]) for _, kind, key in project.alerts()]
    assert told == [("added", "4"), ("deleted", "3"), ("added", "5"), ("came_into_view", "acme")]
    assert "Came into view: 3" in project.cli("runs", run["run_id"]).stdout


def test_mending_selectors_after_a_redesign_announces_what_opened(project, board, watch):
    watch(board.site())
    board.faults["page 1"] = lambda body: body.replace('class="jobs"', 'class="roles"')
    board.open(*range(7, 14))
    assert codes(project.look()) == ["container_missing"]
    project.configure(sources={"acme": board.site(container="ul.roles")})
    project.look()
    assert len(opened(project)) == 7


def test_a_secret_in_the_path_is_in_no_link(project, server, start, monkeypatch):
    monkeypatch.setenv("KEY", "s3cr3t-k3y")
    server.routes["/s3cr3t-k3y/list"] = html([("Cook", "job/1"), ("Porter", "#")])
    server.routes["/s3cr3t-k3y/job/1"] = "<html><body><main>Soups.</main></body></html>"
    start("html", path="/${KEY}/list", detail={"description": "main"})
    monkeypatch.setenv("KEY", "n3w-s3cr3t")
    server.routes["/n3w-s3cr3t/list"] = html([("Cook", "job/1"), ("Porter", "#")])
    assert changed(project.look()) == {"unchanged": 2}
    jobs = {job["title"]: job for job in project.json("jobs")}
    assert jobs["Cook"]["description"] == "Soups."
    assert jobs["Cook"]["id"] == server.origin + "/$%7BKEY%7D/job/1"
    assert jobs["Cook"]["url"] == server.origin + "/"
    assert not any(b"s3cr3t" in file.read_bytes() for file in project.folder.glob("*.db*"))


def test_many_rows_that_repeat_two_ids_are_merged_with_their_reason(project, server, start):
    rows = [{"id": n % 2 + 1, "title": "Cook", "place": f"Town {n}"} for n in range(200)]
    server.routes["/list"] = {"jobs": rows}
    run = start("json", fields={"id": "id", "title": "title", "location": "place"})
    assert [len(job["locations"]) for job in project.json("jobs")] == [100, 100]
    assert "Merged: 2 (the same id)" in project.cli("runs", run["run_id"]).stdout
