import pytest

from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes
from tests.shared import needs_shared
from tests.spiders.recordings import assert_reads, recording


@pytest.fixture
def uncounted(vendor):
    board = vendor("avature")
    board.edit("page-1.html", "of 2 results", "of 999+ results")
    board.edit("page-2.html", "of 2 results", "of 999+ results")
    return board


def test_with_no_exact_total_the_last_page_ends_the_walk(uncounted):
    run = uncounted.baseline()
    assert (run["listed"], run["declared_total"]) == (2, None)


def test_a_next_link_to_a_page_with_no_jobs_is_not_the_end(uncounted):
    uncounted.files["page-2.html"] = '<html><p class="article--result">No jobs found</p></html>'
    assert codes(uncounted.look()) == ["page_empty"]


def test_nothing_is_asked_past_the_cap(uncounted):
    uncounted.edit("page-1.html", "jobOffset=1", "jobOffset=2001")
    assert codes(uncounted.look()) == ["capped"]


def test_a_lost_next_link_is_not_the_end(vendor):
    board = vendor("avature")
    board.files["page-1.html"] = board.files["page-1.html"].replace("paginationNextLink", "")
    board.edit("page-1.html", "jobOffset=1", "")
    assert board.baseline()["listed"] == 2


def test_a_home_page_with_featured_jobs_is_not_the_list(uncounted, server):
    server.routes["/careers/Home"] = uncounted.files["page-2.html"]
    uncounted.lists(Answer(status=302, headers={"Location": "/careers/Home"}))
    assert codes(uncounted.look()) == ["redirected"]


def test_a_closed_postings_error_page_is_not_its_text(vendor, server):
    board = vendor("avature")
    board.baseline()
    moved = Answer(status=302, headers={"Location": "/careers/Error"})
    server.routes["/careers/JobDetail/Tree-Surgeon/41"] = moved
    server.routes["/careers/Error"] = board.files["job-2.html"]
    assert "modified" not in changed(board.look("25h"))


def test_the_locale_is_asked_for_in_avatures_spelling(vendor, server):
    vendor("avature", url="https://fernhill.avature.net/de_DE/Jobs/SearchJobs").look()
    assert "/de_DE/Jobs/SearchJobs/?jobOffset=0" in server.targets


@needs_shared
@pytest.mark.parametrize(
    ("file", "listed", "total", "key", "place", "posted"),
    [
        ("bloomberg", 12, 436, "20873", "Singapore, Singapore", None),
        ("ally", 6, 65, "17055", "Charlotte, NC, USA", "2026-07-28T00:00:00Z"),
        ("landolakes", 10, None, "1941", "Uganda", "2025-07-10T00:00:00Z"),
    ],
)
def test_a_real_first_page_of_each_theme(vendor, file, listed, total, key, place, posted):
    board = vendor("avature", max_details=0)
    board.lists(recording(f"avature/{file}-list-1.html"))
    run = board.look()
    assert (codes(run), run["listed"], run["declared_total"]) == (["page_repeated"], listed, total)
    assert_reads(board.postings[key], {"locations": [place], "posted_at": posted})
    blank_on_the_page = 1 if file == "landolakes" else 0
    assert sum(not each["locations"] for each in board.postings.values()) == blank_on_the_page


@needs_shared
@pytest.mark.parametrize(
    ("file", "reasons"), [("ally-list-past-end", ["page_empty"]), ("bloomberg-list-nomatch", [])]
)
def test_a_real_page_with_no_jobs_is_empty_only_with_no_count_of_them(vendor, file, reasons):
    board = vendor("avature")
    board.lists(recording(f"avature/{file}.html"))
    assert codes(board.look()) == reasons


@needs_shared
def test_a_real_posting(vendor):
    board = vendor("avature")
    board.files["job-1.html"] = recording("avature/bloomberg-detail.html")
    board.baseline()
    assert_reads(board.postings["41"], {"department": "Sales and Client Service"}, ["Tradedesk"])
    assert {"requisition": "10052667"} in board.extras


@pytest.mark.parametrize("counted", [True, False])
@pytest.mark.parametrize(
    ("listed_at", "link", "offset"),
    [
        ("SearchJobs", "JobDetail/{0}", "folderOffset"),
        ("SearchJobs", "FolderDetail/Welder/{0}", "folderOffset"),
        ("SearchJobs", "PipelineDetail?pipelineId={0}", "pipelineOffset"),
        ("OpenRoles", "JobDetail/Welder/{0}", "jobOffset"),
    ],
)
def test_each_portals_own_links_are_followed(vendor, server, listed_at, link, offset, counted):
    def search(asked):
        start = int(asked.query.get(offset, 0))
        numbers = range(start + 1, min(start + 6, 14) + 1)
        body = "".join(
            f'<li><a href="/careers/{link}">Welder {{0}}</a></li>'.format(n) for n in numbers
        )
        if counted:
            body += f'<p class="legend">{start + 1}-{numbers[-1]} of 14 results</p>'
        if numbers[-1] < 14:
            body += f'<a href="?perPage=6&amp;{offset}={numbers[-1]}&amp;qtvc=1">Next</a>'
        if "Pipeline" not in link:
            body += '<a href="/careers/PipelineDetail/Talent-Community/99">Join us</a>'
        return f"<html><body>{body}</body></html>"

    board = vendor("avature", max_details=0)
    server.fallback = lambda _: Answer(status=404)
    server.routes[f"/careers/{listed_at}/"] = search
    assert board.baseline()["listed"] == 14
    assert server.targets[-1].endswith(f"?perPage=6&{offset}=12")
