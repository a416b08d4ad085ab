import gzip

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.markup import page, posting
from tests.kit.project import changed, codes

XMLNS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


@pytest.fixture
def site(server):
    class Site:
        def urlset(self, *paths, lastmod="2026-01-01"):
            entry = f"<url><loc>\n {server.origin}%s </loc><lastmod>{lastmod}</lastmod></url>"
            return f"<urlset {XMLNS}>{''.join(entry % path for path in paths)}</urlset>".encode()

        def index(self, *paths):
            entries = "".join(f"<sitemap><loc>{server.origin}{p}</loc></sitemap>" for p in paths)
            return f"<sitemapindex {XMLNS}>{entries}</sitemapindex>".encode()

        def lists(self, *paths, **options):
            server.routes["/map.xml"] = self.urlset(*paths, **options)

    def answer(asked):
        number = asked.path.rpartition("/")[2]
        return page(posting(f"Engineer {number}")) if number.isdigit() else page(body="About us")

    server.fallback = answer
    server.routes["/robots.txt"] = Answer(status=404)
    return Site()


def titles(project):
    return sorted(job["title"] for job in project.json("jobs"))


def test_postings_open_change_and_close(project, server, site, follow):
    site.lists("/jobs/1", "/jobs/2")
    run = follow("sitemap", "/map.xml")
    assert (run["outcome"], titles(project)) == ("complete", ["Engineer 1", "Engineer 2"])
    assert project.look()["requests"] == 1

    site.lists("/jobs/2", "/jobs/3", lastmod="2026-02-02")
    server.routes["/jobs/2"] = page(posting("Manager"))
    assert changed(project.look()) == {"added": 1, "modified": 1, "pending_delete": 1}
    assert changed(project.look()) == {"deleted": 1, "unchanged": 2}
    assert project.alerts() == [("hook", "added", f"{server.origin}/jobs/3")]


def test_indexes_gzip_and_a_pattern(project, server, site, follow):
    server.routes |= {
        "/map.xml": site.index("/a.xml.gz", "/inner.xml", "/none.xml"),
        "/inner.xml": site.index("/b.xml", "/map.xml", "/a.xml.gz"),
        "/a.xml.gz": gzip.compress(site.urlset("/p/1", "/p/2", "/blog/7")),
        "/b.xml": site.urlset("/p/2", "/p/3"),
        "/none.xml": site.urlset(),
    }
    run = follow("sitemap", "/map.xml", pattern="/p/")
    assert (run["outcome"], run["listed"], run["requests"]) == ("complete", 3, 8)
    server.routes["/b.xml"] = site.urlset()
    assert changed(project.look()) == {"pending_delete": 1, "unchanged": 2}


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (lambda body: Answer(status=500), "http_error"),
        (lambda body: body[:-20], "bad_format"),
        (lambda body: gzip.compress(body)[:-12], "body_cut"),
        (lambda body: page(body='<input type="password">'), "challenge"),
        (lambda body: b"<error>busy</error>", "bad_format"),
        (lambda body: body.replace(b"url>", b"page>"), "container_missing"),
        (lambda body: body.replace(b"loc>", b"at>"), "rows_invalid"),
    ],
)
def test_one_bad_sitemap_of_an_index_degrades(project, server, site, follow, fault, code):
    server.routes["/map.xml"] = site.index("/a.xml", "/b.xml")
    server.routes |= {"/a.xml": site.urlset("/jobs/1"), "/b.xml": site.urlset("/jobs/2")}
    follow("sitemap", "/map.xml")
    server.routes["/b.xml"] = fault(server.routes["/b.xml"])
    assert codes(project.look()) == [code]
    assert set(project.states().values()) == {"active"}


def test_other_pages_are_set_aside_and_looked_at_ever_more_rarely(project, server, site, follow):
    server.routes["/jobs"] = page(posting("Engineer 1", url="/jobs/1"))
    site.lists("/", "/about", "/jobs", "/terms.pdf", "/p/2", "/jobs/1")
    run = follow("sitemap", "/map.xml")
    assert (run["outcome"], run["listed"], changed(run)) == ("complete", 2, {"added": 2})
    assert "/jobs/1" in server.targets[1:3]
    for _ in range(12):
        run = project.look()
        assert (run["outcome"], run["listed"], changed(run)) == ("complete", 2, {"unchanged": 2})
    assert server.targets.count("/about") == 3
    assert (titles(project), project.alerts()) == (["Engineer 1", "Engineer 2"], [])


def test_a_new_page_that_was_only_down_is_still_announced(project, server, site, follow):
    site.lists("/p/1")
    follow("sitemap", "/map.xml")
    site.lists("/p/1", "/p/2", "/jobs/3")
    server.routes["/p/2"] = server.routes["/jobs/3"] = page(body="Back soon")
    assert changed(project.look()) == {"unchanged": 1, "fetch_failed": 1}
    del server.routes["/p/2"], server.routes["/jobs/3"]
    assert changed(project.look()) == {"unchanged": 1, "added": 2}
    assert len(project.alerts()) == 2


def test_a_page_from_the_baseline_that_later_gains_a_posting_alerts(project, server, site, follow):
    site.lists("/p/1", "/cook")
    follow("sitemap", "/map.xml")
    project.look()
    site.lists("/p/1", "/cook", lastmod="2026-02-02")
    server.routes["/cook"] = page(posting("Cook"))
    project.look("25h")
    assert project.alerts() == [("hook", "added", f"{server.origin}/cook")]


def test_one_failing_page_keeps_its_posting(project, server, site, follow):
    site.lists("/p/1", "/p/2")
    follow("sitemap", "/map.xml")
    server.routes["/p/2"] = page(body="No longer available")
    run = project.look("25h")
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 1, "fetch_failed": 1})
    assert titles(project) == ["Engineer 1", "Engineer 2"]


def test_pages_that_all_stop_giving_postings_break_the_source(project, server, site, follow):
    site.lists("/p/1", "/p/2", "/about")
    follow("sitemap", "/map.xml")
    working, server.fallback = server.fallback, lambda _: page(body="<div id=app></div>")
    assert [codes(project.look("25h")) for _ in range(3)] == [["no_posting"]] * 3
    assert project.alerts() == [("hook", "source_broken", "acme")]
    assert set(project.states().values()) == {"active"}
    server.fallback = working
    assert project.look()["outcome"] == "complete"


@pytest.mark.parametrize("left", [(), ("/about",)])
def test_a_sitemap_with_no_job_left_is_not_taken_for_an_empty_board(project, site, follow, left):
    site.lists("/jobs/1", "/about")
    follow("sitemap", "/map.xml")
    site.lists(*left)
    assert codes(project.look()) == ["empty_unconfirmed"]
    assert changed(follow("sitemap", "/map.xml", allow_empty=True)) == {"pending_delete": 1}


def test_a_wider_pattern_starts_a_silent_baseline(project, site, follow):
    site.lists("/a/1", "/b/2")
    follow("sitemap", "/map.xml", pattern="/a/")
    assert follow("sitemap", "/map.xml", pattern="/[ab]/")["baseline"]
    assert (len(titles(project)), project.alerts()) == (2, [])
