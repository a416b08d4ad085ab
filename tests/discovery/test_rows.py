"""Which rows of a company's own page are its jobs, and what each part of a row is."""

import json

import pytest

from jobmonitor.core.postings.content import Job
from jobmonitor.extract import paths
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.queries import select
from jobmonitor.extract.selectors import read_rows
from jobmonitor.proposals.html_source import jobs_beside, propose
from jobmonitor.proposals.json_source import propose_json
from jobmonitor.proposals.known import Example, Known

URL = "https://www.acme.example/careers"
JOBS = [
    ("Data Engineer", "Leipzig"),
    ("Payroll Specialist", "Lyon, France"),
    ("Store Manager", "Austin, TX"),
    ("Registered Nurse", "Remote"),
]
TEXT = "You will look after our looms, and teach others to. " * 6


def page(html):
    body = f"<body><nav><a href='/careers/why'>Why us</a></nav><main>{html}</main></body>"
    return parse_html(f"<html>{body}</html>".encode(), "text/html; charset=utf-8", URL)


def rows(template, jobs=JOBS):
    return "".join(template.format(t=t, p=p, n=n + 1, text=TEXT) for n, (t, p) in enumerate(jobs))


def read(keys, html):
    found = read_rows(select(page(html), keys["container"]), keys["item"], keys["fields"], URL)
    return [(row.job.title, "; ".join(row.job.locations)) for row in found if row.job.title]


LAYOUTS = {
    "a place beside an icon": (
        "<div>{}</div>",
        "<div class='x'><a href='/jobs/{n}'>{t}</a><p><i class='ico'></i>{p}</p><p>Sales</p></div>",
    ),
    "a table with no headings": (
        "<table>{}</table>",
        "<tr><td>{n}07{n}</td><td><a href='/o/{n}'>{t}</a></td><td>Ops</td><td>{p}</td></tr>",
    ),
    "a table with no links": (
        "<h2>Vacancies</h2><table><tr><th>Was</th><th>Wo</th></tr>{}</table>",
        "<tr><td>{t}</td><td>{p}</td></tr>",
    ),
    "a place inside the link": ("<ul>{}</ul>", "<li><a href='/o/{n}'>{t} <em>{p}</em></a></li>"),
    "a place after a line break": ("<div>{}</div>", "<p><a href='/jobs/{n}'>{t}<br>{p}</a></p>"),
    "a place after the link": ("<ul>{}</ul>", "<li><a href='/jobs/{n}'>{t}</a> {p}</li>"),
    "a link round everything": (
        "<section>{}</section>",
        "<a href='/jobs/{n}'><div><div>Online seit: {n}. Mai</div><div>{t}</div></div>"
        "<div><span>Vollzeit</span><span>{p}</span></div></a>",
    ),
    "a badge in the heading": (
        "<div class='jobs'>{}</div>",
        "<article><h3>{t} <span>New</span></h3><small>{p}</small><a href='/o/{n}'>Apply</a>"
        "</article>",
    ),
    "one line of facts": (
        "<div>{}</div>",
        "<div class='c'><h4><a href='/o/{n}'>{t}</a></h4><div>Sales · {p} · Full-time</div></div>",
    ),
    "labelled facts": (
        "<div>{}</div>",
        "<div class='c'><h4><a href='/o/{n}'>{t}</a></h4><p><b>Team:</b> Mill</p>"
        "<p><b>Based in:</b> {p}</p></div>",
    ),
    "an accordion": (
        "<h2>Open positions</h2><div>{}</div>",
        "<div class='fold'><button><span>{t}</span><span>{p}</span></button>"
        "<div hidden><p>{text}</p></div></div>",
    ),
    "an accordion with anchors": (
        "<h2>Open positions</h2><div>{}</div>",
        "<div class='panel'><h4><a href='#collapse{n}'>{t}</a></h4>"
        "<div id='collapse{n}'><p>Location: {p}</p><p>{text}</p></div></div>",
    ),
    "headings among sections": (
        "<h2>About us</h2><p>We weave.</p>{}<h2>How to apply</h2><p>Write to us.</p>",
        "<h2>{t}</h2><p>{p}</p><p>{text} Apply today.</p>",
    ),
    "rows that a script opens": (
        "<table class='openings'>{}</table>",
        """<tr onclick="location.href='/jobs/{n}'"><td>{t}</td><td>{p}</td></tr>""",
    ),
    "skill tags beside each job": (
        "<div>{}</div>",
        "<div class='job'><h3><a href='/jobs/{n}'>{t}</a></h3><span>{p}</span><div>"
        "<a href='/jobs/skill/java{n}'>Java</a><a href='/jobs/skill/devops{n}'>DevOps</a>"
        "<a href='/jobs/skill/ux{n}'>Product Design</a></div></div>",
    ),
    "a title for each size of screen": (
        "<div>{}</div>",
        "<div class='job'><a href='/jobs/{n}'><h3 class='t small'>{t}</h3>"
        "<h3 class='t large'>{t}</h3></a><span>{p}</span></div>",
    ),
}


@pytest.mark.parametrize(("around", "row"), LAYOUTS.values(), ids=LAYOUTS)
def test_titles_are_clean_and_places_are_found(around, row):
    html = around.format(rows(row))
    found = propose(page(html), URL)
    assert (read(found.keys, html), found.doubt) == (JOBS, None)


@pytest.mark.parametrize(("around", "row"), LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("count", [1, 2])
def test_a_short_list_shows_its_next_jobs(around, row, count):
    found = propose(page(around.format(rows(row, JOBS[:count]))), URL)
    later = read(found.keys, around.format(rows(row)))
    assert [title for title, _ in later] == [title for title, _ in JOBS]


def test_a_job_with_no_page_of_its_own_keeps_its_text():
    for name in ("an accordion with anchors", "headings among sections"):
        around, row = LAYOUTS[name]
        jobs = propose(page(around.format(rows(row))), URL).jobs
        assert all(TEXT.strip() in job.description and not job.url for job in jobs)
        assert "Write to us" not in jobs[-1].description


def links(folder, *texts):
    return "".join(f"<li><a href='{folder}{n}'>{text}</a></li>" for n, text in enumerate(texts))


STAFF = list(zip(["Ann Lee", "Bo van Dijk", "José Ruiz"], JOBS, strict=False))
NO_JOBS = {
    "departments": links("/careers/t", "Engineering", "Sales", "Customer Success", "Marketing"),
    "counted departments": links("/jobs/t", "Nurse (12)", "Driver (3)", "Cook (5)"),
    "languages": links("/careers/l", "English", "Deutsch", "Français", "Español"),
    "offices": links("/careers/o", "Berlin", "London", "Paris"),
    "audiences": links("/careers/a", "Developers", "Students", "Sales Managers"),
    "news": links("/n/", "Acme appoints a new Sales Director", "Why our engineers stay"),
    "stories": links("/blog/", "Senior Engineer", "Product Manager", "Data Analyst"),
    "staff": rows("<div class='c'><img src='{n}.png'><h3>Sarah Chen</h3><p>{t}</p></div>"),
    "quotations": rows("<div class='c'><p>“I love it here.”</p><b>Priya</b><span>{t}</span></div>"),
    "quotations below an empty list": "<h2>Open roles</h2><div>No items found.</div>"
    + rows("<div><blockquote>Fun {n}.</blockquote><p>Ruth Abel</p><p class='role'>{t}</p></div>"),
    "staff in one line": "".join(f"<li>{name}, {t}</li>" for name, (t, _) in STAFF),
    "staff with their towns": "".join(
        f"<a href='/careers/{t}'><img src='{t}.png'><b>{name}</b><p>{t}</p><p>{p}</p></a>"
        for name, (t, p) in STAFF
    ),
    "a contact": "<h2>Vacancies</h2><p>Send your CV to:</p><p><b>HR Manager</b><br>London</p>",
    "courses": "<h2>Courses</h2>" + rows("<div><a href='/academy/{n}'>{t}</a><p>{p}</p></div>"),
    "searches": rows("<li><a href='/jobs/search?q={n}'>{t}</a></li>"),
    "departments that count their jobs": "<h2>Our jobs</h2>"
    + links("/jobs/", "Engineering<p>4 jobs</p>", "Field Service<p>2 jobs</p>"),
    "headlines": links("/2026/", "Ann Lee joins as Sales Director", "New Head of Sales appointed"),
    "a general application": "<h2>Vacancies</h2>" + links("/jobs/", "Open application (m/f/d)"),
    "jobs after a notice": "<p>We are not hiring.</p>"
    + rows("<li><a href='/jobs/{n}'>{t}</a></li>"),
    "services for hire": rows(
        "<div><a href='/servicios/{n}'>{t}</a><b class='price'>42 €/h</b></div>"
    ),
    "the staff in an advert": "<h2>Vacancies</h2><p>Our team consists of:</p>" + rows("<p>{t}</p>"),
    "jobs that are marked as filled": "<h2>Vacancies</h2>"
    + rows("<h3>[Filled] {t}</h3><p><a href='/jobs/{n}'>Call</a></p>"),
    "other searches": "<h2>People also searched</h2>"
    + rows("<li><a href='/jobs/{n}'>{t}</a></li>"),
    "forms": "<h2>Vacancies</h2>"
    + links("/jobs/", "Teacher Application Form", "Support Assistant Application Form"),
    "similar jobs": "<h2>Similar jobs</h2>" + rows("<li><a href='/jobs/{n}'>{t}</a> {p}</li>"),
}


@pytest.mark.parametrize("html", NO_JOBS.values(), ids=NO_JOBS)
def test_other_lists_are_never_taken_unasked(html):
    found = propose(page(f"<h1>Careers</h1><ul>{html}</ul>"), URL)
    assert found is None or found.doubt


def test_an_example_finds_titles_that_we_cannot_read():
    titles = ["Kangaskutoja (sijaisuus)", "Värjäri", "Lankakehrääjä"]
    html = f"<ul class='a'>{links('/x/', 'Koti', 'Meistä')}</ul><ol>{links('/y/', *titles)}</ol>"
    assert propose(page(html), URL) is None
    found = propose(page(html), URL, Example("kangaskutoja"))
    assert ([job.title for job in found.jobs], found.doubt) == (titles, None)
    assert propose(page(html), URL, Example("Astronaut")) is None


CARDS = rows("<div class='block'><h3>{t}</h3><p><a href='/jobs/{n}'>Apply</a></p></div>")
FILES = rows("<li><a href='/files/{n}.pdf'>{t}</a></li>")
BESIDE_THE_JOBS = {
    "a title marked as closed": CARDS
    + "<div class='block'><h3>Welder – CLOSED</h3><p><a href='/jobs/9'>Apply</a></p></div>",
    "a privacy notice": f"<ul>{FILES}{links('/files/9', 'Datenschutz für Bewerber')}</ul>",
    "forms": f"<ul>{FILES}</ul><h2>How to apply</h2><ul>{links('/files/9', 'Intern form')}</ul>",
}


@pytest.mark.parametrize("html", BESIDE_THE_JOBS.values(), ids=BESIDE_THE_JOBS)
def test_what_is_only_built_like_a_job_is_left_out(html):
    found = propose(page(f"<h2>Vacancies</h2><div>{html}</div>"), URL)
    assert [job.title for job in found.jobs] == [title for title, _ in JOBS]


def test_a_title_in_another_rank_is_read_or_noticed():
    before = f"<h2>Vacancies</h2><div>{CARDS}</div>"
    new = f"<div class='block'><h4>Welder (m/f/d)</h4><p>{TEXT}</p></div>"
    after = f"<h2>Vacancies</h2><div>{CARDS}{new}</div>"
    found = propose(page(after), URL)
    assert (len(found.jobs), found.jobs[-1].title, found.doubt) == (5, "Welder (m/f/d)", None)
    unread = jobs_beside(page(after), URL, propose(page(before), URL).jobs)
    assert [job.title for job in unread] == ["Welder (m/f/d)"]


@pytest.mark.parametrize(
    ("row", "odd"),
    [
        ("<strong>{t}</strong> - {p}<br>", "<b>Truck Driver</b> - Leeds<br>"),
        ("<h3>{t}</h3><p>{p}</p>", "<p><span><b>Truck Driver</b></span></p><p>Leeds</p>"),
    ],
)
def test_a_job_that_was_typed_in_another_style_is_read_or_a_doubt(row, odd):
    html = f"<h2>Vacancies</h2><div>{rows(row, JOBS[:2])}{odd}{rows(row, JOBS[2:])}</div>"
    found = propose(page(html), URL)
    assert "Truck Driver" in (found.doubt or [job.title for job in found.jobs])


def test_a_line_with_no_sign_of_a_job_among_typed_jobs_is_a_doubt():
    jobs = rows("<p><b>{t}</b></p><p>" + TEXT + "</p>")
    end = "<p><b>How to apply</b></p><p>Ring us.</p><p><b>Strictly No Agencies</b></p>"
    found = propose(page(f"<h2>Vacancies</h2><div>{jobs}{end}</div>"), URL)
    assert found.doubt or len(found.jobs) == len(JOBS)


def test_an_icons_folder_does_not_make_a_place():
    row = "<h3>{t}</h3><p><img src='local/pdf.svg'><a href='/{n}.pdf'>Fiche de poste</a></p>"
    jobs = propose(page(f"<h2>Vacancies</h2><div>{rows(row)}</div>"), URL).jobs
    assert [job.locations for job in jobs] == [()] * len(JOBS)


def test_a_heading_in_a_jobs_text_is_no_further_job():
    html = rows("<h2>{t}</h2><h3>{t} skills</h3><p>" + TEXT + "</p>")
    assert jobs_beside(page(html), URL, [Job(title=t, description=html) for t, _ in JOBS]) == []


def test_a_careers_section_of_a_page_about_the_firm_is_sure():
    jobs = rows("<div><a href='/uploads/{n}.pdf'>{t}</a><span>{p}</span></div>")
    html = f"<h1>Care for the carers</h1><h2>Careers</h2><div>{jobs}</div>"
    found = propose(page(html), URL)
    assert (read(found.keys, html), found.doubt) == (JOBS, None)


def test_a_second_list_of_jobs_is_a_doubt():
    first = rows("<li><a href='/jobs/{n}'>{t}</a></li>")
    second = "<table><tr><td><a href='/jobs/9'>Truck Driver</a></td></tr></table>"
    assert "Truck Driver" in propose(page(f"<ul>{first}</ul>{second}"), URL).doubt


@pytest.mark.parametrize(
    "pager",
    [
        *(f"<a href='?page=2'>{word}</a>" for word in ("Próxima", "Successiva", "Następna", "»")),
        "<a href='?page=2' aria-label='Go to next page'><svg></svg></a>",
        "<div class='pager'><span class='current'>1</span><a href='?page=2'>2</a></div>",
        "<div><b>1</b> <a href='?page=2'>2</a> <a href='?page=3'>3</a></div>",
        "<a href='?page=2'><i class='fa fa-chevron-right'></i></a>",
        "<a href='?page=2'>Show more</a>",
    ],
)
def test_a_pager_that_would_be_noticed_is_followed(pager):
    html = f"<ul>{rows('<li><a href=/jobs/{n}>{t}</a></li>')}</ul>{pager}"
    found = propose(page(html), URL)
    assert [each.root.get("href") for each in select(page(html), found.keys["next"])] == ["?page=2"]


def test_a_news_module_may_list_the_jobs():
    listed = rows("<li><a href='/jobs/{n}'>{t}</a></li>")
    html = f"<div class='news'><ul>{listed}</ul><p><a href='?page=2'>Next</a></p></div>"
    assert "next" in propose(page(html), URL).keys


@pytest.mark.parametrize(
    "sign",
    [
        "<button>Show more</button>",
        "<p>Showing 4 of 31 jobs</p>",
        "<p>全31件中 1-4件</p>",
        "<p>Page 1/3</p>",
        "<table><tr><td>1</td><td><a href='javascript:go(2)'>2</a></td></tr></table>",
    ],
)
def test_a_list_that_goes_on_where_no_link_leads_is_a_doubt(sign):
    html = f"<ul>{rows('<li><a href=/jobs/{n}>{t}</a></li>')}</ul>{sign}"
    assert "only this first part" in propose(page(html), URL).doubt


def test_titles_that_we_cannot_read_are_told_from_departments_that_we_can():
    jobs = zip(["Kangaskutoja", "Värjäri", "Lankakehrääjä", "Tilkkuri"], "aabb", strict=True)
    row = "<div><p>{}</p><a href='/jobs/{}'>{}</a><p>Tampere</p><p>Full-time</p></div>"
    teams = {"a": "Product Design", "b": "Software Development"}
    html = "<h2>Jobs</h2>" + "".join(row.format(teams[d], t.lower(), t) for t, d in jobs)
    found = propose(page(html), URL)
    assert (found.jobs[0].title, len(found.jobs), found.doubt) == ("Kangaskutoja", 4, None)


def test_a_counter_in_the_footer_is_no_total():
    html = f"<ul>{rows('<li><a href=/jobs/{n}>{t}</a></li>')}</ul>"
    footer = "<footer><span class='job-count'>900</span></footer><b class='like-count'>77</b>"
    assert "total" not in propose(page(html + footer), URL).keys


def test_json_fields_are_known_by_their_values():
    data = [
        {
            "jobNo": f"A{n}",
            "t": t,
            "w": p,
            "d": "2026-03-0" + str(n + 1),
            "link": {"job": f"/j/{n}"},
        }
        for n, (t, p) in enumerate(JOBS)
    ]
    found = propose_json(json.loads(json.dumps({"r": data})), URL)
    fields = {"title": "t", "id": "jobNo", "url": "link.job", "location": "w", "posted_at": "d"}
    assert (found.keys, found.doubt) == ({"container": "r", "fields": fields}, None)


def as_json(n, title, place):
    return {"id": n, "title": title, "company": {"location": "Paris"}, "locations": [place]}


ROWS = [as_json(n, *job) for n, job in enumerate(JOBS)]
JSON_LISTS = {
    "under their slugs": {"jobs": {row["title"].lower(): row for row in ROWS}},
    "beside featured ones": {"featuredJobs": ROWS[:2], "jobs": ROWS},
    "in a client's cache": {"ROOT_QUERY": {"a": 1}, "Team:1": {"__typename": "Team", "name": "A"}}
    | {f"Job:{row['id']}": row | {"__typename": "Job"} for row in ROWS},
}


@pytest.mark.parametrize("data", JSON_LISTS.values(), ids=JSON_LISTS)
def test_json_lists_of_other_shapes(data):
    found = propose_json(data, URL)
    assert ([(job.title, *job.locations) for job in found.jobs], found.doubt) == (JOBS, None)
    assert len(paths.find(data, found.keys["container"])) == len(JOBS)


def test_a_places_name_is_taken_and_not_its_code():
    rows = [
        {"postId": n, "postName": t, "workCities": [{"code": f"CT_{n}", "name": f"Weiler {p[0]}"}]}
        for n, (t, p) in enumerate(JOBS)
    ]
    fields = propose_json({"jobs": rows}, URL).keys["fields"]
    assert (fields["id"], fields["location"]) == ("postId", "workCities[].name")


def test_staff_in_json_are_no_jobs():
    rows = [{"name": name, "title": t, "location": p} for name, (t, p) in STAFF]
    found = propose_json({"items": rows}, "https://www.acme.example/api")
    assert found is None or found.doubt


@pytest.mark.parametrize(("where", "count"), [("facets", {}), ("data", {"count": 0})])
def test_the_facets_of_an_empty_search_are_no_jobs(where, count):
    rows = [{"id": n, "title": t, "url": f"/jobs?f={n}"} | count for n, (t, _) in enumerate(JOBS)]
    found = propose_json({"results": [], where: {"families": rows}}, "https://acme.example/jobs")
    assert found is None or found.doubt


def test_closed_rows_in_json_are_a_doubt():
    rows = [row | {"status": "closed" if row["id"] else "open"} for row in ROWS]
    assert "closed" in propose_json({"jobs": rows}, URL).doubt


def test_a_title_that_ends_in_a_place_is_still_a_job():
    jobs = [*JOBS, ("Yarn Curator, Singapore", "Singapore")]
    html = rows("<article><h3><a href='/jobs/{n}'>{t}</a></h3><p>{p}</p></article>", jobs)
    assert read(propose(page(html), URL).keys, html) == jobs


@pytest.mark.parametrize(
    "place",
    [
        "<p>📍 {p}</p>",
        "<p><svg><use xlink:href='#icon-pin'></use></svg><span>{p}</span></p>",
        "<p><i class='material-icons'>location_on</i><span>{p}</span></p>",
        "<p><small>Branch</small> <span>{p}</span></p>",
    ],
)
def test_a_place_that_no_map_has_is_known_by_its_icon_or_label(place):
    jobs = [(title, f"Spindle{end}") for (title, _), end in zip(JOBS, "ayoe", strict=True)]
    html = rows(f"<div><a href='/jobs/{{n}}'>{{t}}</a>{place}</div>", jobs)
    assert read(propose(page(html), URL).keys, html) == jobs


def test_villages_are_known_by_the_towns_in_their_column():
    jobs = [
        *JOBS[:1],
        *((title, f"Upper Spindle{n * 'e'}") for n, (title, _) in enumerate(JOBS[1:])),
    ]
    html = rows("<div><a href='/jobs/{n}'>{t}</a><p>{p}</p></div>", jobs)
    assert read(propose(page(html), URL).keys, html) == jobs


def test_a_button_may_hold_the_next_pages_address():
    html = f"<ul>{links('/jobs/', *dict(JOBS))}</ul><button data-url='?page=2'>Load more</button>"
    assert select(page(html), propose(page(html), URL).keys["next"]).getall() == ["?page=2"]


def test_a_very_long_title_is_still_a_job():
    jobs = [*JOBS, ("Consultant: " + "to study the weaving of cloth, " * 7 + "in Leeds", "Leeds")]
    html = rows("<div class='job'><a href='/jobs/{n}'>{t}</a><p>{p}</p></div>", jobs)
    assert read(propose(page(html), URL).keys, html) == jobs


def vacancies(html, example=None):
    return propose(page(f"<h2>Vacancies</h2><div>{html}</div>"), URL, example and Example(example))


def places_of(found):
    return ["; ".join(job.locations) for job in found.jobs]


@pytest.mark.parametrize("title", ["{t} ({p})", "{t}, {p}", "{p}: {t}", "{t} - {p} - Full-time"])
def test_a_place_in_the_title_is_read(title):
    found = vacancies(rows(f"<p><a href='/jobs/{{n}}'>{title}</a></p>"))
    assert (places_of(found), found.doubt) == ([place for _, place in JOBS], None)


def test_titles_that_all_end_in_a_dash_and_a_place_lose_it():
    html = rows("<p><a href='/jobs/{n}'>{t} – {p}</a></p>")
    assert read(vacancies(html).keys, f"<div>{html}</div>") == JOBS


def test_known_titles_are_found_again_before_their_places():
    html = rows(f"<h3>{{t}} – {{p}}</h3><p>{TEXT}</p>")
    known = Known([job.as_content() for job in vacancies(html).jobs])
    assert propose(page(html), URL, known).recovered == len(JOBS)


@pytest.mark.parametrize("example", ["Data Engineer", "Data Engineer – Leipzig"])
def test_an_example_may_be_typed_with_its_place_or_without(example):
    html = rows(f"<h3>{{t}} – {{p}}</h3><p>{TEXT}</p>")
    found = vacancies(html, example)
    assert (found.jobs[0].title, found.doubt) == (example, None)
    assert jobs_beside(page(f"<h2>Vacancies</h2><div>{html}</div>"), URL, found.jobs) == []


@pytest.mark.parametrize(
    ("first", "place"),
    [
        ("Location: The Old Mill", "The Old Mill"),
        ("Office hours: Monday", ""),
        ("Write to <a href='mailto:j@acme.example'>Julia</a> today.", ""),
        ("Cobol or Julia", ""),
    ],
)
def test_in_one_row_alone_only_a_label_makes_a_place(first, place):
    others = rows(f"<h3>{{t}}</h3><p>{TEXT}</p>", JOBS[1:3])
    found = vacancies(f"<h3>Data Engineer</h3><p>{first}</p><p>{TEXT}</p>{others}")
    assert places_of(found) == [place, "", ""]


def test_remote_in_lower_case_is_a_place():
    found = vacancies(rows("<p><a href='/jobs/{n}'>{t}</a> (remote, part time)</p>"))
    assert set(places_of(found)) == {"remote"}


@pytest.mark.parametrize("example", [None, "Data Engineer"])
def test_places_that_no_selector_reads_are_a_doubt(example):
    found = vacancies(rows(f"<h3>{{t}}</h3><p>{{p}}. {TEXT}</p>"), example)
    assert '"Leipzig"' in found.doubt


def test_an_example_does_not_prove_that_the_rows_are_all():
    second = "<table><tr><td><a href='/jobs/9'>Truck Driver</a></td></tr></table>"
    html = f"<ul>{rows('<li><a href=/jobs/{n}>{t}</a></li>')}</ul>{second}"
    assert "Truck Driver" in vacancies(html, "Data Engineer").doubt


def test_a_title_that_we_cannot_read_is_read_or_a_doubt_where_it_is_built_like_the_example():
    card = "<div><h3>{}</h3><p>Mukava paikka</p><a href='{}'>Lue</a></div>"
    first = card.format("Kangaskutoja", "/jobs/1") + card.format("Värjäri", "/jobs/2")
    odd = "<div><h3>Lankakehrääjä</h3><img src='a.png'></div>"
    found = vacancies(f"<div>{first}</div><p>Myös</p><div>{odd}</div>", "Värjäri")
    assert "Lankakehrääjä" in (found.doubt or [job.title for job in found.jobs])


def test_jobs_that_are_lines_of_one_text_are_a_doubt():
    lines = "<br>".join(f"{title} (m/f/d)" for title, _ in JOBS)
    assert "Payroll Specialist" in vacancies(f"<p><span>{lines}</span></p>").doubt


def test_a_title_in_the_same_inline_style_inside_another_row_is_read_or_a_doubt():
    jobs = [f"<p style='font-size:22px'>{title}</p><p>Apply now. {TEXT}</p>" for title, _ in JOBS]
    boxes = (jobs[0], jobs[1] + jobs[2], jobs[3])
    found = vacancies("".join(f"<div class='box'>{each}</div>" for each in boxes))
    assert "Store Manager" in (found.doubt or [job.title for job in found.jobs])


@pytest.mark.parametrize(("link", "count"), [("/jobs/100{n}", 5), ("/jobs/{t}", 4)])
def test_an_open_application_stays_if_it_is_a_numbered_posting(link, count):
    html = rows(
        f"<li><a href='{link}'>{{t}}</a> {{p}}</li>", [*JOBS, ("Open application", "Leeds")]
    )
    assert len(vacancies(f"<ul>{html}</ul>").jobs) == count


def test_an_open_application_stays_where_the_page_counts_it():
    html = rows("<p><a href='/jobs/{n}'>{t}</a> {p}</p>", [*JOBS, ("Open application", "Leeds")])
    found = vacancies(f"<span>5 jobs</span><div>{html}</div>")
    assert (len(found.jobs), found.doubt) == (5, None)


@pytest.mark.parametrize(
    "other",
    [
        "<h3>Truck Driver</h3><p>This vacancy has now closed. Thanks for asking.</p>",
        "<h3>Volunteering</h3><p>Apply to help in our garden.</p>",
    ],
)
def test_a_section_that_offers_no_job_is_left_out(other):
    found = vacancies(rows(f"<h3>{{t}}</h3><p>Apply now. {TEXT}</p>") + other)
    assert ([job.title for job in found.jobs], found.doubt) == ([title for title, _ in JOBS], None)


def test_a_department_called_people_is_no_list_of_staff():
    row = "<li><a href='/careers/{t}'><b>{t}</b><i>{p}</i></a></li>"
    groups = {"Mill": JOBS[:3], "People": JOBS[3:]}
    html = "".join(f"<h3>{name}</h3><ul>{rows(row, jobs)}</ul>" for name, jobs in groups.items())
    assert len(vacancies(html).jobs) == len(JOBS)


def test_documents_under_a_careers_heading_are_sure():
    html = rows("<p><a href='/files/{n}.pdf'>{t}</a> {p}</p>")
    assert propose(page(f"<h1>Employment</h1><div>{html}</div>"), URL).doubt is None


def test_a_short_name_in_another_script_is_a_place():
    jobs = [{"title": title, "area": "서울", "url": f"/jobs/{title[0]}"} for title, _ in JOBS]
    assert places_of(propose_json({"jobs": jobs}, URL)) == ["서울"] * len(JOBS)


def test_a_heading_that_is_built_like_the_titles_is_no_row():
    def text(words):
        return f"<div><p class='text'>{words}</p></div>"

    facts = f"<div>{text('{p}')}{text('Full-time')}</div>"
    jobs = rows(f"<div><a href='/careers/role-{{n}}'><div>{text('{t}')}{facts}</div></a></div>")
    html = f"<section>{text('Open positions')}<div>{jobs}</div></section>"
    found = propose(page(html), URL)
    assert (read(found.keys, html), found.doubt) == (JOBS, None)
    assert found.jobs[0].url == f"{URL}/role-1"


@pytest.mark.parametrize("row", ["<a href='/jobs/{n}'>{t}</a>, {p}<br>£26,000", "<b>{t} – {p}</b>"])
def test_small_towns_in_every_row_are_places(row):
    towns = ("Hexham", "Prudhoe", "Haltwhistle", "Castlebar")
    jobs = [(title, town) for (title, _), town in zip(JOBS, towns, strict=True)]
    assert places_of(vacancies(rows(f"<p>{row}</p>", jobs))) == list(towns)


@pytest.mark.parametrize("badge", ["急聘", "Nuevo", "Spoed"])
def test_a_badge_in_any_language_is_no_part_of_a_title(badge):
    html = rows("<li><a href='/jobs/{n}'>{t}</a> {p}</li>").replace(
        "</a>", f"<em>{badge}</em></a>", 1
    )
    assert vacancies(f"<ul>{html}</ul>").jobs[0].title == "Data Engineer"


def test_forms_below_a_list_of_adverts_are_no_jobs():
    adverts = rows("<li><a href='/files/{n}.pdf'>{t}</a></li>")
    forms = "<li><a href='/files/form.docx'>Application Form (Support Staff)</a></li>"
    found = vacancies(f"<ul>{adverts}</ul><p><strong>Documents</strong></p><ul>{forms}</ul>")
    assert ([job.title for job in found.jobs], found.doubt) == ([title for title, _ in JOBS], None)


def test_a_promotion_among_a_feeds_jobs_is_a_doubt():
    jobs = [{"__typename": "Job", "title": title, "city": place} for title, place in JOBS]
    assert propose_json({"jobs": jobs}, URL).doubt is None
    jobs.append({"__typename": "Promotion", "title": "Get your showreel seen"})
    assert "adverts" in propose_json({"jobs": jobs}, URL).doubt


@pytest.mark.parametrize(
    ("below", "goes_on"),
    [
        ("<span data-path='/careers?p=2'>Siguiente</span>", True),
        ("<p>Sorted by date</p><button>Visa fler</button>", True),
        ("<span class='disabled'>Next</span>", False),
        ("<h2>Our story</h2><button>Show more</button>", False),
    ],
)
def test_words_just_below_a_list_may_say_that_it_goes_on(below, goes_on):
    html = rows("<li><a href='/jobs/{n}'>{t}</a> {p}</li>")
    assert bool(vacancies(f"<ul>{html}</ul>{below}").doubt) is goes_on


@pytest.mark.parametrize(
    "ending", ["<a href='mailto:a@acme.example'>Write</a> with a CV.", "<a href='#form'>Apply</a>"]
)
def test_words_about_applying_are_no_place(ending):
    html = rows(f"<div><h3>{{t}}</h3><p>{TEXT}</p><p>{ending}</p></div>")
    assert set(places_of(vacancies(f"{html}<form id='form'>Senden</form>"))) == {""}


def test_a_labelled_reference_is_no_title():
    jobs = [(title, place) for title, _ in JOBS[:2] for place in ("Leeds", "Lyon", "Leipzig")]
    row = "<div>{t}</div><p><span>{p}</span><span>Req 310{n}</span></p>"
    row += "<a href='/job?req=310{n}'>View</a>"
    html = f"<ul>{rows(f'<li>{row}</li>', jobs)}</ul>"
    assert read(vacancies(html).keys, f"<div>{html}</div>") == jobs


@pytest.mark.parametrize("mark", [" - POSIZIONE CHIUSA", " (tillsatt)", "（募集は終了しました）"])
def test_a_title_is_marked_as_closed_in_other_languages(mark):
    html = rows("<li><a href='/jobs/{n}'>{t}</a> {p}</li>", [*JOBS, (f"Cook{mark}", "Leeds")])
    assert [job.title for job in vacancies(f"<ul>{html}</ul>").jobs] == [t for t, _ in JOBS]


def test_a_labelled_place_in_a_folded_panel_is_read():
    panel = "<table><tr><th>Location</th><td>{p}</td></tr></table><p>Apply now. {text}</p>"
    html = rows(f"<dl><dt><span>{{t}}</span></dt><dd style='display:none'>{panel}</dd></dl>")
    assert places_of(vacancies(html)) == [place for _, place in JOBS]


def test_a_badge_beside_the_link_in_some_headings_is_no_part_of_a_title():
    html = rows("<div><h3><a href='/jobs/{n}'>{t}</a></h3><p>{p}</p></div>")
    html = html.replace("</a>", "</a> <span class='badge'>Gold</span>", 1)
    assert [job.title for job in vacancies(html).jobs] == [title for title, _ in JOBS]


def test_the_words_before_a_link_in_a_sentence_are_no_job():
    found = vacancies(
        "<p>Artists and programmers may <a href='mailto:a@acme.example'>write</a>.</p>"
    )
    assert found is None or found.doubt


def test_no_selector_for_a_list_of_one_rests_on_that_jobs_title():
    panel = "<table><tr><th>Location</th><td>{p}</td></tr></table><p>Apply now. {text}</p>"
    row = f"<dl><dt>{{t}}</dt><dd hidden>{panel}</dd></dl>"
    keys = vacancies(rows(row, JOBS[:1])).keys
    boxes = select(page(f"<div>{rows(row)}</div>"), keys["container"])
    jobs = [each.job for each in read_rows(boxes, keys["item"], keys["fields"], URL)]
    assert [TEXT.strip() in (job.description or "") for job in jobs] == [True] * len(JOBS)
