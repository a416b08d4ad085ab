import pytest

from jobmonitor.core.errors import UserError
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

FIELDS = {"id": "id", "title": "name", "url": "join('', ['/j/', to_string(id)])"}
PAGING = {
    "page": ("/api?q=a+b&page=1", {"page_param": "page"}),
    "page and total": ("/api?page=1", {"page_param": "page", "total": "count"}),
    "page from 0": ("/api?index=0", {"page_param": "index", "next": "more"}),
    "offset": ("/api", {"offset_param": "skip"}),
    "offset by POST": ("/api", {"offset_param": "v.skip", "body": {"v": {"q": "a"}}}),
    "cursor": ("/api", {"cursor_param": "after", "next": "cursor"}),
    "cursor by POST": ("/api", {"cursor_param": "after", "next": "cursor", "body": {}}),
    "link": ("/api", {"next": "link", "total": "count"}),
}
each_paging = pytest.mark.parametrize("paging", PAGING)


class Api:
    """Two rows a page, by any scheme. `second` rewrites the second page."""

    def __init__(self):
        self.ids, self.second = [1, 2, 3, 4, 5], lambda body: body

    def __call__(self, asked):
        given = asked.query | (asked.json.get("v", asked.json) if asked.body else {})
        start = 2 * (int(given.get("page", 1)) - 1 + int(given.get("index", 0)))
        start += int(given.get("skip", 0)) + int(given.get("after", "a+/=0").removeprefix("a+/="))
        more = start + 2 < len(self.ids)
        body = {
            "jobs": [{"id": key, "name": f"Cook {key}"} for key in self.ids[start : start + 2]],
            "count": len(self.ids),
            "more": more,
            "cursor": f"a+/={start + 2}" if more else None,
            "link": f"?skip={start + 2}" if more else "",
        }
        return self.second(body) if start == 2 else body


@pytest.fixture
def api(server):
    server.routes["/api"] = Api()
    return server.routes["/api"]


@pytest.fixture
def read(follow):
    def start(paging=None, **keys):
        path, more = PAGING.get(paging, ("/api", {}))
        return follow("json", path, **{"container": "jobs", "fields": FIELDS, **more, **keys})

    return start


@each_paging
def test_every_scheme_reaches_the_end_and_sees_a_closing(project, server, api, read, paging):
    run = read(paging)
    assert (run["outcome"], run["listed"]) == ("complete", 5)
    assert server.asked[-1].method == ("POST" if "POST" in paging else "GET")
    api.ids[2] = 6
    assert changed(project.look()) == {"added": 1, "pending_delete": 1, "unchanged": 4}


@each_paging
def test_a_bad_second_page_closes_nothing(project, api, read, paging):
    read(paging)
    faults = {
        "http_error": lambda body: Answer(status=500),
        "bad_format": lambda body: b'{"jobs": [',
        "container_missing": lambda body: {"results": body["jobs"]},
        "page_repeated": lambda body: body | {"jobs": [{"id": 1, "name": "Cook 1"}]},
    }
    for code, api.second in faults.items():
        assert codes(project.look()) == [code]
    api.second = lambda body: body | {"jobs": []}
    assert codes(project.look()) in (["page_empty"], ["paging_shrank"])
    assert set(project.states().values()) == {"active"}


def test_totals(server, api, read):
    assert codes(read(total="count")) == ["total_mismatch"]
    assert codes(read(total="counted")) == ["total_missing"]
    api.second = lambda body: body | {"count": 0}
    assert codes(read("link")) == []
    api.second = lambda body: body | {"count": 6}
    assert codes(read("link")) == ["board_moved"]


def test_a_cursor_that_leads_to_an_empty_page_needs_empty_or_total(server, read):
    pages = {None: {"jobs": [{"id": 1, "name": "Cook"}], "cursor": "z", "count": 1}}
    server.routes["/api"] = lambda asked: pages.get(asked.query.get("after"), {"jobs": []})
    assert codes(read("cursor")) == ["page_empty"]
    assert codes(read("cursor", empty="jobs == `[]`")) == []
    assert codes(read("cursor", total="count")) == []


def test_an_empty_list_needs_confirming(api, read):
    api.ids = []
    assert codes(read()) == ["empty_unconfirmed"]
    assert codes(read(total="count")) == codes(read(empty="count == `0`")) == []


def test_a_window_closes_nothing(project, api, read):
    assert codes(read(window=True)) == ["window"]
    api.ids.insert(0, 9)
    assert changed(project.look()) == {"added": 1, "unchanged": 1}


def test_a_row_that_loses_its_id_is_neither_new_nor_closed(project, server, api, read):
    read()
    server.routes["/api"] = {"jobs": [{"id": 1, "name": "Cook 1"}, {"name": "Cook 2"}]}
    run = project.look()
    assert (set(codes(run)), changed(run)) == ({"row_unidentified"}, {"unchanged": 1})


def test_fields(project, server, read):
    row = {"id": 7, "name": "Cook", "at": [{"city": "Faro"}, {"city": "Porto"}], "far": True}
    row |= {"text": "<p>Stir &amp; fry</p>", "since": 1767225600, "low": 30000, "high": 0}
    server.routes["/api"] = [row]
    paths = {"location": "at[].city", "workplace": "far", "description": "text"}
    paths |= {"posted_at": "since", "department": "join(', ', missing)"}
    paths |= {"salary_min": "low", "salary_max": "high", "salary_currency": "'EUR'"}
    read(container="@", fields=FIELDS | paths)
    (job,) = project.json("jobs")
    assert (job["id"], job["url"], job["department"]) == ("7", f"{server.origin}/j/7", None)
    assert (job["locations"], job["workplace"]) == (["Faro", "Porto"], "remote")
    assert (job["description"], job["posted_at"][:10]) == ("Stir & fry", "2026-01-01")
    assert list(job["salary"].values())[:3] == [3_000_000, None, "EUR"]


def test_only_what_is_covered_starts_a_baseline(project, server, api, read, monkeypatch):
    monkeypatch.setenv("KEY", "first-secret")
    read(body={"q": "a"}, headers={"x-key": "${KEY}"})
    assert server.asked[-1].headers["X-Key"] == "first-secret"
    assert not read(body={"q": "a"}, headers={"x-key": "other"}, container="@.jobs")["baseline"]
    assert read(body={"q": "b"})["baseline"]
    assert read(body={"q": "b"}, container="jobs[?id > `1`]")["baseline"]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"container": "jobs[."}, "container: 'jobs[.' is not valid JMESPath"),
        ({"fields": {"title": "upper(name)"}}, "fields.title: JMESPath has no function upper()"),
        ({"total": "length()"}, "arguments of length() is 1, not 0"),
        ({"fields": {"title": "a", "locaton": "b"}}, 'did you mean "location"'),
        ({"page_param": "page"}, "put the first page's number in `url` or `body`, as page=1"),
        ({"cursor_param": "after"}, "needs `next`"),
        ({"page_param": "a", "offset_param": "b"}, "set only one of"),
        ({"offset_param": "skip", "container": "jobs[?open]"}, "hides where pages end"),
        ({"headers": {"A": "b\r\nC: d"}}, "a value on one line"),
    ],
)
def test_a_mistake_is_refused_with_the_config(read, keys, complaint):
    with pytest.raises(UserError) as refusal:
        read(**keys)
    assert complaint in str(refusal.value)
