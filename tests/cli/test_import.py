import json

import pytest

from jobmonitor.store.sources import recording
from tests.kit.project import HOOK
from tests.shared import SHARED, needs_shared

TEA = {"id": "p1", "status": "ok", "name": "红茶", "price_minor": 100, "currency": "CNY"}
ROLE = {"id": "j1", "status": "ok", "title": "Cook", "url": "https://jobs.example/1"}


def snapshot(*results, **keys):
    ids = [result["id"] for result in results]
    return {"discovery_complete": True, "expected_ids": ids, "results": list(results)} | keys


def run_import(project, data, run_id, code=0, encoding="utf-8"):
    file = project.folder / "snapshot.json"
    file.write_text(data if isinstance(data, str) else json.dumps(data, indent=1), encoding)
    result = project.cli("import", file, "--run-id", run_id, code=code)
    return result.stderr if code else json.loads(result.stdout)


@needs_shared
def test_the_walkthrough_prints_its_reports_and_replays_them(any_project):
    steps = json.loads((SHARED / "snapshots/walkthrough.json").read_text("utf-8"))
    for step in steps + steps:
        assert run_import(any_project, step["snapshot"], step["run_id"]) == step["report"]
    assert len(any_project.json("runs")) == len(steps)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (snapshot(TEA | {"id": " "}), "blank"),
        (snapshot(TEA, expected_ids=["p1", "p1"]), "'p1' twice"),
        (snapshot(TEA, expected_ids=["p2"]), "not in expected_ids"),
        (snapshot(TEA, TEA, expected_ids=["p1"]), "'p1' twice"),
        (snapshot(TEA | {"status": "fine"}), "results.0.status"),
        (snapshot(TEA | {"price_minor": -1}), "price_minor"),
        (snapshot(TEA | {"price_minor": 1.5}), "price_minor"),
        (snapshot(TEA | {"price_minor": True}), "price_minor"),
        (snapshot(TEA | {"currency": "XYZ"}), "ISO 4217"),
        (snapshot(TEA | {"name": ""}), "name"),
        (snapshot(TEA | {"name": "\ud800"}), "name"),
        (snapshot(ROLE | {"url": "javascript:alert(1)"}), "url"),
        (snapshot(ROLE | {"salary": {"min_minor": "a lot"}}), "salary.min_minor"),
        (snapshot(), "empty_confirmed"),
        (snapshot(empty_confirmed="true"), "empty_confirmed"),
        (snapshot(TEA, discovery_complete="false"), "discovery_complete"),
        (snapshot(TEA, observed_at="yesterday"), "ISO 8601"),
        ("[1]", "JSON object"),
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=range(20),
)
def test_a_bad_snapshot_is_refused_and_nothing_is_written(project, data, said):
    assert said in run_import(project, data, "r1", code=2)
    assert project.json("runs") == []


def test_a_used_run_id_with_other_input_is_refused(project):
    run_import(project, snapshot(TEA), "r1")
    assert "already used" in run_import(project, snapshot(TEA | {"price_minor": 1}), "r1", code=2)
    assert run_import(project, snapshot(TEA), "r2")[0]["change"] == "unchanged"


def test_timed_snapshots_keep_their_order_and_the_confirmation_gap(project):
    def at(time, *results):
        return snapshot(*results, observed_at=f"2026-01-05T{time}:00Z")

    run_import(project, at("08:00", TEA, ROLE), "a")
    assert run_import(project, at("08:01", TEA), "b")[1]["change"] == "pending_delete"
    assert run_import(project, at("08:02", TEA), "c")[1]["change"] == "still_absent"
    assert "before the last one" in run_import(project, at("07:00", TEA), "d", code=2)
    assert run_import(project, at("08:11", TEA), "e")[1]["change"] == "deleted"


def test_an_imported_posting_alerts_and_other_keys_are_not_compared(project):
    project.configure(channels={"hook": HOOK})
    run_import(project, snapshot(TEA), "a")
    report = run_import(project, snapshot(TEA | {"views": 7}, ROLE), "b")
    assert [line["change"] for line in report] == ["unchanged", "added"]
    assert project.alerts() == [("hook", "added", "j1")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_snapshot_saved_on_windows_opens(project, encoding):
    text = json.dumps(snapshot(TEA), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert run_import(project, text, "a", encoding=encoding)[0]["after"]["name"] == "红茶"


def test_a_snapshot_is_planned_again_if_another_came_while_it_was_matched(project, monkeypatch):
    match_steps, others = recording.match_steps, [snapshot(ROLE)]

    def interrupted(*arguments):
        if others:  # It could not write if the matching held the database.
            run_import(project, others.pop(), "first")
        return match_steps(*arguments)

    monkeypatch.setattr(recording, "match_steps", interrupted)
    (line,) = run_import(project, snapshot(ROLE | {"title": "Chef"}), "second")
    assert (line["change"], line["before"]["title"]) == ("modified", "Cook")
