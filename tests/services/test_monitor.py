"""The Python API, as a program uses it."""

import ast
import asyncio
import dataclasses
import json
import pickle
import signal
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

import jobmonitor
from jobmonitor.core.postings.content import PRODUCT_FIELDS, Salary
from jobmonitor.services.queries import JobQuery
from jobmonitor.services.results import Because
from jobmonitor.services.workspace import Workspace
from tests.kit.board import Board
from tests.kit.project import HOOK, job


@pytest.fixture
def board(project, server, hook):
    made = Board(server, count=2)
    project.configure(sources={"acme": made.greenhouse()}, channels={"hook": hook.channel})
    return made


def on_the_clock(project):
    return jobmonitor.Monitor(Workspace(project.clock, project.path))


def ids(results):
    return [result.id for result in results]


def assert_same(result, shown):
    """`result` is frozen at every depth, and has the keys and values of the JSON `shown`."""
    if isinstance(shown, list):
        assert isinstance(result, tuple)
        for pair in zip(result, shown, strict=True):
            assert_same(*pair)
    elif isinstance(shown, dict):
        names = {field.name for field in dataclasses.fields(result)}
        assert shown.keys() <= names, "Add the new key to its class in api/results.py."
        if isinstance(result, Because):  # The JSON has only the facts that are stated.
            assert all(getattr(result, name) is None for name in names - shown.keys())
        else:
            assert names - shown.keys() <= set(PRODUCT_FIELDS)
        for key, value in shown.items():
            assert_same(getattr(result, key), value)
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(result, key, None)
    else:
        assert result == shown


def test_run_crawls_and_sends_without_being_iterated_and_again(project, board, hook, capsys):
    with jobmonitor.open(project.path) as monitor:
        monitor.run()
        board.open(3)
        (run,) = monitor.run()
        assert (run.source, run.outcome, run.changes.added) == ("acme", "complete", 1)
        assert [alert["posting"]["id"] for alert in hook.alerts] == ["3"]
        assert monitor.run(due=True) == []
    assert capsys.readouterr() == ("", "")


def test_run_works_inside_a_running_event_loop_and_from_a_thread(project, board):
    async def cell():
        with jobmonitor.open(str(project.path)) as monitor:
            return monitor.run("acme") + await asyncio.to_thread(monitor.run)

    loop = asyncio.new_event_loop()
    runs = loop.run_until_complete(cell())
    loop.close()
    assert [run.outcome for run in runs] == ["complete", "complete"]


def test_failed_boards_and_channels_are_results_and_not_errors(project, board, hook, caplog):
    with jobmonitor.open(project.path) as monitor:
        monitor.run()
        board.open(3)
        monitor.run(send=False)
        assert not hook.requests
        hook.answer, board.faults["api"] = 503, "<html>Back soon</html>"
        assert monitor.run()[0].outcome == "degraded"
        assert "Channel hook" in caplog.text
        failed = monitor.send(now=True)
        assert (failed.sent, failed.undelivered, failed.errors[0].channel) == (0, 1, "hook")
        hook.answer = 200
        assert monitor.send(now=True) == jobmonitor.Delivery(1, 0, 0, ())


def test_attributes_are_the_json_keys(project, board):
    pay = Salary(100, 200, "EUR", "year", "1 to 2")
    first = job("a", locations=("Oslo",), salary=pay, description="Work.")
    for postings in ({"a": first}, {"a": first | {"title": "Lead"}}, {"a": first}, {"b": first}):
        project.clock.advance("1h")
        project.observe("other", postings)
    board.faults["api"] = "<html>Back soon</html>"
    with on_the_clock(project) as monitor:
        runs = monitor.run()
        shown = project.json("runs", "--source", "acme")
        assert shown[0].pop("evidence")
        assert_same(tuple(runs), shown)
        assert runs[0].reasons
        assert next(monitor.jobs()).repost
        for name in ("jobs", "changes", "status"):
            results = tuple(getattr(monitor, name)())
            assert_same(results, project.json(name))
            assert set(pickle.loads(pickle.dumps(results))) == set(results)


def test_an_imported_product_has_its_price(project):
    product = {"id": "1", "status": "ok", "name": "Kettle", "price_minor": 995, "currency": "EUR"}
    file = project.folder / "snapshot.json"
    file.write_text(
        json.dumps({"discovery_complete": True, "expected_ids": ["1"], "results": [product]})
    )
    project.cli("import", file, "--run-id", "one")
    with on_the_clock(project) as monitor:
        assert_same(tuple(monitor.jobs()), project.json("jobs"))
        assert next(monitor.changes()).after.price_minor == 995


def test_a_limit_counts_the_postings_that_a_rule_matches(any_project):
    project = any_project
    project.configure(channels={"hook": HOOK}, alerts={"mine": {"title": "baker"}})
    titles = ["Baker", "Baker", "Cook", "Baker", "Cook", "Cook"]
    project.observe("acme", {str(at): job(at, title=title) for at, title in enumerate(titles)})
    with on_the_clock(project) as monitor:
        assert ids(monitor.jobs(rule="mine")) == ["3", "1", "0"]
        assert ids(monitor.jobs(rule="mine", limit=2)) == ["3", "1"]
        assert ids(monitor.jobs(rule="mine", text="cook")) == []
    query = JobQuery(project.workspace, {"rule": "mine"})
    first = query.page(None, 2)
    assert (len(first.items), first.more) == (2, True)
    assert [p["id"] for p in first.items + query.page(first.cursor, 3).items] == ["3", "1", "0"]


def test_since_is_an_age_or_a_time_in_any_form(project):
    project.observe("acme", {"old": job("old")})
    project.clock.advance("10d")
    project.observe("acme", {"old": job("old"), "new": job("new")})
    then = datetime.fromtimestamp(project.clock(), UTC) - timedelta(days=2)
    with on_the_clock(project) as monitor:
        for since in ("2d", timedelta(days=2), then, then.date(), then.isoformat()):
            assert ids(monitor.jobs(since=since)) == ["new"]
            assert ids(monitor.changes(since=since, kind="added")) == ["new"]
        assert ids(monitor.changes(since=date(2000, 1, 1), kind=["deleted"])) == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda m: m.run("acne"), ["run", "acne"]),
        (lambda m: m.jobs(source="acne"), ["jobs", "--source", "acne"]),
        (lambda m: m.jobs(rule="nine"), ["rules", "test", "--rule", "nine"]),
        (lambda m: m.changes(since="lately"), ["changes", "--since", "lately"]),
    ],
)
def test_errors_come_at_once_in_the_words_of_the_command(project, board, call, words):
    with on_the_clock(project) as monitor, pytest.raises(jobmonitor.UserError) as raised:
        call(monitor)
    assert project.cli(*words, code=2).stderr == f"Error: {raised.value}\n"


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda m: m.jobs(rules="mine"), 'did you mean "rule"'),
        (lambda m: m.jobs(state="open"), "must be one of"),
        (lambda m: m.jobs(limit=-1), "whole number"),
        (lambda m: m.jobs(since=7), "such as 7d"),
        (lambda m: m.changes(kind="closed"), "must be one of"),
        (lambda m: m.run(["acme"]), "an argument of its own"),
        (lambda m: m.close() or m.status(), "is closed"),
        (lambda m: jobmonitor.open("no-such.toml"), "There is no config"),
    ],
)
def test_bad_arguments_say_what_to_write(project, call, advice):
    with on_the_clock(project) as monitor, pytest.raises(jobmonitor.UserError, match=advice):
        call(monitor)


def test_errors_hold_no_secret(project, monkeypatch):
    monkeypatch.setenv("HOOK_SECRET", "hunter2-hunter2")
    project.configure(channels={"hook": HOOK | {"secret": "${HOOK_SECRET}"}})
    with on_the_clock(project) as monitor, pytest.raises(jobmonitor.UserError) as raised:
        monitor.jobs(source="hunter2-hunter2")
    assert "hunter2" not in repr(raised.value)


def test_the_public_names_are_typed_and_documented():
    package = Path(jobmonitor.__file__).parent
    stub = ast.parse((package / "__init__.pyi").read_text(encoding="utf-8"))
    typed = [each.name for node in stub.body for each in getattr(node, "names", ())]
    assert sorted(typed) == sorted(jobmonitor.__all__)
    page = (package.parent / "docs" / "commands.md").read_text(encoding="utf-8")
    methods = [name for name in vars(jobmonitor.Monitor) if not name.startswith("_")]
    for name in [*jobmonitor.__all__, *methods]:
        assert f"`{name}" in page.partition("## Python")[2]


def test_ctrl_c_stops_a_run_and_the_next_one_works(project, board, hook, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # The reactor may have it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    def interrupt(body):
        signal.raise_signal(signal.SIGINT)
        return body

    with jobmonitor.open(project.path) as monitor:
        monitor.run()
        board.open(3)
        board.faults["api"] = interrupt
        with pytest.raises(KeyboardInterrupt):
            monitor.run()
        assert not hook.requests
        board.faults.clear()
        assert monitor.run()[0].outcome == "complete"
    assert len(hook.alerts) == 1
