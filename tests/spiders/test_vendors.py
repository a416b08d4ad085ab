"""What is particular to a vendor, and what must hold for them all."""

import copy
import itertools

import pytest

from jobmonitor.config.validation import build_source
from jobmonitor.config.vendors import BUILT_IN, VENDORS
from jobmonitor.core.content import JOB_FIELDS
from jobmonitor.spiders import Job, Reply, Unreadable
from jobmonitor.spiders.loader import Loader
from jobmonitor.testing.server import Answer, Server
from tests.kit.project import changed, codes

VOLATILE = {
    "updated_at": "2027-01-01T00:00:00Z",
    "postedOn": "Posted 30+ Days Ago",
    "position": 99,
    "Relevancy": 1,
    "TrendingFlag": None,
    "logo": {"url": "https://assets.example/logo?Expires=2"},
}


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in list(value.values() if isinstance(value, dict) else value):
            yield from objects_in(part)


def replies(board):
    return [reply for name, reply in board.files.items() if name != "expected.json"]


@pytest.mark.parametrize("spider", VENDORS)
def test_the_first_request_is_to_the_board_that_was_named(vendor, project, spider):
    vendor(spider)
    source = project.config.source("acme")
    first = next(Loader().load(spider)().walk(source))
    assert BUILT_IN.recognise(first.url) == (spider, source.board)


@pytest.mark.parametrize("spider", VENDORS)
def test_volatile_and_unknown_fields_change_nothing_and_fetch_no_detail(vendor, spider):
    board = vendor(spider)
    listed = board.baseline()["listed"]
    for found in list(objects_in(replies(board))):
        found |= {key: VOLATILE[key] for key in found.keys() & VOLATILE} | {"viewCount": 7}
    run = board.look()
    assert changed(run) == {"unchanged": listed}
    assert run["requests"] == sum(not reply.detail for reply in board.fixtures.normal)
    assert changed(board.look("25h")) == {"unchanged": listed}


@pytest.mark.parametrize("spider", [name for name in VENDORS if name != "personio"])
@pytest.mark.parametrize("odd", [None, 7, "text", [["x"], None], {"name": {}}])
def test_no_value_of_the_wrong_type_crashes_a_spider(vendor, project, spider, odd):
    """Each value of each reply in turn. Only a row may raise: that fails one posting."""
    board = vendor(spider)
    source, reader = project.config.source("acme"), Loader().load(spider)()
    fetch = next(reader.walk(source))
    outcomes = set()
    for canned in board.fixtures.normal:
        body = board.files[canned.file]
        for found in list(objects_in(body)):
            for key, value in list(found.items()):
                found[key] = odd
                reply = Reply(fetch, fetch.url, 200, Answer(body).data)
                found[key] = value
                try:
                    read = (
                        reader.read_detail(source, reply, Job())
                        if canned.detail
                        else reader.read_page(source, reply)
                    )
                except Unreadable as error:
                    read = error
                outcomes.add(type(read).__name__)
    assert "Page" in outcomes


@pytest.mark.parametrize("spider", VENDORS)
def test_a_tenant_that_redirects_to_the_vendor_is_degraded(vendor, spider):
    board = vendor(spider)
    with Server() as home:
        home.fallback = lambda _: "<html><body>Hiring software</body></html>"
        board.lists(Answer(status=302, headers={"Location": f"{home.origin}/"}))
        assert codes(board.look()) == ["redirected"]
        assert home.asked == []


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
    for found in objects_in(replies(board)):
        found.pop(key, None)
    last = copy.deepcopy(board.files.get("page-2.json"))
    for found in objects_in(last):
        found |= {name: [] for name in found.keys() & {board.fixtures.container}}
    usual = server.fallback
    board.lists(lambda asked: last if isinstance(usual(asked), Answer) else usual(asked))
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
        assert board.baseline()["requests"] == 3
        board.ids.remove(5)
        run = board.look()
        assert (run["requests"], changed(run)) == (6, {"pending_delete": 1, "unchanged": 229})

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
