"""Lists as site builders lay them out, on a page that also has staff, news and menus."""

import pytest

from jobmonitor.core.postings.content import Job
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.queries import select
from jobmonitor.extract.selectors import read_rows
from jobmonitor.proposals.html_source import jobs_beside, propose
from tests.discovery.layouts import LAYOUTS, TEXT, build

URL = "https://www.acme.example/careers"
JOBS = [
    ("Data Engineer", "Leipzig"),
    ("Payroll Specialist", "Lyon, France"),
    ("Back Office Assistant", "Austin, TX"),
    ("Registered Nurse", "Remote"),
    ("Loom Whisperer", "Leeds"),
]
# Layouts that differ only in their rows have one empty page between them.
_NAMES_BY_EMPTY_PAGE = {build(layout, [])[0]: name for name, layout in LAYOUTS.items()}
EMPTY_PAGES = {name: html for html, name in _NAMES_BY_EMPTY_PAGE.items()}


def mostly_repeats(cases):
    """Parameters for all the named cases, of which every fourth runs without `--all`."""
    return [
        pytest.param(case, id=name, marks=[pytest.mark.repeat] if place % 4 else [])
        for place, (name, case) in enumerate(cases.items())
    ]


def parsed(html):
    return parse_html(html.encode(), "text/html; charset=utf-8", URL)


def read(keys, html):
    rows = read_rows(select(parsed(html), keys["container"]), keys["item"], keys["fields"], URL)
    return list(dict.fromkeys((row.job.title, "; ".join(row.job.locations)) for row in rows))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_job_is_read_and_nothing_else(layout):
    html, jobs = build(layout, JOBS)
    found = propose(parsed(html), URL)
    assert (read(found.keys, html), found.doubt) == (jobs, None)
    for job in found.jobs:
        assert job.url or "/{s}" not in layout["row"]
        assert job.url or "{text}" not in layout["row"] or TEXT.strip() in job.description


@pytest.mark.parametrize("layout", mostly_repeats(LAYOUTS))
@pytest.mark.parametrize("count", [1, pytest.param(2, marks=pytest.mark.repeat)])
def test_a_short_list_shows_its_next_jobs(layout, count):
    found = propose(parsed(build(layout, JOBS[:count])[0]), URL)
    html, jobs = build(layout, JOBS)
    # A list of one cannot show that some titles will have a badge.
    titles = [title.removeprefix("NEW ") for title, _ in read(found.keys, html)]
    assert titles == [title for title, _ in jobs]


@pytest.mark.parametrize("html", mostly_repeats(EMPTY_PAGES))
def test_without_its_jobs_the_page_gives_nothing_unasked(html):
    found = propose(parsed(html), URL)
    assert found is None or found.doubt


@pytest.mark.parametrize(
    ("heading", "is_sure"), [("Who you will meet", False), ("Vacancies", True)]
)
def test_job_titles_are_not_enough_where_nothing_speaks_of_hiring(heading, is_sure):
    rows = "".join(
        f'<div><a href="/careers/faces/{name}"><h3>{title}</h3></a><span>{place}</span></div>'
        for name, (title, place) in zip(("ann", "bo", "cy"), JOBS, strict=False)
    )
    found = propose(parsed(f"<body><h2>{heading}</h2><section>{rows}</section></body>"), URL)
    assert (len(found.jobs), found.doubt is None) == (3, is_sure)


@pytest.mark.parametrize(
    ("read_titles", "unread"),
    [(["Data Engineer"], ["Registered Nurse (new)"]), (["Data Engineer", "Registered Nurse"], [])],
)
def test_a_job_that_another_jobs_row_swallows_is_noticed(read_titles, unread):
    rows = f"<h3>Data Engineer</h3><p>{TEXT}</p><h3>Registered Nurse (new)</h3><p>{TEXT}</p>"
    page = parsed(f"<body><h2>Jobs</h2><div>{rows}<h3>How to apply</h3></div></body>")
    jobs = [Job(title=title, description=f"{TEXT} Registered Nurse (new)") for title in read_titles]
    assert [job.title for job in jobs_beside(page, URL, jobs)] == unread


def test_a_labelled_place_under_one_title_is_no_part_of_it():
    titles = ("Data Engineer", "Electrician<br>Standort Leipzig")
    rows = "".join(f"<h3>{title}</h3><p>{TEXT}</p>" for title in titles)
    found = propose(parsed(f"<body><h2>Vacancies</h2><div>{rows}</div></body>"), URL)
    assert [job.title for job in found.jobs] == ["Data Engineer", "Electrician"]
