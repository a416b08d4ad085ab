"""Apprise, with each service's address pointed at a loopback server."""

import html
import re

import pytest
from apprise import Apprise

from tests.kit.project import job

SERVICES = {
    "discord": (f"discord://{'1' * 18}/{'t' * 60}", "notify_url", 2_000),
    "slack": ("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ", "webhook_url", 35_000),
    "telegram": ("tgram://123456789:abcdefg_hijklmnop/1234", "notify_url", 4_096),
    "ntfy": ("ntfy://127.0.0.1:{port}/jobs?mode=private", None, 4_096),
    "mattermost": ("mmost://127.0.0.1:{port}/token", None, 4_000),
    "rocketchat": ("rocket://hook/token@127.0.0.1:{port}/#jobs", None, 1_000),
    "json": ("json://127.0.0.1:{port}/", None, 32_768),
}


@pytest.fixture
def chat(project, hook, monkeypatch):
    def configure(service, **keys):
        url, address, limit = SERVICES[service]
        url = url.format(port=hook.port)
        plugin = type(Apprise.instantiate(url))
        monkeypatch.setattr(plugin, "request_rate_per_sec", 0)
        if address:
            monkeypatch.setattr(plugin, address, f"{hook.url}/")
        hook.body = b"ok"
        project.configure(channels={"chat": {"type": "apprise", "url": url, **keys}})
        return limit

    return configure


def texts(hook):
    bodies = [request.json.get("attachments") or [request.json] for request in hook.accepted]
    return [body.get("content") or body.get("text") or body["message"] for body, *_ in bodies]


@pytest.mark.parametrize("service", SERVICES)
def test_sixty_postings_are_split_between_postings(project, board, hook, chat, service):
    limit = chat(service)
    acme = board(project)
    for number in range(60):
        title = f"Senior Platform Engineer for Données and 数据 no{number:02}"
        acme.postings[f"n{number}"] = job(f"n{number:02}", title=title, locations=("Berlin",))
    acme.look()
    project.cli("send")
    found = []
    for text in texts(hook):
        assert len(text.encode() if service == "ntfy" else text) <= limit
        numbers = re.findall(r"Senior Platform Engineer for Données and 数据 no(\d\d)", text)
        assert numbers == re.findall(r"https://jobs\.example/n(\d\d)", text)
        assert text.count("Berlin") == len(numbers)
        found += numbers
    assert found == [f"{number:02}" for number in range(60)]
    assert len(hook.requests) <= 2 + 60 * 150 // limit, "messages are well filled"


def test_only_the_parts_that_failed_are_sent_again(project, board, hook, chat):
    chat("json", max_length=200)
    hook.answer = lambda _: 503 if len(hook.requests) == 2 else 200
    board(project).post(*"abcdefghij")
    project.cli("send", code=4)
    project.cli("send", "--now")
    assert re.findall(r"Engineer (\w)", "".join(texts(hook))) == list("abcdefghij")


def test_a_posting_too_long_alone_is_shortened_and_keeps_its_link(project, board, hook, chat):
    chat("json", max_length=160)
    board(project).post("a", title="Long " * 60, locations=("Far " * 20,))
    project.cli("send")
    (text,) = texts(hook)
    assert len(text) <= 160
    assert text.startswith("Long Long")
    assert text.endswith("https://jobs.example/a")


@pytest.mark.parametrize("service", SERVICES)
def test_a_hostile_title_stays_text(project, board, hook, chat, service):
    chat(service)
    title = "@everyone <!channel> <@U1> [pay](https://evil.example) <i>x</i> *y* \x1b[31m\nBcc: z"
    board(project).post("a", title=title, url="https://jobs.example/@here?a=1&b=2")
    project.cli("send")
    sent = hook.requests[0].body.decode() + texts(hook)[0]
    for live in ("@everyone", "@here", "<!channel", "<@U1", "](https://evil", "\x1b", "\nBcc"):
        assert live not in sent
    if service not in ("json", "ntfy"):
        assert "<i>" not in sent
    if service in ("discord", "mattermost", "rocketchat"):
        assert r"\*y\*" in sent
    read = html.unescape(texts(hook)[0]).replace("\u200b", "").replace("\\", "")
    assert "@everyone <!channel> <@U1> [pay](https://evil.example) <i>x</i> *y*" in read
    assert "https://jobs.example/%40here?a=1&b=2" in read


@pytest.mark.parametrize("service", ["discord", "json"])
def test_retry_after_is_stored_and_not_slept_on(project, board, hook, chat, service):
    chat(service)
    hook.answer = 429, {"Retry-After": "3600"}
    board(project).post("a")
    project.cli("send", code=4)
    hook.answer = 200
    project.clock.advance("59m")
    project.cli("send", "--now", code=4)
    project.clock.advance("1m")
    project.cli("send")
    assert len(hook.requests) == 2


@pytest.mark.parametrize(
    ("status", "body", "becomes"),
    [
        (400, b'{"description": "Bad Request: message is too long"}', "failed"),
        (400, b'{"description": "Bad Request: chat not found"}', "pending"),
        (401, b"", "pending"),
        (302, b"", "pending"),
        (503, b"", "pending"),
    ],
)
def test_whose_fault_a_refusal_is(project, board, hook, chat, status, body, becomes):
    chat("telegram")
    hook.answer, hook.body = (status, {"Location": hook.url}), body
    board(project).post("a")
    assert f"Telegram answered {status}" in project.cli("send", code=4).stderr
    assert ([row["status"] for row in project.json("outbox")], len(hook.requests)) == ([becomes], 1)


def test_a_dead_service_or_an_unknown_one_keeps_rows_pending(project, board, hook, chat):
    chat("json")
    project.configure(channels={"typo": {"type": "apprise", "url": "dicsord://1/2"}})
    hook.stop()
    board(project).post("a")
    said = project.cli("send", code=4).stderr
    assert "cannot reach JSON: the connection was refused" in said
    assert "Apprise does not understand `url`" in said
    assert {row["status"] for row in project.json("outbox")} == {"pending"}
