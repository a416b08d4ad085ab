"""The channel form, and the passwords that it is given."""

import sys
import time

import pytest
from apprise import Apprise

from jobmonitor.config import passwords
from jobmonitor.config.passwords import FOLDER
from jobmonitor.services import channels
from jobmonitor.watch.process import WorkerProcess
from tests.kit.board import Board
from tests.kit.mail import MailServer
from tests.kit.project import HOOK, job
from tests.kit.waiting import until
from tests.web.forms import said, sent_by

HERE = {"Origin": "http://localhost"}
PASSWORD = "correct ${HOME} horse"


@pytest.fixture
def guarded():
    with MailServer(login=("me@example.org", PASSWORD)) as server:
        yield server


def save(site, url, status=200, **typed):
    return site.post("/channels/save", sent_by(site.page(url), "/channels/save") | typed, status)


def add_mail(site, server, status=200, password=PASSWORD):
    typed = {"host": "127.0.0.1", "port": server.port, "security": "none", "from": "me@example.org"}
    return save(site, "/channels/new?kind=gmail", status, secret_password=password, **typed)


def saved(project):
    return list((project.folder / FOLDER).glob("JOBMONITOR*"))


def test_a_password_is_private_never_shown_and_found_by_another_process(project, editor, guarded):
    site = editor(project)
    pages = [add_mail(site, guarded), site.page("/channels/edit?name=gmail")]
    assert len(guarded.messages) == 1
    for text in (project.path.read_text(encoding="utf-8"), *(page.get() for page in pages)):
        assert "horse" not in text
    (file,) = saved(project)
    if sys.platform != "win32":
        assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    project.observe("acme", {})
    project.observe("acme", {"1": job("1")})
    project.spawn("send")
    assert "Engineer 1" in guarded.texts[1]
    site.post("/channels/remove", {"name": "gmail"})
    assert (project.config.channels, saved(project)) == ({}, [])


def test_a_failed_test_saves_nothing_and_keeps_all_but_the_password(project, editor, guarded):
    page = add_mail(editor(project), guarded, 400, password="wrong horse")
    assert "nothing was saved" in said(page)
    assert sent_by(page, "/channels/save")["from"] == "me@example.org"
    assert "horse" not in page.get()
    assert (project.config.channels, saved(project)) == ({}, [])


def test_a_saved_password_is_kept_but_never_sent_to_another_server(project, editor, guarded, mail):
    site, url = editor(project), "/channels/edit?name=gmail"
    add_mail(site, guarded)
    save(site, url, to="you@example.org")
    assert guarded.recipients[-1] == ["you@example.org"]
    assert "type the password again" in said(save(site, url, 400, port=mail.port))
    assert mail.connections == 0
    save(site, url, secret_password="another one", untested="true")
    assert [file.read_text(encoding="utf-8") for file in saved(project)] == ["another one"]
    save(site, url, port=mail.port, username="")
    assert (len(mail.messages), saved(project)) == (1, [])


def test_a_lost_password_is_named(project, editor, guarded):
    add_mail(editor(project), guarded)
    saved(project)[0].unlink()
    assert FOLDER in project.cli("status", code=2).output


@pytest.mark.parametrize(
    ("kind", "typed", "service"),
    [
        ("slack", "https://hooks.slack.com/services/T00000000/B00000000/XXXXXXXXXX", "Slack"),
        ("discord", "https://ptb.discord.com/api/webhooks/123456789012345678/abcDEF", "Discord"),
        ("discord", "https://discord.com/api/webhooks/123456789012345678/abcDEF-_abc", "Discord"),
        ("telegram", "123456:ABCdef", "Telegram"),
        ("ntfy", "my-long-topic", "ntfy"),
        ("ntfy", "https://ntfy.example.org/my-topic", "ntfy"),
        ("google-chat", "https://chat.googleapis.com/v1/spaces/A/messages?key=k&token=t", "Google"),
    ],
)
def test_a_preset_makes_an_address_that_apprise_knows(project, editor, kind, typed, service):
    site, url = editor(project), f"/channels/new?kind={kind}"
    refusal = save(site, url, 400, secret_url="not one!", untested="true")
    assert "not one!" not in refusal.get()
    save(site, url, secret_url=typed, chat="-100", untested="true")
    address = project.config.channels[kind].url.get_secret_value()
    assert service in str(Apprise.instantiate(address).service_name)
    assert typed not in project.path.read_text(encoding="utf-8")


def test_a_webhook_is_tested_on_saving_and_later(project, editor, hook):
    site = editor(project)
    save(site, "/channels/new?kind=webhook", secret_url=hook.url, secret_key="sign me")
    assert hook.requests[0].headers["webhook-signature"]
    hook.answer = 404
    assert "did not go" in said(site.post("/channels/test", {"name": "webhook"}))


def test_removing_a_channel_never_widens_a_rule(project, editor):
    hooks = dict.fromkeys(("a", "b", "c"), HOOK)
    project.configure(channels=hooks, alerts={"mine": {"channels": ["a", "b"]}})
    site = editor(project)
    site.post("/channels/remove", {"name": "a"})
    assert "sends only to" in site.post("/channels/remove", {"name": "b"}, 400).get()
    assert project.config.routing.rules[0].channels == ("b",)


def test_a_double_click_sends_one_test_and_saves_one_channel(project, editor, mail):
    site = editor(project)
    form = sent_by(site.page("/channels/new?kind=mail"), "/channels/save")
    form |= {"host": "127.0.0.1", "port": mail.port, "security": "none", "from": "me@example.org"}
    for _ in range(2):
        page = site.client.post("/channels/save", data=form, headers=HERE, follow_redirects=True)
        assert page.text.count("A test message is on its way") == 1
    assert (len(mail.messages), list(project.config.channels)) == (1, ["mail"])


def test_a_new_address_takes_the_mail_and_the_login_with_it(project, editor, guarded):
    site, url = editor(project), "/channels/edit?name=gmail"
    typed = {"host": "127.0.0.1", "port": guarded.port, "security": "none", "untested": "true"}
    save(
        site,
        "/channels/new?kind=gmail",
        secret_password="old",
        **typed,
        **{"from": "a@example.org"},
    )
    named = {"from": "Me <me@example.org>"}
    assert "type the password again" in said(save(site, url, 400, **named))
    save(site, url, secret_password=PASSWORD, **named)
    assert guarded.recipients == [["me@example.org"]]
    assert project.config.channels["gmail"].username == "me@example.org"


def test_a_password_is_on_disk_only_while_a_config_names_it(project, editor, hook, monkeypatch):
    during = []
    monkeypatch.setattr(channels, "send_sample", lambda *_: during.extend(saved(project)))
    save(editor(project), "/channels/new?kind=webhook", secret_url=hook.url)
    (used,), stray, others = saved(project), passwords.new_name(), passwords.new_name()
    for name in (stray, others):
        passwords.save(project.path, name, "left behind")
    (project.folder / "second.toml").write_text(f'url = "${{{others}}}"', encoding="utf-16")
    editor(project)
    assert (during, {file.name for file in saved(project)}) == ([], {used.name, others})


@pytest.mark.posix
def test_the_folder_stays_ignored_when_no_file_may_grow(project, editor, hook):
    import resource

    site = editor(project)
    save(site, "/channels/new?kind=webhook", secret_url=hook.url)
    form = sent_by(site.page("/channels/new?kind=webhook"), "/channels/save")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        page = site.post("/channels/save", form | {"secret_url": hook.url, "untested": "1"}, 400)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Nothing was changed" in said(page)
    assert ((project.folder / FOLDER / ".gitignore").read_text(), len(saved(project))) == ("*\n", 1)


@pytest.mark.slow
def test_a_new_worker_has_the_last_good_configs_password(project, editor, server, hook):
    project.configure(sources={"acme": Board(server).greenhouse()})
    site = editor(project)
    save(site, "/channels/new?kind=webhook", secret_url=hook.url)
    config, text = project.config, project.path.read_text(encoding="utf-8")
    save(site, "/channels/edit?name=webhook", secret_url=hook.url + "?new")
    runs = []
    worker = WorkerProcess(config, text, 0, runs.append)
    worker.hand(["acme"])
    until(lambda: runs or worker.has_ended())
    worker.interrupt()
    assert worker.has_ended(time.monotonic() + 30)
    assert [run["outcome"] for run in runs] == ["complete"]
