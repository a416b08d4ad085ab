"""History, marks, orders, counts and facts, as commands and the dashboard ask for them."""

import pytest

import jobmonitor.facts
from jobmonitor.core.errors import UserError
from jobmonitor.core.postings.content import Salary
from jobmonitor.core.times import iso
from jobmonitor.services.queries import JobQuery
from jobmonitor.services.rules import check_places
from jobmonitor.store import key_values, open_store
from jobmonitor.store.postings import derived
from jobmonitor.store.postings.marks import set_mark
from jobmonitor.web.app import create_app
from tests.kit.board import Board
from tests.kit.project import HOOK, job

BOARD = {
    "a": job("a", title="Senior Weaver", locations=("Porto",), department="Looms"),
    "b": job("b", title="baker", locations=("Köln",), salary=Salary(1, 9_000_000, "EUR", "year")),
    "c": job("c", title="Cook", workplace="remote", salary=Salary(1, 1_000, "USD", "hour")),
}


def ids(project, *args):
    return "".join(posting["id"] for posting in project.json("jobs", *args))


def query(project, **filters):
    return JobQuery(project.workspace, filters)


def test_flags_search_and_orders(any_project):
    any_project.observe("acme", BOARD)
    assert ids(any_project, "--location", "germany", "--remote-from", "DE") == "cb"
    assert ids(any_project, "looms") == "a"
    assert ids(any_project, "-remote") == "ba"
    assert ids(any_project, "porto", "-weav*") == ""
    assert ids(any_project, "--order", "pay") == "bca"
    assert ids(any_project, "--order", "title") == "bca"
    assert '"senior"' in any_project.cli("jobs", "--level", "senoir", code=2).stderr
    assert '"Berlin' in any_project.cli("jobs", "--location", "Berlinn").stderr


def test_as_of_and_the_feed_follow_closings_and_reopenings(any_project, clock):
    project, moments = any_project, [clock() - 1]
    for listed in ("ab", "ac", "ac", "abc"):
        project.observe("acme", {key: BOARD[key] for key in listed})
        moments.append(clock() + 1)
        if len(moments) == 4:
            (closed,) = project.json("jobs", "--state", "deleted")
            assert closed["closed_at"] == iso(clock())
        clock.advance("1d")
    then = ["".join(sorted(ids(project, "--as-of", iso(moment)))) for moment in moments]
    assert then == ["", "ab", "abc", "ac", "abc"]
    baseline = {posting["id"]: posting["baseline"] for posting in project.json("jobs")}
    assert baseline == {"a": True, "b": True, "c": False}

    client = create_app(project.workspace).test_client()
    feed = client.get("/feed.atom").text
    assert feed.index("baker") < feed.index("Cook")
    assert f"<published>{iso(moments[-1] - 1)}" in feed
    assert "baker" not in client.get("/feed.atom?remote_from=DE").text
    assert len(client.get("/api/jobs?location=pt&location=de&require=location").json["items"]) == 2
    assert client.get("/api/jobs?max_years=lots").status_code == 400


def test_marks(any_project):
    any_project.observe("acme", BOARD)
    assert set_mark(any_project.store, "acme", "a", "applied", "Rang them")
    assert set_mark(any_project.store, "acme", "b", "hidden")
    assert not set_mark(any_project.store, "acme", "z", "saved")
    (applied,) = any_project.json("jobs", "--mark", "applied")
    assert (applied["id"], applied["mark"], applied["note"]) == ("a", "applied", "Rang them")
    assert (ids(any_project), ids(any_project, "--mark", "hidden")) == ("ca", "b")
    set_mark(any_project.store, "acme", "b", None)
    assert ids(any_project) == "cba"


def test_counts_facets_and_reasons(any_project):
    any_project.configure(sources={"acme": {"spider": "lever", "board": "acme", "tags": "top"}})
    any_project.observe("acme", BOARD)
    assert query(any_project).count() == (3, False)
    assert query(any_project).count(most=2) == (2, True)
    europe = query(any_project, location="europe")
    assert europe.count() == (2, False)
    counts = europe.facets().counts
    assert (counts["country"], counts["tags"]) == (
        [("country:DE", 1), ("country:PT", 1)],
        [("top", 2)],
    )
    assert counts["level"] == [("senior", 1), ("unstated", 1)]
    assert [europe.why("acme", key)[0].matches for key in "abc"] == [True, True, False]


def test_newer_readers_derive_facts_again_without_an_alert(any_project, monkeypatch, caplog):
    any_project.configure(channels={"hook": HOOK})
    any_project.observe("acme", BOARD)
    key_values.put(any_project.store, "looked", 1.5)
    before = any_project.json("jobs")
    monkeypatch.setattr(jobmonitor.facts, "VERSION", jobmonitor.facts.VERSION + 1)
    monkeypatch.setattr(derived, "_AT_ONCE", 2)
    for _ in range(2):
        open_store(any_project.database).close()
    assert caplog.text.count("Reading the facts of 3 stored postings") == 1
    assert "Read 3 of 3" in caplog.text
    assert any_project.json("jobs") == before
    assert ids(any_project, "--level", "senior") == "a"
    assert key_values.get(any_project.store, "looked") == 1.5
    assert not any_project.alerts()


def test_an_unknown_home_is_refused_before_a_round(project):
    project.configure(alerts={"mine": {"remote_from": "Germany"}})
    check_places(project.config, project.store)
    project.configure(alerts={"mine": {"remote_from": "Germny"}})
    with pytest.raises(UserError, match=r'alerts\.mine\.remote_from.*did you mean "Germany"'):
        check_places(project.config, project.store)
    project.configure(sources={"acme": {"spider": "lever", "board": "acme", "paused": True}})
    assert 'did you mean "Germany"' in project.cli("run", code=2).stderr


def test_a_round_with_nothing_new_reads_no_places(project, server, hook):
    rule = {"location": "Portugal", "near": "Berlin 50km", "remote_from": "DE"}
    project.configure(
        sources={"acme": Board(server).greenhouse()},
        channels={"hook": hook.channel},
        alerts={"mine": rule},
    )
    project.cli("run")
    imports = project.spawn("run", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "jobmonitor.store" in imports
    assert "jobmonitor.facts.gazetteer" not in imports
