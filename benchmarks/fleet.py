"""Sources a minute on one Scrapyd node, and what a large fleet costs its dispatcher.

    python -m benchmarks.fleet [--sources 1000] [--postings 20]
    python -m benchmarks.fleet --dispatcher 100000

A real PostgreSQL, a real Scrapyd and the boards all run on this machine. The boards answer at once
and `delay` is 0, so this is the ceiling that CPU sets. A round is timed from `dispatch` until the
node is idle. The large fleet is dispatched to a stand-in node that accepts jobs and runs none.
"""

import argparse
import json
import os
import resource
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from jobmonitor.config import load_config
from jobmonitor.fleet.dispatch import dispatch
from jobmonitor.store import open_store
from jobmonitor.store.sources.health import find_runs
from jobmonitor.testing.server import Answer, Server
from tests.kit.board import Board
from tests.kit.postgres import Postgres
from tests.kit.project import Project
from tests.kit.scrapyd import Scrapyd

DESCRIPTION = "We build tools that people rely on, and look for someone to help with that. " * 25


@contextmanager
def timed(what: str, sources: int = 0) -> Iterator[None]:
    start = time.perf_counter()
    yield
    took = time.perf_counter() - start
    rate = f"{sources / took * 60:9,.0f} sources a minute" if sources else ""
    print(f"{what:<44}{took:6.1f} s{rate}", flush=True)


def one_node(folder: Path, postgres: Postgres, sources: int, postings: int) -> None:
    with ExitStack() as stack:
        project = stack.enter_context(closing(Project(folder, time.time, postgres.new_database())))
        env = {"JOBMONITOR_DATABASE": project.database}
        node = stack.enter_context(Scrapyd(folder, env, max_proc=os.cpu_count()))
        servers = [stack.enter_context(Server()) for _ in range(8)]
        boards = [Board(servers[at % 8], postings, f"c{at}") for at in range(sources)]
        for board in boards:
            for job in board.jobs.values():
                job["text"] = DESCRIPTION
        project.configure(
            defaults={"interval": "0s"},
            sources={board.name: board.greenhouse() for board in boards},
            channels={"hook": {"type": "webhook", "url": servers[0].origin}},
            scrapyd={"nodes": [node.url]},
        )
        node.await_up()
        project.cli("deploy")
        config = project.config
        for rounds, what in enumerate(("first run", "nothing changed", "one new posting each"), 1):
            for board in boards:
                board.open(*[postings + 1] * (rounds == 3))
                body = json.dumps(board.api()).encode()
                answer = Answer(body, headers={"Content-Type": "application/json"})
                board.server.routes[f"/v1/boards/{board.name}/jobs"] = answer
            with timed(f"{sources:,} sources: {what}", sources):
                dispatch(config, project.store)
                while (seen := node.api.survey()).pending or seen.running or seen.error:
                    time.sleep(0.2)
        outcomes = [run["outcome"] for run in find_runs(project.store)]
        assert outcomes == ["complete"] * 3 * sources, node.logs()
        assert len(project.alerts()) == sources


def large_fleet(folder: Path, postgres: Postgres, sources: int) -> None:
    with Server() as node, open_store(database := postgres.new_database()) as store:
        node.fallback = lambda _: {"status": "ok"}
        lines = [f'database = "{database}"', f'scrapyd.nodes = ["{node.origin}"]', "[sources]"]
        lines += [
            f'c{at} = {{spider = "greenhouse", board = "c", origin = "https://c{at}.example"}}'
            for at in range(sources)
        ]
        path = folder / "large.toml"
        path.write_text("\n".join(lines))
        with timed(f"{sources:,} sources: reading the config"):
            config = load_config(path)
        with timed(f"{sources:,} sources: dispatching them all"):
            report = dispatch(config, store)
        assert sum(job.sources for job in report.jobs) == sources
        queued = [{"id": job.job_id} for job in report.jobs]
        node.routes["/listjobs.json"] = {"status": "ok", "pending": queued}
        with timed(f"{sources:,} sources: finding none to hand out"):
            assert not dispatch(config, store).jobs
    print(f"Peak memory here: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=int, default=1_000)
    parser.add_argument("--postings", type=int, default=20)
    parser.add_argument("--dispatcher", type=int, metavar="SOURCES")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres:
        if options.dispatcher:
            large_fleet(Path(folder), postgres, options.dispatcher)
        else:
            one_node(Path(folder), postgres, options.sources, options.postings)


if __name__ == "__main__":
    main()
