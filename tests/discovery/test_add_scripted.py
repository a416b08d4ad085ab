"""`add` on a page whose jobs are JSON: in one of its scripts, or behind a request that it makes."""

import json

import pytest

from jobmonitor.testing.server import Answer, Server

TITLES = ["Data Engineer", "Office Manager", "Welder", "Bäcker", "Night Nurse"]
ROWS = [
    {"id": 500 + at, "title": title, "location": {"name": "Lyon"}, "team": "Works"}
    for at, title in enumerate(TITLES)
]
BLOG = [{"id": at, "title": f"Meet our engineer {at}", "url": f"/blog/{at}"} for at in range(9)]
PEOPLE = [{"id": at, "title": "Senior Engineer", "location": "Lyon"} for at in range(9)]
DRAW = """.then(reply => reply.json()).then(data => list.innerHTML = data.jobs.map(
    job => `<li class="job"><a href="/careers/job/${job.id}">${job.title}</a></li>`).join(""))"""


def page(script, body=""):
    return f'<html><body><ul id="list">{body}</ul>{script}</body></html>'


def next_data(**props):
    data = json.dumps({"props": {"pageProps": props}})
    return f'<script id="__NEXT_DATA__" type="application/json">{data}</script>'


@pytest.fixture
def add(project, server, sources):
    def run(code=0):
        (added,) = project.json("add", f"{server.origin}/careers", code=code)
        return sources().get(added["name"], {}) | {"message": added["message"]}

    return run


def titles_read(project):
    assert project.look()["outcome"] == "complete"
    return sorted(job["title"] for job in project.json("jobs"))


@pytest.mark.parametrize(
    ("script", "container"),
    [
        (next_data(posts=BLOG, people=PEOPLE, jobs=ROWS), "props.pageProps.jobs"),
        (f"<script>window.openings = {json.dumps(ROWS)};</script>", "@"),
        (
            next_data(teams=[{"name": "A", "jobs": ROWS[:2]}, {"name": "B", "jobs": ROWS[2:]}]),
            "props.pageProps.teams[].jobs[]",
        ),
        (next_data(jobs={f"job:{r['id']}": r for r in ROWS}), "values(props.pageProps.jobs)"),
    ],
)
def test_jobs_in_a_script(project, server, add, script, container):
    server.routes["/careers"] = page(script)
    source = add()
    assert (source["spider"], source["container"]) == ("json", container)
    assert source["fields"]["location"] == "location.name"
    assert "set `fields.url`" in source["message"]
    assert titles_read(project) == sorted(TITLES)


def test_links_are_built_as_the_page_builds_them(project, server, add):
    shown = "".join(f'<li><a href="/o/{r["id"]}?l=en">{r["title"]}</a></li>' for r in ROWS[:2])
    server.routes["/careers"] = page(next_data(jobs=ROWS), shown)
    add()
    project.look()
    links = {job["url"] for job in project.json("jobs")}
    assert links == {f"{server.origin}/o/{row['id']}?l=en" for row in ROWS}


def test_other_lists_are_no_jobs(server, add):
    server.routes["/careers"] = page(next_data(posts=BLOG, people=PEOPLE))
    assert "spider" not in add(code=2)


@pytest.mark.parametrize("turns_pages", [True, False])
def test_paging_is_proposed_only_where_it_works(project, server, add, turns_pages):
    def answer(asked):
        at = 2 * (int(asked.query.get("page", 1)) - 1) * turns_pages
        return page(next_data(jobs=ROWS[at : at + 2], totalJobs=5))

    server.routes["/careers"] = answer
    source = add()
    if turns_pages:
        assert titles_read(project) == sorted(TITLES)
    else:
        assert source["window"]
        assert "reads 2 of 5 postings" in source["message"]


def test_a_total_in_a_pages_cache_of_queries_is_found(project, server, add):
    def answer(asked):
        at = 2 * (int(asked.query.get("page", 1)) - 1)
        results = [{"name": "Acme", "count": 99}, {"jobs": ROWS[at : at + 2], "count": 5}]
        return page(next_data(queries=[{"state": {"data": each}} for each in results]))

    server.routes["/careers"] = answer
    add()
    assert titles_read(project) == sorted(TITLES)


@pytest.mark.parametrize("turns_pages", [True, False])
def test_a_larger_number_beside_the_list_may_be_its_total(project, server, turns_pages):
    def answer(asked):
        page = int(asked.query.get("page", 1)) if turns_pages else 1
        rows = [row | {"id": row["id"] + 100 * page} for row in ROWS]
        return {"osumia": 10, "jobs": rows if page < 3 else []}

    server.routes["/jobs"] = answer
    said = project.cli("add", f"{server.origin}/jobs", code=0 if turns_pages else 2).stdout
    if turns_pages:
        assert project.look()["listed"] == 10
    else:
        assert '"osumia", which may count more jobs' in " ".join(said.split())


def test_the_request_behind_a_list_is_watched_with_no_browser(project, server, add, chromium):
    def search(asked):
        at = asked.json["paging"]["offset"]
        body = {"jobs": ROWS[at : at + 2], "total": 5} if asked.headers["X-Site"] else {}
        return Answer(body, headers={"Access-Control-Allow-Origin": "*"})

    with Server() as api:
        api.routes["/search"] = search
        request = {
            "method": "POST",
            "headers": {"X-Site": "acme", "X-Csrf-Token": "the-visitors-own"},
            "body": json.dumps({"paging": {"offset": 0}, "text": None}),
        }
        script = f'fetch("/api/me"); fetch("{api.origin}/search", {json.dumps(request)}){DRAW}'
        server.routes["/careers"] = page(f"<script>{script}</script>")
        source = add()
        assert (source["spider"], source["offset_param"]) == ("json", "paging.offset")
        assert "the-visitors-own" not in project.path.read_text()
        project.path.write_text(f'chromium = "none"\n{project.path.read_text()}')
        assert titles_read(project) == sorted(TITLES)
    assert f"{server.origin}/careers/job/504" in [job["url"] for job in project.json("jobs")]


def test_a_request_that_needs_the_visitors_token_stays_in_the_browser(server, add, chromium):
    server.routes["/api/jobs"] = lambda asked: (
        {"jobs": ROWS} if asked.headers["Authorization"] else Answer(status=401)
    )
    script = f'fetch("/api/jobs", {{headers: {{Authorization: "Bearer t"}}}}){DRAW}'
    server.routes["/careers"] = page(f"<script>{script}</script>")
    source = add()
    assert (source["spider"], source["browser"], source["item"]) == ("html", True, "li.job")


def test_a_request_that_robots_txt_forbids_is_reported(server, add, chromium):
    server.routes["/robots.txt"] = b"User-agent: *\nDisallow: /api/"
    server.routes["/careers"] = page(f'<script>fetch("/api/jobs"){DRAW}</script>')
    assert "refuses us" in add(code=2)["message"]
    assert "/api/jobs" not in server.targets


def test_with_no_browser_the_message_says_what_is_missing(project, server, add):
    project.configure(chromium="no-such-program")
    server.routes["/careers"] = page(f'<script>fetch("/api/jobs"){DRAW}</script>')
    assert "the browser could not look" in add(code=2)["message"]


def test_links_beside_every_job_are_not_taken_for_jobs(server, add):
    row = (
        '<div class="jobItem"><a href="/Careers/Job/{id}">{title}</a>'
        '<a href="/Careers/Refer?id={id}">Refer a friend</a>'
        '<a href="/Careers/Register?id={id}">Update your profile</a></div>'
    )
    server.routes["/careers"] = page("", "".join(row.format(**each) for each in ROWS))
    assert add()["item"] == "div.jobItem"
