"""The market's boards as sources: what is read when, what is told, and whose a board is."""

import time
from contextlib import ExitStack

import pytest

from jobmonitor.config.market import Market, market_source
from jobmonitor.core.market.vendors import NEW_HOST_GAP
from jobmonitor.runtime.crawls import crawl
from jobmonitor.runtime.gate import Pace
from jobmonitor.services.market import health
from jobmonitor.store.postings.seen import latest_change
from jobmonitor.testing.server import Answer, Server
from tests.kit.waiting import Hold, until
from tests.kit.watching import Loop

WANTED = ("Backend Engineer", "Berlin, Germany")
NEARBY = ("Accountant", "Berlin, Germany")
ELSEWHERE = ("Accountant", "Lima, Peru")
RULE = {"mine": {"title": ["backend"], "near": ["Berlin 50km"]}}
A, B, C = "greenhouse:acme", "greenhouse:bolt", "lever:cask"


def kinds(project):
    return [kind for _, kind, _ in project.alerts()]


def test_an_opening_is_told_once_and_a_closing_is_known(any_market):
    market, project = any_market, any_market.project
    project.configure(alerts=RULE)
    market.board(A, NEARBY)
    market.board(C, WANTED)
    assert market.sweep("--all") == [A, C]
    assert project.alerts() == []
    found = project.json("jobs", "--tags", "market", "--rule", "mine")
    assert [(job["source"], job["company"]) for job in found] == [(C, "Cask")]

    market.board(A, WANTED, ELSEWHERE)
    market.jobs[C] = [None, ELSEWHERE]
    for _ in range(2):
        market.sweep("--all", after="1h")
    assert project.alerts() == [("hook", "added", "2")]
    assert project.states(C) == {"1": "deleted", "2": "active"}
    assert project.json("status") == []
    assert market.status()["greenhouse"]["postings"] == 3


def test_with_no_rule_only_the_users_own_boards_announce(market, project, server):
    market.board(A, WANTED)
    market.board(C, WANTED)
    project.configure(
        sources={"cask": {"url": "https://jobs.lever.co/cask", "origin": server.origin}}
    )
    project.cli("run")
    assert market.asked() == [C]
    for _ in range(2):
        assert market.sweep("--all") == [A]
        market.board(A, ("Nurse", "Oslo"))
    market.board(C, ("Baker", "Oslo"))
    project.clock.advance("1h")
    project.cli("run")
    assert project.alerts() == [("hook", "added", "2")]


def test_requests_go_where_the_matches_are(market, project):
    project.configure(alerts=RULE)
    market.board(A, WANTED)
    market.board(B, NEARBY)
    market.board(C, ELSEWHERE)
    market.board("lever:gone")
    market.answer("lever:gone", Answer(status=404))
    assert len(market.sweep()) == 4
    assert "Boards: about 4, at 2 vendors." in market.said
    assert market.status()["lever"]["dead"] == 1
    assert market.sweep(after="30m") == []
    assert market.sweep(after="31m") == [A]
    assert market.sweep(after="20h") == [A, B]
    assert market.sweep(after="7d") == [A, B, C]
    assert "lever:gone" in market.sweep(after="23d")

    project.configure(alerts={"mine": {"title": ["accountant"], "location": ["Peru"]}})
    market.sweep()
    assert market.sweep(after="2h") == [C]


def test_a_budget_holds_for_a_day_and_all_lifts_it(market, project):
    project.configure(market={"budget": {"lever": 3}})
    for number in range(5):
        market.board(f"lever:b{number}", ELSEWHERE)
    assert len(market.sweep()) == 3
    assert "2 boards left; they wait for its daily budget" in market.said
    assert market.sweep(after="12h") == []
    assert market.status()["lever"]["requests"] == 3
    assert len(market.sweep(after="14h")) == 2
    assert len(market.sweep("--all")) == 5


def test_the_likeliest_board_is_read_first(market, project):
    project.configure(market={"budget": {"lever": 1}}, alerts=RULE)
    for name in ("berlin-bikes", *"abcdefgh"):
        market.board(f"lever:{name}")
    assert market.sweep() == ["lever:berlin-bikes"]


@pytest.mark.parametrize(
    "refusal",
    [Answer(status=403), Answer(status=429), Answer(status=429, headers={"Retry-After": "900"})],
)
def test_a_refusal_rests_its_vendor_alone_and_is_told_once(market, project, refusal):
    for name in (A, B, C):
        market.board(name, ELSEWHERE)
    for name in (A, B):
        market.answer(name, refusal)
    market.sweep("--all")
    status = market.status()
    assert status["greenhouse"]["wait_until"]
    assert (status["lever"]["on_time"], status["lever"]["wait_until"]) == (1, None)
    assert market.sweep("--all", after="1m") == [C]
    for _ in range(5):
        market.sweep("--all", after="13h")
    assert market.status()["greenhouse"]["dead"] == 0
    assert kinds(project) == ["market_broken"]

    market.board(A)
    market.board(B)
    market.sweep("--all", after="13h")
    assert market.status()["greenhouse"]["on_time"] == 2
    assert kinds(project) == ["market_broken", "market_recovered"]


def test_a_board_that_refuses_us_while_others_are_read_rests_its_vendor_only_once(market, project):
    market.board(A, ELSEWHERE)
    market.board(B, ELSEWHERE)
    market.answer(A, Answer(status=403))
    market.sweep("--all")
    assert market.status()["greenhouse"]["wait_until"]
    for _ in range(3):
        assert market.sweep("--all", after="1h") == [A, B]
        assert market.status()["greenhouse"]["wait_until"] is None
    assert kinds(project) == []

    market.answer(B, Answer(status=403))
    market.sweep("--all", after="1h")
    assert market.status()["greenhouse"]["wait_until"]


def test_a_vendor_that_refused_is_tried_with_one_board_even_by_a_sweep_of_all(market):
    for number in range(5):
        market.board(f"lever:b{number}", ELSEWHERE)
        market.answer(f"lever:b{number}", Answer(status=403))
    market.sweep("--all")
    assert len(market.sweep("--all", after="1h")) == 1


def test_a_strangers_board_raises_no_alert_and_a_vendor_one(market, project, mail):
    project.configure(channels={"hook": mail.channel})
    names = [f"lever:b{number}" for number in range(12)]
    for name in names:
        market.board(name, ELSEWHERE)
    market.sweep()
    market.answer(names[0], Answer(status=500))
    for _ in range(4):
        market.sweep("--all", after="1h")
    assert project.alerts() == []
    for name in names:
        market.answer(name, Answer(status=500))
    for _ in range(3):
        market.sweep("--all", after="1h")
    assert kinds(project) == ["market_broken"]
    assert "The vendor lever fails: The board answered with an error (HTTP 500" in market.said
    assert mail.messages[0]["Subject"].endswith("The market's vendor lever fails")
    assert len(project.json("jobs")) == 12


def test_no_vendor_is_blamed_while_none_answers(market, project):
    for name in (A, C):
        market.board(name, ELSEWHERE)
    market.sweep()
    for name in (A, C):
        market.answer(name, Answer(ending="reset"))
    for _ in range(4):
        market.sweep("--all", after="1h")
    assert kinds(project) == []

    market.board(A)
    for _ in range(2):
        market.sweep("--all", after="1h")
    assert kinds(project) == ["market_broken"]
    assert "The vendor lever fails" in market.said


def test_a_vendor_whose_every_board_is_gone_is_down(market, project):
    project.configure(market={"budget": {"lever": 1_000}})
    names = [f"lever:b{number}" for number in range(30)]
    for name in names:
        market.board(name, ELSEWHERE)
        market.answer(name, Answer(status=404))
    market.sweep()
    assert (kinds(project), market.status()["lever"]["dead"]) == (["market_broken"], 10)
    for name in names:
        market.board(name)
    for _ in range(2):
        market.sweep(after="1h")
    assert market.status()["lever"]["on_time"] == 20


def test_a_tight_budget_leaves_no_board_unread_for_good(market, project):
    project.configure(alerts=RULE, market={"budget": {"lever": 3}})
    names = [f"lever:b{number}" for number in range(6)]
    for name in names:
        market.board(name, NEARBY)
    market.board(C, ELSEWHERE)
    market.sweep("--all")
    market.answer(names[0], Answer(status=500))
    market.sweep("--all", after="1h")
    market.board(names[0])
    assert {name for _ in range(13) for name in market.sweep(after="26h")} == {*names, C}


def test_a_board_that_cannot_prove_that_it_is_empty_tells_its_next_job(market, project, server):
    project.configure(alerts={"mine": {"title": ["backend"]}}, market={"spiders": ["gem"]})
    market.file.write_text("url\nhttps://jobs.gem.com/acme\n")
    jobs = []
    server.fallback = lambda asked: jobs if "acme" in asked.path else Answer(status=404)
    for number in (1, 2):
        jobs.clear()
        for _ in range(8):
            market.sweep("--all", after="1h")
        assert market.status()["gem"]["on_time"] == 1
        link = f"https://jobs.gem.com/acme/{number}"
        jobs.append({"id": str(number), "title": "Backend Engineer", "absolute_url": link})
        market.sweep("--all", after="1h")
    assert project.alerts() == [("hook", "added", "1"), ("hook", "added", "2")]
    assert project.states()["1"] == "pending_delete"


def test_quiet_looks_at_a_market_board_are_folded(market, project):
    market.board(C, ELSEWHERE)
    for wait in ("0s", "7d", "8d", "7d", "7d"):
        market.sweep("--all", after=wait)
    assert [run["repeats"] for run in project.json("runs", "--source", C)] == [1, 3, 1]


def test_a_board_keeps_its_history_when_it_becomes_the_users_and_back(any_market, server):
    market, project = any_market, any_market.project
    project.configure(alerts=RULE)
    market.board(A, WANTED)
    market.board(C, NEARBY)
    market.sweep()
    project.cli("mark", f"{A}:1", "saved")
    project.cli("add", "https://boards.greenhouse.io/acme", "--offline", "--origin", server.origin)
    market.board(A, ("Senior Backend Developer", "Berlin"))
    assert market.sweep("--all", after="1h") == [C]
    project.cli("run")
    assert project.alerts() == [("hook", "added", "2")]
    marks = {job["id"]: job["mark"] for job in project.json("jobs", "--source", "acme")}
    assert marks == {"1": "saved", "2": None}
    assert len(project.json("jobs")) == 3

    project.cli("remove", "acme")
    assert market.sweep("--all", after="1h") == [A, C]
    assert len(project.json("jobs", "--source", A)) == 2
    assert len(project.alerts()) == 1
    assert project.json("status") == []
    assert "Deleted 1 posting;" in project.cli("market", "off").output


def test_off_keeps_marked_postings_and_on_again_is_silent(any_market, server):
    market, project = any_market, any_market.project
    project.configure(alerts=RULE)
    market.board(A, WANTED, NEARBY)
    market.board(C, WANTED)
    market.sweep()
    project.cli("mark", f"{A}:1", "applied")
    assert "Deleted 2 postings" in project.cli("market", "off").output
    assert "market" not in project.config.written
    assert [job["id"] for job in project.json("jobs", "--mark", "applied")] == ["1"]
    assert len(project.json("changes")) == 1
    assert project.json("jobs") == []

    said = project.cli("market", "on", "--directory", market.file, "--origin", server.origin).output
    assert all(word in said for word in ("Boards: about 2,", "Requests", "Disk", "Time"))
    assert market.sweep(after="1h") == [A, C]
    assert len(project.json("jobs")) == 3
    assert len(project.json("jobs", "--title", "backend")) == 2
    assert project.alerts() == []
    with project.store.read() as conn:
        assert latest_change(conn) == 3 + 2  # No key is used twice.


def test_off_gives_the_disk_space_back(market, project):
    market.board(A, *((f"Baker {number}", "Oslo") for number in range(1_500)))
    market.sweep()

    def size():
        with project.store.read() as conn:
            return conn.exec_driver_sql("PRAGMA page_count").scalar()

    before = size()
    project.cli("market", "off")
    assert size() < before / 2


def test_run_reads_it_only_when_due_and_never_on_github_actions(market, project, monkeypatch):
    market.board(A, WANTED)
    project.cli("run")
    with monkeypatch.context() as patch:
        patch.setenv("GITHUB_ACTIONS", "true")
        assert "GitHub Actions" in project.cli("run", "--due").output
        assert "GitHub Actions" in project.cli("market", "sweep", code=2).output
    assert market.asked() == []
    assert [run["source"] for run in project.json("run", "--due")] == [A]


@pytest.mark.slow
def test_watch_reads_the_market_beside_the_users_own(market, project, server):
    own = {"url": "https://jobs.lever.co/cask", "origin": server.origin}
    server.routes["/list.csv"] = lambda _: market.directory()
    project.clock.now = time.time()  # As in the process that downloads the directory.
    listed = {"directories": [f"{server.origin}/list.csv"]}
    project.configure(alerts=RULE, sources={"cask": own}, market=listed)
    market.board(A, WANTED)
    market.board(C, NEARBY)
    loop = Loop(project)
    try:
        loop.until(lambda: health(project.workspace).total("matched"), step=5)
        market.board(A, ("Senior Backend Developer", "Berlin"))
        # In one leap: `watch` takes each for a sleep, and replaces a worker that is still starting.
        loop.clock.advance("2h")
        loop.until(project.alerts)
    finally:
        loop.watcher.stop()
    assert project.alerts() == [("hook", "added", "2")]
    assert {job["source"] for job in project.json("jobs")} == {A, "cask"}
    assert server.targets.count("/list.csv") == 1


def test_new_host_names_take_turns(project, clock):
    project.configure(defaults={"delay": "0.001s"})
    config, began = project.config, clock()
    with ExitStack() as stack:
        origins = [stack.enter_context(Server()).origin for _ in range(5)]
        boards = [
            market_source(f"lever:b{at}", None, Market(origin=origin), config.defaults)
            for at, origin in enumerate(origins)
        ]
        crawl(config, project.store, boards, pace=Pace(clock, clock.sleep))
    assert clock() - began >= 4 * NEW_HOST_GAP - 0.001


def test_a_sweep_that_was_killed_carries_on(market, project):
    project.configure(defaults={"delay": "0.05s"})
    names = [f"lever:b{number:02}" for number in range(40)]
    for name in names:
        market.board(name, ELSEWHERE)
    with project.start("market", "sweep", "--all") as sweep:
        try:
            until(lambda: len(market.asked()) >= 25)
        finally:
            sweep.kill()
    before = market.asked()
    market.server.asked.clear()
    project.spawn("market", "sweep", "--all")
    assert sorted({*before, *market.asked()}) == names
    assert len(market.asked()) < 30
    assert len(project.json("jobs")) == 40


@pytest.mark.slow
def test_the_users_own_boards_go_first(market, project, server):
    own = {
        name: {"url": f"https://jobs.lever.co/{name}", "origin": server.origin} for name in "xyz"
    }
    project.configure(sources=own, defaults={"delay": "0.05s"})
    for name in "abcdxyz":
        market.board(f"lever:{name}", ELSEWHERE)
    market.board(A, ELSEWHERE)
    slow = Hold()
    market.answer("lever:z", lambda asked: slow([]))
    project.cli("market", "refresh")
    loop = Loop(project)
    try:
        # Another vendor is read meanwhile, twice, which gives this one time to jump the queue.
        loop.until(lambda: slow.came and A in market.asked(), step=0.2)
        market.board(B, ELSEWHERE)
        project.cli("market", "refresh")
        loop.until(lambda: {B, "lever:x", "lever:y"} <= set(market.asked()), step=1)
        assert market.asked() == [A, B, "lever:x", "lever:y", "lever:z"]
        slow.release()
        loop.until(lambda: len(market.asked()) == 9, step=0.2)
    finally:
        slow.release()
        loop.watcher.stop()
