"""Vendors that limit an address across their boards, each of which has a host of its own."""

from contextlib import ExitStack
from itertools import pairwise

import pytest

from jobmonitor.config.vendors import VENDORS, shared_limit
from jobmonitor.runtime.gate import Gate
from jobmonitor.testing.server import Answer, Server
from tests.kit.project import codes


@pytest.fixture
def boards(project):
    """Configure sources, each with a server of its own that answers with an empty list."""
    with ExitStack() as stack:

        def configure(**sources):
            servers = {name: stack.enter_context(Server()) for name in sources}
            for name, server in servers.items():
                server.routes["/json"] = []
                project.configure(sources={name: sources[name] | {"origin": server.origin}})
            return servers

        yield configure


@pytest.fixture
def departures(monkeypatch, clock):
    """When each request passed its last gate, with its source. A server would see it later."""
    seen, enter = [], Gate.enter

    async def noting(gate, run, *behind):
        await enter(gate, run, *behind)
        if not behind:
            seen.append((clock(), run.source.name))

    monkeypatch.setattr(Gate, "enter", noting)
    return seen


def breezy(*names, **keys):
    return {name: {"spider": "breezy", "board": name, **keys} for name in names}


def least_gap(times):
    return min(round(later - earlier, 3) for earlier, later in pairwise(times))


@pytest.mark.parametrize(("delay", "gap"), [("1s", 0.25), ("0.1s", 0.1), ("0s", 0)])
def test_boards_share_one_pace(project, boards, departures, delay, gap):
    boards(**breezy(*"abcd", delay=delay))
    assert {run["outcome"] for run in project.crawl()} == {"complete"}
    assert (len(departures), least_gap(at for at, _ in departures)) == (8, gap)
    for name in "abcd":
        assert least_gap(at for at, who in departures if who == name) >= float(delay[:-1])


def test_one_boards_retry_after_holds_the_vendors_others_and_no_one_else(project, boards):
    generic = {"spider": "json", "url": "https://c.breezy.hr/json", "container": "@"}
    generic |= {"fields": {"title": "name", "url": "url"}, "allow_empty": True}
    stranger = generic | {"url": "https://d.example/json"}
    servers = boards(**breezy("a", "b"), c=generic, d=stranger)
    servers["a"].routes["/json"] = Answer(status=429, headers={"Retry-After": "7200"})
    assert codes(*project.crawl("a")) == ["rate_limited"]
    found = {run["source"]: codes(run) for run in project.crawl("b", "c", "d")}
    assert found == {"b": ["host_wait"], "c": ["host_wait"], "d": []}
    assert servers["b"].asked == servers["c"].asked == []
    project.clock.advance("2h")
    assert codes(*project.crawl("b")) == []


@pytest.mark.parametrize(
    ("spider", "board", "status", "may_be_the_limit"),
    [
        *(("eightfold", "a", status, True) for status in (403, 405)),
        *(("phenom", "jobs.a.example", status, True) for status in (403, 405)),
        ("avature", "a.avature.net/careers", 406, True),
        ("eightfold", "a", 401, False),
        ("greenhouse", "a", 403, False),
    ],
)
def test_a_refusal_that_may_be_the_vendors_limit_says_so(
    project, server, spider, board, status, may_be_the_limit
):
    server.fallback = lambda _: Answer(status=status)
    project.configure(sources={"a": {"spider": spider, "board": board, "origin": server.origin}})
    (reason,) = project.look()["reasons"]
    assert f"HTTP {status}" in reason["message"]
    assert ("asks its boards too often" in reason["message"]) is may_be_the_limit


def test_which_vendors_have_one():
    paces = {name: vendor.shared_pace for name, vendor in VENDORS.items() if vendor.shared_pace}
    four = ("bamboohr", "breezy", "personio", "pinpoint", "recruitee", "teamtailor", "workday")
    one = dict.fromkeys(("avature", "eightfold", "phenom"), 1)
    assert paces == dict.fromkeys(four, 4) | one | {"workable": 0.75, "rippling": 1 / 6}


@pytest.mark.parametrize(
    ("spider", "board", "gap"),
    [("eightfold", "{}", 1), ("phenom", "jobs.{}.example", 1), ("workable", "{}", 1.333)],
)
def test_boards_on_any_host_keep_to_their_vendors(project, boards, departures, spider, board, gap):
    boards(**{n: {"spider": spider, "board": board.format(n), "delay": "1s"} for n in "abc"})
    project.crawl()
    assert len(departures) >= 6
    assert least_gap(at for at, _ in departures) == gap


def test_a_limit_of_100_in_10_minutes_holds_back_only_the_101st(project, server, departures):
    rows = [
        {"uuid": str(n), "name": f"Job {n}", "url": f"https://a.example/{n}"} for n in range(105)
    ]
    server.routes["/platform/api/ats/v1/board/a/jobs"] = rows
    server.fallback = lambda _: {"description": {"role": "Work."}}
    source = {"spider": "rippling", "board": "a", "origin": server.origin, "delay": "1s"}
    project.configure(sources={"a": source})
    project.crawl()
    times = [at - departures[0][0] for at, _ in departures]
    assert times[99] < 200
    assert round(times[100]) == 600


def test_each_workday_pod_has_its_own_and_an_employers_domain_shares_the_vendors():
    def limit(vendor, host):
        return shared_limit(VENDORS[vendor], host).name

    wd5 = limit("workday", "a.wd5.myworkdayjobs.com")
    assert wd5 == limit("workday", "wd1.wd5.myworkdayjobs.com")
    assert wd5 == limit("workday", "wd5.myworkdaysite.com")
    assert wd5 != limit("workday", "a.wd503.myworkdayjobs.com")
    assert limit("teamtailor", "jobs.acme.example") == limit("teamtailor", "b.teamtailor.com")
