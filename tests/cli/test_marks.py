"""`mark`, and what a mark does to alerts."""

import pytest

from jobmonitor.core.postings.content import Salary
from jobmonitor.store import open_store
from jobmonitor.store.postings.filters import PostingFilter
from jobmonitor.store.postings.lists import find_postings
from tests.kit.project import HOOK, job

OTHER = {"z": job("z")}


def paid(euros, **fields):
    return job("a", salary=Salary(euros * 100, euros * 100, "EUR", "year"), **fields)


def look(project, postings, times=1, source="acme"):
    for _ in range(times):
        project.clock.advance("30m")
        project.observe(source, postings)


def marks(project):
    found = project.json("jobs", "--state", "all")
    return {f"{p['source']}:{p['id']}": p["mark"] for p in found if p["mark"]}


def test_a_posting_is_named_by_link_or_id_and_keeps_its_note_through_the_stages(project):
    key = "https://x.example/1"
    look(project, {key: job("a")}, source="greenhouse:acme")
    project.cli("mark", "https://jobs.example/a?utm_source=x", "saved", "--note", "Ask Ann")
    (posting,) = project.json("mark", f"greenhouse:acme:{key}", "Applied")
    assert (posting["mark"], posting["note"]) == ("applied", "Ask Ann")
    page = f"http://127.0.0.1:8765/posting?source=greenhouse:acme&id={key}"
    assert project.json("mark", page, "offered", "--note", "")[0]["note"] is None
    assert "Cleared" in project.cli("mark", page, "none").stdout
    assert marks(project) == {}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["acme:nothing", "saved"], "No stored posting"),
        (["https://jobs.example/nothing", "saved"], "No stored posting"),
        (["https://jobs.example/all", "saved"], "acme:a (Engineer a); acme:b"),
        (["acme:a", "liked"], "'interviewing'"),
        (["acme:a"], "or a --note"),
        (["acme:a", "saved", "--note", "x" * 2_001], "shorten it to 2,000"),
    ],
)
def test_a_mark_that_cannot_be_made_says_why(project, words, said):
    look(project, {key: job(key, url="https://jobs.example/all") for key in "ab"})
    assert said in project.cli("mark", *words, code=2).stderr
    assert marks(project) == {}


def test_a_followed_job_tells_of_pay_closing_and_reopening_whatever_the_rules(any_project):
    quiet = HOOK | {"health": False}
    rule = {"title": "plumber", "digest": "08:00"}
    any_project.configure(channels={"mine": HOOK, "public": quiet}, alerts={"pipes": rule})
    look(any_project, {"a": paid(70_000), "b": job("b")} | OTHER)
    any_project.cli("mark", "acme:a", "applied")
    any_project.cli("mark", "acme:b", "rejected")
    look(any_project, {"a": paid(70_000, description="Reworded."), "b": job("b")} | OTHER)
    look(any_project, OTHER)
    assert any_project.alerts() == []
    look(any_project, {"a": paid(80_000)} | OTHER)
    look(any_project, OTHER, times=3)
    look(any_project, {"a": paid(80_000)} | OTHER)
    kinds = ("modified", "deleted", "restored")
    assert any_project.alerts() == [("mine", kind, "a") for kind in kinds]


def test_pay_in_the_text_counts_and_a_rule_that_also_tells_makes_no_second_alert(project, hook):
    rule = {"on": ["modified"], "digest": "08:00"}
    channel = {"type": "webhook", "url": hook.url, "health": False}
    project.configure(channels={"hook": channel}, alerts={"edits": rule})
    look(project, {"a": job("a", description="Salary: 70,000 - 80,000 EUR per year.")})
    project.cli("mark", "acme:a", "saved")
    look(project, {"a": job("a", description="Salary: 75,000 - 85,000 EUR per year.")})
    project.cli("send")
    assert [(a["kind"], a["status"]) for a in project.json("outbox")] == [("modified", "sent")]


def test_a_hidden_job_its_reposts_and_its_twins_alert_no_more(project):
    everything = {"on": ["added", "restored", "modified", "deleted"]}
    project.configure(channels={"hook": HOOK}, alerts={"all": everything})
    same = {"title": "Baker", "description": "Bake bread at dawn."}
    look(project, OTHER)
    look(project, {"y": job("y")}, source="board")
    look(project, {"a": job("a", **same)} | OTHER)
    project.cli("mark", "acme:a", "hidden")
    look(project, {"y": job("y"), "twin": job("a", **same)}, source="board")
    for key in "bca":
        look(project, {key: job(key, **same)} | OTHER, times=2)
    assert [(a["title"], a["status"]) for a in project.json("outbox")] == [("Baker", "dropped")]
    assert set(marks(project)) == {"acme:a", "acme:b", "acme:c", "board:twin"}
    project.cli("mark", "acme:a", "none")
    assert marks(project) == {}
    project.cli("mark", "acme:b", "hidden")
    assert set(marks(project)) == {"acme:a", "acme:b", "acme:c", "board:twin"}


def test_marks_are_in_backups_copies_and_exports(project, postgres):
    look(project, {"a": job("a")})
    project.cli("mark", "acme:a", "applied", "--note", "Rang them")
    backup, copy = project.folder / "backup.db", postgres.new_database()
    project.cli("backup", backup)
    project.cli("db", "copy", copy)
    for path in (backup, copy):
        with open_store(str(path), project.clock) as store:
            (posting,) = find_postings(store, PostingFilter(marks=("applied",)))
        assert posting["note"] == "Rang them"
    assert "Rang them" in project.cli("export", "--format", "jsonl").stdout
