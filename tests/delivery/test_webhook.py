"""The webhook, the heartbeat and `channels test`."""

import base64
import time

import pytest
from standardwebhooks import Webhook

from jobmonitor.delivery.heartbeat import beat
from tests.kit.hook import HookServer

KEY = base64.b64encode(b"twenty-four bytes of key").decode()


@pytest.mark.parametrize(
    ("secret", "theirs"), [(f"whsec_{KEY}", KEY), (KEY, KEY), ("plain words!", b"plain words!")]
)
def test_the_reference_library_verifies_the_signature(project, board, hook, secret, theirs):
    project.clock.now = time.time()
    project.configure(channels={"hook": hook.channel | {"secret": secret}})
    board(project).post("a", title="工程师")
    project.cli("send")
    (request,) = hook.requests
    body = Webhook(theirs).verify(request.body, dict(request.headers))
    assert body["id"] == request.headers["Idempotency-Key"] == request.headers["webhook-id"]
    assert [body["alerts"][0]["posting"]] == project.json("jobs", "工程师")


@pytest.mark.parametrize(
    ("status", "becomes"),
    [
        *((status, "sent") for status in (200, 202, 204)),
        *((status, "pending") for status in (302, 401, 403, 404, 408, 410, 429, 500, 503)),
        *((status, "failed") for status in (400, 413, 422)),
    ],
)
def test_what_a_status_means(project, board, hook, status, becomes):
    project.configure(channels={"hook": hook.channel})
    hook.answer = status, {"Location": hook.url}
    board(project).post("a")
    project.cli("send", code=0 if becomes == "sent" else 4)
    assert ([row["status"] for row in project.json("outbox")], len(hook.requests)) == ([becomes], 1)


@pytest.mark.parametrize("kind", ["webhook", "apprise"])
def test_https_is_verified(project, tls, monkeypatch, kind):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE", raising=False)
    monkeypatch.delenv("CURL_CA_BUNDLE", raising=False)
    with HookServer(tls) as hook:
        url = hook.url if kind == "webhook" else hook.url.replace("https:", "jsons:")
        project.configure(channels={"hook": {"type": kind, "url": url}})
        project.cli("channels", "test")
        monkeypatch.delenv("SSL_CERT_FILE")
        assert "not trusted" in project.cli("channels", "test", code=4).stdout
    assert len(hook.requests) == 1


def test_a_missing_certificate_file_is_named(project, tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(project.folder / "missing.pem"))
    with HookServer(tls) as hook:
        project.configure(channels={"hook": hook.channel})
        assert "SSL_CERT_FILE names" in project.cli("channels", "test", code=4).stdout


def test_no_part_of_a_secret_url_is_stored_or_shown(project, board, hook, caplog):
    caplog.set_level("DEBUG")
    rest = f"me:hunter2@127.0.0.1:{hook.port}/t0ken?key=t0ken"
    project.configure(
        channels={
            "hook": {"type": "webhook", "url": f"http://{rest}"},
            "chat": {"type": "apprise", "url": f"json://{rest}"},
        }
    )
    board(project).post("a")
    hook.answer, hook.body = 404, b"No such page: /t0ken"
    said = project.cli("send", code=4).output
    logins = {request.headers["Authorization"] for request in hook.requests}
    assert logins == {f"Basic {base64.b64encode(b'me:hunter2').decode()}"}
    hook.stop()
    for command in ("send --now", "channels test"):
        said += project.cli(*command.split(), code=4).output
    said += project.cli("status").output + project.cli("outbox", "--json").output + caplog.text
    said += "".join(file.read_text("latin-1") for file in project.folder.glob("jobmonitor.db*"))
    assert "t0ken" not in said
    assert "hunter2" not in said


def test_a_sample_goes_to_each_channel_and_writes_nothing(project, mail, hook):
    project.configure(channels={"mail": mail.channel, "hook": hook.channel})
    assert project.cli("channels", "test").stdout == "mail: sample sent\nhook: sample sent\n"
    assert "this is a test" in mail.messages[0]["Subject"]
    assert hook.alerts[0]["source"] == "jobmonitor-sample"
    mail.stop()
    project.cli("channels", "test", "hook")
    assert "hook: sample sent" in project.cli("channels", "test", code=4).stdout
    assert 'did you mean "mail"' in project.cli("channels", "test", "mial", code=2).stderr
    assert not list(project.folder.glob("*.db"))


def test_the_heartbeat(project, hook):
    assert beat(project.config) is None
    project.configure(heartbeat=f"{hook.url}/t0ken")
    assert beat(project.config) is None
    assert [(request.method, request.path) for request in hook.requests] == [("GET", "/hook/t0ken")]
    hook.answer = 500
    expected = f"The heartbeat failed: 127.0.0.1:{hook.port} answered 500 Internal Server Error"
    assert beat(project.config) == expected


SMTP = {"type": "smtp", "host": "smtp.example.org", "from": "a@example.org", "to": "b@example.org"}
HOOK = {"type": "webhook", "url": "https://example.org/t0ken"}


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        (SMTP | {"host": "smtp.example.org:587"}, "c.host: give only a host"),
        (SMTP | {"port": 0}, "c.port"),
        (SMTP | {"security": "ssl"}, "'starttls', 'tls' or 'none'"),
        (SMTP | {"to": []}, "c.to: it must not be empty"),
        (SMTP | {"to": "a@example.org, b@example.org"}, "write one address"),
        (SMTP | {"from": "a@example.org\nBcc: x@example.org"}, "c.from: write one address"),
        (SMTP | {"password": "t0ken"}, "needs a `username`"),
        (SMTP | {"username": "me"}, "needs a `password`"),
        (SMTP | {"username": "me", "password": "t0ken", "security": "none"}, "in the clear"),
        (SMTP | {"pasword": "t0ken"}, 'did you mean "password"'),
        (HOOK | {"url": "example.org/t0ken"}, "starts with https://"),
        (HOOK | {"url": "https://[t0ken"}, "starts with https://"),
        (HOOK | {"secret": "whsec_t0ken!"}, "must be base64"),
        (HOOK | {"timeout": 5}, "with its unit"),
        ({"type": "apprise", "url": "t0ken"}, "one Apprise URL"),
        ({"type": "slack"}, "not a channel type"),
    ],
)
def test_a_bad_channel_is_explained(project, table, complaint):
    project.configure(channels={"c": table})
    said = project.cli("send", code=2).stderr
    assert complaint in said
    assert "t0ken" not in said
