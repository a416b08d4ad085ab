"""Signs that a list goes on, which hold closings back on every generic spider."""

import json

import pytest

from jobmonitor.extract import controls, more
from jobmonitor.extract.documents import parse_html
from jobmonitor.testing.server import Answer
from tests.kit.markup import page, posting
from tests.kit.project import changed, codes
from tests.shared import SHARED, needs_shared

NEXT = '<a class="next" href="?page=2">»</a>'
PAGER = '<div class="pagination"><span class="current">1</span><a href="#">2</a></div>'
LINKS = "".join(f'<p><a href="/j/{n}">See it</a></p>' for n in (5, 6))
TITLES = '<p><a href="/j/5">Engineer 5</a></p>'
LINK_HEADER = {"Link": '</jobs?page=2>; rel="next", </jobs?page=9>; rel="last"'}
HTML = {"container": "ul", "item": "li", "fields": {"title": "a", "url": "a"}}
JSON = {"container": "jobs", "fields": {"id": "id", "title": "name"}}


def as_html(numbers, more=""):
    rows = "".join(f'<li><a href="/j/{n}">Engineer {n}</a></li>' for n in numbers)
    return page(body=f'<p class="count">{len(numbers)} jobs</p><ul>{rows}</ul>{more}')


def as_jsonld(numbers, more=""):
    return page(*(posting(f"Engineer {n}", url=f"/j/{n}") for n in numbers), body=more)


def as_jsonld_with_ids(numbers, more=""):
    found = (posting(f"Engineer {n}", url=f"/j/{n}", identifier=f"R{n}") for n in numbers)
    return page(*found, body=more)


def as_json(numbers, more=()):
    return json.dumps({"jobs": [{"id": n, "name": f"Engineer {n}"} for n in numbers], **dict(more)})


ALL, FEWER = range(1, 7), range(1, 5)
CASES = {
    "jsonld, next": ("jsonld", {}, as_jsonld, NEXT, "paging_unread"),
    "jsonld, links": ("jsonld", {}, as_jsonld, LINKS, "still_linked"),
    "jsonld, links and ids": ("jsonld", {}, as_jsonld_with_ids, TITLES, "still_linked"),
    "html, another pager": ("html", HTML | {"next": "a.on"}, as_html, NEXT, "paging_unread"),
    "html, numbers": ("html", HTML, as_html, PAGER, "paging_unread"),
    "html, the page's total": ("html", HTML | {"total": ".count"}, as_html, NEXT, "paging_unread"),
    "html, links elsewhere": ("html", HTML, as_html, LINKS, "still_linked"),
    "html, a part": ("html", HTML, as_html, "<p>Visar 4 av 19</p>", "paging_unread"),
    "html, a count": ("html", HTML, as_html, "<p>Showing 1-4 of <b>6</b></p>", "paging_unread"),
    "json, a total": ("json", JSON, as_json, {"total": 6}, "paging_unread"),
    "json, pages": ("json", JSON, as_json, {"meta": {"totalPages": 2}}, "paging_unread"),
    "json, other": ("json", JSON | {"next": "on"}, as_json, {"hasMore": True}, "paging_unread"),
    "json, an error": ("json", JSON, as_json, {"errors": ["shard 2 failed"]}, "paging_unread"),
}


@pytest.mark.parametrize(("spider", "keys", "body", "sign", "code"), CASES.values(), ids=CASES)
def test_postings_that_leave_under_a_sign_stay_open(
    project, server, follow, spider, keys, body, sign, code
):
    server.routes["/jobs"] = body(ALL)
    assert follow(spider, "/jobs", **keys)["outcome"] == "complete"
    server.routes["/jobs"] = body(FEWER, sign)
    assert codes(project.look()) == [code]
    server.routes["/jobs"] = body(FEWER)
    assert changed(project.look()) == {"pending_delete": 2, "unchanged": 4}


@pytest.mark.parametrize("left", [FEWER, ALL], ids=["fewer", "the same body"])
def test_a_new_sign_is_believed_for_as_long_as_it_lasts(project, server, follow, left):
    server.routes["/jobs"] = as_json(ALL)
    follow("json", "/jobs", **JSON)
    server.routes["/jobs"] = Answer(as_json(left), headers=LINK_HEADER)
    assert [codes(project.look("25h")) for _ in range(2)] == [["paging_unread"]] * 2
    project.cli("accept", "acme")
    assert project.look()["outcome"] == "complete"


def test_a_posting_pushed_off_a_full_page_never_closes(project, server, follow):
    server.routes["/jobs"] = as_html(ALL, NEXT)
    follow("html", "/jobs", **HTML)
    server.routes["/jobs"] = as_html(range(6), NEXT)
    assert [codes(project.look("25h")) for _ in range(3)] == [["paging_unread"]] * 3
    assert set(project.states().values()) == {"active"}


def test_a_sign_that_is_always_there_delays_closings_once(project, server, follow):
    button = "<button>Load more</button>"
    server.routes["/jobs"] = as_html(ALL, button)
    assert follow("html", "/jobs", **HTML)["outcome"] == "complete"
    assert project.look()["outcome"] == "complete"
    server.routes["/jobs"] = as_html(range(1, 6), button)
    assert codes(project.look()) == ["paging_unread"]
    assert changed(project.look("24h"))["pending_delete"] == 1
    server.routes["/jobs"] = as_html(FEWER, button)
    assert changed(project.look()) == {"pending_delete": 1, "deleted": 1, "unchanged": 4}


def paged(server, count, faults):
    def answer(asked):
        number = int(asked.query["page"])
        rows = range(count)[3 * (number - 1) : 3 * number]
        return as_json([], faults[number]) if number in faults else as_json(rows)

    server.routes["/jobs"] = answer


@pytest.mark.parametrize(
    "error", [{"error": "backend timeout"}, {"success": False}, {"errors": [{"message": "Busy"}]}]
)
def test_an_error_with_no_rows_does_not_end_the_first_walk(project, server, follow, error):
    paged(server, 8, {2: error})
    assert codes(follow("json", "/jobs?page=1", page_param="page", **JSON)) == ["http_error"]
    paged(server, 8, {})
    assert (project.look()["listed"], project.alerts()) == (8, [])


@pytest.mark.parametrize(
    ("count", "end"),
    [(6, {"error": "No more results"}), (6, {"error": {"message": ""}}), (5, {"error": "Ende"})],
)
def test_an_error_may_be_how_a_list_ends(server, follow, count, end):
    paged(server, count, {3: end})
    assert follow("json", "/jobs?page=1", page_param="page", **JSON)["outcome"] == "complete"


def signs_on(markup, url="https://acme.example/jobs"):
    root = parse_html(markup if isinstance(markup, bytes) else markup.encode(), None, url).root
    return controls.controls(root, url, url) + more.page_lines(root)[0]


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/jobs/page/2/">Older entries</a>',
        '<a href="/jobs/2" class="pager-next"></a>',
        '<a href="?cursor=abc" aria-label="Go to next page"><svg></svg></a>',
        '<a href="/search?start=20">Page suivante</a>',
        '<p><b>1</b> <a href="?page=2">2</a></p>',
        '<nav aria-label="Pagination"><a aria-current="page">1</a><button>2</button></nav>',
        '<div class="pager"><button>Next</button></div>',
        """<a href="javascript:__doPostBack('grid','2')">Next &gt;</a>""",
        '<button onclick="goToPage(2)">Weiter</button>',
        '<a href="#">Load more jobs</a>',
        "<button>Weitere Stellen anzeigen</button>",
        "<button>Voir plus d'offres</button>",
        "<button>Show 7 more roles</button>",
        '<div data-next-page="/jobs?page=2"></div>',
        "<p>Page 1 of 3</p>",
    ],
)
def test_controls_that_lead_on(markup):
    assert signs_on(markup)


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="carousel"><a class="next" href="?page=4">Next</a></div>',
        '<div class="swiper-pagination"><button>1</button><button>2</button></div>',
        '<a rel="next" href="/blog/page/4">Next</a>',
        '<a href="/contact">Next steps</a>',
        '<a onclick="event.stopPropagation(); plusSlides(1)">❯</a>',
        '<a href="/jobs/77-cook">More</a>',
        '<a href="https://other.example/">See more jobs</a>',
        '<li class="next disabled"><a href="?page=4">Next</a></li>',
        '<a class="next" href="?page=3">Next</a>',
        '<div class="pager"><a href="?page=1">1</a><a href="?page=2">2</a><b>3</b></div>',
        '<div class="pager"><button>1</button><button class="active">2</button></div>',
        '<a href="?per_page=50">50</a>',
        "<button>Next</button><button>Read more</button><p>Page 3 of 3</p>",
    ],
)
def test_controls_that_do_not(markup):
    assert signs_on(markup, "https://acme.example/jobs?page=3") == []


@needs_shared
@pytest.mark.parametrize(
    ("file", "url", "goes_on"),
    [
        ("pages/listings/hackernews_jobs.html", "https://news.ycombinator.com/jobs", True),
        ("recorded/avature/landolakes-list-1.html", "https://lol.avature.net/Careers/Search", True),
        ("recorded/icims/gdms-list-1.html", "https://careers-gdms.icims.com/jobs/search", True),
        ("recorded/successfactors/sap-search-1.html", "https://jobs.sap.com/search/", True),
        ("recorded/icims/buspatrol-list.html", "https://careers-buspatrol.icims.com/jobs", False),
        ("recorded/hrmos/visional-list.html", "https://hrmos.co/pages/visional/jobs", False),
        ("pages/listings/avalanchefusion.html", "https://www.avalanchefusion.com/", False),
        ("pages/listings/gusto_board.html", "https://jobs.gusto.com/boards", False),
    ],
)
def test_real_pages(file, url, goes_on):
    assert bool(signs_on((SHARED / file).read_bytes(), url)) == goes_on


def test_narrowing_a_source_below_the_pages_own_count_is_no_sign(project, server, follow):
    server.routes["/jobs"] = as_html(ALL)
    follow("html", "/jobs", **HTML)
    assert follow("html", "/jobs", **HTML | {"item": "li:nth-child(odd)"})["outcome"] == "complete"
    assert project.look()["outcome"] == "complete"
