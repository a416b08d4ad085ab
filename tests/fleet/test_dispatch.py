"""What `dispatch` decides. The nodes are on paper, and a job is run here when a test says so."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from sqlalchemy import update

from jobmonitor import scheduling
from jobmonitor.core.errors import UserError
from jobmonitor.fleet.dispatch import dispatch
from jobmonitor.runtime import crawls
from jobmonitor.runtime.arguments import begin_job, open_session
from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.session import Session
from jobmonitor.store import leases, schema
from jobmonitor.store.sources import fleet, schedule
from jobmonitor.testing.server import Answer
from tests.kit.board import Board
from tests.kit.project import HOOK, codes
from tests.kit.waiting import Hold, until


def set_up(project, nodes, server, count=1, **keys):
    boards = [Board(server, 2, f"c{at}") for at in range(count)]
    project.configure(
        sources={board.name: board.greenhouse(**keys) for board in boards},
        channels={"hook": HOOK},
        scrapyd={"nodes": [node.origin for node in nodes]},
    )
    return boards


def begin(project, node, env=()):
    order = node.orders[-1]
    node.jobs[order["jobid"]] = "running"
    return begin_job(project.store, order["spider"], order["_batch"], order["_node"], dict(env))


def run_job(project, node, env=()):
    config, sources, run_store = begin(project, node, env)
    session = Session(config, run_store, project.clock, Pace(project.clock, project.clock.sleep))
    crawls._drive(session, crawls._by_spider(config, sources), None)
    end(node)


def end(node):
    node.jobs = dict.fromkeys(node.jobs, "finished")


def handed(project):
    return [job.sources for job in dispatch(project.config, project.store).jobs]


def test_a_source_is_handed_out_once_also_by_dispatchers_at_once(any_project, paper_nodes, server):
    project = any_project
    set_up(project, paper_nodes, server, 40)
    assert project.store
    with ThreadPoolExecutor(4) as pool:
        assert sum(map(sum, pool.map(handed, [project] * 4))) == 40
    assert "Still with earlier jobs: 40 sources." in project.cli("dispatch").output
    assert sum(job.left for job in fleet.open_jobs(project.store)) == 40


def test_a_host_with_a_delay_is_one_batch_and_a_busy_one_gets_no_more(project, paper_nodes):
    def add(numbers):
        urls = {f"g{n}": {"url": f"https://boards.greenhouse.io/g{n}"} for n in numbers}
        project.configure(sources=urls)

    project.configure(defaults={"delay": "1m"}, scrapyd={"nodes": [n.origin for n in paper_nodes]})
    add(range(40))
    assert handed(project) == [30]  # Half an hour of the host's time.
    add([40])
    assert "Held back by a busy host or after crashes: 11 sources" in project.cli("dispatch").output


def test_many_sources_are_cut_into_batches(project, server):
    set_up(project, [], server, 3)
    source = project.config.sources["c0"]
    many = [source.model_copy(update={"name": str(at)}) for at in range(1_200)]
    assert [len(batch) for batch in scheduling.for_nodes(many, 2)] == [400] * 3
    assert [len(batch) for batch in scheduling.for_nodes(many[:5], 2)] == [5]


def test_processes_take_turns_at_a_host(any_project):
    store = any_project.store
    with ThreadPoolExecutor(4) as pool:
        waits = sorted(pool.map(lambda _: schedule.take_turn(store, "a.example", 100), range(4)))
    assert waits[0] == 0
    assert all(10 < wait <= 100 for wait in waits[1:])
    assert schedule.take_turn(store, "a.example", 1) > 10  # The longer delay of the two binds.
    assert schedule.take_turn(store, "b.example", 1) == 0


def test_the_delay_holds_from_one_process_to_the_next(project, server, clock):
    (board,) = set_up(project, [], server, delay="5s", permission="ours")
    times = []
    board.faults["api"] = lambda body: times.append(clock()) or body
    for _ in range(3):
        config = project.config
        pace = Pace(clock, clock.sleep, shared=True)
        crawls.crawl(config, project.store, [config.sources["c0"]], pace=pace)
    assert [round(later - sooner, 3) for sooner, later in pairwise(times)] == [5, 5]


def test_a_silent_job_is_given_up_and_its_late_commit_refused(pg_project, paper_nodes, server):
    project, (cut_off, other) = pg_project, paper_nodes
    (board,) = set_up(project, paper_nodes, server)
    project.crawl()
    board.open(3)
    board.faults["api"] = hold = Hold(first=1)
    project.clock.advance("1h")
    assert handed(project) == [1]
    job = cut_off.orders[0]["_batch"]
    words = ("crawl", "greenhouse", "-a", f"_batch={job}")
    with project.start(*words, module="scrapy") as late:
        try:
            until(lambda: hold.came)
            cut_off.__exit__()
            assert handed(project) == []  # Its Scrapyd is gone, but the job shows signs of life.
            with project.store.write() as conn:
                conn.execute(update(schema.jobs).values(lease_until=0))
            assert handed(project) == [1]
            run_job(project, other)
        finally:
            hold.release()
            late.communicate()
    assert [codes(run) for run in project.json("runs")] == [[], [], ["superseded"]]
    assert project.alerts() == [("hook", "added", "3")]


def test_a_long_job_keeps_its_sources(project, paper_nodes, server, monkeypatch):
    set_up(project, paper_nodes, server)
    handed(project)
    _, _, run_store = begin(project, paper_nodes[0])
    monkeypatch.setattr(leases, "RENEW_SECONDS", 0)
    for _ in range(3):
        project.clock.advance("1m")
        asyncio.run(run_store.renew())
        assert handed(project) == []
    project.clock.advance("2m")
    assert handed(project) == [1]


def test_a_withdrawn_job_neither_begins_nor_goes_on(project, paper_nodes, server):
    node = paper_nodes[0]
    set_up(project, [node], server)
    handed(project)
    _, _, run_store = begin(project, node)
    fleet.withdraw(project.store, node.orders[0]["jobid"])
    for attempt in (lambda: asyncio.run(run_store.acquire("c0")), lambda: begin(project, node)):
        with pytest.raises(UserError, match="it was given up"):
            attempt()


def test_a_node_whose_jobs_do_not_begin_gets_one_source_until_one_does(
    project, paper_nodes, server
):
    broken, sound = paper_nodes
    set_up(project, paper_nodes, server, 6)
    handed(project)
    end(broken)
    said = project.cli("dispatch").output
    assert f"{broken.origin}: 1 greenhouse source in" in said
    assert f"{sound.origin}: 5 greenhouse sources in" in said
    assert "check its JOBMONITOR_DATABASE" in project.cli("status").output
    run_job(project, broken)
    assert "JOBMONITOR_DATABASE" not in project.cli("status").output


def test_a_source_that_kills_its_job_rests_and_is_then_degraded(any_project, paper_nodes, server):
    project, node = any_project, paper_nodes[0]
    set_up(project, [node], server)
    assert handed(project) == [1]
    for rest in (0, 2):
        begin(project, node), end(node)
        if rest:
            assert handed(project) == []
            project.clock.advance(rest)
        assert handed(project) == [1]
    begin(project, node), end(node)
    assert handed(project) == []
    assert [codes(run) for run in project.json("runs")] == [["cannot_run"]]


def test_a_variable_is_the_nodes_own_and_a_missing_one_costs_one_source(
    project, paper_nodes, server, monkeypatch
):
    node = paper_nodes[0]
    first, second = set_up(project, [node], server, 2)
    monkeypatch.setenv("A", "as the dispatcher has it")
    monkeypatch.setenv("B", "not on the node")
    project.configure(
        sources={"c0": first.greenhouse(company="${A}"), "c1": second.greenhouse(company="${B}")}
    )
    handed(project)
    run_job(project, node, {"A": "as the node has it"})
    fine, failed = sorted(project.json("runs"), key=lambda run: run["source"])
    assert fine["outcome"] == "complete"
    assert f"on {node.origin}, sources.c1.company: ${{B}} is not set" in str(failed["reasons"])
    assert handed(project) == []


def test_a_source_paused_while_its_job_waits_is_not_crawled(project, paper_nodes, server):
    node = paper_nodes[0]
    (board,) = set_up(project, [node], server)
    handed(project)
    project.configure(sources={"c0": board.greenhouse(paused=True)})
    handed(project)
    run_job(project, node)
    assert (project.json("runs"), project.cli("dispatch").output) == ([], "No source is due.\n")


def test_a_node_with_only_the_database_takes_a_plain_source_argument(
    project, paper_nodes, server, monkeypatch
):
    set_up(project, paper_nodes, server, 2)
    handed(project)
    project.path.unlink()
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("JOBMONITOR_DATABASE", project.database)
    opened = open_session("greenhouse", {"source": "c1", "_job": "x"}, {})
    assert [source.board for source in opened["sources"]] == ["c1"]
    assert opened["session"].config.routing.rules[0].channels == ("hook",)
    with pytest.raises(UserError, match='did you mean "c1"'):
        open_session("greenhouse", {"source": "c11"}, {})


def test_a_password_in_a_source_stays_out_of_the_database(project, paper_nodes, server):
    site = Board(server).site(url="https://me:hunter22@jobs.example/")
    project.configure(sources={"acme": site}, scrapyd={"nodes": [paper_nodes[0].origin]})
    said = project.cli("dispatch", code=2).output
    assert "sources.acme.url" in said
    assert "hunter22" not in said


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (Answer(status=401), "it refused the login"),
        (Answer("<html>"), "not as Scrapyd does"),
        (Answer(ending="reset"), "the connection was cut"),
        ({"status": "error", "message": "project 'jobmonitor' not found"}, "jobmonitor deploy"),
    ],
)
@pytest.mark.parametrize("route", ["/listjobs.json", "/schedule.json"])
def test_a_node_that_fails_is_passed_over(project, paper_nodes, server, route, answer, complaint):
    bad, good = paper_nodes
    set_up(project, paper_nodes, server)
    project.configure(scrapyd={"nodes": [bad.origin.replace("//", "//ops:hunter22@")]})
    bad.routes[route] = answer
    said = project.cli("dispatch", code=2).output
    assert complaint in said
    assert "hunter22" not in said
    assert bad.asked[0].headers["Authorization"] == "Basic b3BzOmh1bnRlcjIy"
    project.configure(scrapyd={"nodes": [bad.origin, good.origin]})
    assert f"{good.origin}: 1 greenhouse source" in project.cli("dispatch").output


def test_status_tells_of_nodes_and_overdue_sources(project, paper_nodes, server):
    up, down = paper_nodes
    set_up(project, paper_nodes, server)
    project.crawl()
    project.clock.advance("2h")
    down.__exit__()
    handed(project)
    said = project.cli("status").stdout
    assert "Overdue: 1 source." in said
    assert f"Node {up.origin}: up, 0 jobs running, 1 queued, 1 source in hand" in said
    assert f"Node {down.origin}: down (the connection was refused)" in said
    assert [(s["source"], s["overdue"]) for s in project.json("status")] == [("c0", True)]


@pytest.mark.parametrize("command", ["deploy", "dispatch"])
def test_without_nodes_it_says_how_to_name_them(project, command):
    assert "Add [scrapyd]" in project.cli(command, code=2).output
