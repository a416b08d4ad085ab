"""The database grows with what changed, and not with how often we looked."""

import random

import pytest
from sqlalchemy import insert, select

from jobmonitor.core.times import DAY, HOUR, MINUTE
from jobmonitor.store.maintenance import pruning
from jobmonitor.store.postings import history, lives
from jobmonitor.store.schema import evidence, runs
from tests.cli.test_import import TEA, run_import, snapshot
from tests.kit.board import Board
from tests.kit.project import job

POSTINGS = {"1": job(1)}


def test_folding_changes_no_count_chart_or_gap(any_project):
    project, store = any_project, any_project.store
    project.observe("acme", POSTINGS)
    start = project.clock()
    for reasons, pause in (((), 0), (["timeout"], 0), ((), 0), ((), 3 * DAY), ((), 5 * HOUR)):
        project.clock.advance(pause)
        for _ in range(5):
            project.clock.advance("15m")
            project.observe("acme", POSTINGS, reasons)
    project.clock.advance("4d")
    project.observe("acme", POSTINGS)

    def seen():
        points = history.points_since(store, "acme", start)
        gaps = [lives.find_gaps(store, since, 2 * DAY) for since in (start, start + 4 * DAY)]
        return points, history.latest_points(store, ["acme"], 8), gaps

    before = seen()
    assert (
        "Would fold 20 quiet runs" in project.cli("prune", "--dry-run", "--older-than", "1d").stdout
    )
    assert len(project.json("runs")) == 27
    pruning.prune_if_due(store)
    assert [run["repeats"] for run in project.json("runs")] == [1, 5, 5, 5, 5, 5, 1]
    assert seen() == before
    assert project.cli("export", "runs", "--format", "csv").stdout.count(",5,") == 5


def test_a_pause_after_a_lone_quiet_run_stays_a_gap(project):
    start = project.clock()
    for key, wait in enumerate(("0s", "15m", "15m", "15m", "8h", "15m", "4d")):
        project.clock.advance(wait)
        project.observe("acme", {str(n): job(n) for n in range(min(key, 2) + 1)})
    gaps = lives.find_gaps(project.store, start, HOUR)
    pruning.prune_if_due(project.store)
    assert (len(gaps["acme"]), lives.find_gaps(project.store, start, HOUR)) == (2, gaps)


def test_a_page_that_keeps_failing_is_one_change_and_folds(project):
    project.observe("acme", POSTINGS)
    for _ in range(5):
        project.clock.advance("15m")
        project.observe("acme", POSTINGS | {"2": None})
    project.clock.advance("4d")
    project.observe("acme", POSTINGS)
    pruning.prune_if_due(project.store)
    assert [run["repeats"] for run in project.json("runs")] == [1, 5, 1]
    assert [change["change"] for change in project.json("changes")] == ["added", "fetch_failed"]


def test_run_folds_by_itself(project, server):
    project.configure(sources={"acme": Board(server).greenhouse()})
    for _ in range(4):
        project.look()
    project.clock.advance("4d")
    project.cli("run")
    assert [run["repeats"] for run in project.json("runs")] == [1, 3, 1]


def test_an_imports_run_is_never_folded(project):
    for number in range(4):
        project.clock.advance("1h")
        run_import(project, snapshot(TEA), f"r{number}")
    project.clock.advance("60d")
    pruning.prune_if_due(project.store)
    assert [run["run_id"] for run in project.json("runs")] == ["r0", "r1", "r2", "r3"]


@pytest.mark.slow
@pytest.mark.parametrize("days", [120, pytest.param(365, marks=pytest.mark.repeat)])
def test_quiet_months_take_little_room(project, days):
    """Each page has a new token in it, so no two runs share their evidence."""
    for _ in range(2):
        project.observe("acme", POSTINGS)
    store, rng = project.store, random.Random(1)

    def size():
        with store.read() as conn:
            pages, each = (
                conn.exec_driver_sql(f"PRAGMA page_{n}").scalar() for n in ("count", "size")
            )
        return pages * each

    with store.read() as conn:
        quiet = dict(conn.execute(select(runs).order_by(runs.c.id.desc())).mappings().first())
    del quiet["id"]
    at_first = size()
    for _ in range(days):
        rows, end = [], project.clock() + DAY
        while project.clock() < end:
            project.clock.advance(15 * MINUTE * (1 - 0.1 * rng.random()))
            name, now = f"{rng.getrandbits(80):x}", project.clock()
            times = {"started_at": now, "finished_at": now}
            rows.append(quiet | times | {"run_id": name[:12], "evidence_digest": name})
        with store.write() as conn:
            conn.execute(insert(runs), rows)
            bodies = [{"digest": row["evidence_digest"], "body": "x" * 330} for row in rows]
            conn.execute(insert(evidence), bodies)
        pruning.prune_if_due(store)
    assert size() - at_first < 300_000
