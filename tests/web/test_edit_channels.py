"""The channel form, and the passwords that it is given."""

import sys

import pytest
from apprise import Apprise

from jobmonitor.config.passwords import FOLDER
from tests.kit.mail import MailServer
from tests.kit.project import HOOK, job
from tests.web.forms import said, sent_by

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
    channels = dict.fromkeys(("a", "b", "c"), HOOK)
    project.configure(channels=channels, alerts={"mine": {"channels": ["a", "b"]}})
    site = editor(project)
    site.post("/channels/remove", {"name": "a"})
    assert "sends only to" in site.post("/channels/remove", {"name": "b"}, 400).get()
    assert project.config.routing.rules[0].channels == ("b",)
