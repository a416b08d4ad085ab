"""Lists whose order changes between requests, and the baseline of a board not yet seen whole."""

import random
from itertools import cycle

import pytest

from jobmonitor.core.times import DAY, iso
from jobmonitor.services import rounds
from jobmonitor.testing.server import Answer
from tests.kit.project import changed, codes

SITEMAP = "/careers/sitemap.xml"


class Shifting:
    """`dates` has each posting's time. The last stands in the place of each `hidden` one."""

    def __init__(self, board, count):
        self.board, self.hidden, self.random = board, set(), random.Random(1)
        self.dates = dict.fromkeys(range(1, count + 1), board.project.clock() - 9 * DAY)
        board.lists(self.answer)

    def open(self, key):
        self.dates[key] = self.board.project.clock() + 60

    def page(self, start, size):
        keys = [max(self.dates) if key in self.hidden else key for key in self.dates]
        self.random.shuffle(keys)
        return keys[start : start + size]


class Phenom(Shifting):
    def answer(self, asked):
        keys = self.page(asked.json["from"], min(asked.json["size"], 20))
        jobs = [{"jobId": n, "title": f"Job {n}", "postedDate": iso(self.dates[n])} for n in keys]
        return {"refineSearch": {"totalHits": len(self.dates), "data": {"jobs": jobs}}}


class Eightfold(Shifting):
    """Two replicas, which break the ties of each 14 postings in opposite ways."""

    def page(self, start, size):
        way = self.random.choice((1, -1))
        return sorted(self.dates, key=lambda n: (n // 14, way * n))[start : start + size]

    def position(self, key):
        return {"id": key, "name": f"Job {key}", "postedTs": self.dates[key], "locations": ["Oslo"]}

    def detail(self, asked):
        return {"data": self.position(int(asked.query["position_id"])) | {"jobDescription": "Fly."}}

    def answer(self, asked):
        rows = [self.position(key) for key in self.page(int(asked.query["start"]), 10)]
        return {"data": {"count": len(self.dates), "positions": rows}}


class Workday(Shifting):
    def answer(self, asked):
        keys = self.page(asked.json["offset"], 20)
        rows = [{"title": f"Job {n}", "externalPath": f"/job/Oslo/Job_{n}"} for n in keys]
        return {"total": 0 if asked.json["offset"] else len(self.dates), "jobPostings": rows}


class Radancy(Shifting):
    def answer(self, asked):
        keys = self.page(20 * (int(asked.query["CurrentPage"]) - 1), 20)
        rows = "".join(f"<li><a href='/job/{n}' data-job-id='{n}'>Job {n}</a></li>" for n in keys)
        total = f"data-total-job-results='{len(self.dates)}'"
        return {"results": f"<section id='search-results' {total}><ul>{rows}</ul></section>"}


def sitemap(keys):
    links = (f"<url><loc>https://a.example/careers/job/{n}-job</loc></url>" for n in keys)
    return (
        f"<urlset><url><loc>https://a.example/careers</loc></url>{''.join(links)}</urlset>".encode()
    )


@pytest.mark.parametrize("kind", [Phenom, Eightfold, Workday, Radancy])
def test_joined_walks_see_what_opens_and_closes_and_nothing_else(vendor, project, kind):
    site = kind(vendor(kind.__name__.lower(), max_details=0), 61)
    assert site.board.baseline()["listed"] == 61
    del site.dates[7]
    site.open(99)
    assert [site.board.look()["outcome"] for _ in range(3)] == ["complete"] * 3
    assert sorted(project.alerts()) == [("hook", "added", "99"), ("hook", "deleted", "7")]


@pytest.mark.parametrize("count", [40, 50])
def test_replicas_that_answer_in_turn_are_both_asked_for_each_page(vendor, count):
    site, turns = Phenom(vendor("phenom", max_details=0), count), cycle((1, -1))

    def page(start, size):
        way = next(turns)
        return sorted(site.dates, key=lambda n: (n // 14, way * n))[start : start + size]

    site.page = page
    assert site.board.baseline()["listed"] == count


def test_a_generic_source_with_a_total_is_joined_too(project, server):
    keys, shuffle = list(range(45)), random.Random(1).shuffle

    def answer(asked):
        shuffle(keys)
        number = int(asked.query.get("page", 1))
        shown = keys[15 * (number - 1) :][:15]
        rows = "".join(f'<li><a href="/job/{n}">Welder {n}</a></li>' for n in shown)
        more = f'<a rel="next" href="?page={number + 1}">Next</a>' * (number < 3)
        return f"<html><body><b>45 jobs</b><ul>{rows}</ul>{more}</body></html>"

    server.routes["/jobs"] = answer
    source = {"spider": "html", "url": f"{server.origin}/jobs", "container": "ul", "item": "li"}
    source |= {
        "fields": {"title": "a", "url": "a::attr(href)"},
        "next": "a[rel=next]",
        "total": "b",
    }
    project.configure(sources={"acme": source})
    assert [changed(project.look()) for _ in range(2)] == [{"added": 45}, {"unchanged": 45}]


def test_a_sitemap_that_adds_up_saves_further_walks(vendor, project, server):
    site = Eightfold(vendor("eightfold"), 41)
    server.routes |= {SITEMAP: sitemap(site.dates), "/api/pcsx/position_details": site.detail}
    for after in ("30m", "30m", "25h"):
        run = site.board.look(after)
        assert (run["outcome"], run["listed"], run["changes"]["modified"]) == ("complete", 41, 0)
        assert sum("start=0" in target for target in server.targets) == 1
        assert SITEMAP in [each.path for each in server.asked]
    assert {tuple(each["locations"]) for each in site.board.postings.values()} == {("Oslo",)}
    assert (len(site.board.postings), project.alerts()) == (41, [])


@pytest.mark.parametrize("keys", [range(1, 50), range(30, 71)], ids=["stale", "of other jobs"])
def test_a_sitemap_that_does_not_add_up_is_left_alone(vendor, server, keys):
    site = Eightfold(vendor("eightfold", max_details=0), 41)
    server.routes[SITEMAP] = sitemap(keys)
    site.board.baseline()
    assert site.board.postings.keys() == set(map(str, site.dates))


def test_a_total_that_is_never_reached_proves_nothing(vendor):
    site = Phenom(vendor("phenom", max_details=0), 45)
    site.hidden = {5}
    run = site.board.look()
    assert (codes(run), run["listed"]) == (["total_mismatch"], 44)


def test_a_total_that_changes_between_walks_proves_nothing(vendor, server):
    site = Phenom(vendor("phenom", max_details=0), 60)

    def answer(asked):
        if sum(each.method == "POST" for each in server.asked) == 5:
            site.open(99)
        return site.answer(asked)

    site.board.lists(answer)
    assert codes(site.board.look()) == ["board_moved"]


def test_a_refusal_of_a_further_walk_keeps_what_the_first_found(vendor, server):
    site = Phenom(vendor("phenom", max_details=0), 60)
    site.board.lists(lambda a: site.answer(a) if len(server.targets) < 6 else Answer(status=405))
    run = site.board.look()
    assert codes(run) == ["total_mismatch"]
    assert len(site.board.postings) == run["listed"] > 20


def test_until_a_board_is_seen_whole_only_a_later_date_is_news(vendor, project):
    site = Phenom(vendor("phenom", broken_after=99), 8)
    site.board.server.routes["/widgets"] = lambda asked: (
        site.answer(asked) if "from" in asked.json else site.board.files["job-1.json"]
    )
    site.hidden = {1, 2, 3}
    site.board.look()
    site.open(20)
    for hidden in ({1, 2}, {1, 2}, {1}, set()):
        site.hidden = hidden
        run = site.board.look()
    assert (run["outcome"], project.alerts()) == ("complete", [("hook", "added", "20")])
    assert site.board.postings["1"]["held_back"]["code"] == "already_open"

    site.dates[21] = site.dates[1]  # From now on, whatever turns up has just been published.
    assert changed(site.board.look()) == {"added": 1, "unchanged": 9}
    assert project.alerts()[1:] == [("hook", "added", "21")]


def test_a_flood_of_undated_postings_from_an_unseen_part_is_no_news(vendor, project):
    board = vendor("greenhouse", broken_after=99)
    jobs = [
        {"id": n, "title": f"Job {n}", "absolute_url": f"https://a.example/{n}"} for n in range(30)
    ]
    for shown in (5, 5, 5, 6, 30):
        board.lists({"jobs": jobs[:shown], "meta": {"total": 30}})
        board.look()
    assert project.alerts() == [("hook", "added", "5")]


@pytest.mark.parametrize("hidden", [set(), {1}], ids=["complete", "partial"])
def test_a_new_scope_announces_what_opened_since_the_last_look(vendor, project, hidden):
    def board_of(**settings):
        site = Phenom(vendor("phenom", **settings), 8)
        site.board.server.routes["/widgets"] = lambda asked: (
            site.answer(asked) if "from" in asked.json else site.board.files["job-1.json"]
        )
        return site

    site = board_of()
    site.board.look()
    site = board_of(max_pages=77)
    site.dates[19] = site.dates[1]  # Old, and only now in view.
    site.dates[20] = project.clock() + 60
    site.hidden = hidden
    run = site.board.look()
    assert run["baseline"]
    assert project.alerts() == [("hook", "added", "20")]
    assert rounds.openings(project.workspace, [run], 9).matching == 1
    site.hidden = set()
    site.board.look()
    assert project.alerts() == [("hook", "added", "20")]
