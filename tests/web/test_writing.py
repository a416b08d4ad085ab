"""Who may write, and from where."""

import pytest
import waitress.server

from jobmonitor.web.writing import LARGEST_REQUEST
from tests.kit.project import HOOK, job
from tests.web.forms import said

HERE = {"Origin": "http://localhost"}


@pytest.fixture
def waiting(project):
    """A project with one pending alert."""
    project.configure(channels={"hook": HOOK})
    project.observe("acme", {"1": job("1")})
    project.observe("acme", {"1": job("1"), "2": job("2")})
    return project


def statuses(project):
    return [alert["status"] for alert in project.json("outbox")]


def test_plain_serve_writes_nothing_and_names_the_command(waiting, reader):
    site = reader(waiting)
    refusal = site.client.post("/outbox/drop", data={"channel": "hook"}, headers=HERE)
    assert refusal.status_code == 405
    assert "jobmonitor serve --edit" in refusal.text
    assert "Set-Cookie" not in site.get("/outbox").headers
    assert statuses(waiting) == ["pending"]


def test_an_alert_is_dropped_and_brought_back(waiting, editor):
    site = editor(waiting)
    assert "Dropped 1 alert." in site.post("/outbox/drop", {"id": "1"}).get()
    assert statuses(waiting) == ["dropped"]
    site.post("/outbox/retry", {"id": "1"})
    assert statuses(waiting) == ["pending"]
    site.post("/outbox/drop", status=400)
    site.post("/outbox/drop", {"id": "one"}, 400)
    assert statuses(waiting) == ["pending"]


@pytest.mark.parametrize(
    "origin", [None, "null", "http://other.example", "http://localhost:9000", "http://[::1"]
)
def test_a_write_needs_the_dashboards_own_origin(waiting, editor, origin):
    site = editor(waiting)
    fields = {"channel": "hook", "csrf_token": site.csrf_token()}
    refusal = site.client.post("/outbox/drop", data=fields, headers=origin and {"Origin": origin})
    assert refusal.status_code == 403
    assert statuses(waiting) == ["pending"]


def test_every_route_that_writes_wants_the_token_and_the_origin(project, editor):
    site = editor(project)
    rules = [r for r in site.client.application.url_map.iter_rules() if "POST" in r.methods]
    assert rules
    for rule in rules:
        assert "GET" not in rule.methods
        assert "Nothing was changed" in site.client.post(rule.rule, headers=HERE).text
        fields = {"csrf_token": site.csrf_token()}
        assert site.client.post(rule.rule, data=fields).status_code == 403


def test_a_form_from_before_a_restart_can_be_sent_again_without_its_password(waiting, editor):
    fields = {"csrf_token": editor(waiting).csrf_token(), "channel": "hook", "secret": "hunter2"}
    page = editor(waiting).post("/outbox/drop", fields, 400)
    assert page.css("main [name=channel]::attr(value)").get() == "hook"
    assert "hunter2" not in page.get()
    assert statuses(waiting) == ["pending"]


@pytest.mark.parametrize(
    ("back", "goes"),
    [("/jobs?q=a", "/jobs?q=a")]
    + [(bad, "/outbox") for bad in ("//a.example", "/\\a.example", "/\t/a.example", "http://a")],
)
def test_a_write_goes_back_only_to_a_page_of_ours(waiting, editor, back, goes):
    site = editor(waiting)
    fields = {"back": back, "csrf_token": site.csrf_token()}
    assert site.client.post("/outbox/retry", data=fields, headers=HERE).location == goes


def test_a_request_over_the_limit_is_told_the_limit(project, editor):
    page = editor(project).post("/outbox/retry", {"channel": "x" * LARGEST_REQUEST}, 413)
    assert "more than 5 MB" in page.get()


@pytest.mark.parametrize(
    ("command", "token", "why"),
    [
        (["serve"], " ", "token is blank"),
        (["serve", "--edit"], "\t", "token is blank"),
        (["serve", "--edit", "--host", "0.0.0.0"], None, "needs a token"),
        (["serve", "--origin", "http://127.0.0.1:9"], None, "needs --edit"),
    ],
)
def test_nothing_is_served_with_a_blank_or_missing_token(project, monkeypatch, command, token, why):
    monkeypatch.setattr(waitress.server, "create_server", lambda *_, **__: pytest.fail("bound"))
    assert why in project.cli(*command, code=2, env={"JOBMONITOR_TOKEN": token}).output


def test_an_alert_whose_channel_has_left_the_config_is_not_queued_again(waiting, editor):
    waiting.cli("outbox", "drop", "1")
    waiting.tables["channels"] = {"other": HOOK}
    waiting.configure()
    assert "1 alert cannot be sent" in said(editor(waiting).post("/outbox/retry", {"id": "1"}))
    assert "cannot be sent" in waiting.cli("outbox", "retry", "1", code=2).stderr
    assert statuses(waiting) == ["dropped"]


@pytest.mark.parametrize("token", ["geheimnis-ä", "秘密", "a=b, c"])
def test_any_token_works_as_a_bearer_token(project, reader, token):
    site, sent = reader(project, token), f"Bearer {token}".encode().decode("latin-1")
    site.get("/healthz", headers={"Authorization": sent})
    site.get("/healthz", 401, headers={"Authorization": sent + "x"})
