"""Sources that are renamed, removed and put back, and those whose secrets change."""

import json

import pytest
import tomlkit
from sqlalchemy import update

from jobmonitor.config.scopes import scope_of
from jobmonitor.store.schema import sources
from tests.health.kit import DEGRADED, healths, heard, run, status, watch
from tests.kit.board import Board
from tests.kit.project import job


def listed(project):
    return {row["source"] for row in project.json("jobs")}


def test_history_follows_a_renamed_source(project, board, hook):
    watch(project, hook, old=board.greenhouse())
    run(project)
    board.close(1)
    run(project)
    run(project)
    heard(hook)
    watch(project, hook, new=board.greenhouse())
    board.open(1, 7)
    run(project)
    assert sorted(heard(hook)) == [("added", "Engineer 7"), ("restored", "Engineer 1")]
    assert (healths(project), listed(project)) == ({"new": "healthy"}, {"new"})


def test_two_sources_may_swap_names(project, server, board, hook):
    other = Board(server, count=2, name="other")
    watch(project, hook, a=board.greenhouse(), b=other.greenhouse())
    run(project)
    watch(project, hook, b=board.greenhouse(), a=other.greenhouse())
    other.open(3)
    run(project)
    assert [(alert["source"], alert["kind"]) for alert in hook.alerts] == [("a", "added")]


def test_a_second_name_for_a_board_takes_nothing_from_the_first(project, board, hook):
    watch(project, hook, a=board.greenhouse())
    run(project)
    watch(project, hook, a=board.greenhouse(), b=board.greenhouse())
    assert {each["source"]: each["baseline"] for each in run(project)} == {"a": False, "b": True}
    watch(project, hook, b=board.greenhouse())
    assert healths(project) == {"a": "removed", "b": "healthy"}


def test_a_removed_source_is_set_aside_and_can_come_back(project, server, board, hook):
    other = Board(server, name="other")
    watch(project, hook, acme=board.greenhouse(), other=other.greenhouse())
    run(project)
    watch(project, hook, other=other.greenhouse())
    assert listed(project) == {"other"}
    found = status(project)["acme"]
    assert (found["health"], found["watched"], found["open"]) == ("removed", False, 0)
    assert not project.json("jobs", "--state", "deleted")
    board.open(7)
    watch(project, hook, acme=board.greenhouse(), other=other.greenhouse())
    run(project)
    assert heard(hook) == [("added", "Engineer 7")]
    assert listed(project) == {"acme", "other"}


def test_another_config_and_sources_of_no_config_are_left_alone(project, server, board, hook):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    project.observe("imported", {"1": job(1)})
    first, project.path = project.path, project.folder / "second.toml"
    project.path.write_text(
        tomlkit.dumps(project.tables | {"sources": {"twin": board.greenhouse()}}), encoding="utf-8"
    )
    run(project, after="3d")
    project.path = first
    run(project, after="3d")
    assert listed(project) == {"acme", "imported", "twin"}


def test_a_one_off_crawl_removes_nothing_and_is_not_removed(project, server, board, hook):
    Board(server, name="other")
    watch(project, hook, acme=board.greenhouse())
    run(project)
    words = ("-a", "board=other", "-a", f"origin={server.origin}")
    project.spawn("crawl", "greenhouse", *words, module="scrapy")
    assert listed(project) == {"acme", "greenhouse:other"}


def test_a_source_of_format_1_is_removed_once_nothing_crawls_it(project, board, hook):
    watch(project, hook, acme=board.greenhouse())
    run(project)
    with project.store.write() as conn:
        conn.execute(update(sources).values(watched_by=None))
    watch(project, hook)
    assert listed(project) == {"acme"}  # It may be another config's.
    project.clock.advance("2d")
    assert healths(project) == {"acme": "removed"}


@pytest.mark.parametrize("stored_by_the_release", [False, True])
def test_a_new_key_starts_no_baseline(project, board, hook, monkeypatch, stored_by_the_release):
    monkeypatch.setenv("KEY", "first-key")
    watch(project, hook, acme=board.site(url=board.site()["url"] + "?key=${KEY}"))
    run(project)
    if stored_by_the_release:
        scope = project.config.sources["acme"].scope
        with project.store.write() as conn:
            conn.execute(update(sources).values(scope=scope, watched_by=None))
    board.faults["page 1"] = lambda _: json.dumps({"error": "the key has expired"})
    run(project, code=DEGRADED)
    board.faults.clear()
    board.open(7, 8)
    monkeypatch.setenv("KEY", "second-key")
    run(project)
    assert heard(hook) == [("added", "Engineer 7"), ("added", "Engineer 8")]


JSON = {"spider": "json", "container": "jobs", "fields": {"id": "id", "title": "title"}}


@pytest.mark.parametrize(
    ("table", "same"),
    [
        (JSON | {"url": "https://a.example/${V}/jobs"}, True),
        (JSON | {"url": "https://me:${V}@a.example/jobs"}, True),
        (JSON | {"url": "https://a.example/jobs", "body": {"auth": {"key": "${V}"}}}, True),
        (JSON | {"url": "https://${V}.example/jobs"}, False),
        ({"spider": "greenhouse", "board": "${V}"}, False),
    ],
)
def test_which_variables_are_part_of_a_scope(project, monkeypatch, table, same):
    project.configure(sources={"acme": table})
    scopes = set()
    for value in ("first", "second"):
        monkeypatch.setenv("V", value)
        scopes.add(scope_of(project.config.sources["acme"], project.config))
    assert (len(scopes) == 1) is same


@pytest.mark.parametrize("in_one_edit", [False, True])
def test_history_and_marks_follow_the_board_and_never_its_name(
    project, server, board, hook, in_one_edit
):
    other = Board(server, count=2, name="other")
    other.jobs[1]["title"] = "Forklift Driver"
    watch(project, hook, acme=board.greenhouse())
    run(project)
    project.cli("mark", "acme:1", "applied", "--note", "Ask Ann")
    if not in_one_edit:
        project.cli("remove", "acme")
    watch(project, hook, acme=other.greenhouse())
    for _ in range(3):
        run(project)
    (applied,) = project.json("jobs", "--mark", "applied")
    assert (applied["source"], applied["title"]) == ("acme (removed)", "Engineer 1")
    assert (len(project.json("jobs")), project.json("jobs", "--state", "deleted")) == (2, [])
    board.open(7)
    watch(project, hook, acme=other.greenhouse(), first=board.greenhouse())
    run(project)
    assert heard(hook) == [("added", "Engineer 7")]
    assert [each["source"] for each in project.json("jobs", "--mark", "applied")] == ["first"]


def test_a_name_that_goes_back_to_its_first_board_takes_up_that_history(
    project, server, board, hook
):
    other = Board(server, count=2, name="other")
    for each in (board, other, board):
        watch(project, hook, acme=each.greenhouse())
        (last,) = run(project)
    assert (last["baseline"], last["open"]) == (False, 6)
    assert healths(project) == {"acme": "healthy", "acme (removed)": "removed"}
