import json
from pathlib import Path

import pytest

from jobmonitor.store import open_store
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import find_postings
from tests.kit.project import job


def seen(body_hash):
    page = {"url": "https://jobs.example/", "status": 200, "rows": 1, "body_hash": body_hash}
    return {"pages": [page], "end": "one page", "excerpt": None, "failed_details": {}}


def test_a_backup_holds_what_was_committed_while_a_writer_is_busy(project):
    project.observe("acme", {"1": job("1", title="Baker")})
    copy = project.folder / "copy.db"
    with project.store.write() as conn:
        conn.exec_driver_sql("UPDATE postings SET state = 'deleted'")
        assert "Copied the database" in project.cli("backup", copy).stdout
    assert [file.name for file in project.folder.glob("copy*")] == ["copy.db"]
    with open_store(str(copy)) as restored:
        (posting,) = find_postings(restored, PostingFilter("baker"))
    assert posting["state"] == "active"


@pytest.mark.posix
def test_a_backup_in_a_folder_is_named_for_the_time_and_as_private_as_the_database(project):
    project.observe("acme", {"1": job("1")})
    Path(project.database).chmod(0o600)
    project.cli("backup", project.folder)
    assert (project.folder / "jobmonitor-20260302-090000.db").stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_nothing_unasked(project):
    file = project.folder / "copy.db"
    assert "no database" in project.cli("backup", file, code=2).output
    project.observe("acme", {"1": job("1")})
    file.write_text("mine")
    assert "--force" in project.cli("backup", file, code=2).output
    assert file.read_text() == "mine"
    project.cli("backup", file, "--force")
    assert file.read_bytes().startswith(b"SQLite")
    assert "own config" in project.cli("backup", project.database, "--force", code=2).output
    assert "Cannot write" in project.cli("backup", f"{project.folder}/no/", code=2).output


def test_backup_points_postgresql_to_its_own_tool(project, postgres):
    project.configure(database=postgres.new_database())
    assert "pg_dump" in project.cli("backup", code=2).output


def test_prune_deletes_old_evidence_and_nothing_else(any_project, clock):
    project, board = any_project, {"1": job("1")}
    project.observe("idle", board, evidence=seen("current"))
    for body in ("old", "shared"):
        project.observe("acme", board, evidence=seen(body))
    clock.advance("40d")
    for body in ("shared", "new"):
        project.observe("acme", board, evidence=seen(body))
    kept = [project.json(command) for command in ("jobs", "changes", "status")]

    def bodies():
        found = [run["evidence"] for run in project.json("runs")]
        return [evidence and evidence["pages"][0]["body_hash"] for evidence in found]

    assert "Would delete 1 evidence record" in project.cli("prune", "--dry-run").stdout
    assert "no evidence older" in project.cli("prune", "--older-than", "41d").stdout
    assert bodies() == ["current", "old", "shared", "shared", "new"]
    assert "Deleted 1 evidence record" in project.cli("prune").stdout
    assert [project.json(command) for command in ("jobs", "changes", "status")] == kept
    assert project.observe("idle", board, evidence=seen("current"))["changes"]["added"] == 0
    assert bodies() == ["current", None, "shared", "shared", "new", "current"]


def test_an_imports_run_id_is_still_applied_once_after_a_prune(project, clock):
    def apply(title, run_id, code=0):
        result = {"id": "1", "status": "ok", "title": title, "url": "https://jobs.example/1"}
        snapshot = {"discovery_complete": True, "expected_ids": ["1"], "results": [result]}
        file = project.folder / "snapshot.json"
        file.write_text(json.dumps(snapshot))
        return project.cli("import", file, "--run-id", run_id, code=code).stdout

    report = apply("Baker", "first")
    apply("Brewer", "second")
    clock.advance("1d")
    project.cli("prune", "--older-than", "0s")
    assert apply("Baker", "first") == report
    apply("Butcher", "first", code=2)
    assert [posting["title"] for posting in project.json("jobs")] == ["Brewer"]
