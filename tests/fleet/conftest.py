import time
from contextlib import ExitStack
from urllib.parse import parse_qsl

import pytest

from jobmonitor.testing.server import Server
from tests.kit.clock import Clock
from tests.kit.project import Project
from tests.kit.scrapyd import Scrapyd


@pytest.fixture
def clock():
    """Other processes use the real clock, so this one starts at the real time."""
    made = Clock()
    made.now = time.time()
    return made


@pytest.fixture
def pg_project(tmp_path, clock, postgres):
    made = Project(tmp_path, clock, postgres.new_database())
    yield made
    made.close()


@pytest.fixture
def stack():
    with ExitStack() as made:
        yield made


@pytest.fixture(params=["forked", pytest.param("ordinary", marks=pytest.mark.repeat)])
def start_node(request, tmp_path_factory, stack, stand_ins):
    """In the repeat, a node starts its jobs as it does for users."""
    pytest.importorskip("scrapyd")
    stand_ins = stand_ins if request.param == "forked" else None
    return lambda env, **options: stack.enter_context(
        Scrapyd(tmp_path_factory.mktemp("node"), env, stand_ins=stand_ins, **options)
    )


class PaperNode(Server):
    """Answers as Scrapyd does, and starts nothing. A test moves `jobs` on by hand."""

    def __init__(self):
        super().__init__()
        self.jobs, self.orders = {}, []
        self.routes["/schedule.json"] = self._schedule
        self.routes["/listjobs.json"] = lambda _: {
            "status": "ok",
            **{
                state: [{"id": job} for job, now in self.jobs.items() if now == state]
                for state in ("pending", "running", "finished")
            },
        }

    def _schedule(self, asked):
        order = dict(parse_qsl(asked.body.decode()))
        self.orders.append(order)
        self.jobs[order["jobid"]] = "pending"
        return {"status": "ok"}


@pytest.fixture
def paper_nodes(stack):
    return [stack.enter_context(PaperNode()) for _ in range(2)]
