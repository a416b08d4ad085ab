"""Real daemons: PostgreSQL, and Scrapyd nodes on which only the egg holds our code."""

import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from sqlalchemy import select

from jobmonitor.store import schema
from jobmonitor.store.maintenance import versioning
from jobmonitor.store.sources import fleet
from jobmonitor.testing.server import Server
from tests.kit.board import Board
from tests.kit.scrapyd import bare_environment
from tests.kit.waiting import Hold, until

CHECKOUT = Path(__file__).parents[2]
PASSWORD = "nöde-pass-41"
HOOK_SECRET = "hook-secret-42"
BOARD_TOKEN = "board-token-43"

pytestmark = pytest.mark.posix  # The nodes are made of links, and killed by process group.

OWN_SPIDER = """
from jobmonitor.spiders.boards.greenhouse import GreenhouseSpider
from naming import NAME

class Mine(GreenhouseSpider):
    name = NAME
"""


def every_row(store):
    with store.read() as conn:
        return repr([conn.execute(select(table)).all() for table in schema.metadata.sorted_tables])


def test_forty_sources_alert_once_each_though_a_node_dies(
    pg_project, start_node, stack, hook, monkeypatch
):
    project = pg_project
    monkeypatch.setenv("BOARD_TOKEN", BOARD_TOKEN)
    env = {"JOBMONITOR_DATABASE": project.database, "BOARD_TOKEN": BOARD_TOKEN}
    doomed, survivor = start_node(env), start_node(env, login=("ops", PASSWORD))
    servers = [stack.enter_context(Server()) for _ in range(4)]
    boards = [Board(servers[at % 4], 3, f"c{at}") for at in range(40)]
    sources = {board.name: board.greenhouse() for board in boards}
    sources["c0"] |= {"options": {"token": "${BOARD_TOKEN}"}}
    project.configure(
        sources=sources,
        channels={"hook": hook.channel | {"secret": HOOK_SECRET}},
        alerts={"grown-ups": {"not_title": ["intern"]}},
        scrapyd={"nodes": [doomed.url, survivor.url], "username": "ops", "password": PASSWORD},
    )
    doomed.await_up(), survivor.await_up()
    said = project.cli("deploy").output
    assert "Warning" not in said
    assert "needs JOBMONITOR_DATABASE, BOARD_TOKEN." in said

    said += project.cli("dispatch").output
    assert said.count("20 greenhouse sources in job") == 2
    doomed.await_idle(), survivor.await_idle()
    baseline = project.json("runs")
    assert [(run["outcome"], run["baseline"]) for run in baseline] == [("complete", True)] * 40
    assert Counter(run["node"] for run in baseline) == {doomed.url: 20, survivor.url: 20}
    assert {run["job_id"] for run in baseline} == {
        job for node in (doomed, survivor) for job in node.api.survey().finished
    }
    # Only code that was imported from the egg knows this version.
    (version,) = doomed.api.call("listversions")["versions"]
    assert {run["code_version"] for run in baseline} == {version}
    assert project.cli("dispatch").output == "No source is due.\n"

    hold = Hold()
    for at, board in enumerate(boards):
        board.open(4, 5)
        board.jobs[5]["title"] = "Intern"
        if at % 8 < 4 and at < 32:
            board.faults["api"] = hold
    project.configure(defaults={"timeout": "2m"})  # An edit makes every source due.
    project.cli("dispatch")
    until(lambda: hold.came == 16 and len(fleet.handed_out(project.store)[0]) == 16, doomed.logs)
    lost = next(job.left for job in fleet.open_jobs(project.store) if job.node == doomed.url)
    doomed.kill()
    hold.release()
    survivor.await_idle()
    assert 0 < lost == 40 - len(project.alerts())

    said += project.cli("dispatch").output
    assert f"{doomed.url} is passed over: the connection was refused" in said
    assert f"{lost} of its sources are due again" in said
    assert f"{survivor.url}: {lost} greenhouse sources in job" in said
    survivor.await_idle()
    assert len(project.json("runs")) == 80
    project.clock.now = time.time()
    project.cli("send")
    told = Counter((alert["source"], alert["posting"]["id"]) for alert in hook.alerts)
    assert told == {(board.name, "4"): 1 for board in boards}

    said += project.cli("status").output
    assert f"Node {doomed.url}: down" in said
    assert f"Node {survivor.url}: up" in said
    written = said + every_row(project.store) + survivor.logs()
    for secret in (PASSWORD, HOOK_SECRET, BOARD_TOKEN, hook.url):
        assert secret not in written


def test_deploy_ships_own_spiders_and_checks_each_node(project, start_node, server):
    node = start_node({"JOBMONITOR_DATABASE": project.database})
    # An installed package: the code, with no setup.py or pyproject.toml near it.
    installed = project.folder / "site"
    shutil.copytree(CHECKOUT / "jobmonitor", installed / "jobmonitor")
    (project.folder / "naming.py").write_text("NAME = 'mine'")
    (project.folder / "own_spiders.py").write_text(OWN_SPIDER)
    boards = [Board(server, 2, f"c{at}") for at in range(6)]
    asked = []
    for board in boards:
        board.faults["api"] = lambda body: asked.append(time.monotonic()) or body
    spiders = ["mine", "greenhouse"] * 3
    project.configure(
        spider_modules=["own_spiders"],
        sources={
            b.name: b.greenhouse(spider=spider, delay="0.3s", permission="ours")
            for b, spider in zip(boards, spiders, strict=True)
        },
        scrapyd={"nodes": [node.url]},
    )

    def deploy(code=0):
        return project.spawn("deploy", code=code, env={"PYTHONPATH": str(installed)})

    node.await_up()
    assert "Warning" not in deploy().stderr
    project.cli("dispatch")
    node.await_idle()
    runs = project.json("runs")
    assert [run["outcome"] for run in runs] == ["complete"] * 6, node.logs()
    assert len({run["job_id"] for run in runs}) == 2
    # Two processes shared the host. A request may be seen late, but then the next is not early.
    assert all(last - first > 0.3 for first, last in pairwise(asked[::2]))
    good = node.api.call("listversions")["versions"]

    (project.folder / "naming.py").write_text("import only_here\nNAME = 'mine'")
    (installed / "only_here.py").touch()
    failure = deploy(code=2).stderr
    assert "No module named 'only_here'" in failure
    assert node.api.call("listversions")["versions"] == good

    (node.python.packages / "installed.pth").write_text(str(installed))
    assert "an installed copy of jobmonitor shadows the egg" in deploy().stderr


OWN_SETTINGS = """
USER_AGENT = "our own agent"
ITEM_PIPELINES = {"own_filters.Renaming": 300}
SPIDER_MODULES = ["read_by_scrapy_crawl_alone"]
"""
OWN_FILTERS = """
from jobmonitor.items import DetailItem
from wording import TITLE

class Renaming:
    def process_item(self, item):
        if isinstance(item, DetailItem):
            item.title = TITLE
        return item
"""


def test_a_node_runs_under_the_projects_own_scrapy_settings(project, start_node, server):
    node = start_node({"JOBMONITOR_DATABASE": project.database})
    (project.folder / "scrapy.cfg").write_text("[settings]\ndefault = own_settings\n")
    (project.folder / "own_settings.py").write_text(OWN_SETTINGS)
    (project.folder / "own_filters.py").write_text(OWN_FILTERS)
    project.configure(
        sources={"acme": Board(server, 2).greenhouse()}, scrapyd={"nodes": [node.url]}
    )
    node.await_up()
    by_scrapy_cfg = {"SCRAPY_SETTINGS_MODULE": ""}
    refusal = project.spawn("deploy", code=2, env=by_scrapy_cfg).stderr
    assert 'Cannot load "own_filters.Renaming"' in refusal

    (project.folder / "wording.py").write_text("TITLE = 'Renamed'")
    project.spawn("deploy", env=by_scrapy_cfg)
    project.cli("dispatch")
    node.await_idle()
    assert [job["title"] for job in project.json("jobs")] == ["Renamed"] * 2, node.logs()
    assert "our own agent" in node.logs()


def test_plain_scrapyd_deploy_and_schedule_work_on_sqlite(project, start_node, server, hook):
    node = start_node({"JOBMONITOR_CONFIG": str(project.path)})
    board = Board(server)
    project.configure(sources={"acme": board.greenhouse()}, channels={"hook": hook.channel})
    checkout = project.folder / "checkout"
    shutil.copytree(CHECKOUT / "jobmonitor", checkout / "jobmonitor")
    for name in ("setup.py", "pyproject.toml", "README.md", "scrapy.cfg"):
        text = (CHECKOUT / name).read_text()
        (checkout / name).write_text(text.replace("http://127.0.0.1:6800", node.url))
    node.await_up()
    done = subprocess.run(
        [sys.executable, "-m", "scrapyd_client.deploy", "--version", "7"],
        cwd=checkout,
        capture_output=True,
        text=True,
    )
    assert '"status": "ok"' in done.stdout, done.stdout + done.stderr

    job = node.api.call("schedule", post=True, spider="greenhouse", source="acme")["jobid"]
    node.await_idle()
    (run,) = project.json("runs")
    assert (run["outcome"], run["job_id"], run["code_version"]) == ("complete", job, "7")
    assert run["node"]

    egg = node.folder / "eggs" / "jobmonitor" / "7.egg"
    script = (
        "from jobmonitor.store.maintenance import migrations, versioning\n"
        "migrations.STEPS.append(lambda op: op.create_index('ix_new', 'runs', ['node']))\n"
        "from jobmonitor.delivery.mail import _template\n"
        "from jobmonitor.store import open_store\n"
        f"print(versioning.upgrade(open_store({project.database!r})), migrations.__file__)\n"
        "_template()"
    )
    zipped = subprocess.run(
        [node.python.program, "-P", "-c", script],
        env=bare_environment(PYTHONPATH=str(egg)),
        capture_output=True,
        text=True,
    )
    expected = (
        f"{versioning.current_version() + 1} {egg}/jobmonitor/store/maintenance/migrations.py\n"
    )
    assert (zipped.stdout, zipped.stderr) == (expected, "")
