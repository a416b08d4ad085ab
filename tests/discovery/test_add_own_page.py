"""`add` on a company's own page: choosing a way to read it, and saying when it is unsure."""

import json
from html import escape

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.named_boards import Vendors
from tests.kit.project import changed, codes

TITLES = ["Data Engineer", "Payroll Specialist", "Store Manager"]


@pytest.fixture
def add(project, server):
    def run(*words, code=0):
        url = f"{server.origin}/careers"
        return project.json("add", url, "--origin", server.origin, *words, code=code)[0]

    return run


def page(*parts):
    return f"<html><body><main><h1>Careers</h1>{''.join(parts)}</main></body></html>"


def listed(titles=TITLES, folder="/jobs/"):
    rows = (
        f"<li><a href='{folder}{n}'>{t}</a><span>Leipzig</span></li>" for n, t in enumerate(titles)
    )
    return f"<ul class='openings'>{''.join(rows)}</ul>"


def link(board):
    return f"<a href='https://jobs.lever.co/{board}'>Jobs at {board}</a>"


def titles_of(found):
    return [row["title"] for row in found["preview"]]


def test_a_sister_companys_board_does_not_beat_the_pages_own_jobs(add, server):
    Vendors(server).board("lever", "sister", ids=range(9))
    server.routes["/careers"] = page(listed(), link("sister"))
    found = add()
    assert (found["spider"], titles_of(found)) == ("html", TITLES)


def test_a_board_that_lists_what_the_page_shows_is_taken(add, server):
    Vendors(server).board("lever", "mill")
    server.routes["/careers"] = page(listed(["Engineer 1", "Engineer 2"]), link("mill"))
    assert add()["board"] == "mill"


def test_several_companies_boards_are_the_users_choice(add, server, sources):
    names = ["north", "south", "east", "west"]
    for name in names:
        Vendors(server).board("lever", name)
    server.routes["/careers"] = page(*map(link, names))
    found = add(code=2)
    assert (found["result"], sources()) == ("ambiguous", {})
    assert [each["board"] for each in found["candidates"]] == names


def test_a_complete_list_beats_a_feed_and_a_sitemap(add, server):
    items = "".join(f"<item><title>{t}</title><link>/jobs/{t}</link></item>" for t in TITLES)
    server.routes["/jobs.rss"] = f"<rss><channel>{items}</channel></rss>"
    urls = "".join(f"<url><loc>{server.origin}/jobs/{n}</loc></url>" for n in range(20))
    server.routes["/sitemap.xml"] = f"<urlset>{urls}</urlset>"
    server.routes["/careers"] = page(listed(), "<a href='/jobs.rss'>Jobs feed</a>")
    assert add()["spider"] == "html"


def test_a_pages_own_posting_does_not_beat_its_link_to_the_list(add, server):
    posting = json.dumps({"@type": "JobPosting", "title": "Join our mission"})
    markup = f"<script type='application/ld+json'>{posting}</script>"
    server.routes["/careers"] = page(markup, "<a href='/roles'>View open roles</a>")
    assert add("--dry-run", code=2)["result"] == "unsure"
    server.routes["/roles"] = page(listed())
    assert titles_of(add()) == TITLES


def test_doubtful_rows_are_shown_and_added_only_when_asked(project, add, server, sources):
    titles = ["Data Scientists", "Software Engineers", "Product Managers"]
    server.routes["/careers"] = page(
        listed(titles).replace("<span>Leipzig</span>", "").replace("openings", "")
    )
    found = add(code=2)
    assert (found["result"], titles_of(found), sources()) == ("unsure", titles, {})
    said = project.cli("add", f"{server.origin}/careers", code=2).stdout
    assert all(words in said for words in ("Unsure", "Product Managers", "--yes", "--example"))
    assert add("--yes")["result"] == "added"
    assert project.look()["listed"] == 3


def test_an_example_finds_the_list(project, add, server):
    titles = ["Kangaskutoja", "Värjäri"]
    server.routes["/careers"] = page(listed(titles, "/t/").replace("openings", ""))
    assert add(code=2)["result"] == "unrecognised"
    assert "no list on the page has" in add("--example", "Astronaut", code=2)["message"]
    assert titles_of(add("--example", "värjäri")) == titles
    assert "one page" in project.cli("add", "Acme", "--example", "Cook", code=2).stderr


def test_a_page_with_no_jobs_today_announces_its_next(project, add, server, hook):
    project.configure(channels={"hook": hook.channel})
    server.routes["/careers"] = page("<p>We have no open positions at the moment.</p>")
    assert (add(code=2)["result"], add("--yes")["result"]) == ("unsure", "added")
    assert project.look()["outcome"] == "complete"
    server.routes["/careers"] = page(listed(TITLES[:1]))
    assert changed(project.look()) == {"added": 1}
    assert [kind for _, kind, _ in project.alerts()] == ["added"]
    server.routes["/careers"] = page("<p>Under construction</p>")
    assert codes(project.look()) == ["empty_unconfirmed"]


def test_json_in_an_attribute(project, add, server):
    jobs = [{"id": n, "name": title, "city": "Lyon"} for n, title in enumerate(TITLES)]
    server.routes["/careers"] = page(
        f'<div data-page="{escape(json.dumps({"jobs": jobs}))}"></div>'
    )
    assert add()["spider"] == "json"
    assert project.look()["listed"] == 3


def test_plain_xml_with_one_job_shows_its_next(project, add, server):
    def serve(titles):
        row = "<job ref='R{}'><name>{}</name><where><town>Lyon</town></where></job>"
        jobs = "".join(row.format(n, title) for n, title in enumerate(titles))
        body = f"<?xml version='1.0'?><export><jobs>{jobs}</jobs></export>"
        server.routes["/careers"] = Answer(body.encode(), headers={"Content-Type": "text/xml"})

    serve(TITLES[:1])
    assert add()["preview"][0]["locations"] == ["Lyon"]
    project.look()
    serve(TITLES)
    assert changed(project.look()) == {"added": 2, "unchanged": 1}


def test_a_row_marked_closed_is_no_job(project, add, server):
    def serve(*states):
        row = "<li><a href='/jobs/{}'>{}</a><b>{}</b></li>"
        rows = (row.format(n, *pair) for n, pair in enumerate(zip(TITLES, states, strict=True)))
        server.routes["/careers"] = page(f"<ul>{''.join(rows)}</ul>")

    serve("OPEN", "CLOSED", "OPEN")
    assert titles_of(add()) == TITLES[::2]
    project.look()
    assert project.json("status")[0]["health"] == "healthy"
    serve("OPEN", "OPEN", "OPEN")
    assert changed(project.look()) == {"added": 1, "unchanged": 2}


def test_a_source_is_not_healthy_while_its_page_shows_jobs_that_it_leaves_out(project, add, server):
    def status(code):
        (source,) = project.json("status", code=code)
        return source["health"], [reason["code"] for reason in source["reasons"]]

    server.routes["/careers"] = page(listed())
    name = add()["name"]
    project.look()
    other = "<div class='spotlight'><a href='/jobs/77'>Truck Driver</a></div>"
    server.routes["/careers"] = page(other, listed())
    for _ in range(3):
        project.look()
    assert status(0) == ("broken", ["jobs_unread"])
    assert "Truck Driver" in project.json("status")[0]["reasons"][0]["message"]
    project.cli("accept", name)
    project.look()
    assert status(0) == ("healthy", [])


def paged(server, path, answer):
    """Serve two jobs a page, by `?page=`. `answer` is given the rows and whether more follow."""

    def respond(request):
        number = int(request.query.get("page", 1))
        titles = [*TITLES, "Truck Driver", "Head Chef"]
        rows = listed(titles[2 * number - 2 : 2 * number], f"/jobs/{number}")
        return answer(rows, number < 3)

    server.routes[path] = respond


def test_a_pager_that_is_a_button_is_followed_by_page_number(project, add, server):
    paged(server, "/careers", lambda rows, more: page(rows, "<button>Load more</button>" * more))
    add()
    run = project.look()
    assert (run["outcome"], run["listed"]) == ("complete", 5)
    assert project.json("status")[0]["health"] == "healthy"


def test_a_button_that_no_page_number_stands_in_for_is_a_doubt(add, server):
    server.routes["/careers"] = page(listed(), "<button>Load more</button>")
    found = add(code=2)
    assert (found["result"], titles_of(found)) == ("unsure", TITLES)


def test_a_page_that_ignores_its_number_is_not_read_twice(project, add, server):
    rows = (
        f"<h3>{t} <a href='#{t.split()[0]}'>¶</a></h3><p>Leipzig. Apply now.</p>" for t in TITLES
    )
    server.routes["/careers"] = page("<h2>Vacancies</h2>", *rows, "<button>Load more</button>")
    found = add("--yes")
    assert titles_of(found) == TITLES
    assert project.look()["listed"] == len(TITLES)


def test_a_link_that_counts_more_jobs_is_a_doubt(add, server):
    server.routes["/careers"] = page(listed(), "<a href='/gone'>See our 56 jobs</a>")
    assert add(code=2)["result"] == "unsure"


def test_a_next_link_that_is_an_object_is_followed(project, add, server):
    def respond(request):
        at = int(request.query.get("at", 0))
        jobs = [{"id": n, "title": t, "city": "Leipzig"} for n, t in enumerate(TITLES)]
        links = {} if at else {"next": {"href": f"{server.origin}/careers?at=2"}}
        return {"jobs": jobs[at : at + 2], "links": links}

    server.routes["/careers"] = respond
    add()
    run = project.look()
    assert (run["outcome"], run["listed"]) == ("complete", 3)


def test_html_in_a_json_reply(project, add, server):
    paged(server, "/careers", lambda rows, _: {"data": {"html": rows, "found": 5}})
    found = add()
    assert found["preview"][0]["locations"] == ["Leipzig"]
    run = project.look()
    assert (run["outcome"], run["listed"]) == ("complete", 5)
    assert "fields.title" in project.cli("check", found["name"]).stdout


def test_one_jobs_own_page_is_not_taken_for_a_list(add, server):
    posting = json.dumps({"@type": "JobPosting", "title": "Head Chef"})
    server.routes["/careers"] = page(f"<script type='application/ld+json'>{posting}</script>")
    assert "one job's own page" in add(code=2)["message"]


def test_a_jobs_text_is_read_from_its_own_page(project, add, server):
    server.routes["/careers"] = page(listed())
    for n, title in enumerate(TITLES):
        server.routes[f"/jobs/{n}"] = page(f"<h2>{title}</h2><p>You will mind loom {n}.</p>")
    (run,) = project.json("check", add()["name"])
    assert all("You will mind loom" in each["description"] for each in run["postings"])


def test_markup_for_only_the_first_part_of_a_list_is_a_doubt(add, server):
    postings = json.dumps([{"@type": "JobPosting", "title": title} for title in TITLES])
    markup = f"<script type='application/ld+json'>{postings}</script>"
    server.routes["/careers"] = page(markup, listed(), "<button>Load more</button>")
    assert add(code=2)["result"] == "unsure"
