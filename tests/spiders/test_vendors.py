"""What is particular to the vendors that have no test file of their own."""

import copy
import itertools

import pytest

from jobmonitor.config.validation import build_source
from jobmonitor.core.postings.content import JOB_FIELDS
from jobmonitor.spiders.loader import Loader
from jobmonitor.testing.server import Answer, Server
from tests.kit.project import changed, codes
from tests.spiders.damage import objects_in


@pytest.mark.parametrize(
    ("spider", "key"),
    [
        ("greenhouse", "total"),
        ("bamboohr", "totalCount"),
        ("smartrecruiters", "totalFound"),
        ("oracle", "TotalJobsCount"),
        ("workday", "total"),
    ],
)
def test_a_total_that_is_always_sent_is_a_proof(vendor, server, spider, key):
    board = vendor(spider)
    listed = board.baseline()["listed"]
    for found in objects_in(board.files):
        found.pop(key, None)
    last = copy.deepcopy(board.files.get("page-2.json"))
    for found in objects_in(last):
        found |= {name: [] for name in found.keys() & {board.fixtures.container}}
    usual = server.fallback
    board.lists(lambda asked: last if usual(asked).status == 404 else usual(asked))
    run = board.look()
    assert (codes(run), run["listed"]) == (["total_missing"], listed)


@pytest.mark.parametrize(
    ("spider", "key"),
    [
        ("bamboohr", "description"),
        ("oracle", "ExternalDescriptionStr"),
        ("rippling", "description"),
        ("smartrecruiters", "sections"),
        ("workday", "jobDescription"),
    ],
)
def test_a_detail_that_lost_its_text_keeps_the_content(vendor, spider, key):
    board = vendor(spider)
    board.baseline()
    before = [job["description"] for job in board.postings.values()]
    for found in objects_in(board.files["job-1.json"]):
        found.pop(key, None)
    run = board.look("25h")
    assert (run["outcome"], changed(run)) == ("complete", {"fetch_failed": 1, "unchanged": 1})
    assert [job["description"] for job in board.postings.values()] == before


@pytest.mark.parametrize("spider", ["workable", "rippling"])
def test_rows_repeated_for_each_place_merge_alike_in_any_order(vendor, spider):
    board = vendor(spider)
    body = board.files["list.json"]
    rows = body if isinstance(body, list) else body["jobs"]
    rows[2] |= {"title": "Worded otherwise", "name": "Worded otherwise"}
    board.baseline()
    before = {key: [job[name] for name in JOB_FIELDS] for key, job in board.postings.items()}
    for order in itertools.permutations(list(rows)):
        rows[:] = order
        run = board.look()
        assert (run["requests"], changed(run)) == (1, {"unchanged": 2})
    assert {k: [job[name] for name in JOB_FIELDS] for k, job in board.postings.items()} == before
    rows.pop(0)
    assert changed(board.look()) == {"modified": 1, "unchanged": 1}


@pytest.mark.parametrize("spider", ["smartrecruiters", "rippling"])
def test_an_empty_board_that_nothing_confirms_needs_allow_empty(vendor, spider):
    board = vendor(spider, allow_empty=True)
    board.lists(board.fixtures.empty[0].body.encode())
    assert board.baseline()["listed"] == 0


def test_smartrecruiters_robots_keep_us_out_without_permission(vendor, server):
    server.routes["/robots.txt"] = b"User-agent: LinkedInBot\nAllow: /\nUser-agent: *\nDisallow: /"
    assert codes(vendor("smartrecruiters").look()) == ["robots_denied"]
    assert server.targets == []
    vendor("smartrecruiters", permission="Agreed by e-mail").baseline()


def test_ashbys_robots_answer_401_which_means_no_rules(vendor, server):
    server.routes["/robots.txt"] = Answer(status=401)
    assert vendor("ashby").baseline()["listed"] == 2


class TestPersonio:
    def test_a_board_that_is_all_in_english_costs_one_request(self, vendor):
        board = vendor("personio")
        board.lists(board.files["german.xml"])
        assert board.baseline()["requests"] == 1

    def test_an_edit_to_the_other_language_alone_is_seen(self, vendor):
        board = vendor("personio")
        board.baseline()
        board.edit("german.xml", "Python", "Rust")
        assert changed(board.look()) == {"modified": 1, "unchanged": 1}

    def test_one_page_is_enough_to_list_the_board(self, vendor):
        assert vendor("personio", max_pages=1).baseline()["listed"] == 2


class TestPinpoint:
    def test_a_false_empty_is_asked_again(self, vendor):
        board = vendor("pinpoint")
        board.baseline()
        answers = [{"data": []}, board.files["list.json"]]
        board.lists(lambda _: answers.pop(0))
        run = board.look()
        assert (run["outcome"], changed(run)) == ("complete", {"unchanged": 2})

    @pytest.mark.parametrize(
        ("second", "outcome"), [({"data": []}, "complete"), (Answer(status=500), "degraded")]
    )
    def test_an_empty_board_must_say_so_twice_in_every_run(self, vendor, second, outcome):
        board = vendor("pinpoint")
        answers = itertools.cycle([{"data": []}, second])
        board.lists(lambda _: next(answers))
        for _ in range(2):
            run = board.look()
            assert (run["outcome"], run["requests"]) == (outcome, 2)

    @pytest.mark.parametrize(("count", "reasons"), [(1_000, ["capped"]), (1_001, [])])
    def test_exactly_a_thousand_may_be_a_cap(self, vendor, count, reasons):
        board = vendor("pinpoint")
        board.lists({"data": [{"id": str(n), "title": "Weaver"} for n in range(count)]})
        assert codes(board.look()) == reasons


class TestTeamtailor:
    @pytest.fixture
    def board(self, vendor, server):
        board = vendor("teamtailor")
        board.ids, board.links = list(range(230)), True

        def page(asked):
            number = int(asked.query.get("page", 1))
            ids = board.ids[(number - 1) * 100 : number * 100]
            more = board.links and number * 100 < len(board.ids)
            link = f"{server.origin}/jobs.json?page={number + 1}&per_page=100"
            items = [{"id": f"t{n}", "title": f"Guide {n}"} for n in ids]
            return {"items": items, **({"next_url": link} if more else {})}

        board.lists(page)
        return board

    def test_a_closing_counts_once_a_second_reading_agrees(self, board):
        assert board.baseline()["requests"] == 4
        board.ids.remove(5)
        run = board.look()
        assert (run["requests"], changed(run)) == (8, {"pending_delete": 1, "unchanged": 229})

    def test_a_full_page_that_loses_its_link_closes_nothing(self, board):
        board.baseline()
        board.links = False
        assert codes(board.look()) == ["paging_shrank"]

    def test_a_link_to_another_host_is_followed_on_the_boards_own(self, vendor):
        board = vendor("teamtailor")
        with Server() as other:
            board.files["page-1.json"]["next_url"] = f"{other.origin}/jobs.json?page=2"
            assert board.baseline()["listed"] == 2
            assert other.asked == []

    def test_the_rss_is_read_page_by_page(self, board, server):
        def rss(asked):
            ids = board.ids[int(asked.query["offset"]) :][:100]
            status = "<remoteStatus>fully</remoteStatus>"
            items = (f"<item><guid>t{n}</guid>{status}</item>" for n in ids)
            return f"<rss><channel>{''.join(items)}</channel></rss>"

        server.routes["/jobs.rss"] = rss
        assert board.baseline()["requests"] == 6
        assert {posting["workplace"] for posting in board.postings.values()} == {"remote"}

    def test_rss_that_comes_and_goes_is_no_edit_and_one_that_fails_is_a_fault(self, vendor, server):
        board = vendor("teamtailor")
        board.baseline()
        server.routes["/jobs.rss"] = Answer(status=404)
        assert changed(board.look()) == {"unchanged": 2}
        del server.routes["/jobs.rss"]
        assert changed(board.look()) == {"unchanged": 2}
        board.edit("jobs.rss", "hybrid", "fully")
        assert changed(board.look()) == {"modified": 1, "unchanged": 1}
        server.routes["/jobs.rss"] = Answer(status=500)
        assert codes(board.look()) == ["http_error"]

    def test_a_link_that_is_none_is_not_the_end(self, vendor):
        board = vendor("teamtailor")
        board.files["page-1.json"]["next_url"] = {"page": 2}
        assert codes(board.look()) == ["bad_format"]


@pytest.mark.parametrize(
    ("stated", "pay"),
    [
        ({"title": "Salary (per annum)"}, (100, 200, "USD", "year")),
        ({"title": "Bi-weekly pay"}, (100, 200, "USD", None)),
        ({"title": "Annual or hourly"}, (100, 200, "USD", None)),
        ({"min_cents": None, "currency_type": "points"}, (None, 200, None, None)),
        ({"min_cents": 0, "max_cents": 0}, None),
        ({"min_cents": 300}, None),
    ],
)
def test_greenhouse_pay_has_a_period_only_where_one_is_stated(project, stated, pay):
    source = build_source("acme", {"spider": "greenhouse", "board": "acme"}, project.config)
    ranges = [{"min_cents": 100, "max_cents": 200, "currency_type": "USD"} | stated]
    found = Loader().load("greenhouse")().read_row(source, {"pay_input_ranges": ranges}).salary
    assert (found and (found.min_minor, found.max_minor, found.currency, found.period)) == pay


@pytest.mark.parametrize(("path", "status"), [("/login.php", 401), ("/settings/expired.php", 200)])
def test_a_bamboohr_redirect_out_of_careers_means_no_board(vendor, project, server, path, status):
    board = vendor("bamboohr")
    board.lists(Answer(status=302, headers={"Location": path}))
    server.routes[path] = Answer("<html><title>Log in</title></html>", status)
    assert codes(board.look()) == ["not_found"]
    said = project.cli("add", "Nobody", "--origin", server.origin, code=2).output
    assert "no board was found under this name" in said


def test_a_departed_personio_tenant_is_no_rate_limit(vendor, server):
    board = vendor("personio")
    with Server() as vendors_site:
        vendors_site.fallback = lambda _: Answer(status=429)
        server.fallback = lambda _: Answer(status=307, headers={"Location": vendors_site.origin})
        assert (codes(board.look()), vendors_site.asked) == (["redirected"], [])
