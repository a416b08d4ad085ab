import itertools

import pytest

from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.project import changed


def listing(*rows):
    return f'<html><body><ul class="jobs">{"".join(rows)}</ul></body></html>'


def row(href, title="Engineer", place="Lisbon", attributes=""):
    link = f'<a href="{href}"><h3>{title}</h3></a>' if href else f"<h3>{title}</h3>"
    return f'<li class="job" {attributes}>{link}<span class="place">{place}</span></li>'


def test_the_spellings_of_one_link_are_one_posting(project, board, watch):
    host = board.server.origin.removeprefix("http://")
    spellings = [
        *("/j/1?a=1&b=2", "/j/1/?a=1&b=2", f"HTTP://{host}/j/1?a=1&b=2", "/j/1?a=1&b=2#apply"),
        *("/j/1;jsessionid=9F?a=1&b=2", "/j/1?b=2&a=1"),
        *(f"/j/1?a=1&b=2&{name}=x" for name in ("utm_source", "gh_src", "lever-source")),
        *(f"/j/1?a=1&b=2&{name}=x" for name in ("gclid", "fbclid")),
    ]
    board.faults["page 1"] = listing(row(spellings[-1]))
    watch(board.site())
    for shown in (spellings, spellings[:1]):
        board.faults["page 1"] = listing(*map(row, shown))
        run = project.look()
        assert (run["listed"], changed(run)) == (1, {"unchanged": 1})
    assert project.json("jobs")[0]["url"] == board.server.origin + spellings[-1]


def test_ids_in_queries_and_routes_tell_postings_apart(board, watch):
    forms = ("?gh_jid={}", "?id={}", "?token={}", "#/jobs/{}", "#jobDetails={}")
    board.faults["page 1"] = listing(*(row(form.format(n)) for form in forms for n in (1, 2)))
    assert watch(board.site())["listed"] == 10


def test_a_parameter_that_changes_on_every_visit_is_named_and_floods_nothing(project, board, watch):
    visits = itertools.count()
    board.link = lambda key: f"/acme/job?id={key}&visit={next(visits)}"
    watch(board.site())
    board.open(7)
    assert changed(project.look()) == {"added": 1, "unchanged": 6}
    run = project.look()
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 7})
    assert "Noise in links: ?visit" in project.cli("runs", run["run_id"]).stdout
    assert set(project.states()) == set(map(board.key, range(1, 8)))
    project.configure(sources={"acme": board.site(ignore_params=["visit"])})
    for _ in range(2):
        run = project.look()
        assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 7})
    assert [kind for _, kind, _ in project.alerts()] == ["added"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/j/{}", "/j/{}?lang=en"),
        ("/j/{}?lang=en", "/j/{}"),
        ("/job?post={}&from=list", "/job?post={}&via=list"),
        ("http://acme.example/j/{}", "https://www.acme.example/j/{}"),
        ("/j/{}", "/en/jobs/{}-engineer"),
        ("/job?id={}", "https://careers.example/job/{}"),
    ],
)
def test_links_that_the_board_spells_anew_are_the_same_postings(
    project, board, watch, before, after
):
    board.link = before.format
    watch(board.site())
    board.link = after.format
    board.open(7)
    board.close(1)
    run = project.look()
    assert run["outcome"] == "complete"
    assert changed(run) == {"added": 1, "pending_delete": 1, "unchanged": 5}
    assert [kind for _, kind, _ in project.alerts()] == ["added"]


def test_a_changing_parameter_that_comes_and_goes_floods_nothing(project, board, watch):
    visits, plain = itertools.count(), "/j/{}".format
    board.link = plain
    watch(board.site())
    board.link = lambda key: f"{plain(key)}?visit={next(visits)}"
    assert [changed(project.look()) for _ in range(3)] == [{"unchanged": 6}] * 3
    board.link = plain
    assert changed(project.look()) == {"unchanged": 6}
    assert project.alerts() == []


@pytest.mark.parametrize(
    ("before", "after", "title"),
    [
        ("/apply", "/apply?role=2", "Cook"),
        ("https://one.example/j/1", "https://two.example/j/1", "Engineer"),
        ("/job?id=1", "/job?id=2&lang=en", "Engineer"),
    ],
)
def test_a_like_link_does_not_hide_another_posting(project, board, watch, before, after, title):
    board.faults["page 1"] = listing(row(before))
    watch(board.site())
    board.faults["page 1"] = listing(row(after, title))
    assert changed(project.look()) == {"added": 1, "pending_delete": 1}


def test_the_same_titles_under_all_new_ids_are_new_postings(project, board, watch):
    watch(board.site())
    board.link = lambda key: f"/acme/job?id={key + 100}"
    assert changed(project.look()) == {"added": 6, "pending_delete": 6}


@pytest.mark.parametrize("shows_total", [True, False])
def test_rows_reordered_shifted_or_pinned_change_nothing(project, board, watch, shows_total):
    board.page_size, board.shows_total = 2, shows_total
    watch(board.site())
    board.jobs = dict(reversed(board.jobs.items()))
    for number in (2, 3):
        board.faults[f"page {number}"] = lambda body: body.replace("<li", board.row(6) + "<li", 1)
    run = project.look()
    assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 6})


def test_a_posting_listed_once_for_each_place_has_them_all_in_any_order(project, board, watch):
    rows = [row("/j/1", place="Oslo"), row("/j/1", place="Bergen")]
    board.faults["page 1"] = listing(*rows)
    watch(board.site())
    board.faults["page 1"] = listing(*reversed(rows))
    assert changed(project.look()) == {"unchanged": 1}
    assert project.json("jobs")[0]["locations"] == ["Bergen", "Oslo"]


def test_a_new_title_and_slug_under_the_same_id_is_an_edit(project, board, watch):
    watch(board.greenhouse())
    edit = {"title": "Staff Engineer", "absolute_url": "https://acme.example/staff-engineer"}
    board.faults["api"] = lambda body: body | {"jobs": [body["jobs"][0] | edit, *body["jobs"][1:]]}
    assert changed(project.look()) == {"modified": 1, "unchanged": 5}


def test_the_same_id_on_two_boards_is_two_postings(project, board, hook):
    other = Board(board.server, name="other")
    sources = {"acme": board.greenhouse(), "other": other.greenhouse()}
    project.configure(sources=sources, channels={"hook": hook.channel})
    project.crawl()
    board.open(7)
    other.open(7)
    project.crawl()
    assert project.alerts() == [("hook", "added", "7")] * 2


def test_a_posting_that_two_sources_share_alerts_once(project, board, hook):
    sources = {"one": board.site(), "two": board.site(company="Acme")}
    project.configure(sources=sources, channels={"hook": hook.channel})
    project.crawl()
    board.open(7)
    project.crawl()
    assert project.alerts() == [("hook", "added", board.key(7))]


@pytest.mark.parametrize("href", [None, "#", "/acme", "/apply"])
def test_postings_with_no_link_of_their_own_go_by_title_and_place(project, board, watch, href):
    rows = [row(href, "Cook", "Oslo"), row(href, "Cook", "Bergen"), row(href, "Waiter", "Oslo")]
    board.faults["page 1"] = listing(*rows)
    assert watch(board.site())["listed"] == 3
    board.faults["page 1"] = listing(rows[2])
    assert changed(project.look()) == {"pending_delete": 2, "unchanged": 1}


def test_linkless_postings_of_two_sources_on_one_page_are_not_twins(project, board, hook):
    def page(*more):
        return listing(*(row(None, f"{t} {n}", attributes=t) for t in "ab" for n in (1, *more)))

    board.faults["page 1"] = page()
    sources = {name: board.site(item=f"li[{name}]") for name in "ab"}
    project.configure(sources=sources, channels={"hook": hook.channel})
    project.crawl()
    board.faults["page 1"] = page(2)
    project.crawl()
    assert sorted(key for _, _, key in project.alerts()) == ["a 2 | Lisbon", "b 2 | Lisbon"]


def test_the_link_is_the_page_that_was_read_not_the_employers_home(project, board, watch):
    home = '"url": "https://acme.example/", "@type"'
    board.faults["job 1"] = lambda body: body.replace('"@type"', home)
    watch(board.site(detail=True))
    assert all(job["url"] == job["id"] for job in project.json("jobs"))


def test_dates_and_markup_alone_change_nothing(project, board, watch):
    watch(board.greenhouse())

    def restyled(body):
        for job in body["jobs"]:
            job["updated_at"] = "2026-03-02T10:00:00Z"
            job["content"] = job["content"].replace("p&gt;", "div&gt;").replace(" ", "  ")
        return body

    board.faults["api"] = restyled
    assert changed(project.look()) == {"unchanged": 6}


def test_only_real_rows_count_and_titles_are_whole(project, board, watch):
    board.faults["page 1"] = listing(
        row("/j/1", "Senior <b>Data</b> Engi<i>neer</i>"),
        '<li class="job"><a href="/j/2"><h3>Unclosed',
        row("/j/3", "Third"),
        f"<template>{row('/j/0', '{{title}}')}</template>",
        row("/modal", "Apply now", attributes='style="display:none"'),
        '<li class="job ad"><a href="https://ads.example/"><h3>Learn to code</h3></a></li>',
    )
    watch(board.site())
    titles = {job["title"] for job in project.json("jobs")}
    assert titles == {"Senior Data Engineer", "Unclosed", "Third"}


@pytest.mark.parametrize(
    ("encoding", "header", "meta"),
    [
        ("latin-1", "; charset=ISO-8859-1", ""),
        ("cp1252", "", '<meta charset="windows-1252">'),
        ("cp1252", "", ""),
        ("utf-8-sig", "; charset=ISO-8859-1", ""),
        ("utf-16", "", ""),
    ],
)
def test_text_is_right_in_any_encoding(project, board, watch, encoding, header, meta):
    page = listing(row("/j/1", "Ingénieur\0 à Zürich")).replace("<body>", f"{meta}<body>")
    headers = {"Content-Type": f"text/html{header}"}
    board.faults["page 1"] = Answer(page.encode(encoding), headers=headers)
    watch(board.site())
    assert project.json("jobs")[0]["title"] == "Ingénieur à Zürich"
