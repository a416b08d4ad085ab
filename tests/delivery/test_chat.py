"""Apprise, with each service's address pointed at a loopback server."""

import html
import re

import certifi
import pytest
from apprise import Apprise
from apprise.plugins.discord import NotifyDiscord

from jobmonitor.testing.server import Answer
from tests.kit.hook import HookServer
from tests.kit.project import job

SERVICES = {
    "discord": (f"discord://{'1' * 18}/{'t' * 60}", "notify_url", 2_000),
    "slack": ("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ", "webhook_url", 8_000),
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


@pytest.mark.parametrize("keys", [{}, {"max_length": 30_000}])
def test_slack_is_sent_no_more_than_it_shows(project, board, hook, chat, keys):
    chat("slack", **keys)
    board(project).post(*(f"n{number}" for number in range(209)), locations=("東京 & 大阪",))
    project.cli("send")
    shown = "\n".join(text.encode()[:8_000].decode(errors="ignore") for text in texts(hook))
    assert len(set(re.findall(r"https://jobs\.example/n\d+\b", shown))) == 209


def test_a_message_made_under_a_larger_limit_is_halved(project, board, hook, chat):
    chat("json")
    hook.answer = 503
    board(project).post(*"abcdefgh")
    project.cli("send", code=4)
    chat("json", max_length=200)
    hook.answer = 200
    project.cli("send", "--now")
    assert max(map(len, texts(hook))) <= 200
    assert re.findall(r"Engineer (\w)", "".join(texts(hook))) == list("abcdefgh")


class TestSeveralTargets:
    @pytest.fixture
    def topics(self, any_project, hook, chat):
        def configure(*names, more=""):
            url = f"ntfy://127.0.0.1:{hook.port}/{'/'.join(names)}?mode=private{more}"
            any_project.configure(channels={"chat": {"type": "apprise", "url": url}})

        chat("ntfy")
        return configure

    def links(self, hook, topic):
        said = [each.json["message"] for each in hook.accepted if each.json["topic"] == topic]
        return sorted(re.findall(r"https://jobs\.example/(\w+)", "\n".join(said)))

    @pytest.mark.parametrize(
        ("failing", "answer", "more"),
        [("two", 503, ""), ("one", (429, {"Retry-After": "5"}), "&overflow=split")],
    )
    def test_a_retry_skips_those_that_took_it(
        self, any_project, board, hook, topics, failing, answer, more
    ):
        topics("one", "two", more=more)
        answers = [answer]
        hook.answer = lambda r: answers.pop() if answers and r.json["topic"] == failing else 200
        keys = [f"n{number:02}" for number in range(40)]
        board(any_project).post(*keys, locations=("Far " * 20,))
        any_project.cli("send", code=4)
        any_project.clock.advance("1h")
        any_project.cli("send")
        assert self.links(hook, "one") == self.links(hook, "two") == keys

    def test_halving_for_one_repeats_nothing_on_the_other(self, any_project, board, hook, topics):
        topics("one", "two")
        hook.answer = lambda r: 400 if r.json["topic"] == "two" and b"example/c" in r.body else 200
        board(any_project).post(*"abcd")
        any_project.cli("send", code=4)
        assert (self.links(hook, "one"), self.links(hook, "two")) == (list("abcd"), list("abd"))
        hook.answer = 200
        any_project.cli("outbox", "retry")
        any_project.cli("send")
        assert self.links(hook, "one") == self.links(hook, "two") == list("abcd")


@pytest.mark.parametrize("requests_own", ["", certifi.where()], ids=["alone", "beside requests'"])
def test_a_private_authority_is_trusted_only_if_named(project, tls, monkeypatch, requests_own):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", requests_own)
    with HookServer(tls) as hook:
        url = f"jsons://127.0.0.1:{hook.port}/"
        project.configure(channels={"chat": {"type": "apprise", "url": url}})
        project.cli("channels", "test")
        monkeypatch.setenv("SSL_CERT_FILE", str(project.folder / "missing.pem"))
        assert "SSL_CERT_FILE names" in project.cli("channels", "test", code=4).stdout
        monkeypatch.delenv("SSL_CERT_FILE")
        assert "certificate is not trusted" in project.cli("channels", "test", code=4).stdout
    assert len(hook.requests) == 1


@pytest.mark.parametrize("start", ["discord.com/api", "ptb.discord.com/api/v10"])
def test_a_discord_thread_is_kept(project, board, server, monkeypatch, start):
    monkeypatch.setattr(NotifyDiscord, "notify_url", server.origin)
    server.fallback = lambda _: Answer(status=204)
    url = f"https://{start}/webhooks/{'1' * 18}/{'t' * 60}?thread_id=77"
    project.configure(channels={"chat": {"type": "apprise", "url": url}})
    board(project).post("a")
    project.cli("send")
    assert [asked.query.get("thread_id") for asked in server.asked] == ["77"]
