import pytest

from tests.kit.project import changed, codes
from tests.shared import SHARED, needs_shared
from tests.spiders.recordings import assert_reads, recording


def test_where_robots_refuses_the_call_the_pages_give_the_same_postings(vendor, server):
    board = vendor("radancy")
    server.routes["/robots.txt"] = "User-agent: *\nDisallow: /search-jobs/\n"
    server.routes["/search-jobs"] = lambda asked: "<html>{results}</html>".format_map(
        board.files[f"page-{asked.query['p']}.json"]
    )
    board.baseline()
    assert board.path not in [each.path for each in server.asked]
    for expected in board.files["expected.json"]:
        assert_reads(board.postings[expected["id"]], expected)
    assert changed(board.look()) == {"unchanged": 2}


def test_blank_results_are_no_empty_board(vendor):
    board = vendor("radancy")
    board.lists({"results": "", "hasJobs": False})
    assert board.look()["outcome"] == "degraded"


@needs_shared
@pytest.mark.parametrize(
    ("file", "total", "key", "fields"),
    [
        ("att", 2171, "98395039840", {"locations": ["Chico, California"]}),
        ("aldi", 1213, "98393877456", {"department": "Store", "employment_type": "Full-time"}),
        ("veolia", 2962, "19904869696", {"title": "Electromécanicien F/H"}),
    ],
)
def test_a_real_first_page_of_each_theme(vendor, file, total, key, fields):
    board = vendor("radancy", max_details=0)
    board.lists(recording(f"radancy/{file}-list-1.json"))
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["page_repeated"], 6, total)
    assert_reads(board.postings[key], fields)
    assert all(len(each["locations"]) == 1 for each in board.postings.values())


@needs_shared
def test_a_real_posting_with_no_markup(vendor):
    board = vendor("radancy")
    board.files["job-1.html"] = (SHARED / "pages/jobpages/lockheed_no_jsonld.html").read_bytes()
    board.baseline()
    assert_reads(board.postings["9001"], {"title": "Millwright"}, ["Summer Intern"])
    assert {"requisition": "698029BR"} in board.extras


def only_a_sitemap(board, paths):
    links = "".join(f"<url><loc>https://jobs.millrace.example{each}</loc></url>" for each in paths)
    board.server.routes["/robots.txt"] = "User-agent: *\nDisallow: /search-jobs\n"
    board.server.routes["/sitemap.xml"] = f"\ufeff<urlset>{links}</urlset>".encode()


def test_where_robots_refuses_the_whole_search_the_sitemap_serves(vendor, project):
    board, others = vendor("radancy"), ["/", "/category/mill-jobs/5/77123/1", "/business/a/b/5/5"]
    only_a_sitemap(board, [*others, "/job/troy/millwright/5/9001"])
    assert board.baseline()["listed"] == 1
    board.edit("job-2.html", "<body>", "<body><h1>Weaver</h1>")
    only_a_sitemap(board, [*others, "/job/troy/millwright/5/9001", "/job/utica/weaver/5/9002"])
    board.look()
    assert project.alerts() == [("hook", "added", "9002")]
    assert {key: each["title"] for key, each in board.postings.items()} == {
        each["id"]: each["title"] for each in board.files["expected.json"]
    }


@pytest.mark.parametrize(("count", "reason"), [(500, "capped"), (0, "robots_denied")])
def test_a_sitemap_of_500_or_of_no_jobs_proves_nothing(vendor, count, reason):
    board = vendor("radancy", max_details=2)
    jobs = ["/job/troy/millwright/5/9001", *(f"/emploi/a/b/5/{10_000 + n}" for n in range(499))]
    only_a_sitemap(board, jobs[:count])
    assert codes(board.look()) == [reason]
