"""What `add` makes of a page's HTML."""

import pytest

from jobmonitor.discovery import leads
from jobmonitor.extract.documents import parse_html
from jobmonitor.proposals.html_source import propose

URL = "https://www.acme.example/careers"
TITLES = ["Data Engineer", "Product Designer", "Barista", "Account Manager"]
AROUND = """<body><nav><a href="/careers/life">Life</a><a href="/careers/why">Why us</a></nav>
<ul class="perks"><li><h3>Lunch</h3></li><li><h3>Gym</h3></li></ul>{}
<div class="cards">
<div class="card"><h3>Meet our lead engineer</h3><a href="/blog/1">Read more</a></div>
<div class="card"><h3>A designer's day</h3><a href="/blog/2">Read more</a></div></div>
<div class="people"><div class="person"><h3>Ann</h3><p class="title">Senior Engineer</p></div>
<div class="person"><h3>Bo</h3><p class="title">Director</p></div></div>
<footer><a href="/jobs/alerts">Job alerts</a></footer></body>"""


def page(html):
    return parse_html(AROUND.format(html).encode(), None, URL)


def rows(template, titles=TITLES, start=0):
    return "".join(template.format(t=title, n=n) for n, title in enumerate(titles, start))


LINK = '<a href="/o/{n}">{t}</a>'
CARD = '<div class="card"><h3>{t}</h3><a href="/o/{n}">Apply</a></div>'
LISTS = {
    "bare list": f"<ul>{rows(f'<li>{LINK}</li>')}</ul>",
    "paragraphs": f"<div id='content'>{rows(f'<p>{LINK}</p>')}</div>",
    "the blog's cards": f"<section id='open'>{rows(CARD)}</section>",
    "by department": "".join(
        f"<h2>Team</h2><ul class='team'>{rows(f'<li>{LINK}</li>', TITLES[n : n + 2], n)}</ul>"
        for n in (0, 2)
    ),
    "generated classes": "<main>"
    + rows('<div class="css-1x9z{n}a"><a href="/o/{n}"><b>{t}</b></a></div>')
    + "</main>",
    "employer first": rows(
        '<article><a href="/c/x">Globex</a><a class="job-link" href="/o/{n}">{t}</a></article>'
    ),
    "a link around spans": rows(
        '<a class="row" href="/o/{n}"><span>{t}</span><span>Oslo</span></a>'
    ),
}


@pytest.mark.parametrize("html", LISTS.values(), ids=LISTS)
def test_the_jobs_are_told_from_the_pages_other_lists(html):
    jobs = propose(page(html), URL).jobs
    assert [(job.title, job.url) for job in jobs] == [
        (title, f"https://www.acme.example/o/{n}") for n, title in enumerate(TITLES)
    ]


def test_a_page_without_jobs_gets_no_proposal():
    assert propose(page(""), URL) is None


def test_a_tables_columns_are_known_by_their_headings():
    body = rows(f"<tr><td>{LINK}</td><td>Ops</td><td>Oslo</td></tr>")
    table = f"<table><tr><th>Role</th><th>Team</th><th>Location</th></tr>{body}</table>"
    jobs = propose(page(table), URL).jobs
    assert [(j.title, j.department, j.locations) for j in jobs] == [
        (title, "Ops", ("Oslo",)) for title in TITLES
    ]


def test_a_single_opening_and_openings_without_links():
    one = '<ul class="jobs"><li><a href="/jobs/1">Head Chef</a></li></ul>'
    assert [job.title for job in propose(page(one), URL).jobs] == ["Head Chef"]
    folded = rows('<details class="vacancy"><summary>{t}</summary><p>About it.</p></details>')
    assert [job.title for job in propose(page(folded), URL).jobs] == TITLES


@pytest.mark.parametrize(
    "pager",
    [
        '<a rel="next" href="?page=2">2</a>',
        '<a href="/careers/page/2">Next page</a>',
        '<ul class="pagination"><li class="active">1</li><li><a href="?p=2">2</a></li></ul>',
    ],
)
def test_paging_and_the_total_are_proposed(pager):
    html = page(f'<p class="result-count">1-4 of 9 jobs</p>{LISTS["bare list"]}{pager}')
    keys = propose(html, URL).keys
    assert keys["total"] == "p.result-count"
    assert "next" in keys


def test_a_carousels_arrow_is_not_paging():
    arrows = '<a class="next" href="#">Next</a><a href="/about">Next steps</a>'
    assert "next" not in propose(page(LISTS["bare list"] + arrows), URL).keys


@pytest.mark.parametrize(
    ("html", "board"),
    [
        ('<script src="//boards.greenhouse.io/embed/job_board/js?for=x"></script>', "greenhouse x"),
        ('<iframe data-src="https://x.jobs.personio.de/"></iframe>', "personio x.jobs.personio.de"),
        ('<div id="BambooHR" data-domain="x.bamboohr.com"></div>', "bamboohr x"),
        (r'<script>fetch("https:\/\/api.lever.co\/v0\/postings\/x")</script>', "lever x"),
        ("<script>leverJobsOptions = {accountName: 'x'}</script>", "lever x"),
        ("<script>whr_embed(4711, {detail: 'titles'})</script>", "workable 4711"),
        ('<a href="https://jobs.ashbyhq.com/x/1">Cook</a>', "ashby x"),
    ],
)
def test_embedded_and_linked_boards(html, board):
    assert [" ".join(found) for found in leads.boards_in(page(html), URL)] == [board]


def test_other_peoples_boards_are_not_the_pages():
    links = [f"https://jobs.lever.co/{name}/1" for name in ("a", "b", "c", "d")]
    anchors = [f'<a href="{link}">Cook</a>' for link in links]
    assert leads.boards_in(page("".join(anchors)), URL, links) == []
    assert leads.boards_in(page(anchors[0]), URL, [links[0], URL, URL, URL]) == []
    staff = '<a href="https://x.bamboohr.com/login.php"></a><a href="https://www.lever.co/"></a>'
    assert leads.boards_in(page(staff), URL) == []
    ours = '<a href="https://jobs.lever.co/acme">Ours</a>'
    assert leads.boards_in(page("".join(anchors) + ours), URL, links) == [("lever", "acme")]
