import json
import re
import time
from html import escape
from urllib.parse import urljoin

import pytest

from jobmonitor.discovery import searches
from jobmonitor.discovery.search import NothingFound, PageSearch
from jobmonitor.spiders import Fetch, Reply
from jobmonitor.store.sources import schedule
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.shared import SHARED, needs_shared

GREENHOUSE = "https://boards.greenhouse.io/acme"
EMBED = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=acme"></script>'


@pytest.fixture
def add(project, server):
    def run(url, code=0):
        url = urljoin(server.origin, url)
        return project.json("add", url, "--origin", server.origin, code=code)[0]

    return run


def html(body):
    return f"<html><body>{body}</body></html>"


def markup(*titles):
    nodes = [{"@type": "JobPosting", "title": title, "url": f"/j/{title}"} for title in titles]
    return f'<script type="application/ld+json">{json.dumps(nodes)}</script>'


def feed(*titles):
    items = (f"<item><title>{t}</title><link>https://a.example/{t}</link></item>" for t in titles)
    return f'<rss version="2.0"><channel><title>A</title>{"".join(items)}</channel></rss>'.encode()


def test_from_init_to_an_alert(project, server, hook):
    board = Board(server, 4)
    server.routes["/careers"] = html(EMBED)
    project.path.unlink()
    project.cli("init")
    text = project.path.read_text().replace("[defaults]\n", '[defaults]\ndelay = "0s"\n')
    project.path.write_text(f'{text}\n[channels.hook]\ntype = "webhook"\nurl = "{hook.url}"\n')

    said = project.cli("add", f"{server.origin}/careers", "--origin", server.origin).stdout
    assert "Added acme: greenhouse acme\n  - Engineer 1 | Lisbon | https://acme.example" in said
    assert not (project.folder / "jobmonitor.db").exists()
    assert [(run["outcome"], run["listed"]) for run in project.json("run")] == [("complete", 4)]
    assert hook.alerts == []

    board.open(5)
    project.cli("run")
    assert [(a["kind"], a["source"], a["posting"]["title"]) for a in hook.alerts] == [
        ("added", "acme", "Engineer 5")
    ]


def test_a_board_that_its_vendor_denies_is_not_added(add, sources):
    row = add(GREENHOUSE, code=2)
    assert (row["result"], sources()) == ("unrecognised", {})
    assert 'greenhouse has no board "acme"' in row["message"]


def test_a_board_that_is_down_is_added_with_a_word(add, server):
    Board(server).faults["api"] = Answer(status=503)
    row = add(GREENHOUSE)
    assert row["result"] == "added"
    assert "503" in row["message"]


def test_what_is_there_already_or_offline_costs_no_request(project, add, server):
    project.cli("add", "--offline", GREENHOUSE, f"{server.origin}/careers")
    assert add(GREENHOUSE)["result"] == "exists"
    assert server.asked == []


def test_a_long_list_of_boards_is_not_tried(project, server):
    urls = [f"{GREENHOUSE}{n}" for n in range(searches.MOST_TRIALS + 1)]
    rows = project.json("add", *urls, "--origin", server.origin)
    assert ({row["result"] for row in rows}, server.asked) == ({"added"}, [])


@pytest.mark.parametrize("robots_moved", [False, True])
def test_a_redirect_to_a_board(add, server, robots_moved):
    Board(server)
    with Server() as company:
        company.routes["/careers"] = Answer(status=302, headers={"Location": GREENHOUSE})
        if robots_moved:  # That redirect is followed, so it must stay on loopback.
            moved = {"Location": f"{server.origin}/robots.txt"}
            company.routes["/robots.txt"] = Answer(status=302, headers=moved)
        assert add(f"{company.origin}/careers")["board"] == "acme"


def test_from_a_home_page_to_selectors(project, add, server, sources):
    board = Board(server, 7)
    board.page_size, board.shows_total = 3, True
    server.routes["/"] = html('<a href="/life">Careers</a>')
    server.routes["/life"] = html('<h1>Life here</h1><a href="/acme">See open roles</a>')
    name = add("/")["name"]
    assert sources()[name]["url"] == f"{server.origin}/acme"
    run = project.json("run")[0]
    assert (run["outcome"], run["listed"], run["declared_total"]) == ("complete", 7, 7)
    first = next(job for job in project.json("jobs") if job["title"] == "Engineer 1")
    assert (first["locations"], first["description"]) == (["Lisbon"], "Work 1.")
    assert add("/")["result"] == "exists"


def test_a_dead_board_gives_way_to_the_pages_own_list(add, server):
    board = Board(server)
    board.faults["api"] = {"jobs": [], "meta": {"total": 0}}
    board.faults["page 1"] = lambda body: body.replace("</body>", f"{EMBED}</body>")
    assert add("/acme")["spider"] == "html"


def test_markup(add, server):
    server.routes["/careers"] = html(markup("Cook", "Baker"))
    assert add("/careers")["spider"] == "jsonld"


def test_a_feed_of_jobs_and_not_the_blogs(add, server, sources):
    server.routes["/blog.xml"] = feed("Hello", "News")
    server.routes["/jobs.xml"] = feed("Cook", "Baker")
    blog, jobs = (f'<link type="application/rss+xml" href="/{n}.xml">' for n in ("blog", "jobs"))
    server.routes["/a"], server.routes["/b"] = html(blog), html(blog + jobs)
    assert add("/a", code=2)["result"] == "unrecognised"
    name = add("/b")["name"]
    assert sources()[name] == {"spider": "feed", "url": f"{server.origin}/jobs.xml"}


def test_a_feeds_own_address(add, server):
    server.routes["/x"] = feed("Cook")
    assert add("/x")["spider"] == "feed"


def test_a_sitemap_that_robots_txt_names(project, add, server):
    paths = [*(f"/about/{n}" for n in range(9)), "/jobs/Cook", "/jobs/Baker"]
    locations = "".join(f"<url><loc>{escape(server.origin + p)}</loc></url>" for p in paths)
    space = "http://www.sitemaps.org/schemas/sitemap/0.9"
    server.routes["/careers.xml"] = f'<urlset xmlns="{space}">{locations}</urlset>'.encode()
    parts = "".join(f"<sitemap><loc>/{name}.xml</loc></sitemap>" for name in ("news", "careers"))
    server.routes["/map.xml"] = f'<sitemapindex xmlns="{space}">{parts}</sitemapindex>'.encode()
    server.routes["/robots.txt"] = f"Sitemap: {server.origin}/map.xml".encode()
    server.routes["/careers"] = html('<div id="app"></div>')
    for path in paths:
        server.routes[path] = html(markup(path[6:]) if "jobs" in path else "About us")
    assert add("/careers")["spider"] == "sitemap"
    assert project.json("run")[0]["outcome"] == "complete"
    assert {job["title"] for job in project.json("jobs")} == {"Cook", "Baker"}
    assert not [target for target in server.targets if re.match("/about|/news", target)]


def test_robots_txt_is_obeyed(add, server):
    Board(server)
    server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /"
    assert "robots.txt keeps us out" in add("/acme", code=2)["message"]
    assert server.targets == []


def test_a_host_that_asked_us_to_wait_is_left_alone(project, add, server):
    schedule.save_wait(project.store, server.origin.removeprefix("http://"), time.time() + 3600)
    assert "slow down" in add("/acme", code=2)["message"]
    assert "asked us to wait" in add(GREENHOUSE)["message"]
    assert server.asked == []


def test_a_workday_tenants_only_site_is_found_in_its_robots_txt(add, server):
    host = "https://acme.wd5.myworkdayjobs.com"
    server.routes["/robots.txt"] = f"Sitemap: {host}/A/siteMap.xml\nSitemap: {host}/B/siteMap.xml"
    assert f"add one of {host}/A, {host}/B" in add(f"{host}/en-us", code=2)["message"]
    server.routes["/robots.txt"] = f"Sitemap: {host}/A/siteMap.xml"
    server.routes["/wday/cxs/acme/A/jobs"] = {"total": 0, "jobPostings": [], "facets": []}
    assert add(f"{host}/en-us")["board"] == "acme.wd5.myworkdayjobs.com/acme/A"


def test_a_public_page_cannot_send_us_to_a_private_address(server):
    url = "https://acme.example/careers"
    inside = f"{server.origin}/jobs"
    body = f'<iframe src="{inside}"></iframe><link type="application/rss+xml" href="{inside}.rss">'
    asked = []

    def search():
        steps, answer = PageSearch(url).steps(), None
        while True:
            asked.append(question := steps.send(answer))
            if isinstance(question, str):
                answer = Reply(Fetch(question), question, 200, html(body).encode())
            else:
                answer = {"outcome": "complete", "postings": [], "listed": 0}

    with pytest.raises(NothingFound):
        search()
    assert url in asked
    assert server.origin not in str(asked)


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("pages/listings/*.html")), ids=lambda p: p.stem)
def test_real_listings(project, add, server, sources, path):
    expected = json.loads(path.with_name(f"{path.name}.expected.json").read_bytes())
    # A page that spells out its own site's address is moved to ours.
    own = re.compile(r"https?://[^/\"]+(?=/jobs\?b_start)")
    server.routes["/listing"] = own.sub(server.origin, path.read_text("utf-8"))
    name = add("/listing")["name"]
    assert ("next" in sources()[name]) == expected["has_next"]
    project.configure(sources={name: sources()[name] | {"max_pages": 1}})
    assert project.json("run")[0]["outcome"] != "degraded"
    if "jobs" in expected:
        wanted = {job["href"]: job["title"] for job in reversed(expected["jobs"])}.values()
    else:
        links = zip(expected["visible_titles"], expected["apply_hrefs"], strict=True)
        wanted = [title for title, href in links if href != "#"]
    assert sorted(job["title"] for job in project.json("jobs")) == sorted(wanted)


@needs_shared
def test_a_real_maintenance_page_is_no_source(add, server):
    server.routes["/jobs"] = next(SHARED.glob("pages/blocked/*.html")).read_text("utf-8")
    assert "was found" in add("/jobs", code=2)["message"]
