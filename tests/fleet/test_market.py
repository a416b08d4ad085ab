"""The market on PostgreSQL and a real Scrapyd node."""

import pytest

from tests.kit.market import MockMarket
from tests.kit.waiting import until

pytestmark = pytest.mark.posix


def test_a_node_reads_the_market_and_an_opening_is_told_once(pg_project, start_node, server, hook):
    project, node = pg_project, start_node({"JOBMONITOR_DATABASE": pg_project.database})
    market = MockMarket(project, server)
    project.configure(
        channels={"hook": hook.channel},
        alerts={"mine": {"title": ["backend"]}},
        scrapyd={"nodes": [node.url]},
    )
    for number in range(3):
        market.board(f"lever:b{number}", ("Baker", "Oslo"))
    node.await_up()
    project.cli("deploy")
    project.cli("dispatch")
    until(lambda: market.status()["lever"]["on_time"] == 3)
    assert market.status()["lever"]["requests"] == 3

    market.board("lever:b1", ("Backend Engineer", "Oslo"))
    project.clock.advance("8d")
    until(lambda: project.cli("dispatch") and project.alerts())
    assert project.alerts() == [("hook", "added", "2")]
